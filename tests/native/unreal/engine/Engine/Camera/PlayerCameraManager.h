#pragma once

#include "GameFramework/Actor.h"

class APlayerCameraManager : public AActor
{
	STAND_IN_CLASS(APlayerCameraManager, AActor)

public:
	float GetFOVAngle() const { return 90.f; }
};
