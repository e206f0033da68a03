#include "DrivEnginePooledComponent.h"

#include "Engine/World.h"
#include "GameFramework/Pawn.h"

APawn* UDrivEnginePooledComponent::SpawnPawn(const AActor& Spawner, UClass* PawnClass)
{
	// High up, where it sets off no trigger.
	const FTransform Aloft(Spawner.GetActorLocation() + FVector(0.0, 0.0, 100000.0));
	APawn* Pawn = Spawner.GetWorld()->SpawnActorDeferred<APawn>(PawnClass, Aloft, nullptr, nullptr,
		ESpawnActorCollisionHandlingMethod::AlwaysSpawn);
	if (Pawn)
	{
		Pawn->AutoPossessPlayer = EAutoReceiveInput::Disabled;
		Pawn->AutoPossessAI = EAutoPossessAI::Disabled;
		Pawn->SetReplicates(false);
		Pawn->FinishSpawning(Aloft);
	}
	return Pawn;
}

void UDrivEnginePooledComponent::Hide()
{
	AActor* Pawn = GetOwner();
	bIsParked = true;
	// The actor's switch leaves its components ticking.
	bPawnWasTicking = Pawn->IsActorTickEnabled();
	Pawn->SetActorTickEnabled(false);
	for (UActorComponent* Component : Pawn->GetComponents())
	{
		if (Component && Component->IsComponentTickEnabled())
		{
			Component->SetComponentTickEnabled(false);
			PausedComponents.Add(Component);
		}
	}
	Pawn->SetActorEnableCollision(false);
	Pawn->SetActorHiddenInGame(true);
}

void UDrivEnginePooledComponent::Reveal()
{
	AActor* Pawn = GetOwner();
	bIsParked = false;
	Pawn->SetActorTickEnabled(bPawnWasTicking);
	for (const TWeakObjectPtr<UActorComponent>& Paused : PausedComponents)
	{
		if (Paused.IsValid())
		{
			Paused->SetComponentTickEnabled(true);
		}
	}
	PausedComponents.Reset();
	Pawn->SetActorHiddenInGame(false);
	Pawn->SetActorEnableCollision(true); // last, as an overlap runs the game's scripts
}
