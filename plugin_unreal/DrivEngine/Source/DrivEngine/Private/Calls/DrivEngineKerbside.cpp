// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineKerbside.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineKerbsideLibrary::PopulateBays(ADrivEngineTraffic* Traffic, double Share,
	double Reach)
{
	return DE_CALL(de_sim_populate_bays, Traffic, Share, Reach);
}

bool UDrivEngineKerbsideLibrary::PopulateBusLines(ADrivEngineTraffic* Traffic, int64 Count)
{
	return DE_CALL(de_sim_populate_bus_lines, Traffic, Count);
}

bool UDrivEngineKerbsideLibrary::FindBus(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineBusState& State)
{
	bool bFound = false;
	return DE_CALL(de_sim_bus_of, Traffic, Car, bFound, State) && bFound;
}
