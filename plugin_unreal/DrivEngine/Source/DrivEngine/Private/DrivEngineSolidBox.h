#pragma once

#include "CoreMinimal.h"
#include "Components/PrimitiveComponent.h"
#include "GameFramework/Actor.h"

namespace DrivEngine
{
/** Round all of an actor that a vehicle would hit, so no trigger. In its own axes, and unscaled. */
inline FBox SolidBoxOf(const AActor& Actor)
{
	FBox Box(ForceInit);
	for (const UActorComponent* Component : Actor.GetComponents())
	{
		const UPrimitiveComponent* Part = Cast<UPrimitiveComponent>(Component);
		if (Part && Part->IsRegistered() && Part->IsCollisionEnabled()
			&& Part->GetCollisionResponseToChannel(ECC_Vehicle) == ECR_Block)
		{
			const FTransform InActor =
				Part->GetComponentTransform().GetRelativeTransform(Actor.GetActorTransform());
			Box += Part->CalcBounds(InActor).GetBox();
		}
	}
	return Box;
}
} // namespace DrivEngine
