#include "DrivEngineLightsComponent.h"

#include "DrivEngineCall.h"
#include "DrivEngineSession.h"
#include "DrivEngineSignalLight.h"
#include "DrivEngineTraffic.h"
#include "Engine/Level.h"
#include "Engine/World.h"
#include "EngineUtils.h"

TSharedPtr<FDrivEngineSession> UDrivEngineLightsComponent::GetSession() const
{
	const ADrivEngineTraffic* Traffic = Cast<ADrivEngineTraffic>(GetOwner());
	return Traffic ? Traffic->GetSession() : TSharedPtr<FDrivEngineSession>();
}

void UDrivEngineLightsComponent::Start()
{
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	if (!Session)
	{
		return;
	}
	std::vector<int64_t> Lanes;
	for (const FDrivEngineBakedLight& Record : Baked)
	{
		Lanes.push_back(Record.Light.Lane);
	}
	Session->Director.set_baked_lanes(drivengine::rows_of(Lanes));
	// A cell of World Partition is a level too.
	FWorldDelegates::LevelAddedToWorld.AddUObject(this, &UDrivEngineLightsComponent::OnLevelAdded);
	for (TActorIterator<AActor> It(GetWorld()); It; ++It)
	{
		AddLight(*It);
	}
}

void UDrivEngineLightsComponent::Update()
{
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	if (Session && DrivEngine::Succeeded(Session->Director.update()) && !bHasWarned
		&& GetUnmatchedCount() > 0)
	{
		bHasWarned = true;
		UE_LOG(LogDrivEngine, Warning, TEXT("%d signals have no light in the level: bake the lights"),
			GetUnmatchedCount());
	}
}

void UDrivEngineLightsComponent::Stop()
{
	FWorldDelegates::LevelAddedToWorld.RemoveAll(this);
	Tied.Empty();
}

void UDrivEngineLightsComponent::OnLevelAdded(ULevel* Level, UWorld* World)
{
	if (Level && World == GetWorld())
	{
		// By index, because a light's script may spawn actors.
		for (int32 Index = 0; Index < Level->Actors.Num(); ++Index)
		{
			AddLight(Level->Actors[Index]);
		}
	}
}

void UDrivEngineLightsComponent::AddLight(AActor* Actor)
{
	if (!IsValid(Actor) || !Actor->Implements<UDrivEngineSignalLight>())
	{
		return;
	}
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	if (!Session) // Start will find it
	{
		return;
	}
	const auto Show = [Light = TWeakObjectPtr<AActor>(Actor)](de_colour Colour)
	{
		if (Light.IsValid())
		{
			IDrivEngineSignalLight::Execute_ShowColour(Light.Get(),
				static_cast<EDrivEngineColour>(Colour));
		}
	};
	const auto Id = Session->Director.add_light(IDrivEngineSignalLight::Execute_GetLane(Actor), Show);
	RemoveLight(Actor); // from the lane that it had before
	Tied.Add(TObjectKey<AActor>(Actor), Id);
	Actor->OnEndPlay.AddUniqueDynamic(this, &UDrivEngineLightsComponent::OnLightEnded);
}

void UDrivEngineLightsComponent::RemoveLight(AActor* Actor)
{
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	drivengine::SignalDirector::LightId Id;
	if (Session && Tied.RemoveAndCopyValue(TObjectKey<AActor>(Actor), Id))
	{
		Session->Director.remove_light(Id);
	}
}

void UDrivEngineLightsComponent::OnLightEnded(AActor* Actor, EEndPlayReason::Type /*Reason*/)
{
	RemoveLight(Actor);
}

int32 UDrivEngineLightsComponent::GetUnmatchedCount() const
{
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	return Session ? static_cast<int32>(Session->Director.unmatched()) : 0;
}

int32 UDrivEngineLightsComponent::GetUnloadedCount() const
{
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	return Session ? static_cast<int32>(Session->Director.unloaded()) : 0;
}

bool UDrivEngineLightsComponent::FindSignal(int64 Lane, FDrivEngineSignalState& Signal) const
{
	const TSharedPtr<FDrivEngineSession> Session = GetSession();
	const auto Reading = Session ? Session->Director.reading_of(Lane) : std::nullopt;
	Signal = Reading ? DrivEngine::As<FDrivEngineSignalState>(*Reading) : FDrivEngineSignalState();
	return Reading.has_value();
}
