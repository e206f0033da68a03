#include "DrivEngineFarCarsComponent.h"

#include "Components/InstancedStaticMeshComponent.h"
#include "DrivEngineConvert.h"
#include "Engine/StaticMesh.h"
#include "Engine/World.h"
#include "GameFramework/Actor.h"
#include "GameFramework/PlayerController.h"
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
		EDrivEngineVehicleClass::Van, EDrivEngineVehicleClass::Bus, EDrivEngineVehicleClass::Truck,
		EDrivEngineVehicleClass::Motorbike, EDrivEngineVehicleClass::Bicycle,
		EDrivEngineVehicleClass::Articulated})
	{
		Meshes.Add(VehicleClass, Cube.Object);
	}
	TrailerMesh = Cube.Object;
}

drivengine::Result UDrivEngineFarCarsComponent::Read(drivengine::FarCars& Cars) const
{
	const APlayerController* Player = GetWorld()->GetFirstPlayerController();
	if (!bHasDrawDistance || !Player)
	{
		return Cars.update();
	}
	FVector Eye;
	FRotator Facing;
	Player->GetPlayerViewPoint(Eye, Facing);
	const de_area Area{{Eye.X, Eye.Y, Eye.Z}, DrawDistance, 0.0, false};
	return Cars.update(&Area);
}

void UDrivEngineFarCarsComponent::Show(const drivengine::FarCars& Cars)
{
	TMap<UStaticMesh*, TArray<FTransform>> ByMesh;
	for (const auto& Entry : Instances) // a mesh that no car has any more is drawn empty
	{
		ByMesh.FindOrAdd(Entry.Key.Get());
	}
	for (const auto& Entry : Meshes)
	{
		const auto VehicleClass = static_cast<de_vehicle_class>(Entry.Key);
		const auto Types = Cars.types_of_class(VehicleClass);
		for (size_t Row = 0; Row < Types.count; ++Row)
		{
			const de_car_state& Car = Cars.of_class(VehicleClass)[Row];
			UStaticMesh* OfItsType =
				Types[Row].has_vehicle_type ? TypeMeshes.FindRef(Types[Row].vehicle_type).Get() : nullptr;
			UStaticMesh* Responder = Car.service == DE_SERVICE_CIVILIAN ? nullptr
				: ResponderMeshes.FindRef(static_cast<EDrivEngineService>(Car.service)).Get();
			if (UStaticMesh* Mesh = OfItsType ? OfItsType : Responder ? Responder : Entry.Value.Get())
			{
				ByMesh.FindOrAdd(Mesh).Add(FitToCar(Mesh->GetBoundingBox(), Car));
			}
		}
	}
	if (UStaticMesh* Mesh = TrailerMesh.Get())
	{
		for (const de_car_state& Trailer : Cars.trailers())
		{
			ByMesh.FindOrAdd(Mesh).Add(FitToCar(Mesh->GetBoundingBox(), Trailer));
		}
	}
	for (const auto& Entry : ByMesh)
	{
		Draw(Entry.Key, Entry.Value);
	}
}

void UDrivEngineFarCarsComponent::Draw(UStaticMesh* Mesh, const TArray<FTransform>& Transforms)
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
