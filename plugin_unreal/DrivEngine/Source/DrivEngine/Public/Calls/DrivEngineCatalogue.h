// Generated from drivengine.h by `make generate`. Do not edit.
// Catalogue: the host's own vehicle types, as ambient cars and as responders.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineCatalogue.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineCatalogueLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Put a spec into the catalogue, under its VehicleType. Cars keep the spec that they have. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool SetVehicleType(ADrivEngineTraffic* Traffic, FDrivEngineVehicleSpec Spec);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool GetTypeSpec(ADrivEngineTraffic* Traffic, int64 VehicleType,
		FDrivEngineVehicleSpec& Spec);

	/**
	 * Say which types new ambient cars and responders have. With none, the standard vehicles come.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool SetMix(ADrivEngineTraffic* Traffic, const TArray<FDrivEngineWeight>& Weights);

	/** The same for those that appear in one of the map's zones. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool SetZoneMix(ADrivEngineTraffic* Traffic, const FString& Zone,
		const TArray<FDrivEngineWeight>& Weights);

	/** Have 0 to 100 times as many cars appear on each km of lane in one of the map's zones. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool SetZoneDensity(ADrivEngineTraffic* Traffic, const FString& Zone, double Factor);

	/** For each type in the catalogue, whatever comes near. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool GetPoolSizes(ADrivEngineTraffic* Traffic, TArray<FDrivEnginePoolSize>& Sizes);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool GetCarDetails(ADrivEngineTraffic* Traffic, TArray<FDrivEngineCarDetail>& Details);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Catalogue")
	static bool GetCarDetailsIn(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
		TArray<FDrivEngineCarDetail>& Details);
};
