#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineSignals.h"
#include "Components/ActorComponent.h"
#include "DrivEngineTypes.h"
#include "UObject/ObjectKey.h"
#include "drivengine/signal_director.hpp"

#include "DrivEngineLightsComponent.generated.h"

class AActor;
class ULevel;
class UWorld;
struct FDrivEngineSession;

/** What the bake has put into the level. */
USTRUCT()
struct FDrivEngineBakedLight
{
	GENERATED_BODY()

	UPROPERTY()
	FDrivEngineLight Light;

	/** Not a reference, which would make World Partition keep the actor loaded. */
	UPROPERTY()
	FGuid Actor;
};

/** Ties the actors that implement DrivEngineSignalLight to the signals, as they come and go. */
UCLASS(ClassGroup = (DrivEngine))
class DRIVENGINE_API UDrivEngineLightsComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UPROPERTY()
	TArray<FDrivEngineBakedLight> Baked;

	/** Signals that have no light in the level. More than 0 means: bake the lights again. */
	UFUNCTION(BlueprintPure, Category = "DrivEngine|Lights")
	int32 GetUnmatchedCount() const;

	/** Signals whose light has been baked, but is not loaded. */
	UFUNCTION(BlueprintPure, Category = "DrivEngine|Lights")
	int32 GetUnloadedCount() const;

	/** All about a signal as of the last frame, such as its brightness and its countdown. */
	UFUNCTION(BlueprintPure, Category = "DrivEngine|Lights")
	bool FindSignal(int64 Lane, FDrivEngineSignalState& Signal) const;

	/** For a light that is spawned during play, or whose lane has changed. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lights")
	void AddLight(AActor* Actor);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lights")
	void RemoveLight(AActor* Actor);

	// The traffic actor calls these.
	void Start();
	void Update();
	void Stop();

private:
	TSharedPtr<FDrivEngineSession> GetSession() const;
	void OnLevelAdded(ULevel* Level, UWorld* World);

	UFUNCTION()
	void OnLightEnded(AActor* Actor, EEndPlayReason::Type Reason);

	TMap<TObjectKey<AActor>, drivengine::SignalDirector::LightId> Tied;
	bool bHasWarned = false;
};
