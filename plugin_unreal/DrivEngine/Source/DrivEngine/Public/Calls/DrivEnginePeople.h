// Generated from drivengine.h by `make generate`. Do not edit.
// People: there are none until you ask for some.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEnginePeople.generated.h"

class ADrivEngineTraffic;

UCLASS()
class DRIVENGINE_API UDrivEnginePeopleLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Let a person stroll from place to place. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool LetPersonStroll(ADrivEngineTraffic* Traffic, int64 Person);

	/** Stand a person on the nearest pavement, who walks at a pace of its own. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool AddPersonAtOwnPace(ADrivEngineTraffic* Traffic, FVector Position, int64& Person);

	/** Everybody. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool GetPeople(ADrivEngineTraffic* Traffic, TArray<FDrivEnginePersonState>& People);

	/** The lights of every crossing that has some, in order of walkway. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool GetWalkSignals(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineWalkSignalState>& Signals);

	/**
	 * Keep Count ambient people on the pavements: round the viewers, if there are any. Reach is how
	 * far from a viewer you draw them, from 3,000 cm to 2 km.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool PopulatePeople(ADrivEngineTraffic* Traffic, int64 Count, double Reach);

	/** Stand a person of your own on the nearest pavement, if there is one within 5,000 cm. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool AddPerson(ADrivEngineTraffic* Traffic, FVector Position, double Pace,
		int64& Person);

	/** For an ambient one, another will come. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool RemovePerson(ADrivEngineTraffic* Traffic, int64 Person);

	/**
	 * If no way leads there, nothing changes. One that you have sent somewhere is no longer
	 * ambient.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool SendPerson(ADrivEngineTraffic* Traffic, int64 Person, FVector Position);

	/** Move a person yourself, as for a ragdoll. Call it again whenever the pose changes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool TakeOverPerson(ADrivEngineTraffic* Traffic, int64 Person, FDrivEnginePose Pose);

	/** Let a person whom you have taken over walk on, from where you left it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|People")
	static bool HandBackPerson(ADrivEngineTraffic* Traffic, int64 Person);
};
