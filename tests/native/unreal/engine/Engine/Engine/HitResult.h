#pragma once

#include "CoreMinimal.h"

struct FHitResult
{
	FVector ImpactNormal = FVector::ZeroVector;
};
