#pragma once

#include "UObject/ObjectMacros.h"

class UObject;

/** False for null, and for what has been destroyed. Nothing is ever collected here. */
bool IsValid(const UObject* Object);

template <typename T>
class TObjectPtr
{
public:
	TObjectPtr() = default;
	TObjectPtr(T* InObject) : Object(InObject) {}
	operator T*() const { return Object; }
	T* operator->() const { check(Object); return Object; }
	T* Get() const { return Object; }

private:
	T* Object = nullptr;
};

template <typename T>
class TWeakObjectPtr
{
public:
	TWeakObjectPtr() = default;
	TWeakObjectPtr(T* InObject) : Object(InObject) {}
	bool operator==(const TWeakObjectPtr&) const = default;
	T* operator->() const { check(IsValid()); return Object; }
	T* Get() const { return IsValid() ? Object : nullptr; }
	bool IsValid() const { return ::IsValid(Object); }
	void Reset() { Object = nullptr; }

private:
	T* Object = nullptr;
};
