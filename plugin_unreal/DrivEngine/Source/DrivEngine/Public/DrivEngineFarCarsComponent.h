#pragma once

#include "CoreMinimal.h"
#include "DrivEngineInstancesComponent.h"
#include "DrivEngineTypes.h"
#include "drivengine/far_cars.hpp"

#include "DrivEngineFarCarsComponent.generated.h"

class UStaticMesh;

/** Draws the cars that have no pawn, as instances without collision. */
UCLASS(ClassGroup = (DrivEngine))
class DRIVENGINE_API UDrivEngineFarCarsComponent : public UDrivEngineInstancesComponent
{
	GENERATED_BODY()

public:
	UDrivEngineFarCarsComponent();

	/** Each faces +X, and is scaled to its car's footprint. A class without one is not drawn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<EDrivEngineVehicleClass, TObjectPtr<UStaticMesh>> Meshes;

	/** A responder whose service has one is drawn with it instead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<EDrivEngineService, TObjectPtr<UStaticMesh>> ResponderMeshes;

	/** A car whose vehicle type has one is drawn with that, before either of those. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<int64, TObjectPtr<UStaticMesh>> TypeMeshes;

	/** For the trailer of every articulated lorry, whether or not its tractor has a pawn. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TObjectPtr<UStaticMesh> TrailerMesh;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine", meta = (InlineEditConditionToggle))
	bool bHasDrawDistance = false;

	/** From the first player's camera. In a large city, the cars beyond it then cost next to nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine",
		meta = (EditCondition = "bHasDrawDistance", ClampMin = "100", ClampMax = "10000000"))
	double DrawDistance = 100000.0;

	/** Reads the cars that are to be drawn. */
	drivengine::Result Read(drivengine::FarCars& Cars) const;

	/** It leaves out those that have a pawn, here or by the server's word. */
	void Show(const drivengine::FarCars& Cars, const TArray<int64>& LeftOut);
};
