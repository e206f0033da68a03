#pragma once

#include "Templates/SubclassOf.h"

class AActor;

class UGameplayStatics
{
public:
	static AActor* GetActorOfClass(const UObject* WorldContext, TSubclassOf<AActor> Class);
};
