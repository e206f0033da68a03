// Generated from drivengine.h by `make generate`. Do not edit.
// Metrics. Measuring changes nothing in the traffic. A mean over nothing is 0.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineMetrics.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineMetricsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Forget what was measured, and measure every step from now on. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool StartMeasuring(ADrivEngineTraffic* Traffic);

	/** The figures stay as they are, and can still be read. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool StopMeasuring(ADrivEngineTraffic* Traffic);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool GetMetrics(ADrivEngineTraffic* Traffic, FDrivEngineMetrics& Metrics);

	/** In order of id, with those that have since been edited away or evicted. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool GetJunctionMetrics(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineJunctionMetrics>& Junctions);

	/** In order of id, with those that have since been edited away or evicted. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool GetLaneMetrics(ADrivEngineTraffic* Traffic, TArray<FDrivEngineLaneMetrics>& Lanes);
};
