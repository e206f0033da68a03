#pragma once

#include "CoreMinimal.h"

enum class EWorldPartitionRuntimeCellState : uint8;
struct FWorldPartitionStreamingQuerySource;

class UWorldPartitionSubsystem
{
public:
	bool IsStreamingCompleted(EWorldPartitionRuntimeCellState State,
		const TArray<FWorldPartitionStreamingQuerySource>& Sources, bool bExactState) const { return true; }
};
