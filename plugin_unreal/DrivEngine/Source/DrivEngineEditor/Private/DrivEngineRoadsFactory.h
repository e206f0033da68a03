#pragma once

#include "CoreMinimal.h"
#include "Factories/Factory.h"

#include "DrivEngineRoadsFactory.generated.h"

/** Makes a roads asset of a map that is dropped into the Content Browser. */
UCLASS()
class UDrivEngineRoadsFactory : public UFactory
{
	GENERATED_BODY()

public:
	UDrivEngineRoadsFactory();

	virtual bool FactoryCanImport(const FString& Filename) override;
	virtual UObject* FactoryCreateFile(UClass* InClass, UObject* InParent, FName InName,
		EObjectFlags Flags, const FString& Filename, const TCHAR* Parms, FFeedbackContext* Warn,
		bool& bOutOperationCanceled) override;
};
