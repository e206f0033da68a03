// Measures a Chaos vehicle, and makes it answer its inputs as a driver expects.
#include "DrivEngineVehicleComponent.h"

#include "ChaosVehicleWheel.h"
#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "DrivEngineCall.h"
#include "GameFramework/Actor.h"

UDrivEngineVehicleComponent* UDrivEngineVehicleComponent::Fit(AActor* Pawn)
{
	if (!IsValid(Pawn))
	{
		DrivEngine::Fail(TEXT("there is no pawn to drive"));
		return nullptr;
	}
	UDrivEngineVehicleComponent* Vehicle = Pawn->FindComponentByClass<UDrivEngineVehicleComponent>();
	if (!Vehicle)
	{
		Vehicle = NewObject<UDrivEngineVehicleComponent>(Pawn);
		Vehicle->RegisterComponent();
	}
	if (!Vehicle->Movement && !Vehicle->Measure())
	{
		DrivEngine::Fail(FString::Printf(
			TEXT("%s is not a Chaos wheeled vehicle with collision, two axles and steering"),
			*Pawn->GetName()));
		return nullptr;
	}
	return Vehicle;
}

bool UDrivEngineVehicleComponent::Measure()
{
	const AActor* Pawn = GetOwner();
	auto* Wheeled = Pawn->FindComponentByClass<UChaosWheeledVehicleMovementComponent>();
	Chassis = Cast<UPrimitiveComponent>(Pawn->GetRootComponent());
	const FBox Body = Pawn->CalculateComponentsBoundingBoxInLocalSpace();
	if (!Wheeled || !Chassis || !Body.IsValid)
	{
		return false;
	}
	const FVector Scale = Pawn->GetActorScale3D();
	FBox Tyres(ForceInit); // round the points at which they touch the road
	double Lock = 0.0;
	for (const FChaosWheelSetup& Setup : Wheeled->WheelSetups)
	{
		if (const UChaosVehicleWheel* Wheel = Setup.WheelClass.GetDefaultObject())
		{
			const FVector Hub = Chassis->GetSocketTransform(Setup.BoneName, RTS_Actor).GetLocation();
			Tyres += Hub * Scale + Setup.AdditionalOffset - FVector(0.0, 0.0, Wheel->WheelRadius);
			Lock = FMath::Max<double>(Lock, Wheel->bAffectedBySteering ? Wheel->MaxSteerAngle : 0.f);
		}
	}
	if (Tyres.GetSize().X <= 0.0 || Lock <= 0.0)
	{
		return false;
	}
	Footprint = Body.GetCenter() * Scale;
	Footprint.Z = Tyres.GetCenter().Z + SuspensionSag;
	Measured.Length = Body.GetSize().X * Scale.X;
	Measured.Width = Body.GetSize().Y * Scale.Y;
	Measured.Wheelbase = Tyres.GetSize().X;
	Measured.AxleOffset = Tyres.GetCenter().X - Footprint.X;
	Measured.SteeringLock = Lock;
	Measured.SteeringExponent = 1.0;
	Movement = Wheeled;
	return true;
}

// A player's inputs are smoothed, squared and weakened with speed. A driver's must not be.
void UDrivEngineVehicleComponent::SetUpInputs(bool bForTraffic)
{
	bHasTrafficInputs = bForTraffic;
	Movement->SetRequiresControllerForInputs(!bForTraffic);
	if (!bForTraffic)
	{
		const auto* Own = CastChecked<UChaosWheeledVehicleMovementComponent>(Movement->GetArchetype());
		Movement->bReverseAsBrake = Own->bReverseAsBrake;
		Movement->SleepThreshold = Own->SleepThreshold;
		Movement->SteeringInputRate = Own->SteeringInputRate;
		Movement->ThrottleInputRate = Own->ThrottleInputRate;
		Movement->BrakeInputRate = Own->BrakeInputRate;
		Movement->HandbrakeInputRate = Own->HandbrakeInputRate;
		Movement->SteeringSetup = Own->SteeringSetup;
		Movement->SetUseAutomaticGears(Own->TransmissionSetup.bUseAutomaticGears);
		return;
	}
	Movement->bReverseAsBrake = false;
	Movement->SleepThreshold = 0.f;
	for (FVehicleInputRateConfig* Rate : {&Movement->SteeringInputRate, &Movement->ThrottleInputRate,
		&Movement->BrakeInputRate, &Movement->HandbrakeInputRate})
	{
		Rate->RiseRate = Rate->FallRate = 1000.f; // the whole range within any frame
		Rate->InputCurveFunction = EInputFunctionType::LinearFunction;
	}
	Movement->SteeringSetup.SteeringType = ESteeringType::SingleAngle;
	Movement->SteeringSetup.SteeringCurve.ExternalCurve = nullptr;
	FRichCurve* LockByMph = Movement->SteeringSetup.SteeringCurve.GetRichCurve();
	LockByMph->Reset();
	LockByMph->AddKey(0.f, 1.f);
	LockByMph->AddKey(200.f, 1.f);
}

// Chaos reads the steering setup only when it makes the vehicle, which also forgets its motion.
void UDrivEngineVehicleComponent::RebuildVehicle(const FDrivEngineTransform& Transform)
{
	Movement->StopMovementImmediately(); // it clears the inputs too
	Movement->RecreatePhysicsState();
	Movement->SetParked(false);
	Movement->SetSleeping(false);
	Chassis->SetNotifyRigidBodyCollision(true);

	// The velocity is the footprint's, so take out what turning adds between it and the centre of
	// mass. The wheels need no spin: Chaos matches them to the ground at its next step.
	Chassis->SetPhysicsLinearVelocity(FVector::ZeroVector);
	Chassis->SetPhysicsAngularVelocityInDegrees(Transform.AngularVelocity);
	Chassis->SetPhysicsLinearVelocity(
		Transform.Velocity - Chassis->GetPhysicsLinearVelocityAtPoint(Transform.Position));

	if (!bHasTrafficInputs)
	{
		return;
	}
	Shift(/*bReverse*/ false);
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

void UDrivEngineVehicleComponent::HandOver(bool bToTraffic)
{
	if (bToTraffic != bHasTrafficInputs)
	{
		SetUpInputs(bToTraffic);
		if (!bIsParked)
		{
			RebuildVehicle(ReadTransform());
		}
	}
}
