// Generated from drivengine.h by `make generate`. Do not edit.
// Multiplayer: a server has a replicator for each client. Your transport takes the packets, and may lose, repeat or reorder them.
// Multiplayer: a client has a replica, which needs no map and simulates nothing.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineMultiplayer.generated.h"

class ADrivEngineTraffic;
class UDrivEngineReplica;
class UDrivEngineReplicator;

UCLASS()
class DRIVENGINE_API UDrivEngineMultiplayerLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** For one client of this server. Rate is the updates in a second, from 4 to 60. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static UDrivEngineReplicator* NewReplicator(ADrivEngineTraffic* Traffic, double Rate = 8.0);

	/**
	 * The next packet about the 250 m round the client's first viewer. In every frame, call it
	 * until it returns false, and send each one.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool TakePacket(UDrivEngineReplicator* Replicator, TArray<uint8>& Packet);

	/** The same about an area of your choice. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool TakePacketOfArea(UDrivEngineReplicator* Replicator, FDrivEngineArea Area,
		TArray<uint8>& Packet);

	/** Origin is in the map's metres. Delay, up to 1 s, is how long it waits for late packets. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static UDrivEngineReplica* NewReplica(FVector Origin, double Delay = 0.25);

	/** Take a report from the client. Source is a replicator or a replica. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool ReceivePacket(UObject* Source, const TArray<uint8>& Bytes);

	/** The client's cameras as of now, to be written with all other viewers. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetClientViewers(UDrivEngineReplicator* Replicator,
		TArray<FDrivEngineViewer>& Viewers);

	/** The client's player as of now, to be written with all other obstacles. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetClientObstacles(UDrivEngineReplicator* Replicator,
		TArray<FDrivEngineObstacle>& Obstacles);

	/** Move the frame's origin to this point of the map, in metres. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool SetReplicaOrigin(UDrivEngineReplica* Replica, FVector Origin);

	/** Move the picture on by the seconds of the client's own frame. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool AdvanceReplica(UDrivEngineReplica* Replica, double Dt);

	/** The moment that is shown, by the server's time. There is none until a packet has come. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool FindReplicaTime(UDrivEngineReplica* Replica, double& Time);

	/**
	 * A packet for the server, with up to four cameras and four boxes of the client's own. Send one
	 * 10 to 30 times a second.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool MakeReport(UDrivEngineReplica* Replica, const TArray<FDrivEngineViewer>& Viewers,
		const TArray<FDrivEngineObstacle>& Obstacles, TArray<uint8>& Bytes);

	/** In order of id, and without their lanes and bodies. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetReplicaCars(UDrivEngineReplica* Replica, TArray<FDrivEngineCarState>& Cars);

	/** In the order of the cars. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetReplicaCarDetails(UDrivEngineReplica* Replica,
		TArray<FDrivEngineCarDetail>& Details);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetReplicaTrailers(UDrivEngineReplica* Replica,
		TArray<FDrivEngineCarState>& Trailers);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetReplicaPeople(UDrivEngineReplica* Replica,
		TArray<FDrivEnginePersonState>& People);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetReplicaSignals(UDrivEngineReplica* Replica,
		TArray<FDrivEngineSignalState>& Signals);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Multiplayer")
	static bool GetReplicaWalkSignals(UDrivEngineReplica* Replica,
		TArray<FDrivEngineWalkSignalState>& Signals);
};
