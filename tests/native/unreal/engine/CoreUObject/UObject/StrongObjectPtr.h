#pragma once

#include "UObject/Object.h"

template <typename T>
class TStrongObjectPtr
{
public:
	explicit TStrongObjectPtr(T* InObject) : Object(InObject) {}
	T* Get() const { return Object; }

private:
	T* Object;
};
