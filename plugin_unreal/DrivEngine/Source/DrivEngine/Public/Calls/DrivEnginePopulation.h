// Generated from drivengine.h by `make generate`. Do not edit.
// The population.
// The population: a designer's verbs.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEnginePopulation.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEnginePopulationLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Spend the whole count again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool ClearDensity(ADrivEngineTraffic* Traffic);

	/**
	 * Keep Count ambient cars on the road, and spend up to Physical bodies. With viewers the cars
	 * are kept round them, and the nearest get the bodies. Without, they are spread over the map.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool Populate(ADrivEngineTraffic* Traffic, int64 Count, int64 Physical);

	/** Keep so many cars on each km of lane, within that count. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetDensity(ADrivEngineTraffic* Traffic, double CarsPerKm);

	/** Spread the ambient cars afresh round the viewers, in view too: for a cut or a load. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool Repopulate(ADrivEngineTraffic* Traffic);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool GetRanges(ADrivEngineTraffic* Traffic, FDrivEngineRanges& Ranges);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetRanges(ADrivEngineTraffic* Traffic, FDrivEngineRanges Ranges);

	/** How many bodies of a class's standard spec cover the budget, whatever comes near. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool GetPoolSize(ADrivEngineTraffic* Traffic, EDrivEngineVehicleClass VehicleClass,
		int64& Pawns);

	/** Remove the ambient cars in an area, in view too. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool ClearArea(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, int64& Removed);

	/** Keep an ambient car from being recycled or cleared. Other cars never are. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetProtected(ADrivEngineTraffic* Traffic, int64 Car, bool bIsProtected);

	/** Say that no camera can see a car, such as behind a wall, until you say otherwise. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetHidden(ADrivEngineTraffic* Traffic, int64 Car, bool bIsHidden);

	/**
	 * Keep traffic off the lanes through an area. Cars inside drive out; one sent there still goes.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool CloseArea(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, int64& Closure);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool OpenArea(ADrivEngineTraffic* Traffic, int64 Closure);

	/** Lower the speed limit in an area. There may be 64 such zones. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool AddSpeedZone(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, double Limit,
		int64& Zone);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool RemoveSpeedZone(ADrivEngineTraffic* Traffic, int64 Zone);

	/** The lowest limit of the speed zones that hold a point. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool FindSpeedZoneLimit(ADrivEngineTraffic* Traffic, FVector Point, double& Limit);
};
