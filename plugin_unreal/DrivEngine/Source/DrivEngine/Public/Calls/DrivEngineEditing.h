// Generated from drivengine.h by `make generate`. Do not edit.
// Editing: commands and their history.
// Editing: baking. Only what has changed since the last bake is baked again.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineEditing.generated.h"

class UDrivEngineNetwork;
class UDrivEngineRoadEditor;

UCLASS()
class DRIVENGINE_API UDrivEngineEditingLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Run JSON Lines, each line as one step. A bad line is named, and then none has run. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool RunScript(UDrivEngineRoadEditor* Editor, const FString& Lines,
		TArray<FDrivEngineMade>& Made);

	/** Turn the document into lanes. Only what has changed is baked again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static UDrivEngineNetwork* Bake(UDrivEngineRoadEditor* Editor);

	/** Bake for about so long. Until it gives a network, call it again in the next frame. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static UDrivEngineNetwork* BakeFor(UDrivEngineRoadEditor* Editor, double Seconds);

	/** The JSON Schema of a script's line, and so of every command. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool GetScriptSchema(FString& Json);

	/** Run one command, or a JSON array of them, as one step of the history. All run, or none. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool ApplyCommands(UDrivEngineRoadEditor* Editor, const FString& Commands,
		TArray<FDrivEngineMade>& Made);

	/** Open a transaction: all up to its commit is one step. Transactions may nest. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool BeginEdit(UDrivEngineRoadEditor* Editor, const FString& Label);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool CommitEdit(UDrivEngineRoadEditor* Editor);

	/** Close the transaction, and leave the document as it was at its beginning. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool RollBackEdit(UDrivEngineRoadEditor* Editor);

	/** Take back the last step, if there is one. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool UndoEdit(UDrivEngineRoadEditor* Editor);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool RedoEdit(UDrivEngineRoadEditor* Editor);

	/** What undo would take back: a transaction's label, or a command's name. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool FindUndoLabel(UDrivEngineRoadEditor* Editor, FString& Label);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool FindRedoLabel(UDrivEngineRoadEditor* Editor, FString& Label);

	/** It names the document's state. Undo brings it back, so it tells whether work is unsaved. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool GetRevision(UDrivEngineRoadEditor* Editor, int64& Revision);

	/** From 0 to 1. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool GetBakeProgress(UDrivEngineRoadEditor* Editor, double& Share);
};
