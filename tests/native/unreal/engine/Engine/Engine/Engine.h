#pragma once

#include "Engine/EngineTypes.h"

struct FWorldContext
{
	void SetCurrentWorld(UWorld*) {}
};

class UEngine
{
public:
	FWorldContext& CreateNewWorldContext(EWorldType::Type) { return Context; }
	void DestroyWorldContext(UWorld*) {}

private:
	FWorldContext Context;
};

inline UEngine* GEngine = new UEngine();
