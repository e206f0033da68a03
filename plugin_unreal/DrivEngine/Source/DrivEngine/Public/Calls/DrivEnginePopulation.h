// The ambient cars, and a designer's verbs.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEnginePopulation.generated.h"

class ADrivEngineTraffic;

/** Distances from the nearest viewer, of at most 5 km. */
USTRUCT(BlueprintType)
struct FDrivEngineRanges
{
	GENERATED_BODY()

	/** Within it no car appears, and none goes just for being unseen. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Inner = 0.0;
	/** Within it cars get bodies, the nearest first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Bodies = 0.0;
	/** Within it cars appear; it widens to hold the budget and to pass the view. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Outer = 0.0;

	template <typename TPairer>
	void PairUp(de_ranges& C, TPairer Pair)
	{
		Pair(Inner, C.inner);
		Pair(Bodies, C.bodies);
		Pair(Outer, C.outer);
	}
};

UCLASS()
class DRIVENGINE_API UDrivEnginePopulationLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Keep Count ambient cars on the road, and give the nearest Physical of them a pawn. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool Populate(ADrivEngineTraffic* Traffic, int64 Count, int64 Physical);

	/** Keep so many cars on each km of lane, within that count. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetDensity(ADrivEngineTraffic* Traffic, double CarsPerKm);

	/** Spend the whole count again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool ClearDensity(ADrivEngineTraffic* Traffic);

	/** Spread the ambient cars afresh, in view too: for a cut or a load. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool Repopulate(ADrivEngineTraffic* Traffic);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool GetRanges(ADrivEngineTraffic* Traffic, FDrivEngineRanges& Ranges);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetRanges(ADrivEngineTraffic* Traffic, FDrivEngineRanges Ranges);

	/** How many pawns of a class cover the budget. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool GetPoolSize(ADrivEngineTraffic* Traffic, EDrivEngineVehicleClass VehicleClass,
		int64& Pawns);

	/** Remove the ambient cars in an area, in view too. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool ClearArea(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, int64& Removed);

	/** Keep an ambient car from being recycled or cleared. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool SetProtected(ADrivEngineTraffic* Traffic, int64 Car, bool bIsProtected);

	/** Keep traffic off the lanes through an area. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool CloseArea(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, int64& Closure);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool OpenArea(ADrivEngineTraffic* Traffic, int64 Closure);

	/** Lower the speed limit in an area, in cm/s. There may be 64 such zones. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool AddSpeedZone(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, double Limit,
		int64& Zone);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool RemoveSpeedZone(ADrivEngineTraffic* Traffic, int64 Zone);

	/** The lowest limit of the speed zones that hold a point. False if none does. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Population")
	static bool FindSpeedZoneLimit(ADrivEngineTraffic* Traffic, FVector Point, double& Limit);
};
