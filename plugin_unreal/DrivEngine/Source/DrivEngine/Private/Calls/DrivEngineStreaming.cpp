#include "Calls/DrivEngineStreaming.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

UDrivEngineManifest* UDrivEngineStreamingLibrary::SplitNetwork(UDrivEngineNetwork* Network,
	double RegionSize)
{
	UDrivEngineManifest* Manifest = NewObject<UDrivEngineManifest>();
	drivengine::Rows<const de_region_bytes> Lent;
	if (!DE_CALL(de_network_split, Network, RegionSize, Manifest->Receive(), &Lent.data,
		&Lent.count))
	{
		return nullptr;
	}
	TMap<int64, TArray<uint8>> Regions;
	for (const de_region_bytes& Row : Lent)
	{
		Regions.Add(Row.region, DrivEngine::As<TArray<uint8>>(Row.bytes));
	}
	Manifest->ReadRegion = [Kept = MoveTemp(Regions)](int64 Region) { return Kept.FindRef(Region); };
	return Manifest;
}

UDrivEngineManifest* UDrivEngineStreamingLibrary::ManifestFromBytes(const TArray<uint8>& Bytes,
	FVector Origin)
{
	de_manifest_options Options = DE_MANIFEST_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineManifest* Manifest = NewObject<UDrivEngineManifest>();
	return DE_CALL(de_manifest_from_bytes, Bytes.GetData(), Bytes.Num(), &Options,
		Manifest->Receive()) ? Manifest : nullptr;
}

bool UDrivEngineStreamingLibrary::ManifestToBytes(UDrivEngineManifest* Manifest,
	TArray<uint8>& Bytes)
{
	return DE_CALL(de_manifest_to_bytes, Manifest, Bytes);
}

bool UDrivEngineStreamingLibrary::FindRegionBytes(UDrivEngineManifest* Manifest, int64 Region,
	TArray<uint8>& Bytes)
{
	Bytes = Manifest && Manifest->ReadRegion ? Manifest->ReadRegion(Region) : TArray<uint8>();
	return !Bytes.IsEmpty();
}

bool UDrivEngineStreamingLibrary::GetRegions(UDrivEngineManifest* Manifest,
	TArray<FDrivEngineRegion>& Regions)
{
	return DE_CALL(de_manifest_regions, Manifest, Regions);
}

bool UDrivEngineStreamingLibrary::FindRegionOfLane(UDrivEngineManifest* Manifest, int64 Lane,
	int64& Region)
{
	bool bFound = false;
	return DE_CALL(de_manifest_region_of, Manifest, Lane, bFound, Region) && bFound;
}

UDrivEngineNetwork* UDrivEngineStreamingLibrary::GetTrafficNetwork(ADrivEngineTraffic* Traffic)
{
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_sim_network, Traffic, Network->Receive()) ? Network : nullptr;
}

UDrivEngineManifest* UDrivEngineStreamingLibrary::FindTrafficManifest(ADrivEngineTraffic* Traffic)
{
	bool bFound = false;
	UDrivEngineManifest* Manifest = NewObject<UDrivEngineManifest>();
	return DE_CALL(de_sim_manifest, Traffic, bFound, Manifest->Receive()) &&
		bFound ? Manifest : nullptr;
}

bool UDrivEngineStreamingLibrary::GetRoadRevision(ADrivEngineTraffic* Traffic, int64& Revision)
{
	return DE_CALL(de_sim_road_revision, Traffic, Revision);
}

bool UDrivEngineStreamingLibrary::LoadRegion(ADrivEngineTraffic* Traffic,
	const TArray<uint8>& Bytes, int64& Region)
{
	return DE_CALL(de_sim_load_region, Traffic, Bytes.GetData(), Bytes.Num(), Region);
}

bool UDrivEngineStreamingLibrary::EvictRegion(ADrivEngineTraffic* Traffic, int64 Region)
{
	return DE_CALL(de_sim_evict_region, Traffic, Region);
}

bool UDrivEngineStreamingLibrary::GetRegionState(ADrivEngineTraffic* Traffic, int64 Region,
	FDrivEngineRegionState& State)
{
	return DE_CALL(de_sim_region_state, Traffic, Region, State);
}

bool UDrivEngineStreamingLibrary::GetResidentBytes(ADrivEngineTraffic* Traffic, int64& Bytes)
{
	return DE_CALL(de_sim_resident_bytes, Traffic, Bytes);
}
