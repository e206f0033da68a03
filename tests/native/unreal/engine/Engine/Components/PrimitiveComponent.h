#pragma once

#include "Components/SceneComponent.h"

class UMaterialInterface;

/** Its body has a pose of its own, which it takes from physics while it simulates. Nothing collides. */
class UPrimitiveComponent : public USceneComponent
{
	STAND_IN_CLASS(UPrimitiveComponent, USceneComponent)

public:
	void SetMaterial(int32 Index, UMaterialInterface* Material) {}
	void SetCastShadow(bool bCasts) {}
	void SetCollisionProfileName(FName Profile) {}
	void SetNotifyRigidBodyCollision(bool bNotifies) {}
	void SetCollisionEnabled(ECollisionEnabled::Type Type) { Collision = Type; }
	bool IsCollisionEnabled() const;
	void SetCollisionResponseToAllChannels(ECollisionResponse Given) { Response = Given; }
	ECollisionResponse GetCollisionResponseToChannel(ECollisionChannel) const { return Response; }

	void SetSimulatePhysics(bool bSimulate) { bSimulates = bSimulate; }
	bool IsSimulatingPhysics() const { return bSimulates; }
	float GetMass() const { return 1500.f; }
	void SetPhysicsLinearVelocity(FVector Velocity);
	void SetPhysicsAngularVelocityInDegrees(FVector Velocity) { Spin = Velocity; }
	FVector GetPhysicsLinearVelocityAtPoint(FVector Point);
	FVector GetPhysicsAngularVelocityInDegrees() const { return Spin; }

	virtual void StandInMove(const FVector& To, const FQuat& Rotation, ETeleportType Teleport) override;
	void StandInStep(double Seconds);

	/** As a skeletal mesh that updates its kinematic bones late. */
	bool bStandInDefersBones = false;

private:
	ECollisionEnabled::Type Collision = ECollisionEnabled::QueryAndPhysics;
	ECollisionResponse Response = ECR_Block;
	bool bSimulates = false;
	FTransform Body;
	FVector Spin = FVector::ZeroVector;
};
