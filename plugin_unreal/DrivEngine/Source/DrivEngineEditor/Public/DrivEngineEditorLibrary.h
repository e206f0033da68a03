// What the editor does to road assets and levels, for Editor Utility Blueprints and Python too.
#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineDocuments.h"
#include "Calls/DrivEngineEditing.h"
#include "GameFramework/Actor.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "Templates/SubclassOf.h"

#include "DrivEngineEditorLibrary.generated.h"

class ADrivEngineTraffic;
class UDrivEngineRoadEditor;
class UDrivEngineRoads;

namespace DrivEngine
{
/** Null if the file is no map. It logs what had to be repaired. */
UDrivEngineRoadEditor* OpenMap(const FString& File, const FVector& Origin);
void LogProblems(const TArray<FDrivEngineProblem>& Problems);
} // namespace DrivEngine

/** What a bake did to the level's lights. */
USTRUCT(BlueprintType)
struct FDrivEngineLightBake
{
	GENERATED_BODY()

	UPROPERTY(BlueprintReadOnly, Category = "DrivEngine")
	int32 Added = 0;
	UPROPERTY(BlueprintReadOnly, Category = "DrivEngine")
	int32 Moved = 0;
	UPROPERTY(BlueprintReadOnly, Category = "DrivEngine")
	int32 Removed = 0;
	UPROPERTY(BlueprintReadOnly, Category = "DrivEngine")
	int32 Kept = 0;
};

/** Each change is one step of the editor's Undo. One that is refused leaves no step. */
UCLASS()
class DRIVENGINEEDITOR_API UDrivEngineEditorLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Run JSON Lines of commands, in the world's axes and centimetres. All run, or none. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editor")
	static bool EditRoads(UDrivEngineRoads* Roads, const FString& Label, const FString& Lines,
		TArray<FDrivEngineMade>& Made);

	/** Give the asset a copy of an editor's document, such as a new town. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editor")
	static bool ReplaceRoads(UDrivEngineRoads* Roads, UDrivEngineRoadEditor* Editor);

	/** The same from a road document, OpenDRIVE or a SUMO net, gzipped or not. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editor")
	static bool ImportRoads(UDrivEngineRoads* Roads, const FString& File);

	/** Write the road document, which the studio and the command line open. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editor")
	static bool ExportRoads(UDrivEngineRoads* Roads, const FString& File);

	/**
	 * Give each signal of the traffic's roads one actor of a class that implements
	 * DrivEngineSignalLight. An actor whose signal has not changed is left as it is.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Editor")
	static bool BakeLights(ADrivEngineTraffic* Traffic, TSubclassOf<AActor> LightClass,
		FDrivEngineLightBake& Bake);
};
