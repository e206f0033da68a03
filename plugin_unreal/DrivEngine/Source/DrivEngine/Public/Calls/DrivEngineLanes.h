// Generated from drivengine.h by `make generate`. Do not edit.
// Lanes. A simulation answers for what is loaded, and minds the closed areas.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineLanes.generated.h"

class UDrivEngineNetwork;

UCLASS()
class DRIVENGINE_API UDrivEngineLanesLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/**
	 * A place outside the junctions, the same for one seed. Source is a network or a traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindRandomPlace(UObject* Source, int64 Seed, EDrivEngineVehicleClass VehicleClass,
		FDrivEngineLanePlace& Place);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetDrivingSide(UDrivEngineNetwork* Network, bool& bLeftHand);

	/** Every driving lane and connector, in order of id. Source is a network or a traffic actor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetLanes(UObject* Source, TArray<FDrivEngineLane>& Lanes);

	/** One for each connector that a signal governs. Source is a network or a traffic actor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetLights(UObject* Source, TArray<FDrivEngineLight>& Lights);

	/**
	 * The nearest place that is open to the class, Within a reach of at most 10 km. Source is a
	 * network or a traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindNearestLane(UObject* Source, FVector Point, double Within,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place);

	/**
	 * The lane that best fits a car at this point and yaw, and the one that opposes it. Source is a
	 * network or a traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindLanePair(UObject* Source, FVector Point, double Yaw, double Within,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePair& Pair);

	/**
	 * A place outside the junctions. One seed gives one place. Source is a network or a traffic
	 * actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindRandomPlaceInArea(UObject* Source, int64 Seed, FDrivEngineArea Area,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place);

	/** Source is a network or a traffic actor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool GetPose(UObject* Source, FDrivEngineLanePlace Place, FDrivEnginePose& Pose);

	/**
	 * The quickest way. It may begin on a lane that is closed to the class, but never ends on one.
	 * Source is a network or a traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindRoute(UObject* Source, FDrivEngineLanePlace Start, FDrivEngineLanePlace Goal,
		EDrivEngineVehicleClass VehicleClass, FDrivEngineRoute& Route);

	/**
	 * The quickest way as one unbroken line with its turns, for a GPS. Source is a network or a
	 * traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Lanes")
	static bool FindDirections(UObject* Source, FDrivEngineLanePlace Start,
		FDrivEngineLanePlace Goal, EDrivEngineVehicleClass VehicleClass,
		FDrivEngineDirections& Directions);
};
