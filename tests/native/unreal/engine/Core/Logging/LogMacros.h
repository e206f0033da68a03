#pragma once

#include "Containers/UnrealString.h"

namespace ELogVerbosity { enum Type { Error, Warning, Display }; }

namespace StandIn
{
struct FLogCategory {};
void Log(const FLogCategory& Category, ELogVerbosity::Type Verbosity, const FString& Message);
}

#define DECLARE_LOG_CATEGORY_EXTERN(Name, Usual, Most) extern StandIn::FLogCategory Name
#define DEFINE_LOG_CATEGORY(Name) StandIn::FLogCategory Name
#define UE_LOG(Category, Verbosity, ...) \
	StandIn::Log(Category, ELogVerbosity::Verbosity, FString::Printf(__VA_ARGS__))
