// The traffic actor in a networked game.
#include "DrivEngineTraffic.h"

#include "Calls/DrivEngineMultiplayer.h"
#include "DrivEngineConnectionComponent.h"
#include "DrivEngineHandles.h"
#include "DrivEngineRoads.h"
#include "DrivEngineSession.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"

static TArray<UDrivEngineConnectionComponent*> ConnectionsOf(const UWorld& World)
{
	TArray<UDrivEngineConnectionComponent*> Connections;
	for (auto It = World.GetPlayerControllerIterator(); It; ++It)
	{
		if (APlayerController* Player = It->Get(); Player && !Player->IsLocalController())
		{
			Connections.Add(&UDrivEngineConnectionComponent::Of(*Player));
		}
	}
	return Connections;
}

bool ADrivEngineTraffic::ShowReplica(UDrivEngineReplica* InReplica)
{
	if (!InReplica)
	{
		return DrivEngine::Fail(TEXT("there is no replica to show"));
	}
	if (Session || bHasEnded)
	{
		return DrivEngine::Fail(TEXT("this actor has run traffic already: give it no roads"));
	}
	Replica = InReplica;
	Session = MakeShared<FDrivEngineSession>(*this, Replica->Handle);
	return true;
}

bool ADrivEngineTraffic::IsClient() const
{
	return Replica || (bSharedByServer && GetNetMode() == NM_Client);
}

void ADrivEngineTraffic::SendToClients(const FDrivEngineSession& Running)
{
	TArray<int64> WithPawns;
	for (const FDrivEnginePawnKey& Key : Running.Pawns.GetReplicated())
	{
		if (const std::optional<int64_t> Car = Running.Mirror.car_of(Key))
		{
			WithPawns.Add(*Car);
		}
	}
	for (UDrivEngineConnectionComponent* Connection : ConnectionsOf(*GetWorld()))
	{
		Connection->Send(*this, WithPawns);
	}
}

void ADrivEngineTraffic::CloseConnections()
{
	for (UDrivEngineConnectionComponent* Connection : ConnectionsOf(*GetWorld()))
	{
		Connection->Close();
	}
}

void ADrivEngineTraffic::ReceiveFromServer(const TArray<uint8>& Packet,
	const TArray<int64>& WithPawns)
{
	if (!HasActorBegunPlay() || !IsClient())
	{
		return;
	}
	const FVector Origin = Roads ? Roads->Origin : FVector::ZeroVector;
	if (Replica || ShowReplica(UDrivEngineMultiplayerLibrary::NewReplica(Origin)))
	{
		UDrivEngineMultiplayerLibrary::ReceivePacket(Replica, Packet);
		CarsWithServersPawns = WithPawns;
	}
}
