#pragma once

#include "CoreMinimal.h"

// Only the header tool reads these.
#define UCLASS(...)
#define UENUM(...)
#define UFUNCTION(...)
#define UINTERFACE(...)
#define UMETA(...)
#define UPARAM(...)
#define UPROPERTY(...)
#define USTRUCT(...)

// A generated header defines CURRENT_FILE_ID, and one such macro for each line that asks for it.
#define STAND_IN_PASTE(File, Line) File##_##Line##_BODY
#define STAND_IN_BODY(File, Line) STAND_IN_PASTE(File, Line)
#define GENERATED_BODY() STAND_IN_BODY(CURRENT_FILE_ID, __LINE__)

/** What a class needs to be known at run time. It leaves what follows private. */
#define STAND_IN_CLASS(Name, Base, ...) \
	public: \
		using Super = Base; \
		using ThisClass = Name; \
		static UClass* StaticClass() { return StandIn::ClassOf<Name __VA_OPT__(,) __VA_ARGS__>(TEXT(#Name)); } \
	private:

enum EObjectFlags
{
	RF_NoFlags = 0, RF_Transactional = 1, RF_Transient = 2, RF_DuplicateTransient = 4, RF_TextExportTransient = 8
};
inline EObjectFlags operator|(EObjectFlags A, EObjectFlags B)
{
	return static_cast<EObjectFlags>(static_cast<int32>(A) | static_cast<int32>(B));
}

enum EClassFlags { CLASS_Abstract = 1 };
