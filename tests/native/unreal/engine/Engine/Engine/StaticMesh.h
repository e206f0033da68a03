#pragma once

#include "UObject/Object.h"

class UStaticMesh : public UObject
{
	STAND_IN_CLASS(UStaticMesh, UObject)

public:
	/** That of the engine's basic shapes. */
	FBox GetBoundingBox() const { return FBox(FVector(-50.0), FVector(50.0)); }
};
