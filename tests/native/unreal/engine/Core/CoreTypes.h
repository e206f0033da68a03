#pragma once

#include <cstddef>
#include <utility>

using uint8 = unsigned char;
using int32 = int;
using uint32 = unsigned int;
using int64 = long long; // so on Linux it is another type than int64_t
using uint64 = unsigned long long;
using TCHAR = char16_t;

#define STAND_IN_TEXT(Text) u##Text
#define TEXT(Text) STAND_IN_TEXT(Text)
#define PLATFORM_WINDOWS 0
#define MAX_uint64 (~0ull)
#define PURE_VIRTUAL(Function, ...) { StandIn::Require(false, #Function " is pure"); __VA_ARGS__ }

// Ordinary words that the engine has taken as macros.
#define check(Condition) StandIn::Require(static_cast<bool>(Condition), #Condition)
#define verify(Condition) check(Condition)
#define ensure(Condition) static_cast<bool>(Condition)
#define PI (3.1415926535897932f)

enum { INDEX_NONE = -1 };
enum EForceInit { ForceInit };

namespace StandIn
{
/** Ends the program where the engine would assert. */
void Require(bool bHolds, const char* What);
}

template <typename T>
std::remove_reference_t<T>&& MoveTemp(T&& Value)
{
	static_assert(std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>>);
	return std::move(Value);
}
