#pragma once

#include "Components/StaticMeshComponent.h"

class UInstancedStaticMeshComponent : public UStaticMeshComponent
{
	STAND_IN_CLASS(UInstancedStaticMeshComponent, UStaticMeshComponent)

public:
	int32 GetInstanceCount() const { return Transforms.Num(); }
	bool GetInstanceTransform(int32 Index, FTransform& Out, bool bWorldSpace = false) const { Out = Transforms[Index]; return true; }
	int32 AddInstance(const FTransform& Transform, bool bWorldSpace = false) { return Transforms.Add(Transform); }
	bool RemoveInstance(int32 Index) { Transforms.RemoveAt(Index); return true; }
	bool BatchUpdateInstancesTransforms(int32 Start, const TArray<FTransform>& Given, bool bWorldSpace = false,
		bool bMarkRenderStateDirty = false, bool bTeleport = false)
	{
		for (int32 Index = 0; Index < Given.Num(); ++Index) Transforms[Start + Index] = Given[Index];
		return true;
	}

private:
	TArray<FTransform> Transforms;
};
