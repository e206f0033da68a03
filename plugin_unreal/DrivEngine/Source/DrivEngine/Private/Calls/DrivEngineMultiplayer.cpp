// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineMultiplayer.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineMultiplayerLibrary::ReceivePacket(UObject* Source, const TArray<uint8>& Bytes)
{
	if (Cast<UDrivEngineReplica>(Source))
	{
		return DE_CALL(de_replica_receive, Source, Bytes.GetData(), Bytes.Num());
	}
	return DE_CALL(de_replicator_receive, Source, Bytes.GetData(), Bytes.Num());
}

bool UDrivEngineMultiplayerLibrary::GetClientViewers(UDrivEngineReplicator* Replicator,
	TArray<FDrivEngineViewer>& Viewers)
{
	return DE_CALL(de_replicator_viewers, Replicator, Viewers);
}

bool UDrivEngineMultiplayerLibrary::GetClientObstacles(UDrivEngineReplicator* Replicator,
	TArray<FDrivEngineObstacle>& Obstacles)
{
	return DE_CALL(de_replicator_obstacles, Replicator, Obstacles);
}

bool UDrivEngineMultiplayerLibrary::SetReplicaOrigin(UDrivEngineReplica* Replica, FVector Origin)
{
	return DE_CALL(de_replica_set_origin, Replica, Origin);
}

bool UDrivEngineMultiplayerLibrary::AdvanceReplica(UDrivEngineReplica* Replica, double Dt)
{
	return DE_CALL(de_replica_advance, Replica, Dt);
}

bool UDrivEngineMultiplayerLibrary::FindReplicaTime(UDrivEngineReplica* Replica, double& Time)
{
	bool bFound = false;
	return DE_CALL(de_replica_time, Replica, bFound, Time) && bFound;
}

bool UDrivEngineMultiplayerLibrary::MakeReport(UDrivEngineReplica* Replica,
	const TArray<FDrivEngineViewer>& Viewers, const TArray<FDrivEngineObstacle>& Obstacles,
	TArray<uint8>& Bytes)
{
	const auto CViewers = DrivEngine::ArrayOf<de_viewer>(Viewers.GetData(), Viewers.Num());
	const auto CObstacles = DrivEngine::ArrayOf<de_obstacle>(Obstacles.GetData(), Obstacles.Num());
	return DE_CALL(de_replica_report, Replica, CViewers.GetData(), CViewers.Num(),
		CObstacles.GetData(), CObstacles.Num(), Bytes);
}

bool UDrivEngineMultiplayerLibrary::GetReplicaCars(UDrivEngineReplica* Replica,
	TArray<FDrivEngineCarState>& Cars)
{
	return DE_CALL(de_replica_cars, Replica, Cars);
}

bool UDrivEngineMultiplayerLibrary::GetReplicaCarDetails(UDrivEngineReplica* Replica,
	TArray<FDrivEngineCarDetail>& Details)
{
	return DE_CALL(de_replica_car_details, Replica, Details);
}

bool UDrivEngineMultiplayerLibrary::GetReplicaTrailers(UDrivEngineReplica* Replica,
	TArray<FDrivEngineCarState>& Trailers)
{
	return DE_CALL(de_replica_trailers, Replica, Trailers);
}

bool UDrivEngineMultiplayerLibrary::GetReplicaPeople(UDrivEngineReplica* Replica,
	TArray<FDrivEnginePersonState>& People)
{
	return DE_CALL(de_replica_people, Replica, People);
}

bool UDrivEngineMultiplayerLibrary::GetReplicaSignals(UDrivEngineReplica* Replica,
	TArray<FDrivEngineSignalState>& Signals)
{
	return DE_CALL(de_replica_signals, Replica, Signals);
}

bool UDrivEngineMultiplayerLibrary::GetReplicaWalkSignals(UDrivEngineReplica* Replica,
	TArray<FDrivEngineWalkSignalState>& Signals)
{
	return DE_CALL(de_replica_walk_signals, Replica, Signals);
}
