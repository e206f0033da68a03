#pragma once

#include "UObject/Object.h"

class UPackage : public UObject
{
	STAND_IN_CLASS(UPackage, UObject)
};
