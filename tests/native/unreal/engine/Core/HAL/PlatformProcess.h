#pragma once

#include "CoreMinimal.h"

struct FPlatformProcess
{
	static void* GetDllHandle(const TCHAR* File);
	static void* GetDllExport(void* Dll, const TCHAR* Name);
	static void PushDllDirectory(const TCHAR*) {}
	static void PopDllDirectory(const TCHAR*) {}
};
