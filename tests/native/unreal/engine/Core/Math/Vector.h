#pragma once

#include "Containers/UnrealString.h"
#include "Math/UnrealMathUtility.h"

/** Left-handed: X forwards, Y right and Z up. */
struct FVector
{
	double X, Y, Z;

	static const FVector ZeroVector, OneVector, UpVector;

	FVector() = default;
	explicit constexpr FVector(double All) : X(All), Y(All), Z(All) {}
	constexpr FVector(double InX, double InY, double InZ) : X(InX), Y(InY), Z(InZ) {}

	bool operator==(const FVector&) const = default;
	FVector operator+(const FVector& V) const { return {X + V.X, Y + V.Y, Z + V.Z}; }
	FVector operator-(const FVector& V) const { return {X - V.X, Y - V.Y, Z - V.Z}; }
	FVector operator*(const FVector& V) const { return {X * V.X, Y * V.Y, Z * V.Z}; }
	FVector operator/(const FVector& V) const { return {X / V.X, Y / V.Y, Z / V.Z}; }
	FVector operator*(double By) const { return *this * FVector(By); }
	FVector operator/(double By) const { return *this / FVector(By); }

	static double DotProduct(const FVector& A, const FVector& B) { return A.X * B.X + A.Y * B.Y + A.Z * B.Z; }
	static FVector CrossProduct(const FVector& A, const FVector& B)
	{
		return {A.Y * B.Z - A.Z * B.Y, A.Z * B.X - A.X * B.Z, A.X * B.Y - A.Y * B.X};
	}
	static double Dist(const FVector& A, const FVector& B) { return (A - B).Size(); }
	static double Dist2D(const FVector& A, const FVector& B) { return std::hypot(A.X - B.X, A.Y - B.Y); }

	double Size() const { return std::sqrt(DotProduct(*this, *this)); }
	FVector GetAbs() const { return {std::abs(X), std::abs(Y), std::abs(Z)}; }
	FVector GetSafeNormal() const { return Size() > 1e-4 ? *this / Size() : ZeroVector; }
	bool Equals(const FVector& V, double Tolerance) const
	{
		const FVector Off = (*this - V).GetAbs();
		return Off.X <= Tolerance && Off.Y <= Tolerance && Off.Z <= Tolerance;
	}
	FString ToString() const { return FString::Printf(TEXT("X=%f Y=%f Z=%f"), X, Y, Z); }
};

inline const FVector FVector::ZeroVector(0.0), FVector::OneVector(1.0), FVector::UpVector(0, 0, 1);

struct FVector2D
{
	FVector2D(double InX, double InY) : X(InX), Y(InY) {}
	double X, Y;
};

struct FIntPoint
{
	FIntPoint(int32 InX, int32 InY) : X(InX), Y(InY) {}
	bool operator==(const FIntPoint&) const = default;
	int32 X, Y;
};
