#pragma once

#include "CoreMinimal.h"

class IPlugin
{
public:
	/** The tests run in a folder that is laid out as the plugin's. */
	FString GetBaseDir() const { return TEXT("."); }
};

class IPluginManager
{
public:
	static IPluginManager& Get() { static IPluginManager Manager; return Manager; }
	TSharedPtr<IPlugin> FindPlugin(const FString&) { return MakeShared<IPlugin>(); }
};
