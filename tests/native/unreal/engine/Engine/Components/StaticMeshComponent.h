#pragma once

#include "Components/PrimitiveComponent.h"

class UStaticMesh;

class UStaticMeshComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(UStaticMeshComponent, UPrimitiveComponent)

public:
	bool SetStaticMesh(UStaticMesh* NewMesh) { return true; }
	void SetVectorParameterValueOnMaterials(FName Parameter, FVector Value) {}
};
