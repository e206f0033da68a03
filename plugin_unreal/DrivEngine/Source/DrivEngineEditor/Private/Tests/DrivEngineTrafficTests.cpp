#include "DrivEngineTestLevel.h"

#include "Calls/DrivEngineCars.h"
#include "Calls/DrivEngineDispatch.h"
#include "Calls/DrivEngineLanes.h"
#include "Calls/DrivEngineStreaming.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "DrivEngineEditorLibrary.h"
#include "DrivEngineRoadSurface.h"
#include "DrivEngineSurroundingsComponent.h"
#include "DrivEngineVehicleComponent.h"
#include "Misc/CommandLine.h"
#include "Misc/Parse.h"

#if WITH_DEV_AUTOMATION_TESTS

// The Vehicle template's sports car, or the class that -DrivEnginePawn= names.
static bool UseTestPawn(FDrivEngineTestLevel& Level, FAutomationTestBase& Test)
{
	FString Path = TEXT("/Game/VehicleTemplate/Blueprints/SportsCar/SportsCar_Pawn.SportsCar_Pawn_C");
	FParse::Value(FCommandLine::Get(), TEXT("DrivEnginePawn="), Path);
	UClass* PawnClass = LoadClass<APawn>(nullptr, *Path);
	if (!PawnClass)
	{
		Test.AddError(FString::Printf(TEXT("there is no %s: give -DrivEnginePawn="), *Path));
		return false;
	}
	Level.Traffic->PawnClasses.Add(EDrivEngineVehicleClass::Car, PawnClass);
	Level.World->SpawnActor<ADrivEngineRoadSurface>()->Roads = Level.Roads;
	return true;
}

DRIVENGINE_TEST(Traffic, FarCarsAreInstancesThatKeepRight)
{
	FDrivEngineTestLevel Level;
	TestTrue(TEXT("before physics"), Level.Traffic->PrimaryActorTick.TickGroup == TG_PrePhysics);
	Level.Play(5.0);
	TArray<FDrivEngineCarState> Cars;
	Level.Traffic->GetCars(Cars);
	TestEqual(TEXT("cars"), Cars.Num(), Level.Traffic->AmbientCars);

	int32 Instances = 0;
	for (UActorComponent* Component : Level.Traffic->GetComponents())
	{
		const auto* Drawn = Cast<UInstancedStaticMeshComponent>(Component);
		Instances += Drawn ? Drawn->GetInstanceCount() : 0;
	}
	TestEqual(TEXT("instances"), Instances, Cars.Num());

	int32 Compared = 0;
	for (const FDrivEngineCarState& Car : Cars)
	{
		FDrivEngineLanePair Pair;
		FDrivEnginePose Oncoming;
		if (UDrivEngineLanesLibrary::FindLanePair(Level.Traffic, Car.Position, Car.Yaw, 200.0,
				Car.VehicleClass, Pair)
			&& Pair.bHasAgainst && UDrivEngineLanesLibrary::GetPose(Level.Traffic, Pair.Against, Oncoming))
		{
			++Compared;
			TestTrue(TEXT("oncoming traffic is on its left"),
				Car.Rotation.UnrotateVector(Oncoming.Position - Car.Position).Y < 0.0);
		}
	}
	TestTrue(TEXT("some are between junctions"), Compared > 0);
	return true;
}

DRIVENGINE_TEST(Chaos, PawnsFollowARestoredSnapshot)
{
	FDrivEngineTestLevel Level;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	Level.Traffic->PhysicalCars = 5;
	Level.Play(1.0);
	TArray<uint8> Snapshot;
	TArray<FDrivEngineCarState> Cars;
	Level.Traffic->SaveSnapshot(Snapshot);
	Level.Traffic->GetCars(Cars);
	Level.Play(4.0);
	TestTrue(TEXT("restored"), Level.Traffic->RestoreSnapshot(Snapshot, {}));
	int32 Pawns = 0;
	for (const FDrivEngineCarState& Car : Cars)
	{
		if (const APawn* Pawn = Level.Traffic->FindPawnOfCar(Car.Car))
		{
			++Pawns;
			TestTrue(TEXT("it is back"), (Pawn->GetActorLocation() - Car.Position).Size() < 150.0);
		}
	}
	TestTrue(TEXT("some cars have pawns"), Pawns > 0);
	return true;
}

DRIVENGINE_TEST(Traffic, OneSeedGivesOneState)
{
	const auto HashOf = [](int32 Seed)
	{
		FDrivEngineTestLevel Level;
		Level.Traffic->Seed = Seed;
		Level.Play(1.0);
		FString Hash;
		UDrivEngineDiagnosticsLibrary::GetStateHash(Level.Traffic, Hash);
		return Hash;
	};
	TestEqual(TEXT("the same seed"), HashOf(7), HashOf(7));
	TestTrue(TEXT("another seed"), HashOf(7) != HashOf(8));
	return true;
}

