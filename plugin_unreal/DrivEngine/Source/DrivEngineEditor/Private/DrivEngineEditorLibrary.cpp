// Changing a road asset.
#include "DrivEngineEditorLibrary.h"

#include "Calls/DrivEngineDocuments.h"
#include "DrivEngineHandles.h"
#include "DrivEngineRoads.h"
#include "DrivEngineUndo.h"
#include "Misc/FileHelper.h"

static UDrivEngineRoadEditor* EditorOfAsset(UDrivEngineRoads* Roads)
{
	if (!Roads)
	{
		DrivEngine::Fail(TEXT("no roads asset is given"));
		return nullptr;
	}
	return Roads->GetSharedEditor();
}

static bool ReplaceEditor(UDrivEngineRoads* Roads, UDrivEngineRoadEditor* After)
{
	UDrivEngineRoadEditor* Before = After ? EditorOfAsset(Roads) : nullptr;
	if (!Before || !Roads->SetSharedEditor(After))
	{
		return false;
	}
	DrivEngine::RecordStep(Roads, TEXT("Replace Roads"),
		MakeUnique<FDrivEngineReplaceStep>(Before, After));
	return true;
}

UDrivEngineRoadEditor* DrivEngine::OpenMap(const FString& File, const FVector& Origin)
{
	TArray<uint8> Bytes;
	if (!FFileHelper::LoadFileToArray(Bytes, *File))
	{
		Fail(FString::Printf(TEXT("cannot read \"%s\""), *File));
		return nullptr;
	}
	UDrivEngineRoadEditor* Editor = UDrivEngineDocumentsLibrary::RoadEditorFromBytes(Bytes, Origin);
	TArray<FDrivEngineProblem> Repairs;
	if (Editor && UDrivEngineDocumentsLibrary::GetRepairs(Editor, Repairs))
	{
		LogProblems(Repairs);
	}
	return Editor;
}

void DrivEngine::LogProblems(const TArray<FDrivEngineProblem>& Problems)
{
	for (const FDrivEngineProblem& Problem : Problems)
	{
		UE_LOG(LogDrivEngine, Display, TEXT("at %s: %s"), *Problem.Point.ToString(), *Problem.Message);
	}
}

bool UDrivEngineEditorLibrary::EditRoads(UDrivEngineRoads* Roads, const FString& Label,
	const FString& Lines, TArray<FDrivEngineMade>& Made)
{
	UDrivEngineRoadEditor* Editor = EditorOfAsset(Roads);
	int64 Before = 0;
	int64 After = 0;
	// In a transaction the lines make one step, and none of them can be an Undo or a Redo.
	if (!Editor || !UDrivEngineEditingLibrary::GetRevision(Editor, Before)
		|| !UDrivEngineEditingLibrary::BeginEdit(Editor, Label))
	{
		return false;
	}
	if (!UDrivEngineEditingLibrary::RunScript(Editor, Lines, Made))
	{
		UDrivEngineEditingLibrary::RollBackEdit(Editor);
		return false;
	}
	if (!UDrivEngineEditingLibrary::CommitEdit(Editor)
		|| !UDrivEngineEditingLibrary::GetRevision(Editor, After))
	{
		return false;
	}
	if (After == Before) // nothing has changed
	{
		return true;
	}
	DrivEngine::RecordStep(Roads, Label, MakeUnique<FDrivEngineEditStep>(Editor, Before, After));
	return Roads->StoreDocument();
}

bool UDrivEngineEditorLibrary::ReplaceRoads(UDrivEngineRoads* Roads, UDrivEngineRoadEditor* Editor)
{
	// A copy, so that what the caller goes on to do stays out of the asset and its history.
	TArray<uint8> Bytes;
	return UDrivEngineDocumentsLibrary::RoadEditorToBytes(Editor, Bytes)
		&& ReplaceEditor(Roads,
			UDrivEngineDocumentsLibrary::RoadEditorFromBytes(Bytes, FVector::ZeroVector));
}

bool UDrivEngineEditorLibrary::ImportRoads(UDrivEngineRoads* Roads, const FString& File)
{
	return EditorOfAsset(Roads) && ReplaceEditor(Roads, DrivEngine::OpenMap(File, Roads->Origin));
}

bool UDrivEngineEditorLibrary::ExportRoads(UDrivEngineRoads* Roads, const FString& File)
{
	UDrivEngineRoadEditor* Editor = EditorOfAsset(Roads);
	TArray<uint8> Bytes;
	if (!Editor || !UDrivEngineDocumentsLibrary::RoadEditorToBytes(Editor, Bytes))
	{
		return false;
	}
	if (!File.EndsWith(TEXT(".json"))) // or it might overwrite the map that it was imported from
	{
		return DrivEngine::Fail(FString::Printf(TEXT("\"%s\" does not end in .json"), *File));
	}
	return FFileHelper::SaveArrayToFile(Bytes, *File)
		|| DrivEngine::Fail(FString::Printf(TEXT("cannot write \"%s\""), *File));
}
