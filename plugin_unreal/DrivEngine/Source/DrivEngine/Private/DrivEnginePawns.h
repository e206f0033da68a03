// Unreal as the Mirror's host. The Mirror pools the bodies; this makes and moves them.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineVehicleComponent.h"
#include "UObject/ObjectKey.h"
#include "drivengine/host.hpp"

/** It keeps nothing alive, and still equals itself after its pawn has been destroyed. */
using FDrivEnginePawnKey = TObjectKey<UDrivEngineVehicleComponent>;

class FDrivEnginePawns final : public drivengine::Host<FDrivEnginePawnKey>
{
public:
	explicit FDrivEnginePawns(ADrivEngineTraffic& InTraffic) : Traffic(InTraffic) {}

	/** Null if the game has destroyed the pawn, or its level has been unloaded. */
	static UDrivEngineVehicleComponent* Resolve(const FDrivEnginePawnKey& Key);

	void Watch(const FDrivEnginePawnKey& Key) { Known.AddUnique(Key); }
	/** Those that have gone since the last call. */
	TArray<FDrivEnginePawnKey> TakeLost();
	/** Those that the engine shows to clients by itself. */
	TArray<FDrivEnginePawnKey> GetReplicated() const;
	/** Destroy the pool's pawns, and leave the adopted ones to the game. */
	void DismissAll();

	virtual std::optional<FDrivEnginePawnKey> create_body(const de_vehicle_spec& Spec) override;
	virtual void place_body(const FDrivEnginePawnKey& Key, const de_transform& Transform) override;
	virtual void park_body(const FDrivEnginePawnKey& Key) override;
	virtual void read_transforms(drivengine::Rows<const FDrivEnginePawnKey> Keys,
		drivengine::Rows<de_car_transform> Out) override;
	virtual void apply_controls(drivengine::Rows<const FDrivEnginePawnKey> Keys,
		drivengine::Rows<const de_controls> Controls) override;

private:
	ADrivEngineTraffic& Traffic;
	TArray<FDrivEnginePawnKey> Known;
};
