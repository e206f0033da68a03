#pragma once

#include "CoreTypes.h"

#include <cmath>

#define UE_DOUBLE_PI (3.141592653589793238462643383279502884)
#define UE_INV_SQRT_2 (0.70710678118654752440084436210485f)

struct FMath
{
	template <typename T> static T Abs(T A) { return A < T(0) ? -A : A; }
	template <typename T> static T Min(T A, T B) { return A < B ? A : B; }
	template <typename T> static T Max(T A, T B) { return A < B ? B : A; }
	template <typename T> static T Clamp(T A, T Least, T Most) { return Max(Least, Min(A, Most)); }
	static double Sqrt(double A) { return std::sqrt(A); }
	static double Pow(double A, double B) { return std::pow(A, B); }
	static double Tan(double A) { return std::tan(A); }
	static double Atan(double A) { return std::atan(A); }
	static double Fmod(double A, double B) { return std::fmod(A, B); }
	static double DegreesToRadians(double A) { return A * UE_DOUBLE_PI / 180.0; }
	static double RadiansToDegrees(double A) { return A * 180.0 / UE_DOUBLE_PI; }
	static double FindDeltaAngleDegrees(double From, double To) { return std::remainder(To - From, 360); }
	static int32 FloorToInt32(double A) { return static_cast<int32>(std::floor(A)); }
	static int32 CeilToInt32(double A) { return static_cast<int32>(std::ceil(A)); }
};
