#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"

#include "DrivEnginePooledComponent.generated.h"

class APawn;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FDrivEnginePoolDelegate);

/** For a pawn that is hidden while it is not needed, and then used again. */
UCLASS(Abstract)
class DRIVENGINE_API UDrivEnginePooledComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	/** It has been put on the street, perhaps as another car or person than before. */
	UPROPERTY(BlueprintAssignable, Category = "DrivEngine")
	FDrivEnginePoolDelegate OnPlaced;

	/** It has been hidden and stopped. Silence it here. */
	UPROPERTY(BlueprintAssignable, Category = "DrivEngine")
	FDrivEnginePoolDelegate OnParked;

	/** One that nobody possesses, and that no other machine hears of. Hide it before physics runs. */
	static APawn* SpawnPawn(const AActor& Spawner, UClass* PawnClass);

	bool IsParked() const { return bIsParked; }

protected:
	/** The pawn is no longer seen, touched or ticked. */
	void Hide();
	void Reveal();

private:
	TArray<TWeakObjectPtr<UActorComponent>> PausedComponents;
	bool bIsParked = false;
	bool bPawnWasTicking = false;
};
