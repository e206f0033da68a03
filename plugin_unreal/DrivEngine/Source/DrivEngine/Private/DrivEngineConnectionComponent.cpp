#include "DrivEngineConnectionComponent.h"

#include "Calls/DrivEngineMultiplayer.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"
#include "GameFramework/PlayerController.h"

UDrivEngineConnectionComponent::UDrivEngineConnectionComponent()
{
	SetIsReplicatedByDefault(true);
}

UDrivEngineConnectionComponent& UDrivEngineConnectionComponent::Of(APlayerController& Player)
{
	auto* Connection = Player.FindComponentByClass<UDrivEngineConnectionComponent>();
	if (!Connection)
	{
		Connection = NewObject<UDrivEngineConnectionComponent>(&Player);
		Connection->RegisterComponent();
	}
	return *Connection;
}

void UDrivEngineConnectionComponent::Send(ADrivEngineTraffic& Traffic,
	const TArray<int64>& WithPawns)
{
	if (!Replicator)
	{
		Replicator = UDrivEngineMultiplayerLibrary::NewReplicator(&Traffic);
	}
	FDrivEngineArea Area;
	FRotator Facing;
	CastChecked<APlayerController>(GetOwner())->GetPlayerViewPoint(Area.Centre, Facing);
	Area.Radius = Traffic.SharedDistance;
	TArray<uint8> Packet;
	while (UDrivEngineMultiplayerLibrary::TakePacketOfArea(Replicator, Area, Packet))
	{
		ClientReceive(Packet, WithPawns);
	}
}

void UDrivEngineConnectionComponent::Close()
{
	Replicator = nullptr;
}

void UDrivEngineConnectionComponent::ClientReceive_Implementation(const TArray<uint8>& Packet,
	const TArray<int64>& WithPawns)
{
	if (ADrivEngineTraffic* Traffic = ADrivEngineTraffic::FindTraffic(this))
	{
		Traffic->ReceiveFromServer(Packet, WithPawns);
	}
}
