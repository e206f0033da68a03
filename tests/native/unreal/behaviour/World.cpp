// The lives of actors, possession, and calls to a client.
#include "Components/PrimitiveComponent.h"
#include "Engine/Level.h"
#include "Engine/World.h"
#include "GameFramework/MovementComponent.h"
#include "GameFramework/Pawn.h"
#include "GameFramework/PlayerController.h"
#include "GameFramework/WorldSettings.h"
#include "Kismet/GameplayStatics.h"

UActorComponent::UActorComponent()
{
	if (GetOwner()) GetOwner()->StandInComponents.Add(this);
}

AActor* UActorComponent::GetOwner() const { return Cast<AActor>(GetOuter()); }

void UActorComponent::DestroyComponent()
{
	GetOwner()->StandInComponents.Remove(this);
	bRegistered = false;
	bStandInIsGarbage = true;
}

UActorComponent* StandIn::ClientCopyOf(UActorComponent* Component, bool bIsReliable)
{
	AActor* Copy = Component->GetOwner()->StandInClientCopy;
	check(Copy && Component->GetIsReplicated() && Component->IsRegistered());
	static int32 Calls = 0;
	if (!bIsReliable && ++Calls % 20 == 0) return nullptr;
	for (UActorComponent* Known : Copy->StandInComponents)
	{
		if (Known->GetClass() == Component->GetClass()) return Known;
	}
	return Cast<UActorComponent>(Component->GetClass()->StandInNew(Copy));
}

void UMovementComponent::UpdateComponentVelocity() { GetOwner()->GetRootComponent()->ComponentVelocity = Velocity; }

AActor::AActor()
{
	static uint32 Made = 0;
	ActorGuid.A = ++Made;
}

ULevel* AActor::GetLevel() const { return GetWorld()->PersistentLevel; }
ENetMode AActor::GetNetMode() const { return GetWorld()->StandInNetMode; }

TSet<UActorComponent*> AActor::GetComponents() const
{
	TSet<UActorComponent*> All;
	for (UActorComponent* Component : StandInComponents) All.Add(Component);
	return All;
}

float AActor::GetSimpleCollisionHalfHeight() const
{
	const auto* Root = Cast<UPrimitiveComponent>(RootComponent);
	return Root && Root->IsCollisionEnabled() ? static_cast<float>(Root->StandInShape.GetSize().Z / 2) : 0.f;
}

bool AActor::SetActorLocationAndRotation(FVector To, const FQuat& Rotation, bool, FHitResult*, ETeleportType Teleport)
{
	if (RootComponent) RootComponent->StandInMove(To, Rotation, Teleport);
	return RootComponent != nullptr;
}

void AActor::FinishSpawning(const FTransform& Transform)
{
	SetActorLocationAndRotation(Transform.GetLocation(), Transform.GetRotation(), false, nullptr, ETeleportType::TeleportPhysics);
	for (UActorComponent* Component : GetComponents())
	{
		Component->RegisterComponent();
		Component->RecreatePhysicsState();
	}
	bStandInWasEverReplicated = bReplicates;
	if (GetWorld()->bStandInHasBegunPlay) DispatchBeginPlay();
}

void AActor::DispatchBeginPlay()
{
	if (!std::exchange(bHasBegunPlay, true)) BeginPlay();
}

bool AActor::Destroy()
{
	if (std::exchange(bHasBegunPlay, false))
	{
		EndPlay(EEndPlayReason::Destroyed);
		OnEndPlay.Broadcast(this, EEndPlayReason::Destroyed);
	}
	for (UActorComponent* Component : GetComponents()) Component->DestroyComponent();
	GetLevel()->Actors.Remove(this);
	return bStandInIsGarbage = true;
}

void AController::Possess(APawn* InPawn)
{
	UnPossess();
	Pawn = InPawn;
	Pawn->Controller = this;
	Pawn->ReceiveControllerChangedDelegate.Broadcast(Pawn, nullptr, this);
	if (auto* Movement = Pawn->FindComponentByClass<UMovementComponent>()) Movement->StopMovementImmediately();
	Pawn->ReceiveRestartedDelegate.Broadcast(Pawn);
}

void AController::UnPossess()
{
	if (APawn* Left = std::exchange(Pawn, nullptr))
	{
		Left->Controller = nullptr;
		Left->ReceiveControllerChangedDelegate.Broadcast(Left, this, nullptr);
	}
}

AActor* APlayerController::GetViewTarget() const
{
	return GetPawn() ? static_cast<AActor*>(GetPawn()) : const_cast<APlayerController*>(this);
}

void APlayerController::GetPlayerViewPoint(FVector& Location, FRotator& Rotation) const
{
	const FVector Forward = GetViewTarget()->GetActorQuat().GetForwardVector();
	Location = GetViewTarget()->GetActorLocation();
	Rotation = {0, FMath::RadiansToDegrees(std::atan2(Forward.Y, Forward.X)), 0};
}

void AWorldSettings::NotifyBeginPlay()
{
	GetWorld()->bStandInHasBegunPlay = true;
	for (AActor* Actor : GetWorld()->StandInActors(AActor::StaticClass())) Actor->DispatchBeginPlay();
}

AActor* UGameplayStatics::GetActorOfClass(const UObject* WorldContext, TSubclassOf<AActor> Class)
{
	const TArray<AActor*> Found = WorldContext->GetWorld()->StandInActors(Class);
	return Found.IsEmpty() ? nullptr : Found[0];
}

UWorld* UWorld::CreateWorld(EWorldType::Type Type, bool)
{
	UWorld* World = NewObject<UWorld>();
	World->WorldType = Type;
	World->PersistentLevel = NewObject<ULevel>(World);
	World->SpawnActor<AWorldSettings>();
	return World;
}

AActor* UWorld::StandInAdd(UClass* Class)
{
	AActor* Actor = CastChecked<AActor>(Class->StandInNew(PersistentLevel));
	PersistentLevel->Actors.Add(Actor);
	return Actor;
}

TArray<AActor*> UWorld::StandInActors(const UClass* Class) const
{
	TArray<AActor*> Found;
	for (AActor* Actor : PersistentLevel->Actors) if (Actor->IsA(Class)) Found.Add(Actor);
	return Found;
}

AWorldSettings* UWorld::GetWorldSettings() const { return Cast<AWorldSettings>(PersistentLevel->Actors[0]); }

FConstPlayerControllerIterator UWorld::GetPlayerControllerIterator() const
{
	FConstPlayerControllerIterator It;
	for (AActor* Player : StandInActors(APlayerController::StaticClass())) It.Players.Add(Cast<APlayerController>(Player));
	return It;
}

APlayerController* UWorld::GetFirstPlayerController() const
{
	const FConstPlayerControllerIterator It = GetPlayerControllerIterator();
	return It ? It->Get() : nullptr;
}

void UWorld::Tick(ELevelTick, float DeltaSeconds)
{
	for (AActor* Actor : StandInActors(AActor::StaticClass()))
	{
		if (IsValid(Actor) && Actor->IsActorTickEnabled()) Actor->Tick(DeltaSeconds);
	}
	for (AActor* Actor : StandInActors(AActor::StaticClass()))
	{
		Actor->bStandInWasEverReplicated |= Actor->GetIsReplicated();
		for (UActorComponent* Component : Actor->StandInComponents)
		{
			if (Component->IsComponentTickEnabled()) Component->StandInTick(DeltaSeconds);
		}
		if (auto* Root = Cast<UPrimitiveComponent>(Actor->GetRootComponent())) Root->StandInStep(DeltaSeconds);
	}
}
