#pragma once

#include "CoreTypes.h"

#include <string>
#include <variant>
#include <vector>

namespace StandIn
{
std::string Narrow(const TCHAR* Text);
std::u16string Widen(const char* Utf8);
using FPrinted = std::variant<int32, int64, double, const TCHAR*>;
/** It requires that each argument is of the type that the format names. */
std::u16string Print(const TCHAR* Format, const std::vector<FPrinted>& Arguments);
}

// What these give lasts only to the end of the statement.
#define TCHAR_TO_UTF8(Text) StandIn::Narrow(Text).c_str()
#define UTF8_TO_TCHAR(Text) StandIn::Widen(Text).c_str()

class FString
{
public:
	FString() = default;
	FString(const TCHAR* Text) : Letters(Text) {}

	template <size_t Length, typename... TArguments>
	static FString Printf(const TCHAR (&Format)[Length], TArguments... Arguments)
	{
		return StandIn::Print(Format, {StandIn::FPrinted(Arguments)...}).c_str();
	}

	const TCHAR* operator*() const { return Letters.c_str(); }
	bool operator==(const FString&) const = default;
	FString& operator+=(const FString& More) { Letters += More.Letters; return *this; }
	friend FString operator+(FString Start, const FString& End) { return Start += End; }
	bool IsEmpty() const { return Letters.empty(); }
	bool Contains(const FString& Part) const { return Letters.find(Part.Letters) != Letters.npos; }
	bool EndsWith(const FString& End) const { return Letters.ends_with(End.Letters); }

private:
	std::u16string Letters;
};

enum EName { NAME_None };

class FName
{
public:
	FName() = default;
	FName(EName) {}
	FName(const TCHAR* InText) : Text(InText) {}
	bool operator==(const FName&) const = default;
	FString ToString() const { return Text; }

private:
	FString Text;
};

class FText
{
public:
	static FText FromString(const FString&) { return {}; }
};
