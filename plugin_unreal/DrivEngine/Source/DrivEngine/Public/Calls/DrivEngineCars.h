// Single cars. An id is never used again.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineFrameTypes.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineCars.generated.h"

class ADrivEngineTraffic;

/** Who moves a car. */
UENUM(BlueprintType)
enum class EDrivEngineBody : uint8
{
	/** The built-in bicycle model. */
	Kinematic = 0,
	/** The same, until it gets a pawn or is refused one. */
	Pending = 1,
	/** Its pawn. */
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
	/** The pawn gets its own input settings back, and no controls. */
	Player = 1,
	Nobody = 2,
};

UENUM(BlueprintType)
enum class EDrivEngineAlarm : uint8
{
	Off = 0,
	Lights = 1,
	/** With the lights. It drives as in an emergency, and traffic makes way. */
	Siren = 2,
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

USTRUCT(BlueprintType)
struct FDrivEngineCarState
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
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
	/** The front wheels turn by SteeringLock * |Steering| ^ SteeringExponent. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SteeringLock = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double SteeringExponent = 0.0;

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

UCLASS()
class DRIVENGINE_API UDrivEngineCarsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** The vehicle that the population uses for a class. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetStandardSpec(ADrivEngineTraffic* Traffic, EDrivEngineVehicleClass VehicleClass,
		FDrivEngineVehicleSpec& Spec);

	/** Add a car. False if there is no room for it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SpawnCar(ADrivEngineTraffic* Traffic, FDrivEngineLanePlace Place,
		FDrivEngineVehicleSpec Spec, FDrivEngineSpawnOptions Options, int64& Car);

	/** An ambient car is replaced elsewhere. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool RemoveCar(ADrivEngineTraffic* Traffic, int64 Car);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SetPhysical(ADrivEngineTraffic* Traffic, int64 Car, EDrivEnginePhysical Physical);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool HasCar(ADrivEngineTraffic* Traffic, int64 Car);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetCarSpec(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineVehicleSpec& Spec);

	/** For many cars, Get Cars on the traffic actor is cheaper. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetCarState(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineCarState& State);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetCarTransform(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEngineTransform& Transform);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetPersonality(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEnginePersonality& Personality);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SetPersonality(ADrivEngineTraffic* Traffic, int64 Car,
		FDrivEnginePersonality Personality);

	/** Arrived or No Route follows. With Stop the car then stays parked, until it is sent on. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool SetDestination(ADrivEngineTraffic* Traffic, int64 Car, FDrivEngineLanePlace Place,
		bool bStop);

	/** Let a car wander again. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool ClearDestination(ADrivEngineTraffic* Traffic, int64 Car);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Cars")
	static bool GetRouteState(ADrivEngineTraffic* Traffic, int64 Car, EDrivEngineRouteState& State);
};
