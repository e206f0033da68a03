#pragma once

#include "CoreMinimal.h"

struct FPaths
{
	static FString Combine(const FString& Folder, const FString& Name) { return Folder + TEXT("/") + Name; }
	static FString ConvertRelativePathToFull(const FString& Path);
	static FString GetPath(const FString& Path);
	static FString AutomationTransientDir() { return TEXT("."); }
};
