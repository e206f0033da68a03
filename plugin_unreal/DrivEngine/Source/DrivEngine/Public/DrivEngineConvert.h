// Copies values between the engine's types and those of drivengine.h. No number changes on the way.
#pragma once

#include "CoreMinimal.h"
#include "drivengine.h"
#include "drivengine/rows.hpp"

#include <string>
#include <type_traits>

namespace DrivEngine
{
template <typename TTo, typename TFrom>
TTo As(const TFrom& From);

template <typename TOurs, typename TTheirs>
TArray<TOurs> ArrayOf(const TTheirs* Rows, size_t Count)
{
	TArray<TOurs> Array;
	Array.Reserve(static_cast<int32>(Count));
	for (size_t Index = 0; Index < Count; ++Index)
	{
		Array.Add(As<TOurs>(Rows[Index]));
	}
	return Array;
}

/** All zero, but for the `size` of a struct that has one. */
template <typename TTheirs>
TTheirs Blank()
{
	if constexpr (requires(TTheirs Value) { Value.size; })
	{
		return drivengine::sized<TTheirs>();
	}
	else
	{
		return TTheirs{};
	}
}

namespace Private
{
struct FFromC
{
	template <typename TOurs, typename TTheirs>
	void operator()(TOurs& Ours, const TTheirs& Theirs) const
	{
		if constexpr (std::is_array_v<TTheirs>)
		{
			(*this)(Ours, Theirs, std::extent_v<TTheirs>);
		}
		else
		{
			Ours = As<TOurs>(Theirs);
		}
	}

	template <typename TOurs, typename TTheirs>
	void operator()(TArray<TOurs>& Ours, const TTheirs* Rows, size_t Count) const
	{
		Ours = ArrayOf<TOurs>(Rows, Count);
	}
};

struct FToC
{
	template <typename TOurs, typename TTheirs>
	void operator()(const TOurs& Ours, TTheirs& Theirs) const
	{
		Theirs = As<TTheirs>(Ours);
	}
};
} // namespace Private

template <typename TTo, typename TFrom>
TTo As(const TFrom& From)
{
	if constexpr (std::is_arithmetic_v<TTo> || std::is_enum_v<TTo>)
	{
		static_assert(std::is_same_v<TTo, bool> == std::is_same_v<TFrom, bool>
			&& std::is_floating_point_v<TTo> == std::is_floating_point_v<TFrom>,
			"a flag, a whole number and a real number do not mix");
		return static_cast<TTo>(From);
	}
	else if constexpr (std::is_same_v<TFrom, de_vec3>)
	{
		return FVector(From.x, From.y, From.z);
	}
	else if constexpr (std::is_same_v<TTo, de_vec3>)
	{
		return de_vec3{From.X, From.Y, From.Z};
	}
	else if constexpr (std::is_same_v<TFrom, de_quat>)
	{
		return FQuat(From.x, From.y, From.z, From.w);
	}
	else if constexpr (std::is_same_v<TTo, de_quat>)
	{
		return de_quat{From.X, From.Y, From.Z, From.W};
	}
	else if constexpr (std::is_same_v<TTo, FString>)
	{
		return From ? FString(UTF8_TO_TCHAR(From)) : FString();
	}
	else if constexpr (std::is_same_v<TTo, std::string>)
	{
		return std::string(TCHAR_TO_UTF8(*From));
	}
	else if constexpr (std::is_same_v<TFrom, de_bytes>)
	{
		return TArray<uint8>(static_cast<const uint8*>(From.data), static_cast<int32>(From.length));
	}
	else if constexpr (requires(TTo Ours, TFrom Theirs) { Ours.PairUp(Theirs, Private::FFromC()); })
	{
		TTo Ours;
		TFrom Theirs = From;
		Ours.PairUp(Theirs, Private::FFromC());
		return Ours;
	}
	else
	{
		TFrom Ours = From;
		TTo Theirs = Blank<TTo>();
		Ours.PairUp(Theirs, Private::FToC());
		return Theirs;
	}
}
} // namespace DrivEngine
