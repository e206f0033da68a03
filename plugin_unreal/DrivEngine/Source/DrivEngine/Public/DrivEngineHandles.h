// The library's objects, each kept for as long as something refers to it.
// They let go in BeginDestroy, because a destructor may run on another thread.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineCall.h"
#include "UObject/Object.h"
#include "drivengine/handles.hpp"

#include "DrivEngineHandles.generated.h"

/** A road document with its history. */
UCLASS(BlueprintType, Transient)
class DRIVENGINE_API UDrivEngineRoadEditor : public UObject
{
	GENERATED_BODY()

public:
	drivengine::Editor Handle;

	de_editor** Receive() { return Handle.receive(DrivEngine::Library()); }

	virtual void BeginDestroy() override
	{
		Handle.reset();
		Super::BeginDestroy();
	}
};

/** What a road editor bakes. */
UCLASS(BlueprintType, Transient)
class DRIVENGINE_API UDrivEngineNetwork : public UObject
{
	GENERATED_BODY()

public:
	drivengine::Network Handle;

	de_network** Receive() { return Handle.receive(DrivEngine::Library()); }

	virtual void BeginDestroy() override
	{
		Handle.reset();
		Super::BeginDestroy();
	}
};

/** The part of a split network that is always at hand. */
UCLASS(BlueprintType, Transient)
class DRIVENGINE_API UDrivEngineManifest : public UObject
{
	GENERATED_BODY()

public:
	drivengine::Manifest Handle;
	/** A region's bytes, or none. If it is unset, the game loads the regions itself. */
	TFunction<TArray<uint8>(int64)> ReadRegion;

	de_manifest** Receive() { return Handle.receive(DrivEngine::Library()); }

	virtual void BeginDestroy() override
	{
		Handle.reset();
		Super::BeginDestroy();
	}
};

/** A recording, opened to be looked at or run again. */
UCLASS(BlueprintType, Transient)
class DRIVENGINE_API UDrivEngineRecording : public UObject
{
	GENERATED_BODY()

public:
	drivengine::Recording Handle;

	de_recording** Receive() { return Handle.receive(DrivEngine::Library()); }

	virtual void BeginDestroy() override
	{
		Handle.reset();
		Super::BeginDestroy();
	}
};

/** A server's stream of packets to one client. */
UCLASS(BlueprintType, Transient)
class DRIVENGINE_API UDrivEngineReplicator : public UObject
{
	GENERATED_BODY()

public:
	drivengine::Replicator Handle;
	TArray<TArray<uint8>> Untaken;

	de_replicator** Receive() { return Handle.receive(DrivEngine::Library()); }

	virtual void BeginDestroy() override
	{
		Handle.reset();
		Super::BeginDestroy();
	}
};

/** What a client knows of its server's traffic. */
UCLASS(BlueprintType, Transient)
class DRIVENGINE_API UDrivEngineReplica : public UObject
{
	GENERATED_BODY()

public:
	drivengine::Replica Handle;

	de_replica** Receive() { return Handle.receive(DrivEngine::Library()); }

	virtual void BeginDestroy() override
	{
		Handle.reset();
		Super::BeginDestroy();
	}
};
