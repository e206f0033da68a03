// Generated from drivengine.h by `make generate`. Do not edit.
// Drawing.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineDrawing.generated.h"

class UDrivEngineNetwork;

UCLASS()
class DRIVENGINE_API UDrivEngineDrawingLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetBatches(UDrivEngineNetwork* Network, TArray<FDrivEngineBatch>& Batches);

	/** The lanes and their edges, to within 2 cm. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetLines(UDrivEngineNetwork* Network, int64 Batch, TArray<FDrivEngineLine>& Lines);

	/** Roads, pavements and kerbs, to draw and to collide with. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetSurface(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineTriangle>& Triangles);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetMarkings(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineMarking>& Markings);

	/** Pavements and crossings. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetWalkways(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineWalkwayPoint>& Points);

	/** Parking bays and bus stops. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetBays(UDrivEngineNetwork* Network, int64 Batch, TArray<FDrivEngineBay>& Bays);

	/** In order of name. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetBusLines(UDrivEngineNetwork* Network, TArray<FDrivEngineBusRoute>& Lines);

	/** The lanes' centre lines to within 1 cm, in driving order. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetLanePoints(UDrivEngineNetwork* Network, TArray<FDrivEngineLanePoint>& Points);

	/** Where cars on two connectors cross or merge, once for each of them. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetConflicts(UDrivEngineNetwork* Network, TArray<FDrivEngineConflict>& Conflicts);

	/** The surface and its markings as binary glTF 2.0, in glTF's units and axes. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetSurfaceGlb(UDrivEngineNetwork* Network, TArray<uint8>& Bytes);

	/** What the map's signs are written in, for your own signs and speedometer. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetSpeedUnit(UDrivEngineNetwork* Network, EDrivEngineSpeedUnit& Unit);

	/** Of each road that has one, in order of the roads' ids. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetStreetNames(UDrivEngineNetwork* Network, TArray<FDrivEngineStreetName>& Names);

	/** The map's buildings, water and parks as it drew them, so one may overlap a road. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetFootprints(UDrivEngineNetwork* Network,
		TArray<FDrivEngineFootprintPoint>& Points);

	/**
	 * The surface as binary glTF 2.0, with the footprints and an empty node on each named road.
	 * Roads are cut out of the footprints. A game-only SDK cannot do that, and refuses.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Drawing")
	static bool GetSceneryGlb(UDrivEngineNetwork* Network, TArray<uint8>& Bytes);
};
