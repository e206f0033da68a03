#pragma once

#include "UObject/Object.h"

class UDataAsset : public UObject
{
	STAND_IN_CLASS(UDataAsset, UObject)
};
