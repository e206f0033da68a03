// Opening and reading road documents. An Origin is where the world's lies, in the map's metres.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineDocuments.generated.h"

class UDrivEngineNetwork;
class UDrivEngineRoadEditor;

UENUM(BlueprintType)
enum class EDrivEngineProblemKind : uint8
{
	None = 0 UMETA(Hidden),
	UnresolvableSlots = 1,
	FoldedOffset = 2,
	TurnTooTight = 3,
	BadMovement = 4,
	NoSignal = 5,
	Repaired = 6,
};

UENUM(BlueprintType)
enum class EDrivEngineRoadEnd : uint8
{
	Start = 0,
	End = 1,
};

USTRUCT(BlueprintType)
struct FDrivEngineProblem
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineProblemKind Kind = EDrivEngineProblemKind::None;
	/** The road or junction. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Source = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Point = FVector::ZeroVector;
	/** Lengths in it are metres. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Message;

	template <typename TPairer>
	void PairUp(de_problem& C, TPairer Pair)
	{
		Pair(Kind, C.kind);
		Pair(Source, C.source);
		Pair(Point, C.point);
		Pair(Message, C.message);
	}
};

USTRUCT(BlueprintType)
struct FDrivEnginePort
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Road = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineRoadEnd End = EDrivEngineRoadEnd::Start;

	template <typename TPairer>
	void PairUp(de_port& C, TPairer Pair)
	{
		Pair(Road, C.road);
		Pair(End, C.end);
	}
};

UCLASS()
class DRIVENGINE_API UDrivEngineDocumentsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* NewRoadEditor(FVector Origin);

	/** Open a road document, OpenDRIVE or a SUMO net, gzipped or not. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static UDrivEngineRoadEditor* RoadEditorFromBytes(const TArray<uint8>& Bytes, FVector Origin);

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

	/** Source is a road editor, a network, a manifest, a recording or a traffic actor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetMapOrigin(UObject* Source, FVector& Origin);

	/** The document as versioned JSON, which is always in the map's metres. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool RoadEditorToBytes(UDrivEngineRoadEditor* Editor, TArray<uint8>& Bytes);

	/** What had to be changed in an imported map to make it drivable. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetRepairs(UDrivEngineRoadEditor* Editor, TArray<FDrivEngineProblem>& Repairs);

	/** What the bake had to close. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetProblems(UDrivEngineNetwork* Network, TArray<FDrivEngineProblem>& Problems);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetRoadIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetJunctionIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Documents")
	static bool GetSignalPlanIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids);

	/** A part comes in the shape that commands give it. */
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
};
