#pragma once

#include "Components/PrimitiveComponent.h"

struct FProcMeshTangent {};

class UProceduralMeshComponent : public UPrimitiveComponent
{
	STAND_IN_CLASS(UProceduralMeshComponent, UPrimitiveComponent)

public:
	int32 GetNumSections() const { return Sections; }
	void CreateMeshSection(int32 Section, const TArray<FVector>& Vertices, const TArray<int32>& Triangles,
		const TArray<FVector>& Normals, const TArray<FVector2D>& Uvs, const TArray<FColor>& Colours,
		const TArray<FProcMeshTangent>& Tangents, bool bCreateCollision)
	{
		check(Triangles.Num() % 3 == 0 && Normals.Num() == Vertices.Num());
		Sections = FMath::Max(Sections, Section + 1);
	}

private:
	int32 Sections = 0;
};
