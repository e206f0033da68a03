// Generated from drivengine.h by `make generate`. Do not edit.
// Weather: what drivers allow for. It changes nothing in the host's physics.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineWeather.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineWeatherLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** For wherever no weather zone lies. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Weather")
	static bool SetWeather(ADrivEngineTraffic* Traffic, FDrivEngineWeather Weather);

	/** Lay other weather over an area. There may be 64 such zones, and the latest lies on top. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Weather")
	static bool AddWeatherZone(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
		FDrivEngineWeather Weather, int64& Zone);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Weather")
	static bool RemoveWeatherZone(ADrivEngineTraffic* Traffic, int64 Zone);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Weather")
	static bool GetWeatherAt(ADrivEngineTraffic* Traffic, FVector Point,
		FDrivEngineWeather& Weather);
};
