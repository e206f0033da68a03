#pragma once

#include "Engine/World.h"

template <typename T>
class TActorIterator
{
public:
	explicit TActorIterator(const UWorld* World) : Actors(World->StandInActors(T::StaticClass())) {}
	explicit operator bool() const { return Index < Actors.Num(); }
	void operator++() { ++Index; }
	T* operator*() const { return static_cast<T*>(Actors[Index]); }
	T* operator->() const { return **this; }

private:
	TArray<AActor*> Actors;
	int32 Index = 0;
};
