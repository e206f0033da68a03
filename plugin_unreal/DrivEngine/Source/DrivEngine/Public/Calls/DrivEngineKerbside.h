// Generated from drivengine.h by `make generate`. Do not edit.
// Kerbside: parked cars, and buses on their lines.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineKerbside.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineKerbsideLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/**
	 * Keep a share of the parking bays filled, from 0 to 1: round the viewers, if there are any.
	 * Reach is how far from a viewer you draw parked cars, from 3,000 cm to 2 km.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Kerbside")
	static bool PopulateBays(ADrivEngineTraffic* Traffic, double Share, double Reach);

	/** Keep Count buses in service, shared among the lines. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Kerbside")
	static bool PopulateBusLines(ADrivEngineTraffic* Traffic, int64 Count);

	/** Nothing is found for a vehicle that is on no line. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Kerbside")
	static bool FindBus(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineBusState& State);
};
