#pragma once

#include "Containers/Array.h"

#include <memory>

template <typename T>
class TIndirectArray
{
public:
	int32 Num() const { return Items.Num(); }
	T& operator[](int32 Index) { return *Items[Index]; }
	int32 Add(T* Item) { return Items.Add(std::unique_ptr<T>(Item)); }
	void Empty() { Items.Empty(); }

private:
	TArray<std::unique_ptr<T>> Items;
};
