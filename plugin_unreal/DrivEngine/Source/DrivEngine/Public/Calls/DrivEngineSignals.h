// Junctions and signals. A light is named by the lane id of the connector that it governs.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineSignals.generated.h"

class ADrivEngineTraffic;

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
	/** False where traffic decides, or the colour never changes. */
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

UCLASS()
class DRIVENGINE_API UDrivEngineSignalsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** By junction, and then in order of right of way. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool GetJunctionMembers(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineJunctionMember>& Members);

	/** Set the clock that fixed-time plans run by. Equal clocks give equal lights. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool SetClock(ADrivEngineTraffic* Traffic, double Seconds);

	/** Close a rail crossing. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool AnnounceTrain(ADrivEngineTraffic* Traffic, int64 Junction, FDrivEngineTrain Train);

	/** What the drivers' stop policy says to a vehicle of your own. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool Advise(ADrivEngineTraffic* Traffic, int64 Lane, FDrivEngineApproach Approach,
		EDrivEngineAdvice& Advice);

	/** Show a colour whatever the phase. Drivers obey the phase. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool OverrideLight(ADrivEngineTraffic* Traffic, int64 Lane, EDrivEngineColour Colour);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool ClearLightOverride(ADrivEngineTraffic* Traffic, int64 Lane);

	/** Say which bulbs are broken. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool SetLightDamage(ADrivEngineTraffic* Traffic, int64 Lane,
		UPARAM(meta = (Bitmask, BitmaskEnum = "/Script/DrivEngine.EDrivEngineBulb")) uint8 Bulbs);

	/** Set the lights' brightness. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Signals")
	static bool SetDaylight(ADrivEngineTraffic* Traffic, FDrivEngineDaylight Daylight);
};
