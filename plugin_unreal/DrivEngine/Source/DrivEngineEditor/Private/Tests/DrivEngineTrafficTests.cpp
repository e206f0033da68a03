#include "DrivEngineTestLevel.h"

#include "Calls/DrivEngineDispatch.h"
#include "Calls/DrivEngineLanes.h"
#include "Calls/DrivEngineStreaming.h"
#include "DrivEngineEditorLibrary.h"
#include "DrivEngineSurroundingsComponent.h"

#if WITH_DEV_AUTOMATION_TESTS

DRIVENGINE_TEST(Traffic, FarCarsAreInstancesThatKeepRight)
{
	FDrivEngineTestLevel Level;
	TestTrue(TEXT("before physics"), Level.Traffic->PrimaryActorTick.TickGroup == TG_PrePhysics);
	Level.Play(5.0);
	TArray<FDrivEngineCarState> Cars;
	Level.Traffic->GetCars(Cars);
	TestEqual(TEXT("cars"), Cars.Num(), Level.Traffic->AmbientCars);
	TestEqual(TEXT("instances"), Level.Instances().Num(), Cars.Num());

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

#endif
