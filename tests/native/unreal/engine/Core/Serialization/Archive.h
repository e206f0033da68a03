#pragma once

#include "Containers/Array.h"

/** Nothing is saved here, so these are only declared for the compiler. */
class FArchive
{
public:
	bool IsCooking() const { return false; }
	friend FArchive& operator<<(FArchive& Ar, bool&) { return Ar; }
	friend FArchive& operator<<(FArchive& Ar, int32&) { return Ar; }
	friend FArchive& operator<<(FArchive& Ar, TArray<uint8>&) { return Ar; }
};
