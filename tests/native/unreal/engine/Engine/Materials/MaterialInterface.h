#pragma once

#include "UObject/Object.h"

class UMaterialInterface : public UObject
{
	STAND_IN_CLASS(UMaterialInterface, UObject)
};
