#pragma once

#include "UObject/Object.h"

struct ConstructorHelpers
{
	template <typename T>
	struct FObjectFinder
	{
		FObjectFinder(const TCHAR* Path) {}
		TObjectPtr<T> Object = NewObject<T>();
	};
};
