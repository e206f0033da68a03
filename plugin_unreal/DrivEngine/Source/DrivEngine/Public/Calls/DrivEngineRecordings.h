// Generated from drivengine.h by `make generate`. Do not edit.
// Recordings: making one. It opens in every later release.
// Recordings: reading one.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineRecordings.generated.h"

class ADrivEngineTraffic;
class UDrivEngineRecording;

UCLASS()
class DRIVENGINE_API UDrivEngineRecordingsLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** It is read up to the first part that is damaged or cut short. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static UDrivEngineRecording* RecordingFromBytes(const TArray<uint8>& Bytes, FVector Origin);

	/** The same recording, with Unreal's origin at another point of the map. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static UDrivEngineRecording* RecordingWithOrigin(UDrivEngineRecording* Recording,
		FVector Origin);

	/** Run it again, with no physics, up to the first difference. The game waits meanwhile. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool VerifyRecording(UDrivEngineRecording* Recording, FDrivEngineVerdict& Verdict);

	/** From now on. A streamed simulation has to start before it loads a region. */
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

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedSeed(UDrivEngineRecording* Recording, int64& Seed);

	/** Its times run from 0 to this. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedDuration(UDrivEngineRecording* Recording, double& Seconds);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedSteps(UDrivEngineRecording* Recording, int64& Steps);

	/**
	 * The simulation's, when it stopped recording. There is none if the end is missing or damaged.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool FindRecordedStateHash(UDrivEngineRecording* Recording, FString& Hash);

	/** The times at which the simulation was given a network. The first is 0. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedRoadChanges(UDrivEngineRecording* Recording, TArray<double>& Times);

	/** There is none if the simulation had only a manifest's bytes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool FindRecordedDocument(UDrivEngineRecording* Recording, double Time,
		TArray<uint8>& Bytes);

	/** To a millimetre, and without their lanes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedCars(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineCarState>& Cars);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedTrailers(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineCarState>& Trailers);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedCarDetails(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineCarDetail>& Details);

	/** Without the time that remains. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedSignals(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineSignalState>& Signals);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedPeople(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEnginePersonState>& People);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedWalkSignals(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineWalkSignalState>& Signals);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Recordings")
	static bool GetRecordedViewers(UDrivEngineRecording* Recording, double Time,
		TArray<FDrivEngineViewer>& Viewers);
};
