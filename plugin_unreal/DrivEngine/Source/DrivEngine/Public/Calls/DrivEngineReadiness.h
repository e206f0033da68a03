// The first thing that keeps a car out of traffic, and the switches behind it.
#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineCars.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineReadiness.generated.h"

class ADrivEngineTraffic;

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
	/** It is driven by a player or by nobody. */
	CommandSource = 5,
	NoLane = 6,
	/** It is parked at its destination, or waits for a region. */
	NoRoute = 7,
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

UCLASS()
class DRIVENGINE_API UDrivEngineReadinessLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** It takes a stale id too. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool GetReadiness(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEngineReadiness& Readiness);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool GetReadinessSummary(ADrivEngineTraffic* Traffic,
		FDrivEngineReadinessSummary& Summary);

	/** While it is off, every car pulls up and stands. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetTrafficEnabled(ADrivEngineTraffic* Traffic, bool bEnabled);

	/** Make a car a dormant prop that traffic goes round, or wake it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetDummy(ADrivEngineTraffic* Traffic, int64 Car, bool bDummy);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetDriverSeated(ADrivEngineTraffic* Traffic, int64 Car, bool bSeated);

	/** Hand a car to the player before possessing its pawn, and back to the AI afterwards. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Readiness")
	static bool SetCommandSource(ADrivEngineTraffic* Traffic, int64 Car,
		EDrivEngineCommandSource Source);
};
