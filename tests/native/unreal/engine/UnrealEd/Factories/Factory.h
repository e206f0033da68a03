#pragma once

#include "Templates/SubclassOf.h"

class UFactory : public UObject
{
	STAND_IN_CLASS(UFactory, UObject)

public:
	virtual bool FactoryCanImport(const FString& Filename) { return false; }
	virtual UObject* FactoryCreateFile(UClass* InClass, UObject* InParent, FName InName, EObjectFlags Flags,
		const FString& Filename, const TCHAR* Parms, FFeedbackContext* Warn, bool& bOutOperationCanceled) { return nullptr; }

	TSubclassOf<UObject> SupportedClass;
	TArray<FString> Formats;
	bool bEditorImport = false;
	int32 ImportPriority = 0;

protected:
	static constexpr int32 DefaultImportPriority = 100;
	bool bCreateNew = false;
};
