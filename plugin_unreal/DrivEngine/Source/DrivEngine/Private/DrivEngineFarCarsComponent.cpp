#include "DrivEngineFarCarsComponent.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "DrivEngineConvert.h"
#include "Engine/StaticMesh.h"
#include "GameFramework/Actor.h"
#include "UObject/ConstructorHelpers.h"

static FTransform FitToCar(const FBox& Mesh, const de_car_state& Car)
{
	const double Across = Car.width / FMath::Max(Mesh.GetSize().Y, 1.0);
	const FVector Scale(Car.length / FMath::Max(Mesh.GetSize().X, 1.0), Across, Across);
	const FVector Footprint(Mesh.GetCenter().X, Mesh.GetCenter().Y, Mesh.Min.Z);
	const FQuat Rotation = DrivEngine::As<FQuat>(Car.rotation);
	return FTransform(Rotation,
		DrivEngine::As<FVector>(Car.position) - Rotation.RotateVector(Footprint * Scale), Scale);
}

UDrivEngineFarCarsComponent::UDrivEngineFarCarsComponent()
{
	static ConstructorHelpers::FObjectFinder<UStaticMesh> Cube(TEXT("/Engine/BasicShapes/Cube.Cube"));
	for (const EDrivEngineVehicleClass VehicleClass : {EDrivEngineVehicleClass::Car,
		EDrivEngineVehicleClass::Van, EDrivEngineVehicleClass::Bus, EDrivEngineVehicleClass::Truck})
	{
		Meshes.Add(VehicleClass, Cube.Object);
	}
}

UInstancedStaticMeshComponent* UDrivEngineFarCarsComponent::InstancesOf(
	EDrivEngineVehicleClass VehicleClass)
{
	TObjectPtr<UInstancedStaticMeshComponent>& Drawn = Instances.FindOrAdd(VehicleClass);
	if (!Drawn)
	{
		Drawn = NewObject<UInstancedStaticMeshComponent>(GetOwner());
		Drawn->SetMobility(EComponentMobility::Movable);
		Drawn->SetCollisionEnabled(ECollisionEnabled::NoCollision);
		Drawn->SetCanEverAffectNavigation(false);
		Drawn->RegisterComponent();
	}
	return Drawn;
}

void UDrivEngineFarCarsComponent::Show(const drivengine::FarCars& Cars)
{
	for (const auto& Entry : Instances)
	{
		Entry.Value->SetVisibility(Meshes.FindRef(Entry.Key) != nullptr);
	}
	for (const auto& Entry : Meshes)
	{
		if (!Entry.Value)
		{
			continue;
		}
		const FBox MeshBox = Entry.Value->GetBoundingBox();
		Transforms.Reset();
		for (const de_car_state& Car : Cars.of_class(static_cast<de_vehicle_class>(Entry.Key)))
		{
			Transforms.Add(FitToCar(MeshBox, Car));
		}
		UInstancedStaticMeshComponent* Drawn = InstancesOf(Entry.Key);
		Drawn->SetStaticMesh(Entry.Value);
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
}
