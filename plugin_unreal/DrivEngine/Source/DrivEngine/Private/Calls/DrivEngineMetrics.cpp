// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineMetrics.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineMetricsLibrary::StartMeasuring(ADrivEngineTraffic* Traffic)
{
	return DE_CALL(de_sim_start_measuring, Traffic);
}

bool UDrivEngineMetricsLibrary::StopMeasuring(ADrivEngineTraffic* Traffic)
{
	return DE_CALL(de_sim_stop_measuring, Traffic);
}

bool UDrivEngineMetricsLibrary::GetMetrics(ADrivEngineTraffic* Traffic, FDrivEngineMetrics& Metrics)
{
	return DE_CALL(de_sim_metrics, Traffic, Metrics);
}

bool UDrivEngineMetricsLibrary::GetJunctionMetrics(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineJunctionMetrics>& Junctions)
{
	return DE_CALL(de_sim_junction_metrics, Traffic, Junctions);
}

bool UDrivEngineMetricsLibrary::GetLaneMetrics(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineLaneMetrics>& Lanes)
{
	return DE_CALL(de_sim_lane_metrics, Traffic, Lanes);
}
