// What the tests of Chaos vehicles share.
#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineCars.h"
#include "Calls/DrivEngineLanes.h"
#include "Calls/DrivEngineReadiness.h"
#include "DrivEngineRoadSurface.h"
#include "DrivEngineTestLevel.h"
#include "DrivEngineVehicleComponent.h"
#include "Misc/CommandLine.h"
#include "Misc/Parse.h"

#if WITH_DEV_AUTOMATION_TESTS

/** The class that -DrivEnginePawn= names, or the Vehicle template's sports car by any of its names. */
inline UClass* LoadTestPawn()
{
	FString Path;
	if (FParse::Value(FCommandLine::Get(), TEXT("DrivEnginePawn="), Path))
	{
		return LoadClass<APawn>(nullptr, *Path);
	}
	for (const TCHAR* Name :
		{TEXT("SportsCar_Pawn"), TEXT("BP_SportsCar_Pawn"), TEXT("BP_VehicleAdvSportsCar")})
	{
		Path = FString::Printf(TEXT("/Game/VehicleTemplate/Blueprints/SportsCar/%s.%s_C"), Name, Name);
		if (UClass* Found = LoadClass<APawn>(nullptr, *Path, nullptr, LOAD_NoWarn | LOAD_Quiet))
		{
			return Found;
		}
	}
	return nullptr;
}

inline bool UseTestPawn(FDrivEngineTestLevel& Level, FAutomationTestBase& Test)
{
	UClass* PawnClass = LoadTestPawn();
	if (!PawnClass)
	{
		Test.AddError(TEXT("there is no vehicle to test with: give -DrivEnginePawn="));
		return false;
	}
	Level.Traffic->PawnClasses.Add(EDrivEngineVehicleClass::Car, PawnClass);
	Level.World->SpawnActor<ADrivEngineRoadSurface>()->Roads = Level.Roads;
	return true;
}

/** A town with nothing in it but one physical car. */
struct FDrivEngineLoneCar : FDrivEngineTestLevel
{
	/** False if it has not come to gather speed at 8 m/s or more, on a straight. */
	bool DriveOff(FAutomationTestBase& Test, bool bAdopted = false)
	{
		Traffic->AmbientCars = 0;
		if (!UseTestPawn(*this, Test))
		{
			return false;
		}
		Play(0.1);
		bAdopted ? Adopt() : Spawn();
		for (int32 Frame = 0; Frame < 3600; ++Frame)
		{
			Play(1.0 / 60.0);
			Pawn = Traffic->FindPawnOfCar(Car);
			if (Pawn && Speed() > 800.0 && Vehicle().State.Throttle > 0.05
				&& FMath::Abs(Vehicle().State.Steering) < 0.02)
			{
				return true;
			}
		}
		Test.AddError(TEXT("the car has not driven off"));
		return false;
	}

	double Speed() const { return Pawn->GetVelocity().Size(); }

	UDrivEngineVehicleComponent& Vehicle() const
	{
		return *Pawn->FindComponentByClass<UDrivEngineVehicleComponent>();
	}

	int64 Car = 0;
	APawn* Pawn = nullptr;

private:
	FDrivEngineLanePlace SomePlace() const
	{
		FDrivEngineLanePlace Place;
		UDrivEngineLanesLibrary::FindRandomPlace(Traffic, 1, EDrivEngineVehicleClass::Car, Place);
		return Place;
	}

	void Spawn()
	{
		FDrivEngineVehicleSpec Spec;
		FDrivEngineSpawnOptions Options;
		Options.Physical = EDrivEnginePhysical::Always;
		UDrivEngineCarsLibrary::GetStandardSpec(Traffic, EDrivEngineVehicleClass::Car, Spec);
		UDrivEngineCarsLibrary::SpawnCar(Traffic, SomePlace(), Spec, Options, Car);
	}

	void Adopt()
	{
		FDrivEnginePose Pose;
		UDrivEngineLanesLibrary::GetPose(Traffic, SomePlace(), Pose);
		Pawn = World->SpawnActor<APawn>(LoadTestPawn(), Pose.Position, FRotator(0.0, Pose.Yaw, 0.0));
		FDrivEngineVehicleSpec Spec;
		ADrivEngineTraffic::MeasurePawn(Pawn, Spec);
		Traffic->AdoptPawn(Pawn, Spec, Car);
	}
};

#endif
