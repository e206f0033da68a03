#pragma once

#include "CoreMinimal.h"

class UWorldPartition
{
public:
#if WITH_EDITOR
	void PinActors(const TArray<FGuid>& Actors) {}
#endif
};
