#include "DrivEnginePersonComponent.h"

#include "GameFramework/MovementComponent.h"
#include "GameFramework/Pawn.h"

UDrivEnginePersonComponent* UDrivEnginePersonComponent::Spawn(const AActor& Spawner,
	UClass* CharacterClass)
{
	APawn* Pawn = SpawnPawn(Spawner, CharacterClass);
	if (!Pawn)
	{
		return nullptr;
	}
	UDrivEnginePersonComponent* Person = Pawn->FindComponentByClass<UDrivEnginePersonComponent>();
	if (!Person)
	{
		Person = NewObject<UDrivEnginePersonComponent>(Pawn);
		Person->RegisterComponent();
	}
	Person->HalfHeight = Pawn->GetSimpleCollisionHalfHeight();
	Person->Hide();
	return Person;
}

void UDrivEnginePersonComponent::Follow(const FDrivEnginePersonState& NewState)
{
	State = NewState;
	AActor* Pawn = GetOwner();
	const bool bIsNew = IsParked();
	// A client's character follows the server's ragdoll as it follows any other person.
	const bool bGameMovesIt =
		State.Activity == EDrivEngineActivity::TakenOver && Pawn->GetNetMode() != NM_Client;
	if (bIsNew || !bGameMovesIt)
	{
		Pawn->SetActorLocationAndRotation(State.Position + FVector(0.0, 0.0, HalfHeight),
			FRotator(0.0, State.Yaw, 0.0).Quaternion(), /*bSweep*/ false, nullptr,
			bIsNew ? ETeleportType::TeleportPhysics : ETeleportType::None);
	}
	if (bIsNew)
	{
		Reveal();
	}
	// Its own movement rests, but has the velocity, which is what animation reads.
	if (UMovementComponent* Movement = Pawn->FindComponentByClass<UMovementComponent>())
	{
		Movement->SetComponentTickEnabled(bGameMovesIt);
		if (!bGameMovesIt)
		{
			Movement->Velocity = State.Velocity;
			Movement->UpdateComponentVelocity();
		}
	}
	if (bIsNew)
	{
		OnPlaced.Broadcast();
	}
}

void UDrivEnginePersonComponent::Park()
{
	Hide();
	OnParked.Broadcast();
}
