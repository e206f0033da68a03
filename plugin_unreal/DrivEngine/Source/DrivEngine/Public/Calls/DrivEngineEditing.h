// Changing and baking a road document. Commands are JSON, in the world's axes and centimetres.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineEditing.generated.h"

class UDrivEngineNetwork;
class UDrivEngineRoadEditor;

/** What one command made, if it made anything. */
USTRUCT(BlueprintType)
struct FDrivEngineMade
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Id = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasId = false;

	template <typename TPairer>
	void PairUp(de_made& C, TPairer Pair)
	{
		Pair(Id, C.id);
		Pair(bHasId, C.has_id);
	}
};

UCLASS()
class DRIVENGINE_API UDrivEngineEditingLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** The JSON Schema of every command. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool GetScriptSchema(FString& Json);

	/** Run one command, or a JSON array of them, as one step. All run, or none. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool ApplyCommands(UDrivEngineRoadEditor* Editor, const FString& Commands,
		TArray<FDrivEngineMade>& Made);

	/** Run JSON Lines, each line as one step. A bad line is named, and then none has run. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool RunScript(UDrivEngineRoadEditor* Editor, const FString& Lines,
		TArray<FDrivEngineMade>& Made);

	/** All up to the commit is one step. They may nest. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool BeginEdit(UDrivEngineRoadEditor* Editor, const FString& Label);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool CommitEdit(UDrivEngineRoadEditor* Editor);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool RollBackEdit(UDrivEngineRoadEditor* Editor);

	/** False if there is nothing to take back. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool UndoEdit(UDrivEngineRoadEditor* Editor);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool RedoEdit(UDrivEngineRoadEditor* Editor);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool FindUndoLabel(UDrivEngineRoadEditor* Editor, FString& Label);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool FindRedoLabel(UDrivEngineRoadEditor* Editor, FString& Label);

	/** It names the document's state. Undo brings it back. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool GetRevision(UDrivEngineRoadEditor* Editor, int64& Revision);

	/** Turn the document into lanes. Only what has changed is baked again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static UDrivEngineNetwork* Bake(UDrivEngineRoadEditor* Editor);

	/** Bake for about so long. Until it gives a network, call it again in the next frame. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static UDrivEngineNetwork* BakeFor(UDrivEngineRoadEditor* Editor, double Seconds);

	/** From 0 to 1. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editing")
	static bool GetBakeProgress(UDrivEngineRoadEditor* Editor, double& Share);
};
