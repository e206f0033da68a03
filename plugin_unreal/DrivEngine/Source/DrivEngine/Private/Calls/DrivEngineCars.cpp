// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineCars.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineCarsLibrary::GetStandardSpec(ADrivEngineTraffic* Traffic,
	EDrivEngineVehicleClass VehicleClass, FDrivEngineVehicleSpec& Spec)
{
	return DE_CALL(de_sim_standard_spec, Traffic, VehicleClass, Spec);
}

bool UDrivEngineCarsLibrary::SpawnCar(ADrivEngineTraffic* Traffic, FDrivEngineLanePlace Place,
	FDrivEngineVehicleSpec Spec, FDrivEngineSpawnOptions Options, int64& Car)
{
	bool bFound = false;
	return DE_CALL(de_sim_spawn, Traffic, Place, Spec, Options, bFound, Car) && bFound;
}

bool UDrivEngineCarsLibrary::RemoveCar(ADrivEngineTraffic* Traffic, int64 Car)
{
	return DE_CALL(de_sim_remove, Traffic, Car);
}

bool UDrivEngineCarsLibrary::SetPhysical(ADrivEngineTraffic* Traffic, int64 Car,
	EDrivEnginePhysical Physical)
{
	return DE_CALL(de_sim_set_physical, Traffic, Car, Physical);
}

bool UDrivEngineCarsLibrary::HasCar(ADrivEngineTraffic* Traffic, int64 Car)
{
	bool bHasCar = false;
	return DE_CALL(de_sim_has_car, Traffic, Car, bHasCar) && bHasCar;
}

bool UDrivEngineCarsLibrary::GetCarSpec(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineVehicleSpec& Spec)
{
	return DE_CALL(de_sim_spec_of, Traffic, Car, Spec);
}

bool UDrivEngineCarsLibrary::GetCarState(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineCarState& State)
{
	return DE_CALL(de_sim_state_of, Traffic, Car, State);
}

bool UDrivEngineCarsLibrary::GetCarTransform(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineTransform& Transform)
{
	return DE_CALL(de_sim_transform_of, Traffic, Car, Transform);
}

bool UDrivEngineCarsLibrary::GetTrailerTransform(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineTransform& Transform)
{
	return DE_CALL(de_sim_trailer_transform_of, Traffic, Car, Transform);
}

bool UDrivEngineCarsLibrary::GetTrailers(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineCarState>& Trailers)
{
	return DE_CALL(de_sim_trailers, Traffic, Trailers);
}

bool UDrivEngineCarsLibrary::GetPersonality(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEnginePersonality& Personality)
{
	return DE_CALL(de_sim_personality_of, Traffic, Car, Personality);
}

bool UDrivEngineCarsLibrary::SetPersonality(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEnginePersonality Personality)
{
	return DE_CALL(de_sim_set_personality, Traffic, Car, Personality);
}

bool UDrivEngineCarsLibrary::SetDestination(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineLanePlace Place, bool bStop)
{
	return DE_CALL(de_sim_set_destination, Traffic, Car, Place, bStop);
}

bool UDrivEngineCarsLibrary::GetRouteState(ADrivEngineTraffic* Traffic, int64 Car,
	EDrivEngineRouteState& State)
{
	return DE_CALL(de_sim_route_state, Traffic, Car, State);
}
