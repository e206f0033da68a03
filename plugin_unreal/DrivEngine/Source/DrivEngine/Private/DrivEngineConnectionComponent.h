#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"

#include "DrivEngineConnectionComponent.generated.h"

class ADrivEngineTraffic;
class APlayerController;
class UDrivEngineReplicator;

/** On a remote player's controller, it carries the server's traffic to that player's machine. */
UCLASS()
class UDrivEngineConnectionComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	UDrivEngineConnectionComponent();

	/** The controller's own, or a new one. */
	static UDrivEngineConnectionComponent& Of(APlayerController& Player);

	/** `WithPawns` are the cars whose pawns the engine replicates, so that the client has them. */
	void Send(ADrivEngineTraffic& Traffic, const TArray<int64>& WithPawns);
	/** The traffic has ended, and any other needs a stream of its own. */
	void Close();

private:
	UFUNCTION(Client, Unreliable)
	void ClientReceive(const TArray<uint8>& Packet, const TArray<int64>& WithPawns);

	UPROPERTY(Transient)
	TObjectPtr<UDrivEngineReplicator> Replicator;
};
