// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEnginePopulation.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEnginePopulationLibrary::Populate(ADrivEngineTraffic* Traffic, int64 Count,
	int64 Physical)
{
	return DE_CALL(de_sim_populate, Traffic, Count, Physical);
}

bool UDrivEnginePopulationLibrary::SetDensity(ADrivEngineTraffic* Traffic, double CarsPerKm)
{
	return DE_CALL(de_sim_set_density, Traffic, CarsPerKm);
}

bool UDrivEnginePopulationLibrary::Repopulate(ADrivEngineTraffic* Traffic)
{
	return DE_CALL(de_sim_repopulate, Traffic);
}

bool UDrivEnginePopulationLibrary::GetRanges(ADrivEngineTraffic* Traffic, FDrivEngineRanges& Ranges)
{
	return DE_CALL(de_sim_ranges, Traffic, Ranges);
}

bool UDrivEnginePopulationLibrary::SetRanges(ADrivEngineTraffic* Traffic, FDrivEngineRanges Ranges)
{
	return DE_CALL(de_sim_set_ranges, Traffic, Ranges);
}

bool UDrivEnginePopulationLibrary::GetPoolSize(ADrivEngineTraffic* Traffic,
	EDrivEngineVehicleClass VehicleClass, int64& Pawns)
{
	return DE_CALL(de_sim_pool_size, Traffic, VehicleClass, Pawns);
}

bool UDrivEnginePopulationLibrary::ClearArea(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
	int64& Removed)
{
	return DE_CALL(de_sim_clear_area, Traffic, Area, Removed);
}

bool UDrivEnginePopulationLibrary::SetProtected(ADrivEngineTraffic* Traffic, int64 Car,
	bool bIsProtected)
{
	return DE_CALL(de_sim_set_protected, Traffic, Car, bIsProtected);
}

bool UDrivEnginePopulationLibrary::SetHidden(ADrivEngineTraffic* Traffic, int64 Car, bool bIsHidden)
{
	return DE_CALL(de_sim_set_hidden, Traffic, Car, bIsHidden);
}

bool UDrivEnginePopulationLibrary::CloseArea(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
	int64& Closure)
{
	return DE_CALL(de_sim_close_area, Traffic, Area, Closure);
}

bool UDrivEnginePopulationLibrary::OpenArea(ADrivEngineTraffic* Traffic, int64 Closure)
{
	return DE_CALL(de_sim_open_area, Traffic, Closure);
}

bool UDrivEnginePopulationLibrary::AddSpeedZone(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
	double Limit, int64& Zone)
{
	return DE_CALL(de_sim_add_speed_zone, Traffic, Area, Limit, Zone);
}

bool UDrivEnginePopulationLibrary::RemoveSpeedZone(ADrivEngineTraffic* Traffic, int64 Zone)
{
	return DE_CALL(de_sim_remove_speed_zone, Traffic, Zone);
}

bool UDrivEnginePopulationLibrary::FindSpeedZoneLimit(ADrivEngineTraffic* Traffic, FVector Point,
	double& Limit)
{
	bool bFound = false;
	return DE_CALL(de_sim_speed_zone_limit, Traffic, Point, bFound, Limit) && bFound;
}
