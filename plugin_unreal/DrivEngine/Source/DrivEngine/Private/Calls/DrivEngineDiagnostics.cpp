#include "Calls/DrivEngineDiagnostics.h"

#include "DrivEngineCall.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineDiagnosticsLibrary::StartUp()
{
	return DE_CALL(de_start_up, nullptr);
}

FString UDrivEngineDiagnosticsLibrary::GetErrorMessage()
{
	return DrivEngine::LastFailure();
}

bool UDrivEngineDiagnosticsLibrary::GetStats(ADrivEngineTraffic* Traffic, FDrivEngineStats& Stats)
{
	return DE_CALL(de_sim_stats, Traffic, Stats);
}

bool UDrivEngineDiagnosticsLibrary::GetStateHash(ADrivEngineTraffic* Traffic, FString& Hash)
{
	return DE_CALL(de_sim_state_hash, Traffic, Hash);
}

bool UDrivEngineDiagnosticsLibrary::Explain(ADrivEngineTraffic* Traffic, int64 Car, FString& Json)
{
	return DE_CALL(de_sim_explain, Traffic, Car, Json);
}
