// Generated from drivengine.h by `make generate`. Do not edit.
// Signals, and junctions. A light is named by the connector that it governs.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineSignals.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineSignalsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Show the phase's colour again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool ClearLightOverride(ADrivEngineTraffic* Traffic, int64 Lane);

	/** By junction, and then in order of right of way. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool GetJunctionMembers(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineJunctionMember>& Members);

	/** Set the clock that fixed-time plans run by. Equal clocks give equal lights. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool SetClock(ADrivEngineTraffic* Traffic, double Seconds);

	/** Close a rail crossing. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool AnnounceTrain(ADrivEngineTraffic* Traffic, int64 Junction, FDrivEngineTrain Train);

	/** What the drivers' stop policy says to a vehicle of the host's own. It changes nothing. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool Advise(ADrivEngineTraffic* Traffic, int64 Lane, FDrivEngineApproach Approach,
		EDrivEngineAdvice& Advice);

	/** Show a colour whatever the phase. Drivers obey the phase. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool OverrideLight(ADrivEngineTraffic* Traffic, int64 Lane, EDrivEngineColour Colour);

	/** Say which bulbs are broken. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool SetLightDamage(ADrivEngineTraffic* Traffic, int64 Lane,
		UPARAM(meta = (Bitmask, BitmaskEnum = "/Script/DrivEngine.EDrivEngineBulb")) uint8 Bulbs);

	/** Set the lights' brightness, and the hour that the mixes of vehicle types go by. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool SetDaylight(ADrivEngineTraffic* Traffic, FDrivEngineDaylight Daylight);
};
