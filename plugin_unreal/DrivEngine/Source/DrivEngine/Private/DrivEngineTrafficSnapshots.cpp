// The traffic actor's calls for save games.
#include "DrivEngineTraffic.h"

#include "Calls/DrivEngineStreaming.h"
#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineSession.h"

bool ADrivEngineTraffic::SaveSnapshot(TArray<uint8>& Snapshot)
{
	return DE_CALL(de_sim_snapshot, this, Snapshot);
}

bool ADrivEngineTraffic::GetRegionsOfSnapshot(const TArray<uint8>& Snapshot, TArray<int64>& Regions)
{
	return DE_CALL(de_sim_regions_for, this, Snapshot.GetData(), Snapshot.Num(), Regions);
}

// Those whose bytes the manifest lacks are the game's to load, and restoring says if it has not.
bool ADrivEngineTraffic::LoadRegions(const TArray<int64>& Regions)
{
	UDrivEngineManifest* Manifest = Cast<UDrivEngineManifest>(Drivable);
	for (int64 Region : Regions)
	{
		FDrivEngineRegionState State;
		TArray<uint8> Bytes;
		if (!UDrivEngineStreamingLibrary::GetRegionState(this, Region, State)
			|| (!State.bIsLoaded && UDrivEngineStreamingLibrary::FindRegionBytes(Manifest, Region, Bytes)
				&& !UDrivEngineStreamingLibrary::LoadRegion(this, Bytes, Region)))
		{
			return false;
		}
	}
	return true;
}

bool ADrivEngineTraffic::RestoreSnapshot(const TArray<uint8>& Snapshot,
	const TMap<int64, APawn*>& Adopted)
{
	TArray<int64> Regions;
	if (!GetRegionsOfSnapshot(Snapshot, Regions))
	{
		return false;
	}
	// Parking and placing run the game's scripts, any of which may end this actor's play.
	const TSharedPtr<FDrivEngineSession> Running = Session;
	std::map<int64_t, FDrivEnginePawnKey> Own;
	TArray<UDrivEngineVehicleComponent*> Named;
	for (const auto& Entry : Adopted)
	{
		UDrivEngineVehicleComponent* Vehicle = UDrivEngineVehicleComponent::Fit(Entry.Value);
		if (!Vehicle)
		{
			return false;
		}
		if (Vehicle->IsPooled() || Named.Contains(Vehicle))
		{
			return DrivEngine::Fail(FString::Printf(TEXT("%s is the traffic's, or is named twice"),
				*Entry.Value->GetName()));
		}
		Named.Add(Vehicle);
		Own.emplace(Entry.Key, FDrivEnginePawnKey(Vehicle));
	}
	if (!LoadRegions(Regions))
	{
		return false;
	}
	for (const FDrivEnginePawnKey& Lost : Running->Pawns.TakeLost())
	{
		DrivEngine::Succeeded(Running->Mirror.forget(Lost));
	}

	TArray<FDrivEnginePawnKey> Borrowed;
	for (UDrivEngineVehicleComponent* Vehicle : Named)
	{
		if (!Vehicle->IsParked() && !Running->Mirror.car_of(FDrivEnginePawnKey(Vehicle)))
		{
			Borrowed.Add(FDrivEnginePawnKey(Vehicle));
			Vehicle->Park();
		}
	}
	const de_bytes Bytes{Snapshot.GetData(), static_cast<size_t>(Snapshot.Num())};
	const bool bSucceeded = DrivEngine::Succeeded(Running->Mirror.restore(Bytes, Own));
	for (const auto& Entry : Own)
	{
		UDrivEngineVehicleComponent* Vehicle = FDrivEnginePawns::Resolve(Entry.second);
		FDrivEngineVehicleSpec Spec;
		if (Vehicle && Running->Mirror.body_of(Entry.first) == Entry.second
			&& DE_CALL(de_sim_spec_of, this, Entry.first, Spec))
		{
			Running->Pawns.Watch(Entry.second);
			Vehicle->Enlist(this, Spec, /*bPooled*/ false);
		}
		else if (Vehicle && Borrowed.Contains(Entry.second))
		{
			Vehicle->ReturnToWorld();
		}
	}
	if (bSucceeded)
	{
		Running->Contacts.clear();
		Running->bIsRestored = true;
	}
	return bSucceeded;
}
