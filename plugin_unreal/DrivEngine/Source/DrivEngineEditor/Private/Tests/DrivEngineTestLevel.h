// What the automation tests share. They run on the real library.
#pragma once

#include <utility>

#include "CoreMinimal.h"
#include "Calls/DrivEngineDiagnostics.h"
#include "Calls/DrivEngineDocuments.h"
#include "Components/InstancedStaticMeshComponent.h"
#include "CoreGlobals.h"
#include "DrivEngineHandles.h"
#include "DrivEngineRoads.h"
#include "DrivEngineTraffic.h"
#include "Engine/Engine.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "GameFramework/WorldSettings.h"
#include "Misc/AutomationTest.h"
#include "UObject/Package.h"

#if WITH_DEV_AUTOMATION_TESTS

/** As in `DRIVENGINE_TEST(Roads, Undo) { ... }`, which is named DrivEngine.Roads.Undo. */
#define DRIVENGINE_TEST(Subject, Name) \
	IMPLEMENT_SIMPLE_AUTOMATION_TEST(FDrivEngine##Subject##Name##Test, \
		"DrivEngine." #Subject "." #Name, \
		EAutomationTestFlags::EditorContext | EAutomationTestFlags::EngineFilter) \
	bool FDrivEngine##Subject##Name##Test::RunTest(const FString& Parameters)

/** A world of its own, with a traffic actor on a grid town. */
struct FDrivEngineTestLevel
{
	explicit FDrivEngineTestLevel(EWorldType::Type Type = EWorldType::Game, int32 Blocks = 2)
	{
		World = UWorld::CreateWorld(Type, /*bInformEngineOfWorld*/ false);
		GEngine->CreateNewWorldContext(Type).SetCurrentWorld(World);
		Roads = NewObject<UDrivEngineRoads>(GetTransientPackage(), NAME_None, RF_Transactional);
		Roads->SetSharedEditor(UDrivEngineDocumentsLibrary::NewGridTown(Blocks));
		Traffic = World->SpawnActor<ADrivEngineTraffic>();
		Traffic->Roads = Roads;
		Traffic->AmbientCars = 20;
		Traffic->PhysicalCars = 0;
	}

	~FDrivEngineTestLevel()
	{
		Traffic->Destroy();
		GEngine->DestroyWorldContext(World);
		World->DestroyWorld(/*bInformEngineOfWorld*/ false);
	}

	/** It begins play the first time. */
	void Play(double Seconds)
	{
		if (!std::exchange(bHasBegun, true))
		{
			World->bShouldSimulatePhysics = true;
			World->InitializeActorsForPlay(FURL());
			World->GetWorldSettings()->NotifyBeginPlay();
		}
		constexpr double Rate = 60.0;
		for (int32 Frame = 0; Frame < Seconds * Rate; ++Frame)
		{
			++GFrameCounter; // an actor ticks only once for each value
			World->Tick(LEVELTICK_All, static_cast<float>(1.0 / Rate));
		}
	}

	template <typename TActor>
	TArray<TActor*> All() const
	{
		TArray<TActor*> Actors;
		for (TActorIterator<TActor> It(World); It; ++It)
		{
			Actors.Add(*It);
		}
		return Actors;
	}

	/** Where the traffic draws cars and people that have no pawn. */
	TArray<FVector> Instances() const
	{
		TArray<FVector> Places;
		for (UActorComponent* Component : Traffic->GetComponents())
		{
			const auto* Drawn = Cast<UInstancedStaticMeshComponent>(Component);
			for (int32 Index = 0; Drawn && Index < Drawn->GetInstanceCount(); ++Index)
			{
				FTransform Transform;
				Drawn->GetInstanceTransform(Index, Transform, /*bWorldSpace*/ true);
				Places.Add(Transform.GetLocation());
			}
		}
		return Places;
	}

	/** As the asset would save it. */
	TArray<uint8> Document() const
	{
		TArray<uint8> Bytes;
		UDrivEngineDocumentsLibrary::RoadEditorToBytes(Roads->OpenCopy(), Bytes);
		return Bytes;
	}

	FDrivEngineStats Stats() const
	{
		FDrivEngineStats Counted;
		UDrivEngineDiagnosticsLibrary::GetStats(Traffic, Counted);
		return Counted;
	}

	/** The middle junction of the town of two blocks, which has signals, goes 10 m east. */
	static FString MoveJunction()
	{
		return TEXT("{\"command\": \"MoveJunction\", \"junction\": 5, \"point\": [13000, -12000, 0]}");
	}

	UWorld* World = nullptr;
	UDrivEngineRoads* Roads = nullptr;
	ADrivEngineTraffic* Traffic = nullptr;
	bool bHasBegun = false;
};

#endif
