// Passes a moving Chaos vehicle between traffic, a player and nobody.
#include "DrivEngineVehicleComponent.h"

#include "ChaosVehicleWheel.h"
#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "CoreGlobals.h"
#include "DrivEngineInputSettings.h"
#include "GameFramework/Pawn.h"

// The lowest in which the box would stay at this speed, in cm/s. Below it the engine has no drive.
static int32 GearFor(const UChaosWheeledVehicleMovementComponent& Movement, double Speed)
{
	double WheelRpm = 0.0;
	for (const UChaosVehicleWheel* Wheel : Movement.Wheels)
	{
		WheelRpm = FMath::Max(WheelRpm, Speed / Wheel->WheelRadius * 30.0 / UE_DOUBLE_PI);
	}
	const FVehicleTransmissionConfig& Box = Movement.TransmissionSetup;
	int32 Gear = 1;
	while (Gear < Box.ForwardGearRatios.Num()
		&& WheelRpm * Box.FinalRatio * Box.ForwardGearRatios[Gear - 1] >= Box.ChangeUpRPM)
	{
		++Gear;
	}
	return Gear;
}

void UDrivEngineVehicleComponent::HandOver(bool bToTraffic)
{
	if (bToTraffic != bHasTrafficInputs)
	{
		SetUpInputs(bToTraffic);
		if (!IsParked())
		{
			RebuildVehicle(ReadTransform());
		}
	}
}

void UDrivEngineVehicleComponent::SetUpInputs(bool bForTraffic)
{
	bHasTrafficInputs = bForTraffic;
	if (bForTraffic)
	{
		OwnSettings = MakeShared<FDrivEngineInputSettings>(FDrivEngineInputSettings::Of(*Movement));
		OwnSettings->bRequiresController |= bIsHeld;
		OwnSteeringCurve = OwnSettings->Steering.SteeringCurve.ExternalCurve;
		OwnSettings->ForTraffic().ApplyTo(*Movement);
	}
	else
	{
		OwnSettings->ApplyTo(*Movement);
	}
	bIsHeld = !bForTraffic && OwnSettings->bRequiresController;
}

// Chaos reads the steering setup only when it makes the vehicle, which also forgets its motion.
void UDrivEngineVehicleComponent::RebuildVehicle(const FDrivEngineTransform& Transform)
{
	Movement->StopMovementImmediately(); // it clears the inputs too
	Movement->RecreatePhysicsState();
	Movement->SetParked(false);
	Movement->SetSleeping(false);
	Chassis->SetNotifyRigidBodyCollision(true);
	SetMotion(Transform);
	if (!bHasTrafficInputs)
	{
		HoldIfEmpty();
		return;
	}
	bHasReportedGear = false;
	Shift(/*Throttle*/ 0.0);
	// At full lock it has to turn as tightly as the spec's vehicle, whatever its own wheelbase.
	const double Lock = FMath::RadiansToDegrees(FMath::Atan(
		FMath::Tan(FMath::DegreesToRadians(Spec.SteeringLock)) * Measured.Wheelbase / Spec.Wheelbase));
	for (int32 Index = 0; Index < Movement->Wheels.Num(); ++Index)
	{
		if (Movement->Wheels[Index]->bAffectedBySteering)
		{
			const double Share = Movement->Wheels[Index]->MaxSteerAngle / Measured.SteeringLock;
			Movement->SetWheelMaxSteerAngle(Index, static_cast<float>(Lock * Share));
		}
	}
}

// The wheels need no spin: Chaos matches them to the ground at its next step.
void UDrivEngineVehicleComponent::SetMotion(const FDrivEngineTransform& Transform)
{
	// The velocity is the footprint's, so take out what turning adds between it and the centre of
	// mass.
	Chassis->SetPhysicsLinearVelocity(FVector::ZeroVector);
	Chassis->SetPhysicsAngularVelocityInDegrees(Transform.AngularVelocity);
	Chassis->SetPhysicsLinearVelocity(
		Transform.Velocity - Chassis->GetPhysicsLinearVelocityAtPoint(Transform.Position));
	const double Speed = Transform.Rotation.UnrotateVector(Transform.Velocity).X;
	Movement->SetTargetGear(GearFor(*Movement, Speed), /*bImmediate*/ true);
}

// A vehicle that requires a controller and has none takes no inputs, but repeats its last ones. So
// the requirement waits for a controller. The foot brake would reverse the car.
void UDrivEngineVehicleComponent::HoldIfEmpty()
{
	if (bIsHeld)
	{
		bIsHeld = !CastChecked<APawn>(GetOwner())->GetController();
		Movement->SetHandbrakeInput(bIsHeld);
		Movement->SetRequiresControllerForInputs(!bIsHeld);
	}
}

void UDrivEngineVehicleComponent::OnControllerChanged(APawn* Pawn, AController* /*OldController*/,
	AController* NewController)
{
	if (!NewController)
	{
		return;
	}
	HoldIfEmpty();
	MotionWhenPossessed = ReadTransform();
	FrameOfPossession = GFrameCounter;
	// A remote player cannot drive a pawn of which their machine knows nothing.
	if (bIsPooled && Pawn->GetNetMode() != NM_Standalone && Pawn->GetNetMode() != NM_Client)
	{
		Pawn->SetReplicates(true);
	}
}

// Possession restarts a pawn, which stops it dead.
void UDrivEngineVehicleComponent::OnPawnRestarted(APawn* /*Pawn*/)
{
	if (FrameOfPossession == GFrameCounter && !IsParked())
	{
		SetMotion(MotionWhenPossessed);
	}
}