DRIVENGINE_TEST(Traffic, ItFollowsAnEditDuringPlay)
{
	FDrivEngineTestLevel Level;
	Level.Play(0.1);
	int64 Before = 0;
	int64 After = 0;
	UDrivEngineStreamingLibrary::GetRoadRevision(Level.Traffic, Before);
	TArray<FDrivEngineMade> Made;
	UDrivEngineEditorLibrary::EditRoads(Level.Roads, TEXT("Move"), Level.MoveJunction(), Made);
	Level.Play(0.1);
	UDrivEngineStreamingLibrary::GetRoadRevision(Level.Traffic, After);
	TestTrue(TEXT("it has the new roads"), After > Before);
	TestTrue(TEXT("and has not started again"), Level.Stats().Time > 0.15);
	return true;
}

DRIVENGINE_TEST(Traffic, RegionsFollowTheViewer)
{
	FDrivEngineTestLevel Level(EWorldType::Game, /*Blocks*/ 12);
	Level.Roads->bStreamed = true;
	TArray<FDrivEngineRegion> Regions;
	UDrivEngineStreamingLibrary::GetRegions(Level.Roads->GetManifest(), Regions);
	if (!TestTrue(TEXT("it is split"), Regions.Num() > 1))
	{
		return false;
	}
	const auto IsLoaded = [&Level](const FDrivEngineRegion& Region)
	{
		FDrivEngineRegionState State;
		UDrivEngineStreamingLibrary::GetRegionState(Level.Traffic, Region.Region, State);
		return State.bIsLoaded;
	};
	FDrivEngineViewer& Viewer = Level.Traffic->Surroundings->ExtraViewers.AddDefaulted_GetRef();
	Viewer.Direction = FVector::UpVector;
	Viewer.FieldOfView = 90.0;
	Viewer.ViewDistance = 10000.0;

	Viewer.Position = (Regions[0].Corners[0] + Regions[0].Corners[1]) / 2.0;
	Level.Play(3.0);
	TestTrue(TEXT("only the near corner"), IsLoaded(Regions[0]) && !IsLoaded(Regions.Last()));
	TestTrue(TEXT("with cars"), Level.Stats().Cars > 0);
	Viewer.Position = (Regions.Last().Corners[0] + Regions.Last().Corners[1]) / 2.0;
	Level.Play(15.0);
	TestTrue(TEXT("only the far corner"), !IsLoaded(Regions[0]) && IsLoaded(Regions.Last()));
	return true;
}

DRIVENGINE_TEST(Dispatch, AFireIsServedAndMirrored)
{
	FDrivEngineTestLevel Level;
	FDrivEngineIncident Fire;
	Fire.Kind = EDrivEngineIncidentKind::Fire;
	Fire.bHasPosition = true;
	Fire.Position = FVector(6000.0, -12000.0, 0.0);
	FDrivEngineAdmission Admission;
	TestTrue(TEXT("admitted"),
		UDrivEngineDispatchLibrary::ReportIncident(Level.Traffic, Fire, Admission));
	TArray<FDrivEngineAssignment> Assignments;
	const auto HasArrived = [&Assignments]
	{
		return !Assignments.IsEmpty() && Assignments[0].bHasArrivedAt;
	};
	for (int32 Second = 0; Second < 120 && !HasArrived(); ++Second)
	{
		Level.Play(1.0);
		UDrivEngineDispatchLibrary::GetAssignments(Level.Traffic, Assignments);
	}
	TestTrue(TEXT("a fire engine has come"),
		HasArrived() && Assignments[0].Service == EDrivEngineService::Fire);

	const FDrivEngineTestLevel Other;
	TArray<uint8> Bytes;
	TArray<FDrivEngineIncidentState> Incidents;
	int64 Peer = 0;
	UDrivEngineDispatchLibrary::SetPeer(Other.Traffic, 1);
	UDrivEngineDispatchLibrary::DispatchToBytes(Level.Traffic, Bytes);
	UDrivEngineDispatchLibrary::MirrorDispatch(Other.Traffic, Bytes, Peer);
	UDrivEngineDispatchLibrary::GetIncidents(Other.Traffic, Incidents);
	TestTrue(TEXT("a peer sees it"), Incidents.Num() == 1 && Incidents[0].bIsRemote
		&& Incidents[0].Incident == Admission.Incident);
	return true;
}

