// The traffic actor's life and its frame.
#include "DrivEngineTraffic.h"

#include <utility>

#include "Calls/DrivEngineDocuments.h"
#include "Calls/DrivEngineStreaming.h"
#include "DrivEngineFarCarsComponent.h"
#include "DrivEngineHandles.h"
#include "DrivEngineLightsComponent.h"
#include "DrivEnginePeopleComponent.h"
#include "DrivEngineRoads.h"
#include "DrivEngineSession.h"
#include "DrivEngineSurroundingsComponent.h"
#include "Engine/World.h"
#include "Kismet/GameplayStatics.h"
#include "PhysicsEngine/PhysicsSettings.h"

// Physics drops the excess of a long frame, and traffic must not get ahead of it.
static double SecondsOfPhysics(float DeltaSeconds)
{
	const UPhysicsSettings* Settings = UPhysicsSettings::Get();
	const float Most = Settings->bSubstepping
		? static_cast<float>(Settings->MaxSubsteps) * Settings->MaxSubstepDeltaTime
		: Settings->MaxPhysicsDeltaTime;
	return Most > 0.f ? FMath::Min(DeltaSeconds, Most) : DeltaSeconds;
}

static bool PhysicsSuitsTraffic()
{
	const UPhysicsSettings* Settings = UPhysicsSettings::Get();
	if (Settings->bTickPhysicsAsync)
	{
		UE_LOG(LogDrivEngine, Error, TEXT("switch off Tick Physics Async in the project's settings: ")
			TEXT("traffic rebuilds vehicles that the physics thread may be using, which can crash"));
	}
	return !Settings->PhysicsPrediction.bEnablePhysicsPrediction
		|| DrivEngine::Fail(TEXT("switch off Physics Prediction in the project's settings: ")
			TEXT("with it, Chaos throws away the inputs of vehicles that no player drives"));
}

ADrivEngineTraffic::ADrivEngineTraffic()
{
	PrimaryActorTick.bCanEverTick = true;
	PrimaryActorTick.TickGroup = TG_PrePhysics;
	FarCars = CreateDefaultSubobject<UDrivEngineFarCarsComponent>(TEXT("FarCars"));
	People = CreateDefaultSubobject<UDrivEnginePeopleComponent>(TEXT("People"));
	Lights = CreateDefaultSubobject<UDrivEngineLightsComponent>(TEXT("Lights"));
	Surroundings = CreateDefaultSubobject<UDrivEngineSurroundingsComponent>(TEXT("Surroundings"));
	SetRootComponent(FarCars);
	People->SetupAttachment(FarCars);
#if WITH_EDITOR
	SetIsSpatiallyLoaded(false);
#endif
}

ADrivEngineTraffic* ADrivEngineTraffic::FindTraffic(const UObject* WorldContext)
{
	return Cast<ADrivEngineTraffic>(UGameplayStatics::GetActorOfClass(WorldContext, StaticClass()));
}

de_sim* ADrivEngineTraffic::GetSimulation()
{
	if (!Session)
	{
		FollowAsset();
	}
	return Session ? Session->Simulation.get() : nullptr;
}

// The asset offers something new when it is edited during play.
void ADrivEngineTraffic::FollowAsset()
{
	const bool bIsInPlay = !bHasEnded && GetWorld() && GetWorld()->IsGameWorld();
	UObject* Newest = Roads && bIsInPlay && !IsClient() ? Roads->GetDrivable() : nullptr;
	if (Newest && Newest != Offered.Get())
	{
		Offered = Newest;
		DriveOn(Newest);
	}
}

