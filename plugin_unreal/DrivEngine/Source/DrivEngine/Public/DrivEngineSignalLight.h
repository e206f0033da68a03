#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineSignals.h"
#include "DrivEngineTypes.h"
#include "UObject/Interface.h"

#include "DrivEngineSignalLight.generated.h"

UINTERFACE(Blueprintable)
class DRIVENGINE_API UDrivEngineSignalLight : public UInterface
{
	GENERATED_BODY()
};

/** An actor that shows one connector's signal. Traffic finds it whenever its level is loaded. */
class DRIVENGINE_API IDrivEngineSignalLight
{
	GENERATED_BODY()

public:
	/** The bake calls this in the editor. Keep the lane in an instance-editable variable. */
	UFUNCTION(BlueprintCallable, BlueprintNativeEvent, Category = "DrivEngine|Light")
	void SetLight(const FDrivEngineLight& NewLight);

	UFUNCTION(BlueprintCallable, BlueprintNativeEvent, Category = "DrivEngine|Light")
	int64 GetLane();

	/** Called when the actor is loaded, and then only when its colour changes. */
	UFUNCTION(BlueprintCallable, BlueprintNativeEvent, Category = "DrivEngine|Light")
	void ShowColour(EDrivEngineColour Colour);
};
