// Generated from drivengine.h by `make generate`. Do not edit.
// Cars, one at a time. An id is never used again.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineCars.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineCarsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Let a car wander again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool ClearDestination(ADrivEngineTraffic* Traffic, int64 Car);

	/** The vehicle that the population uses for a class. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetStandardSpec(ADrivEngineTraffic* Traffic, EDrivEngineVehicleClass VehicleClass,
		FDrivEngineVehicleSpec& Spec);

	/** Add a car, if there is room for it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SpawnCar(ADrivEngineTraffic* Traffic, FDrivEngineLanePlace Place,
		FDrivEngineVehicleSpec Spec, FDrivEngineSpawnOptions Options, int64& Car);

	/** An ambient car is replaced elsewhere. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool RemoveCar(ADrivEngineTraffic* Traffic, int64 Car);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SetPhysical(ADrivEngineTraffic* Traffic, int64 Car, EDrivEnginePhysical Physical);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool HasCar(ADrivEngineTraffic* Traffic, int64 Car);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetCarSpec(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineVehicleSpec& Spec);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetCarState(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineCarState& State);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetCarTransform(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEngineTransform& Transform);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetTrailerTransform(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEngineTransform& Transform);

	/** A row for each trailer, with the id and the lamps of its tractor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetTrailers(ADrivEngineTraffic* Traffic, TArray<FDrivEngineCarState>& Trailers);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetPersonality(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEnginePersonality& Personality);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SetPersonality(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEnginePersonality Personality);

	/**
	 * Send a car to a place. Arrived or NoRoute follows. With Stop it then stays parked, and
	 * traffic goes round it, until this is called again.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SetDestination(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineLanePlace Place,
		bool bStop);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetRouteState(ADrivEngineTraffic* Traffic, int64 Car, EDrivEngineRouteState& State);
};
