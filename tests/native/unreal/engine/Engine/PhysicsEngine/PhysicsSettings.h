#pragma once

#include "UObject/Object.h"

struct FPhysicsPredictionSettings
{
	bool bEnablePhysicsPrediction = false;
};

class UPhysicsSettings : public UObject
{
	STAND_IN_CLASS(UPhysicsSettings, UObject)

public:
	static UPhysicsSettings* Get() { static auto* Settings = NewObject<UPhysicsSettings>(); return Settings; }

	FPhysicsPredictionSettings PhysicsPrediction;
	float MaxPhysicsDeltaTime = 1.f / 30.f;
	bool bSubstepping = false;
	bool bTickPhysicsAsync = false;
	float MaxSubstepDeltaTime = 1.f / 60.f;
	int32 MaxSubsteps = 6;
};
