#pragma once

#include "UObject/Object.h"

class FProperty {};

class FBoolProperty : public FProperty
{
public:
	bool GetPropertyValue_InContainer(const void* Container) const { return StandInRead(Container); }
	bool (*StandInRead)(const void* Container);
};

namespace StandIn
{
/** The protected properties that reflection can reach, by name. */
TMap<FString, FBoolProperty>& Flags();
}

template <typename T>
T* FindFProperty(const UClass* Owner, const TCHAR* Name) { return StandIn::Flags().Find(Name); }

namespace EPropertyChangeType { enum Type { ValueSet, Interactive }; }

struct FPropertyChangedEvent
{
	FName GetMemberPropertyName() const { return NAME_None; }

	FProperty* Property = nullptr;
	EPropertyChangeType::Type ChangeType = EPropertyChangeType::ValueSet;
};