bool ADrivEngineTraffic::DriveOn(UObject* NetworkOrManifest)
{
	const bool bIsStreamed = Cast<UDrivEngineManifest>(NetworkOrManifest) != nullptr;
	if (!bIsStreamed && !Cast<UDrivEngineNetwork>(NetworkOrManifest))
	{
		return DrivEngine::Fail(TEXT("traffic drives on a network or a manifest"));
	}
	if (bHasEnded || !GetWorld() || !GetWorld()->IsGameWorld())
	{
		return DrivEngine::Fail(TEXT("traffic runs only during play"));
	}
	if (IsClient())
	{
		return DrivEngine::Fail(TEXT("a client shows its server's traffic, and runs none"));
	}
	if (Roads && !Offered) // or the first frame would go back to the asset's
	{
		Offered = Roads->GetDrivable();
	}
	const bool bSucceeded = !Session ? Start(NetworkOrManifest)
		: bIsStreamed ? DE_CALL(de_sim_set_manifest, this, NetworkOrManifest)
		: DE_CALL(de_sim_set_network, this, NetworkOrManifest);
	if (bSucceeded)
	{
		Drivable = NetworkOrManifest;
	}
	return bSucceeded;
}

bool ADrivEngineTraffic::Start(UObject* NetworkOrManifest)
{
	const auto Fetch = [this](int64_t Region) -> std::optional<de_bytes>
	{
		UDrivEngineManifest* Manifest = Cast<UDrivEngineManifest>(Drivable);
		TArray<uint8>& Bytes = Session->RegionBytes;
		if (!UDrivEngineStreamingLibrary::FindRegionBytes(Manifest, Region, Bytes))
		{
			return std::nullopt;
		}
		return de_bytes{Bytes.GetData(), static_cast<size_t>(Bytes.Num())};
	};
	FVector Origin = FVector::ZeroVector;
	if (!PhysicsSuitsTraffic() || !UDrivEngineDocumentsLibrary::GetMapOrigin(NetworkOrManifest, Origin))
	{
		return false;
	}
	de_sim_options Options = DE_SIM_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	Options.seed = static_cast<uint32>(Seed);
	Options.threads = Threads;

	const TSharedPtr<FDrivEngineSession> Started = MakeShared<FDrivEngineSession>(*this, Fetch);
	de_sim** Simulation = Started->Simulation.receive(DrivEngine::Library());
	if (Cast<UDrivEngineManifest>(NetworkOrManifest)
		? DE_CALL(de_sim_create_streamed, NetworkOrManifest, &Options, Simulation)
		: DE_CALL(de_sim_create, NetworkOrManifest, &Options, Simulation))
	{
		Session = Started;
		DE_CALL(de_sim_populate, this, AmbientCars, PhysicalCars);
		DE_CALL(de_sim_populate_people, this, AmbientPeople, nullptr);
		DE_CALL(de_sim_populate_bays, this, ParkedShare, nullptr);
		DE_CALL(de_sim_populate_bus_lines, this, LineBuses);
	}
	return Session.IsValid();
}

void ADrivEngineTraffic::BeginPlay()
{
	bHasEnded = false; // its level may have been hidden and shown again
	FollowAsset();
	Super::BeginPlay();
}

void ADrivEngineTraffic::EndPlay(const EEndPlayReason::Type Reason)
{
	Super::EndPlay(Reason);
	const TSharedPtr<FDrivEngineSession> Ended = Session;
	Session.Reset();
	Offered = nullptr;
	Drivable = nullptr;
	Replica = nullptr;
	bHasEnded = true;
	Lights->Stop();
	// For any other reason, the pawns go with the world.
	if (Ended && (Reason == EEndPlayReason::Destroyed || Reason == EEndPlayReason::RemovedFromWorld))
	{
		Ended->Pawns.DismissAll();
		People->DestroyCharacters();
		if (bSharedByServer)
		{
			CloseConnections();
		}
	}
}

