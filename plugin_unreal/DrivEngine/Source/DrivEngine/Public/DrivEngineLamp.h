#pragma once

#include "CoreMinimal.h"
#include "DrivEngineSignalLight.h"
#include "GameFramework/Actor.h"

#include "DrivEngineLamp.generated.h"

class UStaticMeshComponent;

/** A plain light to start with: a coloured ball above the stop line, to the side that it turns. */
UCLASS()
class DRIVENGINE_API ADrivEngineLamp : public AActor, public IDrivEngineSignalLight
{
	GENERATED_BODY()

public:
	ADrivEngineLamp();

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	FDrivEngineLight Light;

	UPROPERTY(Transient, BlueprintReadOnly, Category = "DrivEngine")
	EDrivEngineColour Shown = EDrivEngineColour::None;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	TObjectPtr<UStaticMeshComponent> Bulb;

	virtual void SetLight_Implementation(const FDrivEngineLight& NewLight) override;
	virtual int64 GetLane_Implementation() override { return Light.Lane; }
	virtual void ShowColour_Implementation(EDrivEngineColour Colour) override;
};
