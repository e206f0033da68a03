#include "DrivEngineInstancesComponent.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/PlayerController.h"

std::optional<FVector> UDrivEngineInstancesComponent::FindEye() const
{
	const APlayerController* Player = GetWorld()->GetFirstPlayerController();
	if (!Player)
	{
		return std::nullopt;
	}
	FVector Eye;
	FRotator Facing;
	Player->GetPlayerViewPoint(Eye, Facing);
	return Eye;
}

void UDrivEngineInstancesComponent::Draw(TMap<UStaticMesh*, TArray<FTransform>> ByMesh)
{
	for (const auto& Entry : Instances) // a mesh that nothing has any more is drawn empty
	{
		ByMesh.FindOrAdd(Entry.Key.Get());
	}
	for (const auto& Entry : ByMesh)
	{
		DrawMesh(Entry.Key, Entry.Value);
	}
}

void UDrivEngineInstancesComponent::DrawMesh(UStaticMesh* Mesh, const TArray<FTransform>& Transforms)
{
	TObjectPtr<UInstancedStaticMeshComponent>& Drawn = Instances.FindOrAdd(Mesh);
	if (!Drawn)
	{
		Drawn = NewObject<UInstancedStaticMeshComponent>(GetOwner());
		Drawn->SetMobility(EComponentMobility::Movable);
		Drawn->SetCollisionEnabled(ECollisionEnabled::NoCollision);
		Drawn->SetCanEverAffectNavigation(false);
		Drawn->SetStaticMesh(Mesh);
		Drawn->RegisterComponent();
	}
	// Only the tail changes, so it does not matter how a removal reorders the rest.
	while (Drawn->GetInstanceCount() > Transforms.Num())
	{
		Drawn->RemoveInstance(Drawn->GetInstanceCount() - 1);
	}
	while (Drawn->GetInstanceCount() < Transforms.Num())
	{
		Drawn->AddInstance(Transforms[Drawn->GetInstanceCount()], /*bWorldSpace*/ true);
	}
	if (!Transforms.IsEmpty())
	{
		Drawn->BatchUpdateInstancesTransforms(0, Transforms, /*bWorldSpace*/ true,
			/*bMarkRenderStateDirty*/ true, /*bTeleport*/ true);
	}
}
