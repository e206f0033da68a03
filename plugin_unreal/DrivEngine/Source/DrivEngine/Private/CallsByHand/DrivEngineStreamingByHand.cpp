// Making manifests, and keeping their regions' bytes.
#include "Calls/DrivEngineStreaming.h"
#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

/** Cut a network into squares, from 50 m to 5 km a side. The manifest keeps their bytes. */
UDrivEngineManifest* UDrivEngineStreamingLibrary::SplitNetwork(UDrivEngineNetwork* Network,
	double RegionSize /* = 30000.0 */)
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

/** It has no regions' bytes, so answer Region Wanted with Load Region. */
UDrivEngineManifest* UDrivEngineStreamingLibrary::ManifestFromBytes(const TArray<uint8>& Bytes,
	FVector Origin)
{
	de_manifest_options Options = DE_MANIFEST_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineManifest* Manifest = NewObject<UDrivEngineManifest>();
	return DE_CALL(de_manifest_from_bytes, Bytes.GetData(), Bytes.Num(), &Options,
		Manifest->Receive()) ? Manifest : nullptr;
}

/** False if the manifest does not have them. */
bool UDrivEngineStreamingLibrary::FindRegionBytes(UDrivEngineManifest* Manifest, int64 Region,
	TArray<uint8>& Bytes)
{
	Bytes = Manifest && Manifest->ReadRegion ? Manifest->ReadRegion(Region) : TArray<uint8>();
	return !Bytes.IsEmpty();
}

/** Streamed traffic has none. */
UDrivEngineNetwork* UDrivEngineStreamingLibrary::GetTrafficNetwork(ADrivEngineTraffic* Traffic)
{
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_sim_network, Traffic, Network->Receive()) ? Network : nullptr;
}

/** Only streamed traffic has one. */
UDrivEngineManifest* UDrivEngineStreamingLibrary::FindTrafficManifest(ADrivEngineTraffic* Traffic)
{
	bool bFound = false;
	UDrivEngineManifest* Manifest = NewObject<UDrivEngineManifest>();
	return DE_CALL(de_sim_manifest, Traffic, bFound, Manifest->Receive()) &&
		bFound ? Manifest : nullptr;
}
