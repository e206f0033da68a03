#pragma once

#include "CoreMinimal.h"

struct FFilePath
{
	FString FilePath;
};
