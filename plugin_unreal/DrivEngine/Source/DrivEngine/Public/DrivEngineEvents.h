// What the traffic actor reports after each frame.
#pragma once

#include "CoreMinimal.h"
#include "drivengine.h"

#include "DrivEngineEvents.generated.h"

UENUM(BlueprintType)
enum class EDrivEngineEventKind : uint8
{
	None = 0 UMETA(Hidden),
	CarAdded = 1,
	CarRemoved = 2,
	/** The plugin answers it with a pawn. */
	BodyWanted = 3,
	/** The car has become kinematic or is about to be removed. */
	BodyReleased = 4,
	/** It has lost its lane, and tries to steer back to one. */
	CarLost = 5,
	RedLightRun = 6,
	/** A step was longer than 0.25 s. */
	Hitch = 7,
	Arrived = 8,
	/** There is no way to its destination, which it has given up. */
	NoRoute = 9,
	/** The plugin answers it by moving the pawn. */
	RecoveryWanted = 10,
	CarRecovered = 11,
	Horn = 12,
	/** The plugin loads it, if it has the bytes. */
	RegionWanted = 13,
	/** The plugin evicts it. */
	RegionUnwanted = 14,
	ResponderAssigned = 15,
	ResponderArrived = 16,
	ResponderReleased = 17,
	IncidentClosed = 18,
};

UENUM(BlueprintType)
enum class EDrivEngineCause : uint8
{
	None = 0 UMETA(Hidden),
	ByTheHost = 1,
	/** It drove off the map. */
	OpenEnd = 2,
	/** The budget or the density has come down. */
	Surplus = 3,
	FarAway = 4,
	Unseen = 5,
	Jammed = 6,
	AreaCleared = 7,
	RegionEvicted = 8,
	Overturned = 9,
	Fallen = 10,
	OffItsLane = 11,
	Wedged = 12,
	Obstacle = 13,
	StalledTraffic = 14,
	Resolved = 15,
	/** By the game, or because the suspect's car is gone. */
	Cancelled = 16,
	/** The demand has come down, or the responder is idle. */
	NotNeeded = 17,
	/** The responder is gone, cannot help itself, or is not ready. */
	Wrecked = 18,
	/** No road leads from the responder to the scene any more, or it is stuck. */
	CutOff = 19,
};

USTRUCT(BlueprintType)
struct FDrivEngineEvent
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Time = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Region = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Incident = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasCar = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasRegion = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasIncident = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasCause = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineEventKind Kind = EDrivEngineEventKind::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineCause Cause = EDrivEngineCause::None;

	template <typename TPairer>
	void PairUp(de_event& C, TPairer Pair)
	{
		Pair(Time, C.time);
		Pair(Car, C.car);
		Pair(Region, C.region);
		Pair(Incident, C.incident);
		Pair(bHasCar, C.has_car);
		Pair(bHasRegion, C.has_region);
		Pair(bHasIncident, C.has_incident);
		Pair(bHasCause, C.has_cause);
		Pair(Kind, C.kind);
		Pair(Cause, C.cause);
	}
};
