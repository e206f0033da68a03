// Generated from drivengine.h by `make generate`. Do not edit.
// Diagnostics: how things stand, and why.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineDiagnostics.generated.h"

class ADrivEngineTraffic;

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

	/**
	 * How many events were lost by being left unread for too long. None of them needed an answer.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool GetDroppedEvents(ADrivEngineTraffic* Traffic, int64& Dropped);

	/**
	 * Equal for equal baked bytes and inputs, on any machine with this version, in any language.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool GetStateHash(ADrivEngineTraffic* Traffic, FString& Hash);

	/** What a driver is doing, why, and for whom it waits. The shape may change. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Diagnostics")
	static bool Explain(ADrivEngineTraffic* Traffic, int64 Car, FString& Json);
};
