#pragma once

#include "Math/Transform.h"

struct FBox
{
	FVector Min, Max;
	uint8 IsValid;

	FBox() = default;
	explicit FBox(EForceInit) : Min(0.0), Max(0.0), IsValid(0) {}
	FBox(const FVector& InMin, const FVector& InMax) : Min(InMin), Max(InMax), IsValid(1) {}

	FBox& operator+=(const FVector& V)
	{
		return *this = !IsValid ? FBox(V, V)
			: FBox({FMath::Min(Min.X, V.X), FMath::Min(Min.Y, V.Y), FMath::Min(Min.Z, V.Z)},
				{FMath::Max(Max.X, V.X), FMath::Max(Max.Y, V.Y), FMath::Max(Max.Z, V.Z)});
	}
	FBox& operator+=(const FBox& Box) { return Box.IsValid ? (*this += Box.Min) += Box.Max : *this; }
	FVector GetCenter() const { return (Min + Max) / 2.0; }
	FVector GetSize() const { return Max - Min; }
};

struct FBoxSphereBounds
{
	FBox GetBox() const { return StandInBox; }
	FBox StandInBox;
};

struct FColor
{
	FColor(uint8 InR, uint8 InG, uint8 InB) : R(InR), G(InG), B(InB) {}
	bool operator==(const FColor&) const = default;
	uint8 R, G, B;
};

struct FLinearColor
{
	FLinearColor(const FColor&) {}
};
