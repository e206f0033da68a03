// Flow, delay, queues and trouble, measured without changing the traffic.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineMetrics.generated.h"

class ADrivEngineTraffic;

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
	/** How far moving cars were from the line that they meant to follow. */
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

UCLASS()
class DRIVENGINE_API UDrivEngineMetricsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Forget what was measured, and measure every frame from now on. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool StartMeasuring(ADrivEngineTraffic* Traffic);

	/** The figures stay as they are, and can still be read. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool StopMeasuring(ADrivEngineTraffic* Traffic);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool GetMetrics(ADrivEngineTraffic* Traffic, FDrivEngineMetrics& Metrics);

	/** In order of id, with those that have since gone. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool GetJunctionMetrics(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineJunctionMetrics>& Junctions);

	/** In order of id, with those that have since gone. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Metrics")
	static bool GetLaneMetrics(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineLaneMetrics>& Lanes);
};
