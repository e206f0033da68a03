// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineEditing.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineEditingLibrary::GetScriptSchema(FString& Json)
{
	return DE_CALL(de_script_schema, Json);
}

bool UDrivEngineEditingLibrary::ApplyCommands(UDrivEngineRoadEditor* Editor,
	const FString& Commands, TArray<FDrivEngineMade>& Made)
{
	return DE_CALL(de_editor_apply, Editor, Commands, Made);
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
	bool bWasUndone = false;
	return DE_CALL(de_editor_undo, Editor, bWasUndone) && bWasUndone;
}

bool UDrivEngineEditingLibrary::RedoEdit(UDrivEngineRoadEditor* Editor)
{
	bool bWasRedone = false;
	return DE_CALL(de_editor_redo, Editor, bWasRedone) && bWasRedone;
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

bool UDrivEngineEditingLibrary::GetBakeProgress(UDrivEngineRoadEditor* Editor, double& Share)
{
	return DE_CALL(de_editor_bake_progress, Editor, Share);
}
