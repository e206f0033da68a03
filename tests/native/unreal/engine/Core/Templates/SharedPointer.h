#pragma once

#include "CoreTypes.h"

#include <memory>

namespace StandIn
{
template <typename TStandard>
class TOwner
{
public:
	TOwner() = default;
	explicit TOwner(TStandard InHeld) : Held(std::move(InHeld)) {}
	template <typename TOther>
	TOwner(TOwner<TOther>&& Other) : Held(std::move(Other.Held)) {}

	auto* Get() const { return Held.get(); }
	auto* operator->() const { check(Held); return Held.get(); }
	auto& operator*() const { check(Held); return *Held; }
	explicit operator bool() const { return IsValid(); }
	bool IsValid() const { return Held != nullptr; }
	void Reset() { Held.reset(); }

private:
	template <typename> friend class TOwner;
	TStandard Held;
};
}

template <typename T> using TSharedPtr = StandIn::TOwner<std::shared_ptr<T>>;
template <typename T> using TUniquePtr = StandIn::TOwner<std::unique_ptr<T>>;

template <typename T, typename... TArguments>
TSharedPtr<T> MakeShared(TArguments&&... Arguments)
{
	return TSharedPtr<T>(std::make_shared<T>(std::forward<TArguments>(Arguments)...));
}

template <typename T, typename... TArguments>
TUniquePtr<T> MakeUnique(TArguments&&... Arguments)
{
	return TUniquePtr<T>(std::make_unique<T>(std::forward<TArguments>(Arguments)...));
}
