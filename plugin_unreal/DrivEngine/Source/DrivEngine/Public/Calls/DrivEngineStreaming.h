// Generated from drivengine.h by `make generate`. Do not edit.
// Streaming: splitting a network. The bytes are a cache for one version.
// Streaming: a simulation's roads.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineStreaming.generated.h"

class ADrivEngineTraffic;
class UDrivEngineManifest;
class UDrivEngineNetwork;

UCLASS()
class DRIVENGINE_API UDrivEngineStreamingLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** Cut a network into squares, from 50 m to 5 km a side. The manifest keeps their bytes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static UDrivEngineManifest* SplitNetwork(UDrivEngineNetwork* Network,
		double RegionSize = 30000.0);

	/** It has no regions' bytes, so answer Region Wanted with Load Region. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static UDrivEngineManifest* ManifestFromBytes(const TArray<uint8>& Bytes, FVector Origin);

	/** False if the manifest does not have them. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool FindRegionBytes(UDrivEngineManifest* Manifest, int64 Region, TArray<uint8>& Bytes);

	/** Streamed traffic has none. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static UDrivEngineNetwork* GetTrafficNetwork(ADrivEngineTraffic* Traffic);

	/** Only streamed traffic has one. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static UDrivEngineManifest* FindTrafficManifest(ADrivEngineTraffic* Traffic);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool ManifestToBytes(UDrivEngineManifest* Manifest, TArray<uint8>& Bytes);

	/** In order of id. Ids count from 1. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool GetRegions(UDrivEngineManifest* Manifest, TArray<FDrivEngineRegion>& Regions);

	/** The region that holds a lane's road or junction. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool FindRegionOfLane(UDrivEngineManifest* Manifest, int64 Lane, int64& Region);

	/** It goes up whenever lanes come, go, open or close, and with them the lights. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool GetRoadRevision(ADrivEngineTraffic* Traffic, int64& Revision);

	/** Load a region, wanted or not. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool LoadRegion(ADrivEngineTraffic* Traffic, const TArray<uint8>& Bytes, int64& Region);

	/** Drop a region, wanted or not. Ambient cars in it are removed, and the others wait. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool EvictRegion(ADrivEngineTraffic* Traffic, int64 Region);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool GetRegionState(ADrivEngineTraffic* Traffic, int64 Region,
		FDrivEngineRegionState& State);

	/** The memory that the simulation holds for its loaded roads. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Streaming")
	static bool GetResidentBytes(ADrivEngineTraffic* Traffic, int64& Bytes);
};
