#pragma once

#include "Components/ActorComponent.h"

enum ERelativeTransformSpace { RTS_World, RTS_Actor };

class USceneComponent : public UActorComponent
{
	STAND_IN_CLASS(USceneComponent, UActorComponent)

public:
	void SetupAttachment(USceneComponent* InParent) { AttachParent = InParent; }
	void SetMobility(EComponentMobility::Type) {}
	FVector GetRelativeLocation() const { return Relative.GetLocation(); }
	void SetRelativeLocation(FVector To) { Relative = {Relative.GetRotation(), To, Relative.GetScale3D()}; }
	void SetRelativeScale3D(FVector To) { Relative = {Relative.GetRotation(), Relative.GetLocation(), To}; }

	FTransform GetComponentTransform() const { return AttachParent ? Relative * AttachParent->GetComponentTransform() : Relative; }
	FVector GetComponentLocation() const { return GetComponentTransform().GetLocation(); }
	FQuat GetComponentQuat() const { return GetComponentTransform().GetRotation(); }
	virtual FTransform GetSocketTransform(FName Socket, ERelativeTransformSpace Space = RTS_World) const { return {}; }
	virtual FBoxSphereBounds CalcBounds(const FTransform& LocalToWorld) const;
	virtual FVector GetComponentVelocity() const { return ComponentVelocity; }

	/** For a component that has no parent. */
	virtual void StandInMove(const FVector& To, const FQuat& Rotation, ETeleportType)
	{
		Relative = {Rotation, To, Relative.GetScale3D()};
	}

	FVector ComponentVelocity = FVector::ZeroVector;
	FBox StandInShape{FVector::ZeroVector, FVector::ZeroVector};

private:
	FTransform Relative;
	USceneComponent* AttachParent = nullptr;
};
