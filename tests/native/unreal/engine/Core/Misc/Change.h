#pragma once

#include "CoreMinimal.h"

class UObject;

class FChange
{
public:
	virtual ~FChange() = default;
	virtual void Apply(UObject* Object) = 0;
	virtual void Revert(UObject* Object) = 0;
	virtual bool HasExpired(UObject* Object) const { return false; }
	virtual FString ToString() const = 0;
};

/** The editor keeps no copy of an object that has one of these. */
class FCommandChange : public FChange {};
