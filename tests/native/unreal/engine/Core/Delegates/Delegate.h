#pragma once

#include "Containers/Array.h"
#include "Containers/UnrealString.h"

#include <functional>

template <typename TSignature>
using TFunction = std::function<TSignature>;

namespace StandIn
{
template <typename... TArguments>
class TMulticast
{
public:
	template <typename TObject>
	void AddUObject(TObject* Object, void (TObject::*Method)(TArguments...), FString Name = {})
	{
		const auto IsIt = [&](const FBound& It) { return It.Object == Object && It.Name == Name; };
		if (Name.IsEmpty() || std::none_of(Bound.begin(), Bound.end(), IsIt))
		{
			Bound.Add({Object, Name, [=](TArguments... Given) { (Object->*Method)(Given...); }});
		}
	}
	void RemoveAll(const void* Object)
	{
		Bound.RemoveAll([Object](const FBound& It) { return It.Object == Object; });
	}
	void Broadcast(TArguments... Given) const
	{
		for (const FBound& It : TArray<FBound>(Bound)) It.Call(Given...);
	}

private:
	struct FBound
	{
		const void* Object;
		FString Name;
		TFunction<void(TArguments...)> Call;
	};
	TArray<FBound> Bound;
};
}

#define AddUniqueDynamic(Object, Method) AddUObject(Object, Method, TEXT(#Method))
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE(Name) class Name : public StandIn::TMulticast<> {}
#define DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(Name, Type, Parameter) \
	class Name : public StandIn::TMulticast<Type> {}
