// Values that several subjects share. Lengths are centimetres, and angles degrees.
// PairUp ties each member to its twin in drivengine.h, for both directions.
#pragma once

#include "CoreMinimal.h"
#include "drivengine.h"

#include "DrivEngineTypes.generated.h"

/** It decides which lanes a vehicle may use, and which turns it is sent through. */
UENUM(BlueprintType)
enum class EDrivEngineVehicleClass : uint8
{
	Car = 0,
	Van = 1,
	Bus = 2,
	Truck = 3,
};

/** Whom a vehicle works for. Dispatch sends any that is not a civilian's. */
UENUM(BlueprintType)
enum class EDrivEngineService : uint8
{
	Civilian = 0,
	Police = 1,
	Fire = 2,
	Ambulance = 3,
};

UENUM(BlueprintType)
enum class EDrivEngineTurn : uint8
{
	Straight = 0,
	Left = 1,
	Right = 2,
	UTurn = 3,
};

/** An upright cylinder. */
USTRUCT(BlueprintType)
struct FDrivEngineArea
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Centre = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Radius = 0.0;
	/** Half of it above the centre; without one, every deck. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Height = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasHeight = false;

	template <typename TPairer>
	void PairUp(de_area& C, TPairer Pair)
	{
		Pair(Centre, C.centre);
		Pair(Radius, C.radius);
		Pair(Height, C.height);
		Pair(bHasHeight, C.has_height);
	}
};

/** A point on a lane's centre line. */
USTRUCT(BlueprintType)
struct FDrivEngineLanePlace
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	/** From the lane's start, seen from above. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;

	template <typename TPairer>
	void PairUp(de_lane_place& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(Distance, C.distance);
	}
};

/** Where the light of a connector belongs: the middle of its stop line, facing as its traffic. */
USTRUCT(BlueprintType)
struct FDrivEngineLight
{
	GENERATED_BODY()

	/** The connector, which names the light. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	/** The lane that leads into it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Approach = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Yaw = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineTurn Turn = EDrivEngineTurn::Straight;

	template <typename TPairer>
	void PairUp(de_light& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(Approach, C.approach);
		Pair(Position, C.position);
		Pair(Yaw, C.yaw);
		Pair(Width, C.width);
		Pair(Turn, C.turn);
	}
};
