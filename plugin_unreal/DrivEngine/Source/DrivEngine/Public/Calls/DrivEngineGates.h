// Generated from drivengine.h by `make generate`. Do not edit.
// Gates: tolls, barriers and drawbridges, before which cars queue.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineGates.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEngineGatesLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** There may be 256. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Gates")
	static bool AddGate(ADrivEngineTraffic* Traffic, FDrivEngineArea Area, bool bIsOpen,
		int64& Gate);

	/** Cars that are inside a gate as it closes, or too near to stop, drive on. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Gates")
	static bool SetGateOpen(ADrivEngineTraffic* Traffic, int64 Gate, bool bIsOpen);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Gates")
	static bool RemoveGate(ADrivEngineTraffic* Traffic, int64 Gate);

	/** Whether a barrier may come down, and who waits for it to rise. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Gates")
	static bool GetGateState(ADrivEngineTraffic* Traffic, int64 Gate, FDrivEngineGateState& State);
};
