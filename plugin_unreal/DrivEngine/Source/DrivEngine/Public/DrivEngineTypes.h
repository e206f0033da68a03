// Generated from drivengine.h by `make generate`. Do not edit.
// Lengths are centimetres, and angles degrees.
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
	Motorbike = 4,
	Bicycle = 5,
	/** A tractor with a semi-trailer. */
	Articulated = 6,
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

UENUM(BlueprintType)
enum class EDrivEngineTurn : uint8
{
	Straight = 0,
	Left = 1,
	Right = 2,
	UTurn = 3,
};

/** What a driver does at the line before a connector. */
UENUM(BlueprintType)
enum class EDrivEngineRule : uint8
{
	Free = 0,
	GiveWay = 1,
	Stop = 2,
	Signal = 3,
	/** Give way, but without slowing down to look. */
	Merge = 4,
};

UENUM(BlueprintType)
enum class EDrivEngineRoadType : uint8
{
	Street = 0,
	Motorway = 1,
	OffRoad = 2,
};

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

/** What people walk on. The last three are crossings. */
UENUM(BlueprintType)
enum class EDrivEngineWalkwayKind : uint8
{
	Pavement = 0,
	/** Beside a street with no pavement; not part of the surface. */
	Verge = 1,
	/** People wait for a gap. */
	Unmarked = 2,
	/** Drivers give way. */
	Zebra = 3,
	Signalled = 4,
};

