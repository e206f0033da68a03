// Questions about lanes.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineLanes.generated.h"

class UDrivEngineNetwork;

/** What a driver does at the line before a connector. */
UENUM(BlueprintType)
enum class EDrivEngineRule : uint8
{
	Free = 0,
	GiveWay = 1,
	Stop = 2,
	Signal = 3,
	Merge = 4,
};

UENUM(BlueprintType)
enum class EDrivEngineRoadType : uint8
{
	Street = 0,
	Motorway = 1,
	OffRoad = 2,
};

USTRUCT(BlueprintType)
struct FDrivEngineLane
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	/** The road or junction that it comes from. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Source = 0;
	/** The lane that leads into it, if it is a connector. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Approach = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SpeedLimit = 0.0;
	/** Bit k is set if vehicle class k is sent along it; 0 means closed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	uint8 Classes = 0;
	/** It leads through a junction. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsConnector = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineTurn Turn = EDrivEngineTurn::Straight;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineRule Rule = EDrivEngineRule::Free;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineRoadType RoadType = EDrivEngineRoadType::Street;
	/** Its road has no lane in the other direction. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsOneWay = false;
	/** Cars enter the map at its start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsEntry = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsExit = false;

	template <typename TPairer>
	void PairUp(de_lane& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(Source, C.source);
		Pair(Approach, C.approach);
		Pair(Length, C.length);
		Pair(SpeedLimit, C.speed_limit);
		Pair(Classes, C.classes);
		Pair(bIsConnector, C.is_connector);
		Pair(Turn, C.turn);
		Pair(Rule, C.rule);
		Pair(RoadType, C.road_type);
		Pair(bIsOneWay, C.is_one_way);
		Pair(bIsEntry, C.is_entry);
		Pair(bIsExit, C.is_exit);
	}
};

/** Where a car would stand, and the yaw that it would have there. */
USTRUCT(BlueprintType)
struct FDrivEnginePose
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Yaw = 0.0;

	template <typename TPairer>
	void PairUp(de_pose& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Yaw, C.yaw);
	}
};

/** A place on a lane, and the place abreast of it on the nearest lane the other way. */
USTRUCT(BlueprintType)
struct FDrivEngineLanePair
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineLanePlace Along;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineLanePlace Against;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasAgainst = false;

	template <typename TPairer>
	void PairUp(de_lane_pair& C, TPairer Pair)
	{
		Pair(Along, C.along);
		Pair(Against, C.against);
		Pair(bHasAgainst, C.has_against);
	}
};

/** Lanes of which each leads into the next or lies beside it. */
USTRUCT(BlueprintType)
struct FDrivEngineRoute
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<int64> Lanes;
	/** With no traffic and no lights. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Seconds = 0.0;

	template <typename TPairer>
	void PairUp(de_route& C, TPairer Pair)
	{
		Pair(Lanes, C.lanes, C.lanes_count);
		Pair(Seconds, C.seconds);
	}
};

/**
 * Source is a network, or a traffic actor, which answers for what is loaded and minds the
 * closed areas.
 */
UCLASS()
class DRIVENGINE_API UDrivEngineLanesLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Every driving lane and connector, in order of id. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetLanes(UObject* Source, TArray<FDrivEngineLane>& Lanes);

	/** One for each connector that a signal governs. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetLights(UObject* Source, TArray<FDrivEngineLight>& Lights);

	/** The nearest place that is open to the class. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindNearestLane(UObject* Source, FVector Point, double Within,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place);

	/** The lane that best fits a car at this point and yaw, and the one that opposes it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindLanePair(UObject* Source, FVector Point, double Yaw, double Within,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePair& Pair);

	/** A place outside the junctions. One seed gives one place. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindRandomPlace(UObject* Source, int64 Seed, EDrivEngineVehicleClass VehicleClass,
		FDrivEngineLanePlace& Place);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindRandomPlaceInArea(UObject* Source, int64 Seed, FDrivEngineArea Area,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetPose(UObject* Source, FDrivEngineLanePlace Place, FDrivEnginePose& Pose);

	/** The quickest way. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindRoute(UObject* Source, FDrivEngineLanePlace Start, FDrivEngineLanePlace Goal,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineRoute& Route);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetDrivingSide(UDrivEngineNetwork* Network, bool& bLeftHand);
};
