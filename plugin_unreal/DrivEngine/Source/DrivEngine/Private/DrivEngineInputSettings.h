// How a Chaos vehicle answers its inputs.
#pragma once

#include "CoreMinimal.h"
#include "ChaosWheeledVehicleMovementComponent.h"

struct FDrivEngineInputSettings
{
	static FDrivEngineInputSettings Of(const UChaosWheeledVehicleMovementComponent& Movement);

	/** A player's inputs are smoothed, squared and weakened with speed. A driver's must not be. */
	FDrivEngineInputSettings ForTraffic() const;

	/** But for `bRequiresController`, which it switches off, so that the inputs can be cleared. */
	void ApplyTo(UChaosWheeledVehicleMovementComponent& Movement) const;

	bool bRequiresController = false;
	bool bReverseAsBrake = false;
	bool bAutomaticGears = true;
	float SleepThreshold = 0.f;
	FVehicleInputRateConfig SteeringRate;
	FVehicleInputRateConfig ThrottleRate;
	FVehicleInputRateConfig BrakeRate;
	FVehicleInputRateConfig HandbrakeRate;
	FVehicleSteeringConfig Steering;
};
