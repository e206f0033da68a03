#pragma once

#include "CoreMinimal.h"

struct FParse
{
	/** The command line is always empty here. */
	static bool Value(const TCHAR* Stream, const TCHAR* Match, FString& Found) { return false; }
};
