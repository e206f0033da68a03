// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineDiagnostics.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineDiagnosticsLibrary::GetStats(ADrivEngineTraffic* Traffic, FDrivEngineStats& Stats)
{
	return DE_CALL(de_sim_stats, Traffic, Stats);
}

bool UDrivEngineDiagnosticsLibrary::GetDroppedEvents(ADrivEngineTraffic* Traffic, int64& Dropped)
{
	return DE_CALL(de_sim_dropped_events, Traffic, Dropped);
}

bool UDrivEngineDiagnosticsLibrary::GetStateHash(ADrivEngineTraffic* Traffic, FString& Hash)
{
	return DE_CALL(de_sim_state_hash, Traffic, Hash);
}

bool UDrivEngineDiagnosticsLibrary::Explain(ADrivEngineTraffic* Traffic, int64 Car, FString& Json)
{
	return DE_CALL(de_sim_explain, Traffic, Car, Json);
}
