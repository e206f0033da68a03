// Generated from drivengine.h by `make generate`. Do not edit.
// Tasks: each ends with exactly one TaskEnded, whose cause says how it went.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineTasks.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineTasksLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Tell a driver what to do, in place of any task or destination that it has. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool SetTask(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineDriverTask Task);

	/** Give a driver the task of passing up to 4,096 points in order, each on its nearest road. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool DriveWaypoints(ADrivEngineTraffic* Traffic, int64 Car,
		const TArray<FVector>& Waypoints, bool bLoops, bool bStops);

	/** The same along the lanes of a route, up to End on the last. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool DriveRoute(ADrivEngineTraffic* Traffic, int64 Car, const TArray<int64>& Lanes,
		double End, bool bLoops, bool bStops);

	/** Say where the target of a car's task now is. If it has no such task, nothing happens. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool MoveTarget(ADrivEngineTraffic* Traffic, int64 Car, FVector Position,
		FVector Velocity);

	/** End a car's task, if it has one, and let it wander. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool CancelTask(ADrivEngineTraffic* Traffic, int64 Car);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool FindTask(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineTaskState& State);

	/** As you have set it. A siren, a pursuit or a panic may allow more. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool GetConduct(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineConduct& Conduct);

	/** Say how fast a driver goes and which rules it may break, whatever its task. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool SetConduct(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineConduct Conduct);

	/** Frighten the drivers and the people in an area, as gunfire at its centre would. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool ReportThreat(ADrivEngineTraffic* Traffic, FDrivEngineArea Area);

	/** Let the drivers ahead of the player's car hear its horn. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Tasks")
	static bool SoundHorn(ADrivEngineTraffic* Traffic, FDrivEnginePose Pose);
};
