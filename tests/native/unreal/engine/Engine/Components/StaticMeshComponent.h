#pragma once

#include "Components/PrimitiveComponent.h"

class UStaticMesh;

class UStaticMeshComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(UStaticMeshComponent, UPrimitiveComponent)

public:
	bool SetStaticMesh(UStaticMesh* NewMesh) { Mesh = NewMesh; return true; }
	TObjectPtr<UStaticMesh> GetStaticMesh() const { return Mesh; }
	void SetVectorParameterValueOnMaterials(FName Parameter, FVector Value) {}

private:
	UStaticMesh* Mesh = nullptr;
};
