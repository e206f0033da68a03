#pragma once

#include "CoreMinimal.h"
#include "DrivEngineRoadMesh.h"
#include "Engine/EngineTypes.h"
#include "Templates/SubclassOf.h"
#include "UObject/SoftObjectPath.h"

#include "DrivEngineRoadTool.generated.h"

/** Draws the lanes of a roads asset in the editor, and has the buttons that change it. */
UCLASS()
class DRIVENGINEEDITOR_API ADrivEngineRoadTool : public ADrivEngineRoadMesh
{
	GENERATED_BODY()

public:
	ADrivEngineRoadTool();

	/** How the last button went. */
	UPROPERTY(VisibleAnywhere, Transient, Category = "DrivEngine")
	FString Outcome;

	/** How many blocks a side. */
	UPROPERTY(EditAnywhere, Category = "Town", meta = (ClampMin = "1"))
	int32 Blocks = 3;

	UPROPERTY(EditAnywhere, Category = "Town", meta = (ClampMin = "0"))
	int32 Seed = 1;

	UPROPERTY(EditAnywhere, Category = "Town")
	bool bLeftHand = false;

	UPROPERTY(EditAnywhere, Category = "File")
	FFilePath File;

	/** One command on each line, as JSON, in the world's axes and centimetres. */
	UPROPERTY(EditAnywhere, Category = "Edit", meta = (MultiLine = true))
	FString Commands;

	UPROPERTY(EditAnywhere, Category = "Lights",
		meta = (MustImplement = "/Script/DrivEngine.DrivEngineSignalLight"))
	TSubclassOf<AActor> LightClass;

	UFUNCTION(CallInEditor, Category = "Town")
	void MakeGridTown();

	UFUNCTION(CallInEditor, Category = "Town")
	void MakeOrganicTown();

	UFUNCTION(CallInEditor, Category = "File")
	void ImportFile();

	UFUNCTION(CallInEditor, Category = "File")
	void ExportFile();

	UFUNCTION(CallInEditor, Category = "Edit")
	void RunCommands();

	/** Say which road or junction lies nearest to this actor, for a command to name. */
	UFUNCTION(CallInEditor, Category = "Edit")
	void IdentifyNearest();

	/** Write to the Output Log why lanes are closed. */
	UFUNCTION(CallInEditor, Category = "Edit")
	void ListProblems();

	/** For the level's traffic actor that has these roads. */
	UFUNCTION(CallInEditor, Category = "Lights")
	void BakeLights();

protected:
	virtual bool Describe(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineMeshPart>& Parts) override;

private:
	UDrivEngineNetwork* RequireNetwork();
	void Report(bool bSucceeded, const FString& Success);
};
