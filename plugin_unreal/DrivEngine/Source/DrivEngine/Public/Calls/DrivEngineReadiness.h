// Generated from drivengine.h by `make generate`. Do not edit.
// Readiness: the first thing that keeps a car out of traffic.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineReadiness.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineReadinessLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** It takes a stale id too. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool GetReadiness(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEngineReadiness& Readiness);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool GetReadinessSummary(ADrivEngineTraffic* Traffic,
		FDrivEngineReadinessSummary& Summary);

	/** While it is off, every car pulls up and stands, and none is added or recycled. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetTrafficEnabled(ADrivEngineTraffic* Traffic, bool bEnabled);

	/** Make a car a dormant prop that traffic goes round, or wake it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetDummy(ADrivEngineTraffic* Traffic, int64 Car, bool bDummy);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetDriverSeated(ADrivEngineTraffic* Traffic, int64 Car, bool bSeated);

	/** A player's car gets a body. Traffic avoids it, as long as the host writes its transform. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetCommandSource(ADrivEngineTraffic* Traffic, int64 Car,
		EDrivEngineCommandSource Source);
};
