// Generated from drivengine.h by `make generate`. Do not edit.
// Documents: opening and saving one.
// Documents: reading one.
// Documents: what was baked from one.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineDocuments.generated.h"

class UDrivEngineNetwork;
class UDrivEngineRoadEditor;

UCLASS()
class DRIVENGINE_API UDrivEngineDocumentsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** An empty document. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* NewRoadEditor(FVector Origin);

	/** Open a road document, OpenDRIVE or a SUMO net, gzipped or not. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* RoadEditorFromBytes(const TArray<uint8>& Bytes, FVector Origin);

	/** What Network To Bytes or `drivengine export` wrote. It needs no baking. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineNetwork* NetworkFromBytes(const TArray<uint8>& Bytes, FVector Origin);

	/** Blocks of 120 m, with two lanes each way and signals. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* NewGridTown(int32 Blocks = 5, int32 Seed = 1,
		bool bLeftHand = false);

	/** Hills and winding streets; from 4 blocks up, with arterials, roundabouts and a flyover. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* NewOrganicTown(int32 Blocks = 5, int32 Seed = 1,
		bool bLeftHand = false);

	/** A second editor on the same document and history. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* RoadEditorWithOrigin(UDrivEngineRoadEditor* Editor,
		FVector Origin);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineNetwork* NetworkWithOrigin(UDrivEngineNetwork* Network, FVector Origin);

	/**
	 * Source is a road editor, a network, a manifest, a recording, a replica or a traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetMapOrigin(UObject* Source, FVector& Origin);

	/** The document as versioned JSON, which is always in the native frame: the map's metres. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool RoadEditorToBytes(UDrivEngineRoadEditor* Editor, TArray<uint8>& Bytes);

	/** What had to be changed in an imported map to make it drivable. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetRepairs(UDrivEngineRoadEditor* Editor, TArray<FDrivEngineProblem>& Repairs);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetRoadIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetJunctionIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetSignalPlanIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids);

	/** A part comes as JSON, in the shape that commands give it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetRoad(UDrivEngineRoadEditor* Editor, int64 Road, FString& Json);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetJunction(UDrivEngineRoadEditor* Editor, int64 Junction, FString& Json);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetSignalPlan(UDrivEngineRoadEditor* Editor, int64 Plan, FString& Json);

	/** The junction that a road's end is attached to. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool FindJunctionAt(UDrivEngineRoadEditor* Editor, FDrivEnginePort Port,
		int64& Junction);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool NetworkToBytes(UDrivEngineNetwork* Network, TArray<uint8>& Bytes);

	/** What the bake had to close. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetProblems(UDrivEngineNetwork* Network, TArray<FDrivEngineProblem>& Problems);
};