DRIVENGINE_TEST(Chaos, AResponderHasItsOwnPawnAndAlarm)
{
	FDrivEngineTestLevel Level;
	Level.Traffic->AmbientCars = 0;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	Level.Traffic->ResponderClasses.Add(EDrivEngineService::Police,
		Level.Traffic->PawnClasses.FindRef(EDrivEngineVehicleClass::Car));
	Level.Traffic->PawnClasses.Empty();
	Level.Play(0.1);
	FDrivEngineLanePlace Place;
	FDrivEngineVehicleSpec Spec;
	FDrivEngineSpawnOptions Options;
	Options.Physical = EDrivEnginePhysical::Always;
	UDrivEngineLanesLibrary::FindRandomPlace(Level.Traffic, 1, EDrivEngineVehicleClass::Car, Place);
	UDrivEngineDispatchLibrary::GetResponderSpec(Level.Traffic, EDrivEngineService::Police, Spec);
	int64 Car = 0;
	UDrivEngineCarsLibrary::SpawnCar(Level.Traffic, Place, Spec, Options, Car);
	UDrivEngineDispatchLibrary::SetAlarm(Level.Traffic, Car, EDrivEngineAlarm::Siren);
	Level.Play(0.1);
	const APawn* Pawn = Level.Traffic->FindPawnOfCar(Car);
	if (!TestTrue(TEXT("it has the service's pawn"), Pawn != nullptr))
	{
		return false;
	}
	const auto* Vehicle = Pawn->FindComponentByClass<UDrivEngineVehicleComponent>();
	TestTrue(TEXT("the siren sounds"), Vehicle->ShownAlarm == EDrivEngineAlarm::Siren);
	UDrivEngineCarsLibrary::RemoveCar(Level.Traffic, Car);
	Level.Play(0.1);
	TestTrue(TEXT("and not in the pool"), Vehicle->ShownAlarm == EDrivEngineAlarm::Off);
	return true;
}

DRIVENGINE_TEST(Chaos, APawnIsUsedAgain)
{
	FDrivEngineTestLevel Level;
	Level.Traffic->AmbientCars = 0;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	Level.Play(0.1);
	FDrivEngineLanePlace Place;
	FDrivEngineVehicleSpec Spec;
	FDrivEngineSpawnOptions Options;
	Options.Physical = EDrivEnginePhysical::Always;
	UDrivEngineLanesLibrary::FindRandomPlace(Level.Traffic, 1, EDrivEngineVehicleClass::Car, Place);
	UDrivEngineCarsLibrary::GetStandardSpec(Level.Traffic, EDrivEngineVehicleClass::Car, Spec);
	int64 Car = 0;
	UDrivEngineCarsLibrary::SpawnCar(Level.Traffic, Place, Spec, Options, Car);
	Level.Play(0.1);
	APawn* First = Level.Traffic->FindPawnOfCar(Car);
	if (!TestTrue(TEXT("it has a pawn"), First != nullptr))
	{
		return false;
	}
	UDrivEngineCarsLibrary::RemoveCar(Level.Traffic, Car);
	Level.Play(0.1);
	TestTrue(TEXT("parked"), First->FindComponentByClass<UDrivEngineVehicleComponent>()->IsParked());

	UDrivEngineCarsLibrary::SpawnCar(Level.Traffic, Place, Spec, Options, Car);
	Level.Play(0.1);
	TestTrue(TEXT("the same pawn"), Level.Traffic->FindPawnOfCar(Car) == First);
	First->Destroy();
	Level.Play(0.1);
	TestFalse(TEXT("its car goes with it"), UDrivEngineCarsLibrary::HasCar(Level.Traffic, Car));
	return true;
}

DRIVENGINE_TEST(Chaos, PawnsKeepTheirLanes)
{
	FDrivEngineTestLevel Level;
	Level.Traffic->PhysicalCars = Level.Traffic->AmbientCars;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	TArray<double> Errors;
	double Fastest = 0.0;
	for (int32 Second = 0; Second < 60; ++Second)
	{
		Level.Play(1.0);
		TArray<FDrivEngineCarState> Cars;
		Level.Traffic->GetCars(Cars);
		for (const FDrivEngineCarState& Car : Cars)
		{
			FDrivEnginePose Pose;
			FDrivEngineLanePlace Place;
			Place.Lane = Car.Lane;
			Place.Distance = Car.Distance;
			if (Car.Body == EDrivEngineBody::Physical && Car.bHasLane
				&& UDrivEngineLanesLibrary::GetPose(Level.Traffic, Place, Pose))
			{
				Errors.Add(FVector::Dist2D(Pose.Position, Car.Position));
				Fastest = FMath::Max(Fastest, Second >= 30 ? Car.Speed : 0.0);
			}
		}
	}
	Errors.Sort();
	TestTrue(TEXT("a median error of at most 15 cm"),
		!Errors.IsEmpty() && Errors[Errors.Num() / 2] <= 15.0);
	TestTrue(TEXT("they drive by their own engines"), Fastest > 500.0);
	TestTrue(TEXT("no contacts"), Level.Stats().Contacts == 0);
	TestTrue(TEXT("no recoveries"), Level.Stats().Recoveries == 0);
	return true;
}

#endif
