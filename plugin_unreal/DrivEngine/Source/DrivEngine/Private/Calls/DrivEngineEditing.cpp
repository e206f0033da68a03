#include "Calls/DrivEngineEditing.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"

bool UDrivEngineEditingLibrary::GetScriptSchema(FString& Json)
{
	return DE_CALL(de_script_schema, Json);
}

bool UDrivEngineEditingLibrary::ApplyCommands(UDrivEngineRoadEditor* Editor,
	const FString& Commands, TArray<FDrivEngineMade>& Made)
{
	return DE_CALL(de_editor_apply, Editor, Commands, Made);
}

bool UDrivEngineEditingLibrary::RunScript(UDrivEngineRoadEditor* Editor, const FString& Lines,
	TArray<FDrivEngineMade>& Made)
{
	const std::string Text = DrivEngine::As<std::string>(Lines);
	return DE_CALL(de_editor_run_script, Editor, Text.data(), Text.size(), Made);
}

bool UDrivEngineEditingLibrary::BeginEdit(UDrivEngineRoadEditor* Editor, const FString& Label)
{
	return DE_CALL(de_editor_begin, Editor, Label);
}

bool UDrivEngineEditingLibrary::CommitEdit(UDrivEngineRoadEditor* Editor)
{
	return DE_CALL(de_editor_commit, Editor);
}

bool UDrivEngineEditingLibrary::RollBackEdit(UDrivEngineRoadEditor* Editor)
{
	return DE_CALL(de_editor_rollback, Editor);
}

bool UDrivEngineEditingLibrary::UndoEdit(UDrivEngineRoadEditor* Editor)
{
	bool bFound = false;
	return DE_CALL(de_editor_undo, Editor, bFound) && bFound;
}

bool UDrivEngineEditingLibrary::RedoEdit(UDrivEngineRoadEditor* Editor)
{
	bool bFound = false;
	return DE_CALL(de_editor_redo, Editor, bFound) && bFound;
}

bool UDrivEngineEditingLibrary::FindUndoLabel(UDrivEngineRoadEditor* Editor, FString& Label)
{
	bool bFound = false;
	return DE_CALL(de_editor_undo_label, Editor, bFound, Label) && bFound;
}

bool UDrivEngineEditingLibrary::FindRedoLabel(UDrivEngineRoadEditor* Editor, FString& Label)
{
	bool bFound = false;
	return DE_CALL(de_editor_redo_label, Editor, bFound, Label) && bFound;
}

bool UDrivEngineEditingLibrary::GetRevision(UDrivEngineRoadEditor* Editor, int64& Revision)
{
	return DE_CALL(de_editor_revision, Editor, Revision);
}

UDrivEngineNetwork* UDrivEngineEditingLibrary::Bake(UDrivEngineRoadEditor* Editor)
{
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_editor_bake, Editor, nullptr, Network->Receive()) ? Network : nullptr;
}

UDrivEngineNetwork* UDrivEngineEditingLibrary::BakeFor(UDrivEngineRoadEditor* Editor,
	double Seconds)
{
	bool bFound = false;
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_editor_bake_for, Editor, Seconds, bFound, Network->Receive()) &&
		bFound ? Network : nullptr;
}

bool UDrivEngineEditingLibrary::GetBakeProgress(UDrivEngineRoadEditor* Editor, double& Share)
{
	return DE_CALL(de_editor_bake_progress, Editor, Share);
}
