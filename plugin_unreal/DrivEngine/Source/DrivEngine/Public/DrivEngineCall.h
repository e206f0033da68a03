// Any call of drivengine.h, made with the engine's types. Use it on the game thread only.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineConvert.h"
#include "drivengine/api.hpp"

class UObject;

DRIVENGINE_API DECLARE_LOG_CATEGORY_EXTERN(LogDrivEngine, Log, All);

/**
 * As in `DE_CALL(de_sim_state_of, Traffic, Car, State)`. It logs a failure, and returns false.
 *
 * Give a handle as the object that owns it, what C takes by pointer as a value, a result as a
 * variable, and a lent array with its count as one TArray. A pointer that fits goes as it is.
 */
#define DE_CALL(Function, ...) DrivEngine::Call(&drivengine::Api::Function, __VA_ARGS__)

namespace DrivEngine
{
/** Loaded at the first use, and never unloaded. Do not use it from a constructor. */
DRIVENGINE_API const drivengine::Api& Library();

/** Logs a failure, and keeps its message. */
DRIVENGINE_API bool Succeeded(const drivengine::Result& Result);
/** The same for a failure that the plugin finds itself. It returns false. */
DRIVENGINE_API bool Fail(const FString& Message);
DRIVENGINE_API FString LastFailure();

/** Unreal's frame, with its origin at a point in the map's metres. */
DRIVENGINE_API de_frame FrameAt(const FVector& Origin);

/** Each is null for an object of another kind, and the library then refuses the call. */
DRIVENGINE_API void FindHandle(UObject* Object, de_sim*& Handle);
DRIVENGINE_API void FindHandle(UObject* Object, de_editor*& Handle);
DRIVENGINE_API void FindHandle(UObject* Object, de_network*& Handle);
DRIVENGINE_API void FindHandle(UObject* Object, de_manifest*& Handle);
DRIVENGINE_API void FindHandle(UObject* Object, de_recording*& Handle);
DRIVENGINE_API void FindHandle(UObject* Object, de_replicator*& Handle);
DRIVENGINE_API void FindHandle(UObject* Object, de_replica*& Handle);

namespace Private
{
/** Holds what one parameter needs for the length of a call. */
template <typename TParameter, typename TOurs>
struct TArgument
{
	using TPointee = std::remove_pointer_t<TParameter>;
	using TValue = std::remove_const_t<TPointee>;

	static constexpr bool bIsPointer = std::is_pointer_v<TParameter>;
	static constexpr bool bFits = bIsPointer && std::is_convertible_v<TOurs&, TParameter>;
	static constexpr bool bIsHandle = !bFits && std::is_convertible_v<TOurs&, UObject*>;
	static constexpr bool bIsHeld = bIsPointer && !bFits && !bIsHandle;
	static constexpr bool bIsText = bIsHeld && std::is_same_v<TParameter, const char*>;
	static constexpr bool bIsResult = bIsHeld && !std::is_const_v<TPointee>;

	TOurs& Ours;
	std::conditional_t<bIsText, std::string, std::conditional_t<bIsHeld, TValue, TParameter>> Held{};

	TParameter Pass()
	{
		if constexpr (bFits)
		{
			Held = Ours;
		}
		else if constexpr (bIsHandle)
		{
			FindHandle(Ours, Held);
		}
		else if constexpr (bIsResult)
		{
			Held = Blank<TValue>();
		}
		else
		{
			Held = As<decltype(Held)>(Ours);
		}

		if constexpr (bIsText)
		{
			return Held.c_str();
		}
		else if constexpr (bIsHeld)
		{
			return &Held;
		}
		else
		{
			return Held;
		}
	}

	void TakeResult([[maybe_unused]] size_t Count)
	{
		if constexpr (bIsResult && std::is_pointer_v<TValue> && !std::is_same_v<TOurs, FString>)
		{
			FFromC()(Ours, Held, Count);
		}
		else if constexpr (bIsResult)
		{
			Ours = As<TOurs>(Held);
		}
	}
};

template <typename... TParameters, typename... TOurs>
bool Invoke(de_status (*drivengine::Api::*Function)(TParameters...), const size_t& Count,
	TOurs&... Ours)
{
	const auto Run = [Function, &Count](auto... Arguments)
	{
		const bool bSucceeded = Succeeded(Library().call(Function, Arguments.Pass()...));
		if (bSucceeded)
		{
			(Arguments.TakeResult(Count), ...);
		}
		return bSucceeded;
	};
	return Run(TArgument<TParameters, TOurs>{Ours}...);
}
} // namespace Private

template <typename... TParameters, typename... TOurs>
bool Call(de_status (*drivengine::Api::*Function)(TParameters...), TOurs&&... Ours)
{
	size_t Count = 0;
	if constexpr (sizeof...(TOurs) == sizeof...(TParameters))
	{
		return Private::Invoke(Function, Count, Ours...);
	}
	else // the last is a TArray, which stands for rows and their count
	{
		size_t* CountPointer = &Count;
		return Private::Invoke(Function, Count, Ours..., CountPointer);
	}
}
} // namespace DrivEngine
