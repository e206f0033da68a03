#pragma once

#include "Materials/MaterialInterface.h"

class UMaterialInstanceDynamic : public UMaterialInterface
{
	STAND_IN_CLASS(UMaterialInstanceDynamic, UMaterialInterface)

public:
	static UMaterialInstanceDynamic* Create(UMaterialInterface* Parent, UObject* Outer)
	{
		return NewObject<UMaterialInstanceDynamic>(Outer);
	}
	void SetVectorParameterValue(FName Parameter, FLinearColor Value) {}
};
