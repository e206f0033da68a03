#pragma once

#include "CoreMinimal.h"

struct FFileHelper
{
	static bool LoadFileToArray(TArray<uint8>& Bytes, const TCHAR* File);
	static bool LoadFileToString(FString& Text, const TCHAR* File);
	static bool SaveArrayToFile(const TArray<uint8>& Bytes, const TCHAR* File);
	static bool SaveStringToFile(const FString& Text, const TCHAR* File);
};
