#include "DrivEngineTestLevel.h"

#include "Calls/DrivEngineEditing.h"
#include "DrivEngineEditorLibrary.h"
#include "DrivEngineRoadTool.h"
#include "DrivEngineRoadsFactory.h"
#include "Editor.h"
#include "HAL/FileManager.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"

#if WITH_DEV_AUTOMATION_TESTS

DRIVENGINE_TEST(Roads, UndoDrivesTheOneHistory)
{
	const FDrivEngineTestLevel Level(EWorldType::Editor);
	const TArray<uint8> Before = Level.Document();
	TArray<FDrivEngineMade> Made;
	TestTrue(TEXT("edited"),
		UDrivEngineEditorLibrary::EditRoads(Level.Roads, TEXT("Move"), Level.MoveJunction(), Made));
	const TArray<uint8> After = Level.Document();
	TestTrue(TEXT("the asset has the edit"), After != Before);

	GEditor->UndoTransaction();
	FString Label;
	UDrivEngineEditingLibrary::FindRedoLabel(Level.Roads->GetSharedEditor(), Label);
	TestEqual(TEXT("the library's next redo"), Label, FString(TEXT("Move")));
	TestTrue(TEXT("undone"), Level.Document() == Before);
	GEditor->RedoTransaction();
	TestTrue(TEXT("redone"), Level.Document() == After);
	return true;
}

DRIVENGINE_TEST(Roads, UndoGoesBackThroughAReplacement)
{
	const FDrivEngineTestLevel Level(EWorldType::Editor);
	const TArray<uint8> First = Level.Document();
	TArray<FDrivEngineMade> Made;
	UDrivEngineEditorLibrary::EditRoads(Level.Roads, TEXT("Move"), Level.MoveJunction(), Made);
	const TArray<uint8> Edited = Level.Document();
	UDrivEngineEditorLibrary::ReplaceRoads(Level.Roads, UDrivEngineDocumentsLibrary::NewGridTown(1));
	TestTrue(TEXT("replaced"), Level.Document() != Edited);

	GEditor->UndoTransaction();
	TestTrue(TEXT("the edited town is back"), Level.Document() == Edited);
	GEditor->UndoTransaction();
	TestTrue(TEXT("and so is its history"), Level.Document() == First);
	return true;
}

DRIVENGINE_TEST(Roads, ABadLineChangesNothing)
{
	const FDrivEngineTestLevel Level(EWorldType::Editor);
	const TArray<uint8> Before = Level.Document();
	AddExpectedError(TEXT("line 2"), EAutomationExpectedErrorFlags::Contains, 0);
	TArray<FDrivEngineMade> Made;
	for (const TCHAR* Bad : {TEXT("\n{\"command\": \"RemoveRoad\", \"road\": 999}"),
		TEXT("\n{\"command\": \"Undo\"}")})
	{
		TestFalse(TEXT("refused"), UDrivEngineEditorLibrary::EditRoads(Level.Roads, TEXT("Bad"),
			Level.MoveJunction() + Bad, Made));
	}
	FString Label;
	TestFalse(TEXT("no step"),
		UDrivEngineEditingLibrary::FindUndoLabel(Level.Roads->GetSharedEditor(), Label));
	TestTrue(TEXT("unchanged"), Level.Document() == Before);
	return true;
}

DRIVENGINE_TEST(Roads, AnExportIsImported)
{
	const FDrivEngineTestLevel Level(EWorldType::Editor);
	const FString File = FPaths::Combine(FPaths::AutomationTransientDir(), TEXT("Town.json"));
	UDrivEngineRoadsFactory* Factory = NewObject<UDrivEngineRoadsFactory>();
	TestTrue(TEXT("exported"), UDrivEngineEditorLibrary::ExportRoads(Level.Roads, File));
	TestTrue(TEXT("the factory takes it"), Factory->FactoryCanImport(File));
	bool bCancelled = false;
	UDrivEngineRoads* Imported = Cast<UDrivEngineRoads>(Factory->FactoryCreateFile(
		UDrivEngineRoads::StaticClass(), GetTransientPackage(), TEXT("DrivEngineImportedTown"),
		RF_NoFlags, File, nullptr, GWarn, bCancelled));
	TArray<uint8> Bytes;
	TestTrue(TEXT("the same document"), Imported
		&& UDrivEngineDocumentsLibrary::RoadEditorToBytes(Imported->OpenCopy(), Bytes)
		&& Bytes == Level.Document());

	FFileHelper::SaveStringToFile(TEXT("{\"Name\": \"Row\"}"), *File);
	TestFalse(TEXT("other JSON is left to other factories"), Factory->FactoryCanImport(File));
	AddExpectedError(TEXT("not a road document"), EAutomationExpectedErrorFlags::Contains, 0);
	TestFalse(TEXT("and is refused"), UDrivEngineEditorLibrary::ImportRoads(Level.Roads, File));
	TestTrue(TEXT("with nothing lost"), Bytes == Level.Document());
	IFileManager::Get().Delete(*File);
	return true;
}

DRIVENGINE_TEST(Roads, OnlyAChangedBatchIsDrawnAgain)
{
	const FDrivEngineTestLevel Level(EWorldType::Editor, /*Blocks*/ 6);
	ADrivEngineRoadTool* Tool = Level.World->SpawnActor<ADrivEngineRoadTool>();
	Tool->Roads = Level.Roads;
	Tool->Tick(0.f);
	const int32 Batches = Tool->GetBuildCount();
	Tool->Tick(0.f);
	TestTrue(TEXT("several batches"), Batches > 1);
	TestEqual(TEXT("a quiet frame builds none"), Tool->GetBuildCount(), Batches);

	Tool->Commands = TEXT("{\"command\": \"MoveJunction\", \"junction\": 9, ")
		TEXT("\"point\": [13000, -12000, 0]}");
	Tool->RunCommands();
	Tool->Tick(0.f);
	const int32 Again = Tool->GetBuildCount() - Batches;
	TestTrue(TEXT("an edit builds some"), Again > 0 && Again < Batches);
	return true;
}

#endif
