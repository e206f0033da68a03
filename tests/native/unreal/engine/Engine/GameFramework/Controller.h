#pragma once

#include "GameFramework/Actor.h"

class APawn;

class AController : public AActor
{
	STAND_IN_CLASS(AController, AActor)

public:
	APawn* GetPawn() const { return Pawn; }
	bool IsLocalController() const { return StandInClientCopy == nullptr; }
	void Possess(APawn* InPawn);
	void UnPossess();

private:
	APawn* Pawn = nullptr;
};
