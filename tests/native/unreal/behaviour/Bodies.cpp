// Rigid bodies that slide on level ground, with their centre of mass at their pivot.
#include "Components/PrimitiveComponent.h"
#include "GameFramework/Actor.h"

FBoxSphereBounds USceneComponent::CalcBounds(const FTransform& LocalToWorld) const
{
	FBox Bounds(ForceInit);
	for (const double X : {StandInShape.Min.X, StandInShape.Max.X})
		for (const double Y : {StandInShape.Min.Y, StandInShape.Max.Y})
			for (const double Z : {StandInShape.Min.Z, StandInShape.Max.Z})
				Bounds += LocalToWorld.TransformPosition({X, Y, Z});
	return {Bounds};
}

bool UPrimitiveComponent::IsCollisionEnabled() const
{
	return Collision != ECollisionEnabled::NoCollision && GetOwner()->GetActorEnableCollision();
}

// Any other kind of move gives the body only a kinematic target, which simulating forgets.
void UPrimitiveComponent::StandInMove(const FVector& To, const FQuat& Rotation, ETeleportType Teleport)
{
	Super::StandInMove(To, Rotation, Teleport);
	if (Teleport == ETeleportType::TeleportPhysics) Body = {Rotation, To};
}

// A velocity of exactly zero happens to send that target on, if the bones have been given it.
void UPrimitiveComponent::SetPhysicsLinearVelocity(FVector Velocity)
{
	ComponentVelocity = Velocity;
	if (Velocity == FVector::ZeroVector && !bStandInDefersBones) Body = GetComponentTransform();
}

FVector UPrimitiveComponent::GetPhysicsLinearVelocityAtPoint(FVector Point)
{
	return ComponentVelocity + FVector::CrossProduct(Spin * (UE_DOUBLE_PI / 180), Point - GetComponentLocation());
}

void UPrimitiveComponent::StandInStep(double Seconds)
{
	if (bSimulates)
	{
		const FQuat Turn(FVector::UpVector, FMath::DegreesToRadians(Spin.Z) * Seconds);
		StandInMove(Body.GetLocation() + ComponentVelocity * Seconds, Turn * Body.GetRotation(), ETeleportType::TeleportPhysics);
	}
}
