#pragma once

#include "GameFramework/Actor.h"

class APlayerController;
class AWorldSettings;
class UWorldPartition;

struct FActorSpawnParameters
{
	ULevel* OverrideLevel = nullptr;
	ESpawnActorCollisionHandlingMethod SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::Undefined;
};

class FConstPlayerControllerIterator
{
public:
	explicit operator bool() const { return Index < Players.Num(); }
	void operator++() { ++Index; }
	const TWeakObjectPtr<APlayerController>* operator->() const { return &Players[Index]; }

	TArray<TWeakObjectPtr<APlayerController>> Players;
	int32 Index = 0;
};

class UWorld : public UObject
{
	STAND_IN_CLASS(UWorld, UObject)

public:
	static UWorld* CreateWorld(EWorldType::Type Type, bool bInformEngineOfWorld);
	void DestroyWorld(bool bInformEngineOfWorld) {}
	void InitializeActorsForPlay(const FURL&) {}
	/** Actors first, then their components, and then physics. */
	void Tick(ELevelTick, float DeltaSeconds);

	virtual UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	bool IsGameWorld() const { return WorldType == EWorldType::Game; }
	AWorldSettings* GetWorldSettings() const;
	FConstPlayerControllerIterator GetPlayerControllerIterator() const;
	APlayerController* GetFirstPlayerController() const;
	// No world here is partitioned.
	bool IsPartitionedWorld() const { return false; }
	UWorldPartition* GetWorldPartition() const { return nullptr; }
	template <typename T> T* GetSubsystem() const { return nullptr; }

	template <typename T>
	T* SpawnActorDeferred(UClass* Class, const FTransform& Transform, AActor* Owner = nullptr, class APawn* Instigator = nullptr,
		ESpawnActorCollisionHandlingMethod = ESpawnActorCollisionHandlingMethod::Undefined)
	{
		return Cast<T>(StandInAdd(Class));
	}
	template <typename T>
	T* SpawnActor(UClass* Class, const FVector& Location, const FRotator& Rotation, const FActorSpawnParameters& = {})
	{
		AActor* Actor = StandInAdd(Class);
		Actor->FinishSpawning({Rotation.Quaternion(), Location});
		return Cast<T>(Actor);
	}
	template <typename T>
	T* SpawnActor() { return SpawnActor<T>(T::StaticClass(), FVector::ZeroVector, FRotator::ZeroRotator); }
#if WITH_EDITOR
	bool EditorDestroyActor(AActor* Actor, bool bShouldModifyLevel) { return Actor->Destroy(); }
#endif

	AActor* StandInAdd(UClass* Class);
	TArray<AActor*> StandInActors(const UClass* Class) const;

	EWorldType::Type WorldType = EWorldType::Game;
	TObjectPtr<ULevel> PersistentLevel;
	bool bShouldSimulatePhysics = false;
	ENetMode StandInNetMode = NM_Standalone;
	bool bStandInHasBegunPlay = false;
};

struct FWorldDelegates
{
	static inline StandIn::TMulticast<ULevel*, UWorld*> LevelAddedToWorld;
};
