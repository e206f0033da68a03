#pragma once

#include "ChaosVehicleMovementComponent.h"
#include "Curves/CurveFloat.h"
#include "Templates/SubclassOf.h"

class UChaosVehicleWheel;

enum class ESteeringType : uint8 { SingleAngle, AngleRatio };

struct FVehicleSteeringConfig
{
	ESteeringType SteeringType = ESteeringType::AngleRatio;
	FRuntimeFloatCurve SteeringCurve; // the share of the lock, by mph
};

struct FVehicleEngineConfig
{
	FRuntimeFloatCurve TorqueCurve;
	float MaxTorque = 300.f, MaxRPM = 4500.f, EngineIdleRPM = 1200.f, EngineBrakeEffect = 0.05f;
};

struct FVehicleTransmissionConfig
{
	bool bUseAutomaticGears = true;
	float FinalRatio = 3.08f;
	TArray<float> ForwardGearRatios, ReverseGearRatios;
	float ChangeUpRPM = 4500.f, ChangeDownRPM = 2000.f, GearChangeTime = 0.4f, TransmissionEfficiency = 0.9f;
};

struct FChaosWheelSetup
{
	TSubclassOf<UChaosVehicleWheel> WheelClass;
	FName BoneName;
	FVector AdditionalOffset = FVector::ZeroVector;
};

struct FWheelStatus
{
	bool bInContact = true;
};

class UChaosWheeledVehicleMovementComponent : public UChaosVehicleMovementComponent
{
	STAND_IN_CLASS(UChaosWheeledVehicleMovementComponent, UChaosVehicleMovementComponent)

public:
	int32 GetNumWheels() const { return Wheels.Num(); }
	const FWheelStatus& GetWheelState(int32 WheelIndex) const { check(WheelIndex < GetNumWheels()); return Status; }
	void SetWheelMaxSteerAngle(int32 WheelIndex, float AngleDegrees) { Lock = AngleDegrees; }

	virtual void StandInTick(double Seconds) override;

	TArray<FChaosWheelSetup> WheelSetups;
	TArray<TObjectPtr<UChaosVehicleWheel>> Wheels;
	FVehicleEngineConfig EngineSetup;
	FVehicleTransmissionConfig TransmissionSetup;
	FVehicleSteeringConfig SteeringSetup;

protected:
	virtual void OnCreatePhysicsState() override;
	virtual void OnDestroyPhysicsState() override { Wheels.Reset(); }

private:
	double DriveTorque(double Speed, double Throttle, double Seconds);

	FWheelStatus Status;
	FRichCurve LockByMph; // as it was when the vehicle was made
	double Lock = 0, Rpm = 0, FrontAxle = 0, RearAxle = 0;
};
