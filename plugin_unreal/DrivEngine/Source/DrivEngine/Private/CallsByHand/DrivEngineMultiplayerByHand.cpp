// Making both ends of a stream, and handing out a server's packets one by one.
#include "Calls/DrivEngineMultiplayer.h"
#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

static bool TakeOldest(TArray<TArray<uint8>>& Untaken, const TArray<TArray<uint8>>& Fresh,
	TArray<uint8>& Packet)
{
	Untaken.Append(Fresh);
	if (Untaken.IsEmpty())
	{
		return false;
	}
	Packet = MoveTemp(Untaken[0]);
	Untaken.RemoveAt(0);
	return true;
}

/** For one client of this server. Rate is the updates in a second, from 4 to 60. */
UDrivEngineReplicator* UDrivEngineMultiplayerLibrary::NewReplicator(ADrivEngineTraffic* Traffic,
	double Rate /* = 8.0 */)
{
	de_replicator_options Options = DE_REPLICATOR_OPTIONS;
	Options.rate = Rate;
	UDrivEngineReplicator* Replicator = NewObject<UDrivEngineReplicator>();
	return DE_CALL(de_replicator_create, Traffic, &Options, Replicator->Receive())
		? Replicator : nullptr;
}

/**
 * The next packet about the 250 m round the client's first viewer. In every frame, call it until it
 * returns false, and send each one.
 */
bool UDrivEngineMultiplayerLibrary::TakePacket(UDrivEngineReplicator* Replicator,
	TArray<uint8>& Packet)
{
	TArray<TArray<uint8>> Fresh;
	return DE_CALL(de_replicator_packets, Replicator, nullptr, Fresh)
		&& TakeOldest(Replicator->Untaken, Fresh, Packet);
}

/** The same about an area of your choice. */
bool UDrivEngineMultiplayerLibrary::TakePacketOfArea(UDrivEngineReplicator* Replicator,
	FDrivEngineArea Area, TArray<uint8>& Packet)
{
	TArray<TArray<uint8>> Fresh;
	return DE_CALL(de_replicator_packets, Replicator, Area, Fresh)
		&& TakeOldest(Replicator->Untaken, Fresh, Packet);
}

/** Origin is in the map's metres. Delay, up to 1 s, is how long it waits for late packets. */
UDrivEngineReplica* UDrivEngineMultiplayerLibrary::NewReplica(FVector Origin,
	double Delay /* = 0.25 */)
{
	de_replica_options Options = DE_REPLICA_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	Options.delay = Delay;
	UDrivEngineReplica* Replica = NewObject<UDrivEngineReplica>();
	return DE_CALL(de_replica_create, &Options, Replica->Receive()) ? Replica : nullptr;
}
