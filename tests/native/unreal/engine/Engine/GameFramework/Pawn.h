#pragma once

#include "GameFramework/Actor.h"

class AController;

class APawn : public AActor
{
	STAND_IN_CLASS(APawn, AActor)

public:
	APawn() { bReplicates = true; PrimaryActorTick.bCanEverTick = true; }

	AController* GetController() const { return Controller; }

	EAutoReceiveInput::Type AutoPossessPlayer = EAutoReceiveInput::Disabled;
	EAutoPossessAI AutoPossessAI = EAutoPossessAI::PlacedInWorld;
	TObjectPtr<AController> Controller;
	/** With the old controller and the new. On possession it comes before the restart. */
	StandIn::TMulticast<APawn*, AController*, AController*> ReceiveControllerChangedDelegate;
	StandIn::TMulticast<APawn*> ReceiveRestartedDelegate;
};
