// A network's geometry, a batch at a time.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineDrawing.generated.h"

class UDrivEngineNetwork;

UENUM(BlueprintType)
enum class EDrivEngineLineKind : uint8
{
	/** Centre lines run in driving order. */
	Lane = 0,
	Connector = 1,
	/** A lane or a connector that no vehicle can drive. */
	Closed = 2,
	Edge = 3,
};

UENUM(BlueprintType)
enum class EDrivEngineMaterial : uint8
{
	Asphalt = 0,
	Pavement = 1,
	Median = 2,
	Kerb = 3,
};

UENUM(BlueprintType)
enum class EDrivEnginePaint : uint8
{
	Edge = 0,
	Solid = 1,
	Dashed = 2,
	/** Between opposing lanes. */
	Centre = 3,
	StopLine = 4,
	GiveWayLine = 5,
};

/** A square of the map. Its digest changes only with what is drawn, so keep what you have built. */
USTRUCT(BlueprintType)
struct FDrivEngineBatch
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Batch = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Digest = 0;

	template <typename TPairer>
	void PairUp(de_batch& C, TPairer Pair)
	{
		Pair(Batch, C.batch);
		Pair(Digest, C.digest);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineLine
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Start = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector End = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasLane = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineLineKind Kind = EDrivEngineLineKind::Lane;

	template <typename TPairer>
	void PairUp(de_line& C, TPairer Pair)
	{
		Pair(Start, C.start);
		Pair(End, C.end);
		Pair(Lane, C.lane);
		Pair(bHasLane, C.has_lane);
		Pair(Kind, C.kind);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineTriangle
{
	GENERATED_BODY()

	/** Anticlockwise, seen from outside. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FVector> Corners;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineMaterial Material = EDrivEngineMaterial::Asphalt;

	template <typename TPairer>
	void PairUp(de_triangle& C, TPairer Pair)
	{
		Pair(Corners, C.corners);
		Pair(Material, C.material);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineMarking
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Start = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector End = FVector::ZeroVector;
	/** How far along its line it starts, to keep dashes in step. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Along = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEnginePaint Paint = EDrivEnginePaint::Edge;

	template <typename TPairer>
	void PairUp(de_marking& C, TPairer Pair)
	{
		Pair(Start, C.start);
		Pair(End, C.end);
		Pair(Along, C.along);
		Pair(Paint, C.paint);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineLanePoint
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;

	template <typename TPairer>
	void PairUp(de_lane_point& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(Position, C.position);
		Pair(Distance, C.distance);
		Pair(Width, C.width);
	}
};

/** A car on Lane can touch one on Other from when its nose is at Enter until its tail is at Leave. */
USTRUCT(BlueprintType)
struct FDrivEngineConflict
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Other = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Enter = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Leave = 0.0;
	/** By the junction's rules, lights apart. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bGivesWay = false;

	template <typename TPairer>
	void PairUp(de_conflict& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(Other, C.other);
		Pair(Enter, C.enter);
		Pair(Leave, C.leave);
		Pair(bGivesWay, C.gives_way);
	}
};

UCLASS()
class DRIVENGINE_API UDrivEngineDrawingLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetBatches(UDrivEngineNetwork* Network, TArray<FDrivEngineBatch>& Batches);

	/** The lanes and their edges, to within 2 cm. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetLines(UDrivEngineNetwork* Network, int64 Batch, TArray<FDrivEngineLine>& Lines);

	/** Roads, pavements and kerbs, to draw and to collide with. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetSurface(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineTriangle>& Triangles);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetMarkings(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineMarking>& Markings);

	/** The lanes' centre lines to within 1 cm, in driving order. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetLanePoints(UDrivEngineNetwork* Network, TArray<FDrivEngineLanePoint>& Points);

	/** Where cars on two connectors cross or merge, once for each of them. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetConflicts(UDrivEngineNetwork* Network, TArray<FDrivEngineConflict>& Conflicts);

	/** The surface and its markings as binary glTF 2.0, in glTF's units and axes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetSurfaceGlb(UDrivEngineNetwork* Network, TArray<uint8>& Bytes);
};
