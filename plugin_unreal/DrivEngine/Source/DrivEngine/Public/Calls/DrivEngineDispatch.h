// Incidents ask for police, fire and ambulance, who are found or brought in, and sent.
#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineCars.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineDispatch.generated.h"

class ADrivEngineTraffic;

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

/** What the game knows of an incident. It has either a position or a car. */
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

	template <typename TPairer>
	void PairUp(de_wanted_response& C, TPairer Pair)
	{
		Pair(bRoadblocks, C.roadblocks);
		Pair(Pursuers, C.pursuers);
	}
};

UCLASS()
class DRIVENGINE_API UDrivEngineDispatchLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Open an incident. False if it is refused, and then Admission says why. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool ReportIncident(ADrivEngineTraffic* Traffic, FDrivEngineIncident Report,
		FDrivEngineAdmission& Admission);

	/** Say how things stand now. A level of 0 resolves it, if it is not a scripted one. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool UpdateIncident(ADrivEngineTraffic* Traffic, int64 Incident,
		FDrivEngineIncident Report);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool CancelIncident(ADrivEngineTraffic* Traffic, int64 Incident);

	/** The open ones: this traffic's, the oldest first, and then the mirrored ones. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetIncidents(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineIncidentState>& Incidents);

	/** A completed one stays in the list for five seconds. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetAssignments(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineAssignment>& Assignments);

	/** The vehicle that dispatch brings in. Any car whose spec has a service may be sent. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetResponderSpec(ADrivEngineTraffic* Traffic, EDrivEngineService Service,
		FDrivEngineVehicleSpec& Spec);

	/** How many vehicles dispatch may bring in, beside those that you have added. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetFleet(ADrivEngineTraffic* Traffic, FDrivEngineResponders& Fleet);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool SetFleet(ADrivEngineTraffic* Traffic, FDrivEngineResponders Fleet);

	/** A row of the table that turns a wanted level, from 1 to 5, into demand. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetWantedResponse(ADrivEngineTraffic* Traffic, int32 Level,
		FDrivEngineWantedResponse& Response);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool SetWantedResponse(ADrivEngineTraffic* Traffic, int32 Level,
		FDrivEngineWantedResponse Response);

	/** Work any car's beacons and siren. Dispatch works those of the cars that it sends. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool SetAlarm(ADrivEngineTraffic* Traffic, int64 Car, EDrivEngineAlarm Alarm);

	/** Give this traffic its number, below 2^20, among those that mirror one another. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool SetPeer(ADrivEngineTraffic* Traffic, int64 Peer);

	/** Its own incidents and assignments, for its peers to mirror. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool DispatchToBytes(ADrivEngineTraffic* Traffic, TArray<uint8>& Bytes);

	/** Replace what is known of one peer's records. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool MirrorDispatch(ADrivEngineTraffic* Traffic, const TArray<uint8>& Bytes,
		int64& Peer);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool ForgetPeer(ADrivEngineTraffic* Traffic, int64 Peer);
};
