#include "DrivEngineRoadsFactory.h"

#include "DrivEngineEditorLibrary.h"
#include "DrivEngineRoads.h"
#include "Misc/FileHelper.h"

UDrivEngineRoadsFactory::UDrivEngineRoadsFactory()
{
	SupportedClass = UDrivEngineRoads::StaticClass();
	bCreateNew = false; // an empty one is made as any data asset is
	bEditorImport = true;
	Formats.Add(TEXT("json;DrivEngine road document"));
	Formats.Add(TEXT("xodr;OpenDRIVE"));
	Formats.Add(TEXT("xml;SUMO net"));
	Formats.Add(TEXT("gz;Gzipped road map"));
	ImportPriority = DefaultImportPriority + 1; // before data tables, which take any JSON
}

// Other importers share these endings, and have to go on getting their own files.
bool UDrivEngineRoadsFactory::FactoryCanImport(const FString& Filename)
{
	if (Filename.EndsWith(TEXT(".json")))
	{
		FString Text;
		return FFileHelper::LoadFileToString(Text, *Filename)
			&& Text.Contains(TEXT("\"drivengine-roads\""));
	}
	for (const TCHAR* Ending : {TEXT(".xodr"), TEXT(".net.xml"), TEXT(".xodr.gz"),
		TEXT(".net.xml.gz"), TEXT(".json.gz")})
	{
		if (Filename.EndsWith(Ending))
		{
			return true;
		}
	}
	return false;
}

UObject* UDrivEngineRoadsFactory::FactoryCreateFile(UClass* /*InClass*/, UObject* InParent,
	FName InName, EObjectFlags Flags, const FString& Filename, const TCHAR* /*Parms*/,
	FFeedbackContext* /*Warn*/, bool& bOutOperationCanceled)
{
	bOutOperationCanceled = false;
	if (UDrivEngineRoads* Existing = FindObject<UDrivEngineRoads>(InParent, *InName.ToString()))
	{
		return UDrivEngineEditorLibrary::ImportRoads(Existing, Filename) ? Existing : nullptr;
	}
	UDrivEngineRoadEditor* Editor = DrivEngine::OpenMap(Filename, FVector::ZeroVector);
	if (!Editor)
	{
		return nullptr;
	}
	UDrivEngineRoads* Roads = NewObject<UDrivEngineRoads>(InParent, InName, Flags | RF_Transactional);
	return Roads->SetSharedEditor(Editor) ? Roads : nullptr;
}
