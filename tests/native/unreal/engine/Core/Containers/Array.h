#pragma once

#include "CoreTypes.h"

#include <algorithm>
#include <vector>

template <typename T>
class TArray
{
public:
	TArray() = default;
	TArray(const T* First, int32 Count) : Items(First, First + Count) {}
	TArray(std::initializer_list<T> List) : Items(List) {}
	bool operator==(const TArray& Other) const { return Items == Other.Items; }

	int32 Num() const { return static_cast<int32>(Items.size()); }
	bool IsEmpty() const { return Items.empty(); }
	T* GetData() { return Items.data(); }
	const T* GetData() const { return Items.data(); }
	T& operator[](int32 Index) { return Items[Checked(Index)]; }
	const T& operator[](int32 Index) const { return Items[Checked(Index)]; }
	T& Last() { return (*this)[Num() - 1]; }
	const T& Last() const { return (*this)[Num() - 1]; }
	auto begin() { return Items.begin(); }
	auto end() { return Items.end(); }
	auto begin() const { return Items.begin(); }
	auto end() const { return Items.end(); }

	template <typename TOther>
	bool Contains(const TOther& Item) const { return std::find(begin(), end(), Item) != end(); }
	template <typename TTest>
	const T* FindByPredicate(TTest Test) const
	{
		const auto Found = std::find_if(begin(), end(), Test);
		return Found == end() ? nullptr : &*Found;
	}
	template <typename TTest>
	TArray FilterByPredicate(TTest Test) const
	{
		TArray Kept;
		std::copy_if(begin(), end(), std::back_inserter(Kept.Items), Test);
		return Kept;
	}

	int32 Add(T Item) { Items.push_back(std::move(Item)); return Num() - 1; }
	void AddUnique(const T& Item) { if (!Contains(Item)) Add(Item); }
	int32 AddDefaulted() { return Add(T()); }
	T& AddDefaulted_GetRef() { return Items.emplace_back(); }
	void Append(const TArray& Other) { Items.insert(end(), Other.begin(), Other.end()); }
	void Append(std::initializer_list<T> List) { Items.insert(end(), List); }
	T Pop() { T Item = std::move(Last()); Items.pop_back(); return Item; }
	void RemoveAt(int32 Index) { Items.erase(begin() + Checked(Index)); }
	int32 Remove(const T& Item) { return static_cast<int32>(std::erase(Items, Item)); }
	template <typename TTest>
	int32 RemoveAll(TTest Test) { return static_cast<int32>(std::erase_if(Items, Test)); }
	void Reserve(int32 Count) { Items.reserve(Count); }
	void SetNum(int32 Count) { Items.resize(Count); }
	void SetNumUninitialized(int32 Count) { Items.resize(Count); }
	void Reset() { Items.clear(); }
	void Empty() { Items.clear(); }

	/** An array of pointers is sorted by what they point to. */
	template <typename TLess = std::less<>>
	void Sort(TLess Less = {})
	{
		std::sort(begin(), end(), [&Less](const T& A, const T& B)
		{
			if constexpr (std::is_pointer_v<T>) return Less(*A, *B);
			else return Less(A, B);
		});
	}

private:
	int32 Checked(int32 Index) const { check(Index >= 0 && Index < Num()); return Index; }

	std::vector<T> Items;
};
