// A pawn with the figures of the Vehicle template's sports car.
#pragma once

#include "ChaosVehicleWheel.h"
#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "GameFramework/Pawn.h"

class UFrontWheel : public UChaosVehicleWheel
{
	STAND_IN_CLASS(UFrontWheel, UChaosVehicleWheel)

public:
	UFrontWheel() { WheelRadius = 40.f; MaxSteerAngle = 40.f; MaxBrakeTorque = 4500.f; bAffectedBySteering = true; }
};

/** Unlike the template's, it has an offset. */
class URearWheel : public UChaosVehicleWheel
{
	STAND_IN_CLASS(URearWheel, UChaosVehicleWheel)

public:
	URearWheel() { WheelRadius = 40.f; Offset = {-10, 0, 0}; bAffectedByEngine = bAffectedByHandbrake = true; }
};

class ASportsCar : public APawn
{
	STAND_IN_CLASS(ASportsCar, APawn)

public:
	ASportsCar()
	{
		SetRootComponent(Chassis);
		Chassis->StandInShape = FBox({-220, -90, 15}, {220, 90, 120});
		Chassis->SetSimulatePhysics(true);
		for (const double Side : {-80.0, 80.0})
		{
			Movement->WheelSetups.Add({UFrontWheel::StaticClass(), NAME_None, {135, Side, 40}});
			Movement->WheelSetups.Add({URearWheel::StaticClass(), NAME_None, {-125, Side, 40}});
		}
		Movement->EngineSetup = {{}, 750.f, 7000.f, 900.f, 0.2f};
		for (const auto& Key : {TPair<float, float>{1000, 0.5f}, {1800, 0.9f}, {3500, 1}, {6000, 0.8f}, {7000, 0}})
		{
			Movement->EngineSetup.TorqueCurve.GetRichCurve()->AddKey(Key.Key, Key.Value);
		}
		Movement->TransmissionSetup = {true, 2.81f, {4.25f, 2.52f, 1.66f, 1.22f, 1.f}, {4.04f}, 6000.f, 2000.f, 0.2f, 0.9f};
		Movement->SteeringSetup.SteeringCurve.GetRichCurve()->AddKey(0.f, 1.f);
		Movement->SteeringSetup.SteeringCurve.GetRichCurve()->AddKey(20.f, 0.8f);
		Movement->SteeringSetup.SteeringCurve.GetRichCurve()->AddKey(120.f, 0.3f);
	}

	UPrimitiveComponent* Chassis = CreateDefaultSubobject<UPrimitiveComponent>(TEXT("Chassis"));
	UChaosWheeledVehicleMovementComponent* Movement = CreateDefaultSubobject<UChaosWheeledVehicleMovementComponent>(TEXT("Movement"));
};
