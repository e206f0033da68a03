#pragma once

#include "UObject/Object.h"

class UChaosVehicleWheel : public UObject
{
	STAND_IN_CLASS(UChaosVehicleWheel, UObject)

public:
	FVector Offset = FVector::ZeroVector;
	float WheelRadius = 32.f;
	float MaxSteerAngle = 50.f;
	float MaxBrakeTorque = 1500.f; // N m
	float MaxHandBrakeTorque = 3000.f;
	bool bAffectedBySteering = false;
	bool bAffectedByEngine = false;
	bool bAffectedByHandbrake = false;
};
