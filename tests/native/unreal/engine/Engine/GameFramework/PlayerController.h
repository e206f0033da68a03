#pragma once

#include "GameFramework/Controller.h"

class APlayerCameraManager;

class APlayerController : public AController
{
	STAND_IN_CLASS(APlayerController, AController)

public:
	APlayerController() { SetRootComponent(CreateDefaultSubobject<USceneComponent>(TEXT("Root"))); }

	AActor* GetViewTarget() const;
	void GetPlayerViewPoint(FVector& Location, FRotator& Rotation) const;
	void GetViewportSize(int32& Width, int32& Height) const { Width = Height = 0; }

	TObjectPtr<APlayerCameraManager> PlayerCameraManager;
};
