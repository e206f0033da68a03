// Generated from drivengine.h by `make generate`. Do not edit.
// Dispatch: incidents ask for responders, who are found or brought in, and sent.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineDispatch.generated.h"

class ADrivEngineTraffic;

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

	/** The open incidents: this simulation's, the oldest first, and then the mirrored ones. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetIncidents(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineIncidentState>& Incidents);

	/** This simulation's come first. A completed one stays in the list for five seconds. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetAssignments(ADrivEngineTraffic* Traffic,
		TArray<FDrivEngineAssignment>& Assignments);

	/** The vehicle that dispatch brings in. Any car whose spec has a service may be sent. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Dispatch")
	static bool GetResponderSpec(ADrivEngineTraffic* Traffic, EDrivEngineService Service,
		FDrivEngineVehicleSpec& Spec);

	/** How many vehicles dispatch may bring in, beside those that the host has added. */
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

	/**
	 * Give this simulation its number, below 2^20, among those that mirror one another. It starts
	 * as 0.
	 */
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
