#pragma once

#include "UObject/Object.h"

class UInterface : public UObject
{
	STAND_IN_CLASS(UInterface, UObject)
};
