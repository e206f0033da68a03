#pragma once

#include "Components/ActorComponent.h"

class UMovementComponent : public UActorComponent
{
	STAND_IN_CLASS(UMovementComponent, UActorComponent)

public:
	UMovementComponent() { PrimaryComponentTick.bCanEverTick = true; }

	virtual void StopMovementImmediately() { Velocity = FVector::ZeroVector; }
	/** Hands `Velocity` to the component that it moves. */
	virtual void UpdateComponentVelocity();

	FVector Velocity = FVector::ZeroVector;
};
