#pragma once

#include "UObject/Object.h"

template <typename T>
class TSubclassOf
{
public:
	TSubclassOf() = default;
	TSubclassOf(UClass* InClass) : Class(InClass) {}
	operator UClass*() const { return Get(); }
	UClass* operator->() const { return Get(); }
	UClass* Get() const { return Class && Class->IsChildOf(T::StaticClass()) ? Class : nullptr; }
	T* GetDefaultObject() const { return Get() ? static_cast<T*>(Class->StandInNew(nullptr)) : nullptr; }

private:
	UClass* Class = nullptr;
};
