#pragma once

#include "Containers/Array.h"
#include "Containers/Map.h"
#include "Containers/UnrealString.h"
#include "CoreGlobals.h"
#include "Delegates/Delegate.h"
#include "Logging/LogMacros.h"
#include "Math/UnrealMath.h"
#include "Serialization/Archive.h"
#include "Templates/SharedPointer.h"

struct FGuid
{
	uint32 A = 0;
	bool operator==(const FGuid&) const = default;
};

struct FMemory
{
	static void* Memcpy(void* Destination, const void* Source, size_t Count);
};
