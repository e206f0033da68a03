#pragma once

#include "GameFramework/MovementComponent.h"

enum class EInputFunctionType : uint8 { LinearFunction, SquaredFunction };

struct FVehicleInputRateConfig
{
	float RiseRate = 6.f, FallRate = 10.f; // of the whole range, each second
	EInputFunctionType InputCurveFunction = EInputFunctionType::LinearFunction;
};

namespace StandIn
{
struct FInputs
{
	double Steering = 0, Throttle = 0, Brake = 0, Handbrake = 0;
};
}

class UChaosVehicleMovementComponent : public UMovementComponent
{
	STAND_IN_CLASS(UChaosVehicleMovementComponent, UMovementComponent)

public:
	void SetSteeringInput(float Steering) { Raw.Steering = FMath::Clamp(Steering, -1.f, 1.f); }
	void SetThrottleInput(float Throttle) { Raw.Throttle = FMath::Clamp(Throttle, -1.f, 1.f); }
	void SetBrakeInput(float Brake) { Raw.Brake = FMath::Clamp(Brake, -1.f, 1.f); }
	void SetHandbrakeInput(bool bNewHandbrake) { Raw.Handbrake = bNewHandbrake; }
	void SetRequiresControllerForInputs(bool bRequires) { bRequiresControllerForInputs = bRequires; }
	void SetSleeping(bool bEnableSleep) {}
	void SetParked(bool bParked) {}
	float GetForwardSpeed() const;
	/** It clears the inputs, and both velocities of the body. */
	virtual void StopMovementImmediately() override;

	/** It does nothing if the last output of physics had this gear as its target. */
	void SetTargetGear(int32 GearNum, bool bImmediate);
	/** As of that output, which is a frame old. */
	int32 GetCurrentGear() const { return Output.Gear; }
	void SetUseAutomaticGears(bool bUseAuto) { bAutomatic = bUseAuto; }
	bool GetUseAutoGears() const { return bAutomatic; }

	uint8 bReverseAsBrake : 1 = true;
	float SleepThreshold = 10.f;
	FVehicleInputRateConfig ThrottleInputRate, BrakeInputRate, HandbrakeInputRate;
	FVehicleInputRateConfig SteeringInputRate{2.5f, 5.f, EInputFunctionType::SquaredFunction};

	static bool StandInRequiresController(const void* Component);

protected:
	struct FGearbox
	{
		int32 Gear = 0, Target = 0;
		double SecondsToChange = 0;
	};

	bool HasLocalInputs() const;
	/** The game thread's part of a frame. */
	StandIn::FInputs TakeInputs(double Seconds);

	bool bRequiresControllerForInputs = true;
	bool bAutomatic = true;
	StandIn::FInputs Raw, Smoothed, Replicated;
	FGearbox Gearbox, Unpublished, Output;
};
