#pragma once

#include "Containers/Array.h"

template <typename TKey, typename TValue>
struct TPair
{
	TKey Key;
	TValue Value;
};

/** As in the engine, adding may move every value. */
template <typename TKey, typename TValue>
class TMap
{
public:
	int32 Num() const { return Pairs.Num(); }
	auto begin() { return Pairs.begin(); }
	auto end() { return Pairs.end(); }
	auto begin() const { return Pairs.begin(); }
	auto end() const { return Pairs.end(); }

	TValue* Find(const TKey& Key)
	{
		for (auto& Pair : Pairs) if (Pair.Key == Key) return &Pair.Value;
		return nullptr;
	}
	const TValue* Find(const TKey& Key) const { return const_cast<TMap*>(this)->Find(Key); }
	TValue FindRef(const TKey& Key) const { return Find(Key) ? *Find(Key) : TValue(); }
	bool Contains(const TKey& Key) const { return Find(Key) != nullptr; }
	void GetKeys(TArray<TKey>& Keys) const { for (const auto& Pair : Pairs) Keys.Add(Pair.Key); }

	TValue& FindOrAdd(const TKey& Key)
	{
		TValue* Found = Find(Key);
		return Found ? *Found : Pairs[Pairs.Add({Key, TValue()})].Value;
	}
	TValue& Add(const TKey& Key, TValue Value) { return FindOrAdd(Key) = std::move(Value); }
	int32 Remove(const TKey& Key) { return Pairs.RemoveAll([&](auto& It) { return It.Key == Key; }); }
	bool RemoveAndCopyValue(const TKey& Key, TValue& Value)
	{
		if (const TValue* Found = Find(Key)) Value = *Found;
		return Remove(Key) > 0;
	}
	void Empty() { Pairs.Empty(); }

private:
	TArray<TPair<TKey, TValue>> Pairs;
};

template <typename T>
class TSet
{
public:
	int32 Num() const { return Items.Num(); }
	auto begin() const { return Items.begin(); }
	auto end() const { return Items.end(); }
	bool Contains(const T& Item) const { return Items.Contains(Item); }
	void Add(const T& Item, bool* bWasThere = nullptr)
	{
		if (bWasThere) *bWasThere = Contains(Item);
		Items.AddUnique(Item);
	}

private:
	TArray<T> Items;
};
