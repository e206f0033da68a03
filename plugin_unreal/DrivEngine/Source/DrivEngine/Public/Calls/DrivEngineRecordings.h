// Recording traffic, and reading a recording. Snapshots are on the traffic actor.
#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineCars.h"
#include "Calls/DrivEngineSignals.h"
#include "DrivEngineFrameTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineRecordings.generated.h"

class ADrivEngineTraffic;
class UDrivEngineRecording;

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

UCLASS()
class DRIVENGINE_API UDrivEngineRecordingsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** From now on. Streamed traffic has to start before it loads a region. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool StartRecording(ADrivEngineTraffic* Traffic);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool IsRecording(ADrivEngineTraffic* Traffic);

	/** What has been recorded since the last call. Append it to a file, about twice a second. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool TakeRecording(ADrivEngineTraffic* Traffic, TArray<uint8>& Bytes);

	/** The rest of the recording, with its end. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool StopRecording(ADrivEngineTraffic* Traffic, TArray<uint8>& Bytes);

	/** It is read up to the first part that is damaged or cut short. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static UDrivEngineRecording* RecordingFromBytes(const TArray<uint8>& Bytes, FVector Origin);

	/** The same recording, with Unreal's origin at another point of the map. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static UDrivEngineRecording* RecordingWithOrigin(UDrivEngineRecording* Recording,
		FVector Origin);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedSeed(UDrivEngineRecording* Recording, int64& Seed);

	/** Its times run from 0 to this. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedDuration(UDrivEngineRecording* Recording, double& Seconds);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedSteps(UDrivEngineRecording* Recording, int64& Steps);

	/** The traffic's, when it stopped recording. There is none if the end is missing. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool FindRecordedStateHash(UDrivEngineRecording* Recording, FString& Hash);

	/** The times at which the traffic was given a network. The first is 0. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedRoadChanges(UDrivEngineRecording* Recording, TArray<double>& Times);

	/** There is none if the traffic had only a manifest's bytes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool FindRecordedDocument(UDrivEngineRecording* Recording, double Time,
		TArray<uint8>& Bytes);

	/** To a millimetre, and without their lanes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedCars(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineCarState>& Cars);

	/** Without the time that remains. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedSignals(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineSignalState>& Signals);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedViewers(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineViewer>& Viewers);

	/** Run it again, with no physics, up to the first difference. The game waits meanwhile. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool VerifyRecording(UDrivEngineRecording* Recording, FDrivEngineVerdict& Verdict);
};
