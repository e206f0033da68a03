#include "DrivEngineFarCarsComponent.h"

#include "DrivEngineConvert.h"
#include "Engine/StaticMesh.h"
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
	const std::optional<FVector> Eye = bHasDrawDistance ? FindEye() : std::nullopt;
	if (!Eye)
	{
		return Cars.update();
	}
	const de_area Area{DrivEngine::As<de_vec3>(*Eye), DrawDistance, 0.0, false};
	return Cars.update(&Area);
}

void UDrivEngineFarCarsComponent::Show(const drivengine::FarCars& Cars, const TArray<int64>& LeftOut)
{
	TMap<UStaticMesh*, TArray<FTransform>> ByMesh;
	for (const auto& Entry : Meshes)
	{
		const auto VehicleClass = static_cast<de_vehicle_class>(Entry.Key);
		const auto Details = Cars.details_of_class(VehicleClass);
		for (size_t Row = 0; Row < Details.count; ++Row)
		{
			const de_car_state& Car = Cars.of_class(VehicleClass)[Row];
			UStaticMesh* OfItsType =
				Details[Row].has_vehicle_type ? TypeMeshes.FindRef(Details[Row].vehicle_type).Get() : nullptr;
			UStaticMesh* Responder = Car.service == DE_SERVICE_CIVILIAN ? nullptr
				: ResponderMeshes.FindRef(static_cast<EDrivEngineService>(Car.service)).Get();
			UStaticMesh* Mesh = OfItsType ? OfItsType : Responder ? Responder : Entry.Value.Get();
			if (Mesh && !LeftOut.Contains(static_cast<int64>(Car.car)))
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
	Draw(MoveTemp(ByMesh));
}
