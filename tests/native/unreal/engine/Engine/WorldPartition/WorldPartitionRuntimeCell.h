#pragma once

#include "CoreMinimal.h"

enum class EWorldPartitionRuntimeCellState : uint8 { Unloaded, Loaded, Activated };
