#pragma once

#include "CoreMinimal.h"

struct FWorldPartitionStreamingQuerySource
{
	FVector Location = FVector::ZeroVector;
	float Radius = 0.f;
	bool bUseGridLoadingRange = true;
};
