// Measures a Chaos vehicle.
#include "DrivEngineVehicleComponent.h"

#include "ChaosVehicleWheel.h"
#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "DrivEngineCall.h"
#include "DrivEngineSolidBox.h"
#include "GameFramework/Pawn.h"

UDrivEngineVehicleComponent* UDrivEngineVehicleComponent::Fit(APawn* Pawn)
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
	const FBox Body = DrivEngine::SolidBoxOf(*Pawn);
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
			Tyres += Hub * Scale + Setup.AdditionalOffset + Wheel->Offset
				- FVector(0.0, 0.0, Wheel->WheelRadius);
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