UENUM(BlueprintType)
enum class EDrivEngineBayKind : uint8
{
	Parking = 0,
	/** Buses stand in the lane. */
	Stop = 1,
	LayBy = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineSpeedUnit : uint8
{
	Kmh = 0,
	Mph = 1,
};

UENUM(BlueprintType)
enum class EDrivEngineFootprintKind : uint8
{
	Building = 0,
	Water = 1,
	Park = 2,
};

/** Who moves a car. */
UENUM(BlueprintType)
enum class EDrivEngineBody : uint8
{
	/** The built-in bicycle model. */
	Kinematic = 0,
	/** The same, until the host confirms or refuses a body. */
	Pending = 1,
	/** The host's physics. */
	Physical = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineIndicator : uint8
{
	Off = 0,
	Left = 1,
	Right = 2,
};

/** Who works a car's wheel and pedals. */
UENUM(BlueprintType)
enum class EDrivEngineCommandSource : uint8
{
	AI = 0,
	/** The host does, and gets no controls for the car. */
	Player = 1,
	Nobody = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineAlarm : uint8
{
	Off = 0,
	Lights = 1,
	/** With the lights: it drives as in an emergency, and traffic makes way. */
	Siren = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineColour : uint8
{
	None = 0 UMETA(Hidden),
	Red = 1,
	Amber = 2,
	Green = 3,
	/** The bulb that should be lit is broken, or the light is switched off. */
	Dark = 4,
};

/** Bits. */
UENUM(BlueprintType, meta = (Bitflags, UseEnumValuesAsMaskValuesInEditor = "true"))
enum class EDrivEngineBulb : uint8
{
	None = 0 UMETA(Hidden),
	Red = 1,
	Amber = 2,
	Green = 4,
};

UENUM(BlueprintType)
enum class EDrivEngineEventKind : uint8
{
	None = 0 UMETA(Hidden),
	CarAdded = 1,
	CarRemoved = 2,
	/** The host puts a body there and confirms it, or refuses. */
	BodyWanted = 3,
	/** The car has become kinematic or is about to be removed. */
	BodyReleased = 4,
	/** It has lost its lane, and tries to steer back to one. */
	CarLost = 5,
	RedLightRun = 6,
	/** A step was longer than 0.25 s. */
	Hitch = 7,
	Arrived = 8,
	/** No way leads to its destination, so it has given it up. */
	NoRoute = 9,
	/** The host moves its body to it and confirms, or refuses. */
	RecoveryWanted = 10,
	CarRecovered = 11,
	Horn = 12,
	/** The host loads it when it can. */
	RegionWanted = 13,
	/** The host evicts it when it likes. */
	RegionUnwanted = 14,
	ResponderAssigned = 15,
	ResponderArrived = 16,
	ResponderReleased = 17,
	IncidentClosed = 18,
	/** It has left its vehicle for the scene. */
	CrewOnFoot = 19,
	TaskEnded = 20,
	WaypointPassed = 21,
	DriverFrightened = 22,
	DriverCalmed = 23,
	/** At a stop of its line, where it opens its doors. */
	BusArrived = 24,
	BusDeparted = 25,
};

UENUM(BlueprintType)
enum class EDrivEngineCause : uint8
{
	None = 0 UMETA(Hidden),
	/** A car was removed. */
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
	/** A car was put back on the lanes, or removed because there was no place for it. */
	Overturned = 9,
	Fallen = 10,
	OffItsLane = 11,
	Wedged = 12,
	/** A driver sounded the horn. */
	Obstacle = 13,
	StalledTraffic = 14,
	/** An incident was closed, or a responder released. */
	Resolved = 15,
	/** By the host, or because the suspect's car is gone. */
	Cancelled = 16,
	/** The demand has come down; an idle responder is removed so too. */
	NotNeeded = 17,
	/** It is gone, cannot help itself, or fails the readiness gate. */
	Wrecked = 18,
	/** No road leads from it to the scene any more, or it is stuck. */
	CutOff = 19,
	/** By the suspect. */
	LeftBehind = 20,
	/** A task ended. It may also be Cancelled or Wrecked, or end as its car is removed. */
	Arrived = 21,
	NoRoute = 22,
	TargetGone = 23,
	Caught = 24,
	Rammed = 25,
	Escaped = 26,
	TimedOut = 27,
	/** By another task, or by a destination. */
	Replaced = 28,
	/** A player has the wheel. */
	TakenOver = 29,
	/** A driver took fright. */
	Froze = 30,
	BackedAway = 31,
	Fled = 32,
	/** An incident was closed, as nobody could be sent to it. */
	NoResponder = 33,
	/** A task ended, as the driver found nowhere to park. */
	NoBay = 34,
};

/** Whether a car gets a body. */
UENUM(BlueprintType)
enum class EDrivEnginePhysical : uint8
{
	ByBudget = 0,
	Always = 1,
	Never = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineRouteState : uint8
{
	Wandering = 0,
	/** It pulls up until the regions that it needs come. */
	WaitingForRoads = 1,
	UnderWay = 2,
	Parked = 3,
};

UENUM(BlueprintType)
enum class EDrivEngineTaskKind : uint8
{
	None = 0 UMETA(Hidden),
	GoTo = 1,
	/** By waypoints, or along a route. */
	Drive = 2,
	Follow = 3,
	/** Follow a car that waits for it, and park behind that. */
	Escort = 4,
	Chase = 5,
	/** Get in front, and stop. */
	Block = 6,
	Ram = 7,
	Flee = 8,
	PullOver = 9,
	/** In a bay near a point. */
	Park = 10,
};

UENUM(BlueprintType)
enum class EDrivEngineActivity : uint8
{
	Standing = 0,
	Walking = 1,
	/** At a kerb, to cross. */
	Waiting = 2,
	Crossing = 3,
	/** Out of the way of a vehicle. */
	Dodging = 4,
	/** From a threat. */
	Fleeing = 5,
	/** The host moves it. */
	TakenOver = 6,
	AtBusStop = 7,
};

UENUM(BlueprintType)
enum class EDrivEngineWalkSignal : uint8
{
	None = 0 UMETA(Hidden),
	DontWalk = 1,
	/** Those on the crossing go on, and nobody steps off. */
	Clearing = 2,
	Walk = 3,
};

UENUM(BlueprintType)
enum class EDrivEngineReadinessStage : uint8
{
	None = 0 UMETA(Hidden),
	/** Traffic is disabled. */
	Simulation = 1,
	/** Handle, dummy, driver and command source. */
	Vehicle = 2,
	/** Lane and route. */
	Road = 3,
	Ready = 4,
};

UENUM(BlueprintType)
enum class EDrivEngineBlocker : uint8
{
	None = 0 UMETA(Hidden),
	TrafficDisabled = 1,
	InvalidHandle = 2,
	Dummy = 3,
	NoDriver = 4,
	/** It is a player or nobody. */
	CommandSource = 5,
	NoLane = 6,
	/** It is parked at its destination, or waits for a region. */
	NoRoute = 7,
};

/** How far into a junction a car may drive. */
UENUM(BlueprintType)
enum class EDrivEngineClearance : uint8
{
	NotYet = 0,
	/** It may enter, and wait there for a gap. */
	ToWaitLine = 1,
	Through = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineAdvice : uint8
{
	None = 0 UMETA(Hidden),
	Stop = 1,
	/** Be ready to give way. */
	Slow = 2,
	Go = 3,
};

UENUM(BlueprintType)
enum class EDrivEngineIncidentKind : uint8
{
	None = 0 UMETA(Hidden),
	/** A suspect, whom the police pursue. */
	Wanted = 1,
	Arrest = 2,
	Fire = 3,
	Injury = 4,
	Scripted = 5,
};

UENUM(BlueprintType)
enum class EDrivEngineRefusal : uint8
{
	None = 0 UMETA(Hidden),
	/** Another peer is to own it. */
	NotOurs = 1,
	Duplicate = 2,
	/** A service that it needs has no vehicles. */
	Unserviceable = 3,
	Unreachable = 4,
	Unsafe = 5,
	/** It holds 64. */
	RegistryFull = 6,
};

UENUM(BlueprintType)
enum class EDrivEngineTask : uint8
{
	None = 0 UMETA(Hidden),
	Attend = 1,
	Pursue = 2,
	/** Stand in a roadblock. */
	Block = 3,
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

/** A junction at which there is a choice, or the route turns. */
USTRUCT(BlueprintType)
struct FDrivEngineRouteTurn
{
	GENERATED_BODY()

	/** Where the route enters it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	/** From the route's start. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineTurn Turn = EDrivEngineTurn::Straight;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsRoundabout = false;

	template <typename TPairer>
	void PairUp(de_route_turn& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Distance, C.distance);
		Pair(Turn, C.turn);
		Pair(bIsRoundabout, C.is_roundabout);
	}
};

/** The way from one place to another. Lengths are seen from above. */
USTRUCT(BlueprintType)
struct FDrivEngineDirections
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FVector> Points;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FDrivEngineRouteTurn> Turns;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	/** With no traffic and no lights. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Seconds = 0.0;

	template <typename TPairer>
	void PairUp(de_directions& C, TPairer Pair)
	{
		Pair(Points, C.points, C.points_count);
		Pair(Turns, C.turns, C.turns_count);
		Pair(Length, C.length);
		Pair(Seconds, C.seconds);
	}
};

/** An upright prism. */
USTRUCT(BlueprintType)
struct FDrivEngineZone
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Name;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FVector> Outline;
	/** Above the outline's lowest point; without one, every deck. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Height = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasHeight = false;

	template <typename TPairer>
	void PairUp(de_zone& C, TPairer Pair)
	{
		Pair(Name, C.name);
		Pair(Outline, C.outline, C.outline_count);
		Pair(Height, C.height);
		Pair(bHasHeight, C.has_height);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineZoneRelations
{
	GENERATED_BODY()

	/** The smallest zone that contains all of it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Parent;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasParent = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FString> Children;
	/** The zones that a lane enters straight from this one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FString> LeadsInto;

	template <typename TPairer>
	void PairUp(de_zone_relations& C, TPairer Pair)
	{
		Pair(Parent, C.parent);
		Pair(bHasParent, C.has_parent);
		Pair(Children, C.children, C.children_count);
		Pair(LeadsInto, C.leads_into, C.leads_into_count);
	}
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

/** A point of a walkway's centre line. Those of one walkway follow one another. */
USTRUCT(BlueprintType)
struct FDrivEngineWalkwayPoint
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Walkway = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineWalkwayKind Kind = EDrivEngineWalkwayKind::Pavement;

	template <typename TPairer>
	void PairUp(de_walkway_point& C, TPairer Pair)
	{
		Pair(Walkway, C.walkway);
		Pair(Position, C.position);
		Pair(Distance, C.distance);
		Pair(Width, C.width);
		Pair(Kind, C.kind);
	}
};

/** A parking bay or a bus stop. A stop in the lane lies on that lane's centre line. */
USTRUCT(BlueprintType)
struct FDrivEngineBay
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Bay = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Yaw = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineBayKind Kind = EDrivEngineBayKind::Parking;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsOnLeft = false;

	template <typename TPairer>
	void PairUp(de_bay& C, TPairer Pair)
	{
		Pair(Bay, C.bay);
		Pair(Lane, C.lane);
		Pair(Position, C.position);
		Pair(Yaw, C.yaw);
		Pair(Length, C.length);
		Pair(Width, C.width);
		Pair(Kind, C.kind);
		Pair(bIsOnLeft, C.is_on_left);
	}
};

/** A bus line as it is baked. After its last stop it begins again. */
USTRUCT(BlueprintType)
struct FDrivEngineBusRoute
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Name;
	/** The ids of bays. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<int64> Stops;

	template <typename TPairer>
	void PairUp(de_bus_route& C, TPairer Pair)
	{
		Pair(Name, C.name);
		Pair(Stops, C.stops, C.stops_count);
	}
};

/** What people call a road. A long street is many roads with one name. */
USTRUCT(BlueprintType)
struct FDrivEngineStreetName
{
	GENERATED_BODY()

	/** The Source of its lanes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Road = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Name;

	template <typename TPairer>
	void PairUp(de_street_name& C, TPairer Pair)
	{
		Pair(Road, C.road);
		Pair(Name, C.name);
	}
};

/** A corner of a building, of water or of a park. Those of one ring follow one another. */
USTRUCT(BlueprintType)
struct FDrivEngineFootprintPoint
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Footprint = 0;
	/** 0 is the outline, and the others are holes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Ring = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	/** Of a building's roof. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Height = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineFootprintKind Kind = EDrivEngineFootprintKind::Building;

	template <typename TPairer>
	void PairUp(de_footprint_point& C, TPairer Pair)
	{
		Pair(Footprint, C.footprint);
		Pair(Ring, C.ring);
		Pair(Position, C.position);
		Pair(Height, C.height);
		Pair(Kind, C.kind);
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

/**
 * A car on the connector Lane can touch one on Other from when its nose is Enter along it, until
 * its tail is Leave along it.
 */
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

USTRUCT(BlueprintType)
struct FDrivEngineRegion
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Region = 0;
	/** The lowest and the highest of a box that covers its lanes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FVector> Corners;

	template <typename TPairer>
	void PairUp(de_region& C, TPairer Pair)
	{
		Pair(Region, C.region);
		Pair(Corners, C.corners);
	}
};

/** Where a car is and how it moves. */
USTRUCT(BlueprintType)
struct FDrivEngineTransform
{
	GENERATED_BODY()

	/** The centre of the footprint, at road level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FQuat Rotation = FQuat::Identity;
	/** Of Position. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	/** About the world's axes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector AngularVelocity = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bGrounded = false;

	template <typename TPairer>
	void PairUp(de_transform& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Rotation, C.rotation);
		Pair(Velocity, C.velocity);
		Pair(AngularVelocity, C.angular_velocity);
		Pair(bGrounded, C.grounded);
	}
};

/** A box that traffic has to avoid: the player, a pedestrian, debris. At most 10,000 cm. */
USTRUCT(BlueprintType)
struct FDrivEngineObstacle
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FQuat Rotation = FQuat::Identity;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;

	template <typename TPairer>
	void PairUp(de_obstacle& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Rotation, C.rotation);
		Pair(Velocity, C.velocity);
		Pair(Length, C.length);
		Pair(Width, C.width);
	}
};

/** A camera round which cars and bodies are spent. */
USTRUCT(BlueprintType)
struct FDrivEngineViewer
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	/** The axis of its view cone, of any length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Direction = FVector::ZeroVector;
	/** Across the whole cone, so a camera's diagonal one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double FieldOfView = 0.0;
	/** Beyond which it sees no car. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double ViewDistance = 0.0;

	template <typename TPairer>
	void PairUp(de_viewer& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Velocity, C.velocity);
		Pair(Direction, C.direction);
		Pair(FieldOfView, C.field_of_view);
		Pair(ViewDistance, C.view_distance);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineControls
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	/** -1 to 1, positive to the driver's right in every frame. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Steering = 0.0;
	/** -1 to 1, negative in reverse. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Throttle = 0.0;
	/** 0 to 1, and 0 whenever there is throttle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Brake = 0.0;

	template <typename TPairer>
	void PairUp(de_controls& C, TPairer Pair)
	{
		Pair(Car, C.car);
		Pair(Steering, C.steering);
		Pair(Throttle, C.throttle);
		Pair(Brake, C.brake);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineCarState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	/** A two-wheeler's leans into a bend. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FQuat Rotation = FQuat::Identity;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Yaw = 0.0;
	/** Forwards. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Speed = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Steering = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Throttle = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Brake = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	/** Of the car's centre along the lane. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasLane = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineBody Body = EDrivEngineBody::Kinematic;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineVehicleClass VehicleClass = EDrivEngineVehicleClass::Car;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineIndicator Indicator = EDrivEngineIndicator::Off;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bBrakeLights = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineCommandSource CommandSource = EDrivEngineCommandSource::AI;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineService Service = EDrivEngineService::Civilian;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineAlarm Alarm = EDrivEngineAlarm::Off;

	template <typename TPairer>
	void PairUp(de_car_state& C, TPairer Pair)
	{
		Pair(Car, C.car);
		Pair(Position, C.position);
		Pair(Rotation, C.rotation);
		Pair(Velocity, C.velocity);
		Pair(Yaw, C.yaw);
		Pair(Speed, C.speed);
		Pair(Length, C.length);
		Pair(Width, C.width);
		Pair(Steering, C.steering);
		Pair(Throttle, C.throttle);
		Pair(Brake, C.brake);
		Pair(Lane, C.lane);
		Pair(Distance, C.distance);
		Pair(bHasLane, C.has_lane);
		Pair(Body, C.body);
		Pair(VehicleClass, C.vehicle_class);
		Pair(Indicator, C.indicator);
		Pair(bBrakeLights, C.brake_lights);
		Pair(CommandSource, C.command_source);
		Pair(Service, C.service);
		Pair(Alarm, C.alarm);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineSignalState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	/** Seconds until PhaseColour changes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Remaining = 0.0;
	/** 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Brightness = 0.0;
	/** Not where traffic decides, or the colour never changes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasRemaining = false;
	/** What to show. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineColour Colour = EDrivEngineColour::None;
	/** What drivers obey. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineColour PhaseColour = EDrivEngineColour::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine",
		meta = (Bitmask, BitmaskEnum = "/Script/DrivEngine.EDrivEngineBulb"))
	uint8 Damage = 0;
	/** Green with right of way over everything that crosses. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsProtected = false;
	/** They may cross now. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bPedestrians = false;

	template <typename TPairer>
	void PairUp(de_signal_state& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(Remaining, C.remaining);
		Pair(Brightness, C.brightness);
		Pair(bHasRemaining, C.has_remaining);
		Pair(Colour, C.colour);
		Pair(PhaseColour, C.phase_colour);
		Pair(Damage, C.damage);
		Pair(bIsProtected, C.is_protected);
		Pair(bPedestrians, C.pedestrians);
	}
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

/** How things stand, and what has happened since the start. */
USTRUCT(BlueprintType)
struct FDrivEngineStats
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Time = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Cars = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 PhysicalCars = 0;
	/** Ambient cars that are wanted and that are not on the road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Shortfall = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Contacts = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RedLightViolations = 0;
	/** Times that a car was put back on the lanes, or replaced. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Recoveries = 0;
	/** Times that a car strayed from its lane, or was moved off it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Rematches = 0;
	/** Cars that were removed for being far away or unseen. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Recycled = 0;
	/** Cars removed from a jam that nobody watched. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 ClearedFromJams = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 LaneChanges = 0;
	/** After a missed lane change. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Reroutes = 0;
	/** With OtherExits and Reversals, the steps that break a wait. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Creeps = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 OtherExits = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Reversals = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Hitches = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double DroppedSeconds = 0.0;

	template <typename TPairer>
	void PairUp(de_stats& C, TPairer Pair)
	{
		Pair(Time, C.time);
		Pair(Cars, C.cars);
		Pair(PhysicalCars, C.physical_cars);
		Pair(Shortfall, C.shortfall);
		Pair(Contacts, C.contacts);
		Pair(RedLightViolations, C.red_light_violations);
		Pair(Recoveries, C.recoveries);
		Pair(Rematches, C.rematches);
		Pair(Recycled, C.recycled);
		Pair(ClearedFromJams, C.cleared_from_jams);
		Pair(LaneChanges, C.lane_changes);
		Pair(Reroutes, C.reroutes);
		Pair(Creeps, C.creeps);
		Pair(OtherExits, C.other_exits);
		Pair(Reversals, C.reversals);
		Pair(Hitches, C.hitches);
		Pair(DroppedSeconds, C.dropped_seconds);
	}
};

/** What a driver has to know about a vehicle. It needs no mass, power or gains. */
USTRUCT(BlueprintType)
struct FDrivEngineVehicleSpec
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineVehicleClass VehicleClass = EDrivEngineVehicleClass::Car;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineService Service = EDrivEngineService::Civilian;
	/** 150 to 1,200 cm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	/** 50 to 260 cm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;
	/** 100 to 800 cm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Wheelbase = 0.0;
	/** How far the middle of the wheelbase lies ahead of the centre. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double AxleOffset = 0.0;
	/** The front wheels turn by SteeringLock * |steering| ^ SteeringExponent. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SteeringLock = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SteeringExponent = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasVehicleType = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasTopSpeed = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasMostAcceleration = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasMostBraking = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasMostCornering = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasSteeringDelay = false;
	/** The host's own number for it, below 2^31. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 VehicleType = 0;
	/** 200 to 15,000 cm/s; without one, a bus has 100 km/h and a truck 90. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double TopSpeed = 0.0;
	/** 50 to 2,000 cm/s^2 at full throttle, on a dry and level road. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MostAcceleration = 0.0;
	/** 150 to 3,000 cm/s^2 at full brake, on the same. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MostBraking = 0.0;
	/** 150 to 3,000 cm/s^2, beyond which it slides or tips. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MostCornering = 0.0;
	/** 0 to 0.5 s until the wheels follow, as a first guess. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SteeringDelay = 0.0;
	/** An articulated lorry needs all four, and the sizes above are then those of its tractor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasHitch = false;
	/** An articulated lorry needs all four, and the sizes above are then those of its tractor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasTrailerLength = false;
	/** An articulated lorry needs all four, and the sizes above are then those of its tractor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasTrailerWheelbase = false;
	/** An articulated lorry needs all four, and the sizes above are then those of its tractor. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasTrailerOverhang = false;
	/** 0 to 400 cm behind the tractor's centre. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Hitch = 0.0;
	/** 600 to 1,400 cm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double TrailerLength = 0.0;
	/** 400 to 820 cm from the kingpin back to the middle of the axles. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double TrailerWheelbase = 0.0;
	/** 0 to 210 cm from the kingpin to the trailer's front. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double TrailerOverhang = 0.0;

	template <typename TPairer>
	void PairUp(de_vehicle_spec& C, TPairer Pair)
	{
		Pair(VehicleClass, C.vehicle_class);
		Pair(Service, C.service);
		Pair(Length, C.length);
		Pair(Width, C.width);
		Pair(Wheelbase, C.wheelbase);
		Pair(AxleOffset, C.axle_offset);
		Pair(SteeringLock, C.steering_lock);
		Pair(SteeringExponent, C.steering_exponent);
		Pair(bHasVehicleType, C.has_vehicle_type);
		Pair(bHasTopSpeed, C.has_top_speed);
		Pair(bHasMostAcceleration, C.has_most_acceleration);
		Pair(bHasMostBraking, C.has_most_braking);
		Pair(bHasMostCornering, C.has_most_cornering);
		Pair(bHasSteeringDelay, C.has_steering_delay);
		Pair(VehicleType, C.vehicle_type);
		Pair(TopSpeed, C.top_speed);
		Pair(MostAcceleration, C.most_acceleration);
		Pair(MostBraking, C.most_braking);
		Pair(MostCornering, C.most_cornering);
		Pair(SteeringDelay, C.steering_delay);
		Pair(bHasHitch, C.has_hitch);
		Pair(bHasTrailerLength, C.has_trailer_length);
		Pair(bHasTrailerWheelbase, C.has_trailer_wheelbase);
		Pair(bHasTrailerOverhang, C.has_trailer_overhang);
		Pair(Hitch, C.hitch);
		Pair(TrailerLength, C.trailer_length);
		Pair(TrailerWheelbase, C.trailer_wheelbase);
		Pair(TrailerOverhang, C.trailer_overhang);
	}
};

/** A driver's habits. Any values within the limits drive safely. */
USTRUCT(BlueprintType)
struct FDrivEnginePersonality
{
	GENERATED_BODY()

	/** Times the speed limit, 0.1 to 1.5. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SpeedFactor = 0.0;
	/** 1 to 5 s behind the car ahead. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Headway = 0.0;
	/** 100 to 600 cm behind it, when standing. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double QueueGap = 0.0;
	/** 100 to 400 cm/s^2. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Acceleration = 0.0;
	/** 120 to 320 cm/s^2, in comfort. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Braking = 0.0;
	/** 100 to 400 cm/s^2. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Cornering = 0.0;
	/** 200 to 400 cm/s^2: the most, to stop for amber. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double AmberBraking = 0.0;
	/** 0 to 2.5 s, to a light that turns green. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double ReactionTime = 0.0;
	/** 50 to 200 cm that it stops short of a line. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double LineGap = 0.0;
	/** -30 to 30 cm to the left of its lane's centre, on average. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double LineOffset = 0.0;
	/** 0 to 30 cm by which it sways to either side of that. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Wander = 0.0;

	template <typename TPairer>
	void PairUp(de_personality& C, TPairer Pair)
	{
		Pair(SpeedFactor, C.speed_factor);
		Pair(Headway, C.headway);
		Pair(QueueGap, C.queue_gap);
		Pair(Acceleration, C.acceleration);
		Pair(Braking, C.braking);
		Pair(Cornering, C.cornering);
		Pair(AmberBraking, C.amber_braking);
		Pair(ReactionTime, C.reaction_time);
		Pair(LineGap, C.line_gap);
		Pair(LineOffset, C.line_offset);
		Pair(Wander, C.wander);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineSpawnOptions
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEnginePhysical Physical = EDrivEnginePhysical::ByBudget;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Speed = 0.0;

	template <typename TPairer>
	void PairUp(de_spawn_options& C, TPairer Pair)
	{
		Pair(Physical, C.physical);
		Pair(Speed, C.speed);
	}
};

/** What a driver is to do. Its target is either a Car or a Position; PullOver has none. */
USTRUCT(BlueprintType)
struct FDrivEngineDriverTask
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineTaskKind Kind = EDrivEngineTaskKind::GoTo;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasCar = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasPosition = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasDistance = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasTimeLimit = false;
	/** At the end of GoTo, rather than driving on. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bStops = true;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector(0, 0, 0);
	/** Of a target at Position. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector(0, 0, 0);
	/** To keep from the target, or to flee by. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	/** To the target's left, for a car that races; at most 1,000 cm. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Aside = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double TimeLimit = 0.0;

	template <typename TPairer>
	void PairUp(de_driver_task& C, TPairer Pair)
	{
		Pair(Kind, C.kind);
		Pair(bHasCar, C.has_car);
		Pair(bHasPosition, C.has_position);
		Pair(bHasDistance, C.has_distance);
		Pair(bHasTimeLimit, C.has_time_limit);
		Pair(bStops, C.stops);
		Pair(Car, C.car);
		Pair(Position, C.position);
		Pair(Velocity, C.velocity);
		Pair(Distance, C.distance);
		Pair(Aside, C.aside);
		Pair(TimeLimit, C.time_limit);
	}
};

/** How far a driver is with its task. */
USTRUCT(BlueprintType)
struct FDrivEngineTaskState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineTaskKind Kind = EDrivEngineTaskKind::None;
	/** The index of the next waypoint or lane of a Drive, and else 0. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Waypoint = 0;
	/** In a straight line, to the target or to that waypoint. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;

	template <typename TPairer>
	void PairUp(de_task_state& C, TPairer Pair)
	{
		Pair(Kind, C.kind);
		Pair(Waypoint, C.waypoint);
		Pair(Distance, C.distance);
	}
};

/**
 * What a driver may do. With any of the last four it races: it picks its own line through the
 * traffic, and corners at the limit of its vehicle.
 */
USTRUCT(BlueprintType)
struct FDrivEngineConduct
{
	GENERATED_BODY()

	/** Without one, it drives as its habit is. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasSpeed = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Speed = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bRunsLights = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bRunsSigns = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bExceedsLimit = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bUsesOncomingLane = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bUsesPavements = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bUsesOpenGround = false;

	template <typename TPairer>
	void PairUp(de_conduct& C, TPairer Pair)
	{
		Pair(bHasSpeed, C.has_speed);
		Pair(Speed, C.speed);
		Pair(bRunsLights, C.runs_lights);
		Pair(bRunsSigns, C.runs_signs);
		Pair(bExceedsLimit, C.exceeds_limit);
		Pair(bUsesOncomingLane, C.uses_oncoming_lane);
		Pair(bUsesPavements, C.uses_pavements);
		Pair(bUsesOpenGround, C.uses_open_ground);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineGateState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsOpen = false;
	/** No car is in it, or too near to stop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsClear = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasWaiting = false;
	/** The car that has stood before it for longest. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Waiting = 0;

	template <typename TPairer>
	void PairUp(de_gate_state& C, TPairer Pair)
	{
		Pair(bIsOpen, C.is_open);
		Pair(bIsClear, C.is_clear);
		Pair(bHasWaiting, C.has_waiting);
		Pair(Waiting, C.waiting);
	}
};

USTRUCT(BlueprintType)
struct FDrivEnginePersonState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Person = 0;
	/** Between its feet. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	/** The way that it faces. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Yaw = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Speed = 0.0;
	/** That it has walked in all, which gives the phase of its stride. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	/** A random number below 2^31 that it keeps, to choose a model by. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Look = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineActivity Activity = EDrivEngineActivity::Standing;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsAmbient = false;

	template <typename TPairer>
	void PairUp(de_person_state& C, TPairer Pair)
	{
		Pair(Person, C.person);
		Pair(Position, C.position);
		Pair(Velocity, C.velocity);
		Pair(Yaw, C.yaw);
		Pair(Speed, C.speed);
		Pair(Distance, C.distance);
		Pair(Look, C.look);
		Pair(Activity, C.activity);
		Pair(bIsAmbient, C.is_ambient);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineWalkSignalState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Walkway = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineWalkSignal Signal = EDrivEngineWalkSignal::None;

	template <typename TPairer>
	void PairUp(de_walk_signal_state& C, TPairer Pair)
	{
		Pair(Walkway, C.walkway);
		Pair(Signal, C.signal);
	}
};

/** Where a bus is on its line. */
USTRUCT(BlueprintType)
struct FDrivEngineBusState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Line = 0;
	/** The id of the bay that it is at, or on its way to. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Stop = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsAtStop = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Riders = 0;

	template <typename TPairer>
	void PairUp(de_bus_state& C, TPairer Pair)
	{
		Pair(Line, C.line);
		Pair(Stop, C.stop);
		Pair(bIsAtStop, C.is_at_stop);
		Pair(Riders, C.riders);
	}
};

/** Distances from the nearest viewer, of at most 5 km. */
USTRUCT(BlueprintType)
struct FDrivEngineRanges
{
	GENERATED_BODY()

	/** Within it no car appears, and none goes just for being unseen. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Inner = 0.0;
	/** Within it cars get bodies, the nearest first. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Bodies = 0.0;
	/** Within it cars appear; it widens to hold the budget and to pass the view. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Outer = 0.0;

	template <typename TPairer>
	void PairUp(de_ranges& C, TPairer Pair)
	{
		Pair(Inner, C.inner);
		Pair(Bodies, C.bodies);
		Pair(Outer, C.outer);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineWeight
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 VehicleType = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Weight = 0.0;
	/** 0 to 24; the hours may run through midnight. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double FromHour = 0.0;
	/** The same hour means all day. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double UntilHour = 0.0;

	template <typename TPairer>
	void PairUp(de_weight& C, TPairer Pair)
	{
		Pair(VehicleType, C.vehicle_type);
		Pair(Weight, C.weight);
		Pair(FromHour, C.from_hour);
		Pair(UntilHour, C.until_hour);
	}
};

/** How many bodies of a vehicle type cover the budget. */
USTRUCT(BlueprintType)
struct FDrivEnginePoolSize
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 VehicleType = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Bodies = 0;

	template <typename TPairer>
	void PairUp(de_pool_size& C, TPairer Pair)
	{
		Pair(VehicleType, C.vehicle_type);
		Pair(Bodies, C.bodies);
	}
};

/** What FDrivEngineCarState does not say about a car. */
USTRUCT(BlueprintType)
struct FDrivEngineCarDetail
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 VehicleType = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasVehicleType = false;
	/** It stands in a parking bay, or where it was told to stop. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsParked = false;

	template <typename TPairer>
	void PairUp(de_car_detail& C, TPairer Pair)
	{
		Pair(Car, C.car);
		Pair(VehicleType, C.vehicle_type);
		Pair(bHasVehicleType, C.has_vehicle_type);
		Pair(bIsParked, C.is_parked);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineWeather
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasVisibility = false;
	/** 0.1 to 1.5: about 1 dry, 0.5 wet, 0.3 on snow and 0.2 on ice. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Grip = 1;
	/** 1,000 cm or more. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Visibility = 0.0;

	template <typename TPairer>
	void PairUp(de_weather& C, TPairer Pair)
	{
		Pair(bHasVisibility, C.has_visibility);
		Pair(Grip, C.grip);
		Pair(Visibility, C.visibility);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineReadiness
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineReadinessStage Stage = EDrivEngineReadinessStage::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineBlocker Blocker = EDrivEngineBlocker::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasBlocker = false;

	template <typename TPairer>
	void PairUp(de_readiness& C, TPairer Pair)
	{
		Pair(Stage, C.stage);
		Pair(Blocker, C.blocker);
		Pair(bHasBlocker, C.has_blocker);
	}
};

/** How many cars are ready, and how many have each blocker as their first. */
USTRUCT(BlueprintType)
struct FDrivEngineReadinessSummary
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Ready = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 TrafficDisabled = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Dummy = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 NoDriver = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 CommandSource = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 NoLane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 NoRoute = 0;

	template <typename TPairer>
	void PairUp(de_readiness_summary& C, TPairer Pair)
	{
		Pair(Ready, C.ready);
		Pair(TrafficDisabled, C.traffic_disabled);
		Pair(Dummy, C.dummy);
		Pair(NoDriver, C.no_driver);
		Pair(CommandSource, C.command_source);
		Pair(NoLane, C.no_lane);
		Pair(NoRoute, C.no_route);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineJunctionMember
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Junction = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Connector = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineClearance Clearance = EDrivEngineClearance::NotYet;

	template <typename TPairer>
	void PairUp(de_junction_member& C, TPairer Pair)
	{
		Pair(Junction, C.junction);
		Pair(Car, C.car);
		Pair(Connector, C.connector);
		Pair(Clearance, C.clearance);
	}
};

/** A vehicle before a light. */
USTRUCT(BlueprintType)
struct FDrivEngineApproach
{
	GENERATED_BODY()

	/** From its nose to the stop line. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Speed = 0.0;
	/** As in FDrivEnginePersonality. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double AmberBraking = 0.0;

	template <typename TPairer>
	void PairUp(de_approach& C, TPairer Pair)
	{
		Pair(Distance, C.distance);
		Pair(Speed, C.speed);
		Pair(AmberBraking, C.amber_braking);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineTrain
{
	GENERATED_BODY()

	/** At least 16 s, to have the crossing clear. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double ArrivesIn = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Duration = 0.0;

	template <typename TPairer>
	void PairUp(de_train& C, TPairer Pair)
	{
		Pair(ArrivesIn, C.arrives_in);
		Pair(Duration, C.duration);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineDaylight
{
	GENERATED_BODY()

	/** 0 to 24. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Hour = 0.0;
	/** 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Overcast = 0.0;

	template <typename TPairer>
	void PairUp(de_daylight& C, TPairer Pair)
	{
		Pair(Hour, C.hour);
		Pair(Overcast, C.overcast);
	}
};

/** So many vehicles of each service, up to 64. */
USTRUCT(BlueprintType)
struct FDrivEngineResponders
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int32 Police = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int32 Fire = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int32 Ambulance = 0;

	template <typename TPairer>
	void PairUp(de_responders& C, TPairer Pair)
	{
		Pair(Police, C.police);
		Pair(Fire, C.fire);
		Pair(Ambulance, C.ambulance);
	}
};

/** What the host knows of an incident. It has either a Position or a Car. */
USTRUCT(BlueprintType)
struct FDrivEngineIncident
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineIncidentKind Kind = EDrivEngineIncidentKind::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasPosition = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasCar = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasOwner = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	/** A suspect's is followed; any other only gives the position. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	/** Of a suspect at Position. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	/** 1 to 5: the wanted level; or how many suspects, fires or patients. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int32 Level = 1;
	/** For an ambulance crew. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsUnsafe = false;
	/** For a scripted one, whose level is 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineResponders Demand;
	/** For which a scripted one's responders stay once all have come. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Duration = 0.0;
	/** A peer; without one, whoever it is reported to. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Owner = 0;

	template <typename TPairer>
	void PairUp(de_incident& C, TPairer Pair)
	{
		Pair(Kind, C.kind);
		Pair(bHasPosition, C.has_position);
		Pair(bHasCar, C.has_car);
		Pair(bHasOwner, C.has_owner);
		Pair(Position, C.position);
		Pair(Car, C.car);
		Pair(Velocity, C.velocity);
		Pair(Level, C.level);
		Pair(bIsUnsafe, C.is_unsafe);
		Pair(Demand, C.demand);
		Pair(Duration, C.duration);
		Pair(Owner, C.owner);
	}
};

/** The answer to a report. It has both for a duplicate, which names the original. */
USTRUCT(BlueprintType)
struct FDrivEngineAdmission
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Incident = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineRefusal Refusal = EDrivEngineRefusal::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasIncident = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasRefusal = false;

	template <typename TPairer>
	void PairUp(de_admission& C, TPairer Pair)
	{
		Pair(Incident, C.incident);
		Pair(Refusal, C.refusal);
		Pair(bHasIncident, C.has_incident);
		Pair(bHasRefusal, C.has_refusal);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineIncidentState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Incident = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Owner = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineIncidentKind Kind = EDrivEngineIncidentKind::None;
	/** It is mirrored, and its owner serves it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsRemote = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasCar = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasMergedInto = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasRoadblock = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	/** Of a fire's cluster. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Radius = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int32 Level = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineResponders Demand;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineResponders Assigned;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineResponders Arrived;
	/** By its owner's time. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double OpenedAt = 0.0;
	/** 0 to 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Progress = 0.0;
	/** The suspect's, by its owner's id. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	/** A wanted incident nearby, whose response serves both. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 MergedInto = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Roadblock = FVector::ZeroVector;

	template <typename TPairer>
	void PairUp(de_incident_state& C, TPairer Pair)
	{
		Pair(Incident, C.incident);
		Pair(Owner, C.owner);
		Pair(Kind, C.kind);
		Pair(bIsRemote, C.is_remote);
		Pair(bHasCar, C.has_car);
		Pair(bHasMergedInto, C.has_merged_into);
		Pair(bHasRoadblock, C.has_roadblock);
		Pair(Position, C.position);
		Pair(Radius, C.radius);
		Pair(Level, C.level);
		Pair(Demand, C.demand);
		Pair(Assigned, C.assigned);
		Pair(Arrived, C.arrived);
		Pair(OpenedAt, C.opened_at);
		Pair(Progress, C.progress);
		Pair(Car, C.car);
		Pair(MergedInto, C.merged_into);
		Pair(Roadblock, C.roadblock);
	}
};

/** A responder, bound to an incident. The car's id and the times are those of the owner. */
USTRUCT(BlueprintType)
struct FDrivEngineAssignment
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Incident = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineService Service = EDrivEngineService::Civilian;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	EDrivEngineTask Task = EDrivEngineTask::None;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsRemote = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasArrivedAt = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasCompletedAt = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double AssignedAt = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double ArrivedAt = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double CompletedAt = 0.0;
	/** The share of the incident's work that this responder has done. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Progress = 0.0;

	template <typename TPairer>
	void PairUp(de_assignment& C, TPairer Pair)
	{
		Pair(Incident, C.incident);
		Pair(Car, C.car);
		Pair(Service, C.service);
		Pair(Task, C.task);
		Pair(bIsRemote, C.is_remote);
		Pair(bHasArrivedAt, C.has_arrived_at);
		Pair(bHasCompletedAt, C.has_completed_at);
		Pair(AssignedAt, C.assigned_at);
		Pair(ArrivedAt, C.arrived_at);
		Pair(CompletedAt, C.completed_at);
		Pair(Progress, C.progress);
	}
};

/** What one wanted level brings. */
USTRUCT(BlueprintType)
struct FDrivEngineWantedResponse
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bRoadblocks = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Pursuers = 0;
	/** One of two or more gets in front, and brakes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bCutsOff = false;
	/** One rams the suspect, and two more box it in from the sides. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bRams = false;

	template <typename TPairer>
	void PairUp(de_wanted_response& C, TPairer Pair)
	{
		Pair(bRoadblocks, C.roadblocks);
		Pair(Pursuers, C.pursuers);
		Pair(bCutsOff, C.cuts_off);
		Pair(bRams, C.rams);
	}
};

/** The whole simulation, since measuring was started. */
USTRUCT(BlueprintType)
struct FDrivEngineMetrics
{
	GENERATED_BODY()

	/** How long was measured. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Seconds = 0.0;
	/** The time that the drivers spent on lanes, summed. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double CarSeconds = 0.0;
	/** How far they drove. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Distance = 0.0;
	/** Cars for each km of open lane between junctions. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Density = 0.0;
	/** Cars an hour past a point of the average lane. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Flow = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanSpeed = 0.0;
	/** Seconds lost against the speeds that drivers would like. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Delay = 0.0;
	/** Standing cars. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanQueue = 0.0;
	/** Of moving cars, from the line that they mean to follow. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanLaneError = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double LargestLaneError = 0.0;
	/** Times that a pair came within 1 s of colliding. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 NearMisses = 0;
	/** Your contacts, and overlaps of cars that have no body. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Collisions = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RedLightViolations = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RecoveriesOverturned = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RecoveriesFallen = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RecoveriesOffItsLane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 RecoveriesWedged = 0;

	template <typename TPairer>
	void PairUp(de_metrics& C, TPairer Pair)
	{
		Pair(Seconds, C.seconds);
		Pair(CarSeconds, C.car_seconds);
		Pair(Distance, C.distance);
		Pair(Density, C.density);
		Pair(Flow, C.flow);
		Pair(MeanSpeed, C.mean_speed);
		Pair(Delay, C.delay);
		Pair(MeanQueue, C.mean_queue);
		Pair(MeanLaneError, C.mean_lane_error);
		Pair(LargestLaneError, C.largest_lane_error);
		Pair(NearMisses, C.near_misses);
		Pair(Collisions, C.collisions);
		Pair(RedLightViolations, C.red_light_violations);
		Pair(RecoveriesOverturned, C.recoveries_overturned);
		Pair(RecoveriesFallen, C.recoveries_fallen);
		Pair(RecoveriesOffItsLane, C.recoveries_off_its_lane);
		Pair(RecoveriesWedged, C.recoveries_wedged);
	}
};

/** Of its connectors, and of the lanes from which it is the next junction. */
USTRUCT(BlueprintType)
struct FDrivEngineJunctionMetrics
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Junction = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 CarsThrough = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double CarSeconds = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Flow = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanSpeed = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Delay = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanQueue = 0.0;
	/** The most cars that stood there at once. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 LongestQueue = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 NearMisses = 0;

	template <typename TPairer>
	void PairUp(de_junction_metrics& C, TPairer Pair)
	{
		Pair(Junction, C.junction);
		Pair(CarsThrough, C.cars_through);
		Pair(CarSeconds, C.car_seconds);
		Pair(Flow, C.flow);
		Pair(MeanSpeed, C.mean_speed);
		Pair(Delay, C.delay);
		Pair(MeanQueue, C.mean_queue);
		Pair(LongestQueue, C.longest_queue);
		Pair(NearMisses, C.near_misses);
	}
};

/** Of one lane or connector. */
USTRUCT(BlueprintType)
struct FDrivEngineLaneMetrics
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Lane = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double CarSeconds = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Flow = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanSpeed = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Delay = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double MeanQueue = 0.0;
	/** The most cars that stood there at once. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 LongestQueue = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 NearMisses = 0;

	template <typename TPairer>
	void PairUp(de_lane_metrics& C, TPairer Pair)
	{
		Pair(Lane, C.lane);
		Pair(CarSeconds, C.car_seconds);
		Pair(Flow, C.flow);
		Pair(MeanSpeed, C.mean_speed);
		Pair(Delay, C.delay);
		Pair(MeanQueue, C.mean_queue);
		Pair(LongestQueue, C.longest_queue);
		Pair(NearMisses, C.near_misses);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineRegionState
{
	GENERATED_BODY()

	/** The simulation decides this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsWanted = false;
	/** The host decides this. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bIsLoaded = false;

	template <typename TPairer>
	void PairUp(de_region_state& C, TPairer Pair)
	{
		Pair(bIsWanted, C.is_wanted);
		Pair(bIsLoaded, C.is_loaded);
	}
};

/** The first step that did not go as it was recorded. */
USTRUCT(BlueprintType)
struct FDrivEngineDifference
{
	GENERATED_BODY()

	/** From 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Step = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Time = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Reason;

	template <typename TPairer>
	void PairUp(de_difference& C, TPairer Pair)
	{
		Pair(Step, C.step);
		Pair(Time, C.time);
		Pair(Reason, C.reason);
	}
};

/** What came of running a recording again. */
USTRUCT(BlueprintType)
struct FDrivEngineVerdict
{
	GENERATED_BODY()

	/** That went as they were recorded. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Steps = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasDifference = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FDrivEngineDifference Difference;
	/** Where the run ended. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString StateHash;

	template <typename TPairer>
	void PairUp(de_verdict& C, TPairer Pair)
	{
		Pair(Steps, C.steps);
		Pair(bHasDifference, C.has_difference);
		Pair(Difference, C.difference);
		Pair(StateHash, C.state_hash);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineReplicatorOptions
{
	GENERATED_BODY()

	/** Updates a second, from 4 to 60. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Rate = 8;

	template <typename TPairer>
	void PairUp(de_replicator_options& C, TPairer Pair)
	{
		Pair(Rate, C.rate);
	}
};
