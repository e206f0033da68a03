// Objects and their classes.
#include "UObject/ObjectSaveContext.h"
#include "UObject/Package.h"
#include "UObject/UnrealType.h"

// An object knows both before its constructor runs.
static UClass* NextClass;
static UObject* NextOuter;

UObject::UObject() : ClassPrivate(std::exchange(NextClass, nullptr)), OuterPrivate(NextOuter)
{
	StandIn::Require(ClassPrivate, "an object has to be made by NewObject");
}

UClass* UObject::StaticClass() { static UClass Class; return &Class; }
FString UObject::GetName() const { return ClassPrivate->Name; }
bool UObject::IsA(const UClass* Class) const { return ClassPrivate->IsChildOf(Class); }
void UObject::PreSave(FObjectPreSaveContext) {}

UObject* UClass::StandInNew(UObject* Outer)
{
	NextClass = this;
	NextOuter = Outer;
	return Construct();
}

UClass::FCast UClass::StandInCastTo(const UClass* Interface) const
{
	return Interfaces.Contains(Interface) || !Parent ? Interfaces.FindRef(Interface) : Parent->StandInCastTo(Interface);
}

bool IsValid(const UObject* Object) { return Object && !Object->bStandInIsGarbage; }
UPackage* GetTransientPackage() { static UPackage* Package = NewObject<UPackage>(); return Package; }
TMap<FString, UClass*>& StandIn::Content() { static TMap<FString, UClass*> Classes; return Classes; }
TMap<FString, FBoolProperty>& StandIn::Flags() { static TMap<FString, FBoolProperty> All; return All; }
