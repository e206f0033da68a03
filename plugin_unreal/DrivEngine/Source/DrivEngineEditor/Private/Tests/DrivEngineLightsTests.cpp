#include "DrivEngineTestLevel.h"

#include "Calls/DrivEngineLanes.h"
#include "DrivEngineEditorLibrary.h"
#include "DrivEngineLamp.h"
#include "DrivEngineLightsComponent.h"

#if WITH_DEV_AUTOMATION_TESTS

static FDrivEngineLightBake BakeLamps(const FDrivEngineTestLevel& Level)
{
	FDrivEngineLightBake Bake;
	UDrivEngineEditorLibrary::BakeLights(Level.Traffic, ADrivEngineLamp::StaticClass(), Bake);
	return Bake;
}

DRIVENGINE_TEST(Lights, ABakeTouchesOnlyWhatChanged)
{
	const FDrivEngineTestLevel Level(EWorldType::Editor);
	TArray<FDrivEngineLight> Lights;
	UDrivEngineLanesLibrary::GetLights(Level.Roads->GetNetwork(), Lights);
	TestTrue(TEXT("the town has signals"), Lights.Num() > 0);
	TestEqual(TEXT("added"), BakeLamps(Level).Added, Lights.Num());
	TestEqual(TEXT("kept"), BakeLamps(Level).Kept, Lights.Num());

	TArray<FDrivEngineMade> Made;
	UDrivEngineEditorLibrary::EditRoads(Level.Roads, TEXT("Move"), Level.MoveJunction(), Made);
	const FDrivEngineLightBake Bake = BakeLamps(Level);
	TestTrue(TEXT("moved"), Bake.Moved > 0 && Bake.Added == 0 && Bake.Removed == 0);
	TestEqual(TEXT("one actor each"), Level.All<ADrivEngineLamp>().Num(), Lights.Num());

	UDrivEngineEditorLibrary::ReplaceRoads(Level.Roads,
		UDrivEngineDocumentsLibrary::NewRoadEditor(FVector::ZeroVector));
	TestEqual(TEXT("removed"), BakeLamps(Level).Removed, Lights.Num());
	TestEqual(TEXT("none is left"), Level.All<ADrivEngineLamp>().Num(), 0);
	return true;
}

DRIVENGINE_TEST(Lights, LampsFollowTheirSignals)
{
	FDrivEngineTestLevel Level;
	BakeLamps(Level);
	int32 Wrong = 0;
	TSet<EDrivEngineColour> Seen;
	for (int32 Second = 0; Second < 60; ++Second)
	{
		Level.Play(1.0);
		for (const ADrivEngineLamp* Lamp : Level.All<ADrivEngineLamp>())
		{
			FDrivEngineSignalState Signal;
			const bool bFound = Level.Traffic->Lights->FindSignal(Lamp->Light.Lane, Signal);
			Wrong += bFound && Signal.Colour == Lamp->Shown ? 0 : 1;
			Seen.Add(Lamp->Shown);
		}
	}
	TestEqual(TEXT("wrong colours"), Wrong, 0);
	TestEqual(TEXT("red, amber and green"), Seen.Num(), 3);
	TestEqual(TEXT("unmatched"), Level.Traffic->Lights->GetUnmatchedCount(), 0);
	return true;
}

// World Partition ends an actor's play when it unloads its cell, and later makes a new actor.
DRIVENGINE_TEST(Lights, AnUnloadedLampIsNotUnmatched)
{
	FDrivEngineTestLevel Level;
	if (!TestTrue(TEXT("baked"), BakeLamps(Level).Added > 0))
	{
		return false;
	}
	Level.Play(0.1);
	ADrivEngineLamp* Lamp = Level.All<ADrivEngineLamp>()[0];
	const FDrivEngineLight Light = Lamp->Light;
	Lamp->Destroy();
	Level.Play(0.1);
	TestEqual(TEXT("unloaded"), Level.Traffic->Lights->GetUnloadedCount(), 1);
	TestEqual(TEXT("unmatched"), Level.Traffic->Lights->GetUnmatchedCount(), 0);

	Lamp = Level.World->SpawnActor<ADrivEngineLamp>();
	Lamp->Light = Light;
	Level.Traffic->Lights->AddLight(Lamp);
	TestTrue(TEXT("it gets its colour at once"), Lamp->Shown != EDrivEngineColour::None);
	Level.Play(0.1);
	TestEqual(TEXT("unloaded, once it is back"), Level.Traffic->Lights->GetUnloadedCount(), 0);
	return true;
}

DRIVENGINE_TEST(Lights, AnotherNetworkIsUnmatched)
{
	FDrivEngineTestLevel Level;
	BakeLamps(Level);
	Level.Roads->SetSharedEditor(UDrivEngineDocumentsLibrary::NewGridTown(3));
	AddExpectedError(TEXT("have no light"), EAutomationExpectedErrorFlags::Contains, 1);
	Level.Play(0.1);
	TestTrue(TEXT("unmatched"), Level.Traffic->Lights->GetUnmatchedCount() > 0);
	return true;
}

#endif
