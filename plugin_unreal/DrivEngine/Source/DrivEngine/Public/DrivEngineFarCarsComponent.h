#pragma once

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"
#include "DrivEngineTypes.h"
#include "drivengine/far_cars.hpp"

#include "DrivEngineFarCarsComponent.generated.h"

class UInstancedStaticMeshComponent;
class UStaticMesh;

/** Draws the cars that have no pawn, as instances without collision. */
UCLASS(ClassGroup = (DrivEngine))
class DRIVENGINE_API UDrivEngineFarCarsComponent : public USceneComponent
{
	GENERATED_BODY()

public:
	UDrivEngineFarCarsComponent();

	/** Each faces +X, and is scaled to its car's footprint. A class without one is not drawn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<EDrivEngineVehicleClass, TObjectPtr<UStaticMesh>> Meshes;

	void Show(const drivengine::FarCars& Cars);

private:
	UInstancedStaticMeshComponent* InstancesOf(EDrivEngineVehicleClass VehicleClass);

	UPROPERTY(Transient)
	TMap<EDrivEngineVehicleClass, TObjectPtr<UInstancedStaticMeshComponent>> Instances;
	TArray<FTransform> Transforms;
};
