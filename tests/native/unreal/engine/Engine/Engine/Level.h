#pragma once

#include "UObject/Object.h"

class AActor;

class ULevel : public UObject
{
	STAND_IN_CLASS(ULevel, UObject)

public:
	TArray<TObjectPtr<AActor>> Actors;
};
