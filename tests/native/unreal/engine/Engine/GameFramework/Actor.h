#pragma once

#include "Components/SceneComponent.h"
#include "Engine/HitResult.h"
#include "Templates/SubclassOf.h"

class ULevel;

class AActor : public UObject
{
	STAND_IN_CLASS(AActor, UObject)

public:
	AActor();

	ULevel* GetLevel() const;
	ENetMode GetNetMode() const;
	USceneComponent* GetRootComponent() const { return RootComponent; }
	bool SetRootComponent(USceneComponent* Root) { RootComponent = Root; return true; }
	TSet<UActorComponent*> GetComponents() const;
	template <typename T>
	T* FindComponentByClass() const
	{
		for (UActorComponent* Component : StandInComponents) if (T* Found = Cast<T>(Component)) return Found;
		return nullptr;
	}

	FTransform GetActorTransform() const { return RootComponent ? RootComponent->GetComponentTransform() : FTransform(); }
	FVector GetActorLocation() const { return GetActorTransform().GetLocation(); }
	FQuat GetActorQuat() const { return GetActorTransform().GetRotation(); }
	FVector GetActorScale3D() const { return GetActorTransform().GetScale3D(); }
	virtual FVector GetVelocity() const { return RootComponent ? RootComponent->GetComponentVelocity() : FVector::ZeroVector; }
	float GetSimpleCollisionHalfHeight() const;
	bool SetActorLocationAndRotation(FVector To, const FQuat& Rotation, bool bSweep = false,
		FHitResult* Hit = nullptr, ETeleportType Teleport = ETeleportType::None);
	bool SetActorLocationAndRotation(FVector To, FRotator Rotation) { return SetActorLocationAndRotation(To, Rotation.Quaternion()); }

	bool IsHidden() const { return bHidden; }
	void SetActorHiddenInGame(bool bNewHidden) { bHidden = bNewHidden; }
	bool GetActorEnableCollision() const { return bCollides; }
	void SetActorEnableCollision(bool bNewCollides) { bCollides = bNewCollides; }
	bool IsActorTickEnabled() const { return PrimaryActorTick.bCanEverTick && PrimaryActorTick.bStandInIsEnabled; }
	void SetActorTickEnabled(bool bEnabled) { PrimaryActorTick.bStandInIsEnabled = bEnabled; }
	bool GetIsReplicated() const { return bReplicates; }
	void SetReplicates(bool bInReplicates) { bReplicates = bInReplicates; }

	void FinishSpawning(const FTransform& Transform);
	void DispatchBeginPlay();
	bool HasActorBegunPlay() const { return bHasBegunPlay; }
	bool Destroy();
	virtual void Tick(float DeltaSeconds) {}
	virtual bool ShouldTickIfViewportsOnly() const { return false; }
	virtual void ApplyWorldOffset(const FVector& InOffset, bool bWorldShift) {}

#if WITH_EDITOR
	const FGuid& GetActorGuid() const { return ActorGuid; }
	void SetActorLabel(const FString& Label) {}
	void SetFolderPath(const FName& Path) {}
	void SetIsSpatiallyLoaded(bool bIsLoaded) {}
	virtual void PostEditMove(bool bFinished) {}
#endif

	FTickFunction PrimaryActorTick;
	bool bIsEditorOnlyActor = false;
	StandIn::TMulticast<AActor*, AActor*, FVector, const FHitResult&> OnActorHit;
	StandIn::TMulticast<AActor*, EEndPlayReason::Type> OnEndPlay;

	TArray<UActorComponent*> StandInComponents;
	AActor* StandInClientCopy = nullptr;
	bool bStandInWasEverReplicated = false;

protected:
	virtual void BeginPlay() {}
	virtual void EndPlay(const EEndPlayReason::Type Reason) {}

	TObjectPtr<USceneComponent> RootComponent;
	bool bReplicates = false;

private:
	FGuid ActorGuid;
	bool bHidden = false, bCollides = true, bHasBegunPlay = false;
};
