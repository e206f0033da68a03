#pragma once

#include "UObject/Object.h"

class UBlueprintFunctionLibrary : public UObject
{
	STAND_IN_CLASS(UBlueprintFunctionLibrary, UObject)
};