void ADrivEngineTraffic::ApplyWorldOffset(const FVector& InOffset, bool bWorldShift)
{
	Super::ApplyWorldOffset(InOffset, bWorldShift);
	UObject* Shown = Replica ? static_cast<UObject*>(Replica.Get()) : this;
	FVector Origin = FVector::ZeroVector;
	if (bWorldShift && Session && UDrivEngineDocumentsLibrary::GetMapOrigin(Shown, Origin))
	{
		// The engine moves every actor by the offset. Its Y runs south, where the map's runs north.
		const FVector Moved = Origin - InOffset * FVector(1.0, -1.0, 1.0) / 100.0;
		Replica ? DE_CALL(de_replica_set_origin, Shown, Moved) : DE_CALL(de_sim_set_origin, Shown, Moved);
	}
}

void ADrivEngineTraffic::BeginDestroy()
{
	Session.Reset(); // it may have been started, and never have begun play
	Super::BeginDestroy();
}

void ADrivEngineTraffic::Tick(float DeltaSeconds)
{
	Super::Tick(DeltaSeconds);
	FollowAsset();
	// Pawns, lights and handlers run the game's scripts, any of which may end this actor's play.
	const TSharedPtr<FDrivEngineSession> Running = Session;
	if (!Running)
	{
		return;
	}
	if (Replica ? DE_CALL(de_replica_advance, Replica.Get(), static_cast<double>(DeltaSeconds))
		: Simulate(*Running, SecondsOfPhysics(DeltaSeconds)))
	{
		Show(*Running);
		Announce(*Running);
	}
}

bool ADrivEngineTraffic::Simulate(FDrivEngineSession& Running, double Seconds)
{
	Surroundings->Write(*this, Seconds);
	if (!std::exchange(Running.bHasTicked, true)) // only now are the players sure to be there
	{
		if (!Running.bIsRestored)
		{
			DE_CALL(de_sim_repopulate, this);
		}
		WarmUp();
	}
	for (const FDrivEnginePawnKey& Lost : Running.Pawns.TakeLost())
	{
		DrivEngine::Succeeded(Running.Mirror.forget(Lost));
	}
	DrivEngine::Succeeded(Running.Contacts.write(Seconds));
	if (!Session || !DrivEngine::Succeeded(Running.Mirror.tick(Seconds)) || !Session)
	{
		return false;
	}
	DrivEngine::Succeeded(Running.Streamer.update(Running.Mirror.events()));
	if (bSharedByServer)
	{
		SendToClients(Running);
	}
	return true;
}

void ADrivEngineTraffic::Show(FDrivEngineSession& Running)
{
	DrivEngine::Succeeded(FarCars->Read(Running.FarCars));
	if (GetNetMode() != NM_DedicatedServer && DrivEngine::Succeeded(Running.People.update()))
	{
		FarCars->Show(Running.FarCars, CarsWithServersPawns);
		People->Show(Running.People.people());
	}
	if (!std::exchange(Running.bHasLights, true)) // only now are they sure to be there
	{
		Lights->Start();
	}
	Lights->Update();
}

void ADrivEngineTraffic::Announce(const FDrivEngineSession& Running)
{
	const auto VehicleOf = [&Running](int64_t Car)
	{
		const std::optional<FDrivEnginePawnKey> Key = Running.Mirror.body_of(Car);
		return Key ? FDrivEnginePawns::Resolve(*Key) : nullptr;
	};
	for (const de_car_state& Car : Running.StatesOfPawns())
	{
		if (UDrivEngineVehicleComponent* Vehicle = Session ? VehicleOf(Car.car) : nullptr)
		{
			Vehicle->Follow(DrivEngine::As<FDrivEngineCarState>(Car));
		}
	}
	for (const de_event& Row : Running.Mirror.events())
	{
		if (!Session)
		{
			return;
		}
		const FDrivEngineEvent Event = DrivEngine::As<FDrivEngineEvent>(Row);
		OnEvent.Broadcast(Event);
		if (UDrivEngineVehicleComponent* Vehicle = Row.has_car ? VehicleOf(Row.car) : nullptr)
		{
			Vehicle->OnCarEvent.Broadcast(Event);
		}
	}
}
