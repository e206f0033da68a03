// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineStreaming.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineStreamingLibrary::ManifestToBytes(UDrivEngineManifest* Manifest,
	TArray<uint8>& Bytes)
{
	return DE_CALL(de_manifest_to_bytes, Manifest, Bytes);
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
