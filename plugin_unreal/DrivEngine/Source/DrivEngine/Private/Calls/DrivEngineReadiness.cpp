// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineReadiness.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineReadinessLibrary::GetReadiness(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineReadiness& Readiness)
{
	return DE_CALL(de_sim_readiness, Traffic, Car, Readiness);
}

bool UDrivEngineReadinessLibrary::GetReadinessSummary(ADrivEngineTraffic* Traffic,
	FDrivEngineReadinessSummary& Summary)
{
	return DE_CALL(de_sim_readiness_summary, Traffic, Summary);
}

bool UDrivEngineReadinessLibrary::SetTrafficEnabled(ADrivEngineTraffic* Traffic, bool bEnabled)
{
	return DE_CALL(de_sim_set_traffic_enabled, Traffic, bEnabled);
}

bool UDrivEngineReadinessLibrary::SetDummy(ADrivEngineTraffic* Traffic, int64 Car, bool bDummy)
{
	return DE_CALL(de_sim_set_dummy, Traffic, Car, bDummy);
}

bool UDrivEngineReadinessLibrary::SetDriverSeated(ADrivEngineTraffic* Traffic, int64 Car,
	bool bSeated)
{
	return DE_CALL(de_sim_set_driver_seated, Traffic, Car, bSeated);
}

bool UDrivEngineReadinessLibrary::SetCommandSource(ADrivEngineTraffic* Traffic, int64 Car,
	EDrivEngineCommandSource Source)
{
	return DE_CALL(de_sim_set_command_source, Traffic, Car, Source);
}
