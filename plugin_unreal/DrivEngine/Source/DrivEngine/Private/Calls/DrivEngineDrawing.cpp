// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineDrawing.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineDrawingLibrary::GetBatches(UDrivEngineNetwork* Network,
	TArray<FDrivEngineBatch>& Batches)
{
	return DE_CALL(de_network_batches, Network, Batches);
}

bool UDrivEngineDrawingLibrary::GetLines(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineLine>& Lines)
{
	return DE_CALL(de_network_lines, Network, Batch, Lines);
}

bool UDrivEngineDrawingLibrary::GetSurface(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineTriangle>& Triangles)
{
	return DE_CALL(de_network_surface, Network, Batch, Triangles);
}

bool UDrivEngineDrawingLibrary::GetMarkings(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineMarking>& Markings)
{
	return DE_CALL(de_network_markings, Network, Batch, Markings);
}

bool UDrivEngineDrawingLibrary::GetWalkways(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineWalkwayPoint>& Points)
{
	return DE_CALL(de_network_walkways, Network, Batch, Points);
}

bool UDrivEngineDrawingLibrary::GetBays(UDrivEngineNetwork* Network, int64 Batch,
	TArray<FDrivEngineBay>& Bays)
{
	return DE_CALL(de_network_bays, Network, Batch, Bays);
}

bool UDrivEngineDrawingLibrary::GetBusLines(UDrivEngineNetwork* Network,
	TArray<FDrivEngineBusRoute>& Lines)
{
	return DE_CALL(de_network_bus_lines, Network, Lines);
}

bool UDrivEngineDrawingLibrary::GetLanePoints(UDrivEngineNetwork* Network,
	TArray<FDrivEngineLanePoint>& Points)
{
	return DE_CALL(de_network_lane_points, Network, Points);
}

bool UDrivEngineDrawingLibrary::GetConflicts(UDrivEngineNetwork* Network,
	TArray<FDrivEngineConflict>& Conflicts)
{
	return DE_CALL(de_network_conflicts, Network, Conflicts);
}

bool UDrivEngineDrawingLibrary::GetSurfaceGlb(UDrivEngineNetwork* Network, TArray<uint8>& Bytes)
{
	return DE_CALL(de_network_surface_glb, Network, Bytes);
}

bool UDrivEngineDrawingLibrary::GetSpeedUnit(UDrivEngineNetwork* Network,
	EDrivEngineSpeedUnit& Unit)
{
	return DE_CALL(de_network_speed_unit, Network, Unit);
}

bool UDrivEngineDrawingLibrary::GetStreetNames(UDrivEngineNetwork* Network,
	TArray<FDrivEngineStreetName>& Names)
{
	return DE_CALL(de_network_street_names, Network, Names);
}

bool UDrivEngineDrawingLibrary::GetFootprints(UDrivEngineNetwork* Network,
	TArray<FDrivEngineFootprintPoint>& Points)
{
	return DE_CALL(de_network_footprints, Network, Points);
}

bool UDrivEngineDrawingLibrary::GetSceneryGlb(UDrivEngineNetwork* Network, TArray<uint8>& Bytes)
{
	return DE_CALL(de_network_scenery_glb, Network, Bytes);
}
