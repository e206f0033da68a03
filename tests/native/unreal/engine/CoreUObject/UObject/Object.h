#pragma once

#include "UObject/ObjectPtr.h"

class FObjectPreSaveContext;
class UClass;
class UPackage;
class UWorld;
struct FPropertyChangedEvent;

class UObject
{
public:
	UObject();
	UObject(const UObject&) = delete;
	virtual ~UObject() = default;

	static UClass* StaticClass();
	UClass* GetClass() const { return ClassPrivate; }
	UObject* GetOuter() const { return OuterPrivate; }
	FString GetName() const;
	bool IsA(const UClass* Class) const;
	template <typename TInterface> bool Implements() const;
	virtual UWorld* GetWorld() const { return OuterPrivate ? OuterPrivate->GetWorld() : nullptr; }

	template <typename T> T* CreateDefaultSubobject(FName);
	bool MarkPackageDirty() const { return true; }
	virtual void BeginDestroy() {}
	virtual void Serialize(FArchive&) {}
	virtual void PreSave(FObjectPreSaveContext SaveContext);
	bool Modify(bool bAlwaysMarkDirty = true) { return true; }
#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent&) {}
#endif

	bool bStandInIsGarbage = false;

private:
	UClass* ClassPrivate;
	UObject* OuterPrivate;
};

class UClass
{
public:
	bool IsChildOf(const UClass* Other) const { return this == Other || (Parent && Parent->IsChildOf(Other)); }
	bool ImplementsInterface(const UClass* Interface) const { return StandInCastTo(Interface) != nullptr; }
	bool HasAnyClassFlags(EClassFlags) const { return false; }

	using FCast = void* (*)(UObject*);
	FCast StandInCastTo(const UClass* Interface) const;
	UObject* StandInNew(UObject* Outer);

	FString Name;
	UClass* Parent = nullptr;
	UObject* (*Construct)() = nullptr;
	TMap<const UClass*, FCast> Interfaces;
};

namespace StandIn
{
template <typename T, typename... TInterfaces>
UClass* ClassOf(const TCHAR* Name)
{
	static UClass Class = [Name]
	{
		UClass Made{Name, T::Super::StaticClass(), []() -> UObject* { return new T(); }, {}};
		(Made.Interfaces.Add(TInterfaces::UClassType::StaticClass(),
			[](UObject* Object) -> void* { return static_cast<TInterfaces*>(static_cast<T*>(Object)); }), ...);
		return Made;
	}();
	return &Class;
}

template <typename TInterface>
TInterface* InterfaceOf(UObject* Object)
{
	const UClass::FCast Cast = Object->GetClass()->StandInCastTo(TInterface::UClassType::StaticClass());
	check(Cast);
	return static_cast<TInterface*>(Cast(Object));
}

/** The classes that a project would have as assets, by path. */
TMap<FString, UClass*>& Content();
}

template <typename TTo, typename TFrom>
auto* Cast(TFrom* Object)
{
	constexpr bool bIsConst = std::is_const_v<TFrom>;
	using TResult = std::conditional_t<bIsConst, const TTo, TTo>;
	std::conditional_t<bIsConst, const UObject, UObject>* Base = Object;
	return Base && Base->IsA(TTo::StaticClass()) ? static_cast<TResult*>(Base) : nullptr;
}

template <typename TTo, typename TFrom>
auto* Cast(const TObjectPtr<TFrom>& Object) { return Cast<TTo>(Object.Get()); }

template <typename TTo, typename TFrom>
auto* CastChecked(TFrom* Object) { check(Cast<TTo>(Object)); return Cast<TTo>(Object); }

UPackage* GetTransientPackage();

template <typename T>
T* NewObject(UObject* Outer = nullptr, FName Name = NAME_None, EObjectFlags Flags = RF_NoFlags)
{
	return static_cast<T*>(T::StaticClass()->StandInNew(Outer));
}

template <typename T>
T* FindObject(UObject* Outer, const TCHAR* Name) { return nullptr; }

enum ELoadFlags { LOAD_None = 0, LOAD_NoWarn = 2, LOAD_Quiet = 0x2000 };

template <typename T>
UClass* LoadClass(UObject* Outer, const TCHAR* Path, const TCHAR* File = nullptr, uint32 Flags = LOAD_None)
{
	return StandIn::Content().FindRef(Path);
}

template <typename T>
T* UObject::CreateDefaultSubobject(FName) { return NewObject<T>(this); }

template <typename TInterface>
bool UObject::Implements() const { return GetClass()->ImplementsInterface(TInterface::StaticClass()); }
