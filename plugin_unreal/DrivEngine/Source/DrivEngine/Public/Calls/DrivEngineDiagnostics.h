// How things stand, and why.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineDiagnostics.generated.h"

class ADrivEngineTraffic;

/** How things stand, and what has happened since the start. */
USTRUCT(BlueprintType)
struct FDrivEngineStats
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Time = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Cars = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 PhysicalCars = 0;
	/** Ambient cars that are wanted and that are not on the road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Shortfall = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Contacts = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RedLightViolations = 0;
	/** Times that a car was put back on the lanes, or replaced. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Recoveries = 0;
	/** Times that a car had strayed from its lane, or was moved off it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Rematches = 0;
	/** Cars that were removed for being far away or unseen. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Recycled = 0;
	/** Cars that were removed from a jam that nobody watched. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 ClearedFromJams = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 LaneChanges = 0;
	/** After a missed lane change. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Reroutes = 0;
	/** With OtherExits and Reversals, the steps that break a wait. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Creeps = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 OtherExits = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Reversals = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Hitches = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double DroppedSeconds = 0.0;

	template <typename TPairer>
	void PairUp(de_stats& C, TPairer Pair)
	{
		Pair(Time, C.time);
		Pair(Cars, C.cars);
		Pair(PhysicalCars, C.physical_cars);
		Pair(Shortfall, C.shortfall);
		Pair(Contacts, C.contacts);
		Pair(RedLightViolations, C.red_light_violations);
		Pair(Recoveries, C.recoveries);
		Pair(Rematches, C.rematches);
		Pair(Recycled, C.recycled);
		Pair(ClearedFromJams, C.cleared_from_jams);
		Pair(LaneChanges, C.lane_changes);
		Pair(Reroutes, C.reroutes);
		Pair(Creeps, C.creeps);
		Pair(OtherExits, C.other_exits);
		Pair(Reversals, C.reversals);
		Pair(Hitches, C.hitches);
		Pair(DroppedSeconds, C.dropped_seconds);
	}
};

UCLASS()
class DRIVENGINE_API UDrivEngineDiagnosticsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Load the runtime now, as behind a loading screen. Otherwise the first call does it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool StartUp();

	/** Why the last call that failed did so. A query that finds nothing has not failed. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static FString GetErrorMessage();

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool GetStats(ADrivEngineTraffic* Traffic, FDrivEngineStats& Stats);

	/** Equal for equal seeds and inputs, on one machine and one version. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool GetStateHash(ADrivEngineTraffic* Traffic, FString& Hash);

	/** What a driver is doing, why, and for whom it waits. The shape may change. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool Explain(ADrivEngineTraffic* Traffic, int64 Car, FString& Json);
};
