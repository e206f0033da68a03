#pragma once

#include "UObject/Object.h"

template <typename T>
class TObjectKey
{
public:
	TObjectKey() = default;
	TObjectKey(const T* InObject) : Object(const_cast<T*>(InObject)) {}
	bool operator==(const TObjectKey&) const = default;
	T* ResolveObjectPtr() const { return IsValid(Object) ? Object : nullptr; }

private:
	T* Object = nullptr;
};
