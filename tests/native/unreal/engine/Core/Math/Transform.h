#pragma once

#include "Math/Vector.h"

struct FQuat
{
	double X, Y, Z, W;

	static const FQuat Identity;

	FQuat() = default;
	constexpr FQuat(double InX, double InY, double InZ, double InW) : X(InX), Y(InY), Z(InZ), W(InW) {}
	FQuat(FVector Axis, double Radians)
	{
		const FVector V = Axis * std::sin(Radians / 2);
		*this = {V.X, V.Y, V.Z, std::cos(Radians / 2)};
	}

	/** The right one turns first. */
	FQuat operator*(const FQuat& Q) const
	{
		const FVector A(X, Y, Z), B(Q.X, Q.Y, Q.Z), V = B * W + A * Q.W + FVector::CrossProduct(A, B);
		return {V.X, V.Y, V.Z, W * Q.W - FVector::DotProduct(A, B)};
	}
	FQuat Inverse() const { return {-X, -Y, -Z, W}; }
	FVector RotateVector(FVector V) const
	{
		const FQuat Turned = *this * FQuat(V.X, V.Y, V.Z, 0) * Inverse();
		return {Turned.X, Turned.Y, Turned.Z};
	}
	FVector UnrotateVector(FVector V) const { return Inverse().RotateVector(V); }
	FVector GetForwardVector() const { return RotateVector({1, 0, 0}); }
};

inline const FQuat FQuat::Identity(0, 0, 0, 1);

/** Degrees. Pitch lifts the nose, and yaw turns right. */
struct FRotator
{
	double Pitch, Yaw, Roll;

	static const FRotator ZeroRotator;

	FRotator() = default;
	constexpr FRotator(double InPitch, double InYaw, double InRoll) : Pitch(InPitch), Yaw(InYaw), Roll(InRoll) {}

	FQuat Quaternion() const
	{
		const auto About = [](FVector Axis, double Angle) { return FQuat(Axis, FMath::DegreesToRadians(Angle)); };
		return About({0, 0, 1}, Yaw) * About({0, -1, 0}, Pitch) * About({-1, 0, 0}, Roll);
	}
	FVector Vector() const { return Quaternion().GetForwardVector(); }
};

inline const FRotator FRotator::ZeroRotator(0, 0, 0);

struct FTransform
{
	FTransform() = default;
	explicit FTransform(const FVector& InLocation) : Location(InLocation) {}
	FTransform(const FQuat& InRotation, const FVector& InLocation, const FVector& InScale = FVector::OneVector)
		: Rotation(InRotation), Location(InLocation), Scale(InScale) {}

	FQuat GetRotation() const { return Rotation; }
	FVector GetLocation() const { return Location; }
	FVector GetScale3D() const { return Scale; }
	FVector TransformPosition(const FVector& V) const { return Rotation.RotateVector(V * Scale) + Location; }

	/** The left one acts first. */
	FTransform operator*(const FTransform& Parent) const
	{
		return {Parent.Rotation * Rotation, Parent.TransformPosition(Location), Scale * Parent.Scale};
	}
	FTransform GetRelativeTransform(const FTransform& Parent) const
	{
		return {Parent.Rotation.Inverse() * Rotation,
			Parent.Rotation.UnrotateVector(Location - Parent.Location) / Parent.Scale, Scale / Parent.Scale};
	}

private:
	FQuat Rotation = FQuat::Identity;
	FVector Location = FVector::ZeroVector, Scale = FVector::OneVector;
};
