// A pin cannot be NULL, so what NULL means to a call is a node of its own.
#include "Calls/DrivEngineCars.h"
#include "Calls/DrivEngineLanes.h"
#include "Calls/DrivEnginePeople.h"
#include "Calls/DrivEnginePopulation.h"
#include "Calls/DrivEngineSignals.h"
#include "DrivEngineCall.h"
#include "DrivEngineTraffic.h"

/** Let a car wander again. */
bool UDrivEngineCarsLibrary::ClearDestination(ADrivEngineTraffic* Traffic, int64 Car)
{
	return DE_CALL(de_sim_set_destination, Traffic, Car, nullptr, false);
}

/** Spend the whole count again. */
bool UDrivEnginePopulationLibrary::ClearDensity(ADrivEngineTraffic* Traffic)
{
	return DE_CALL(de_sim_set_density, Traffic, nullptr);
}

/** Show the phase's colour again. */
bool UDrivEngineSignalsLibrary::ClearLightOverride(ADrivEngineTraffic* Traffic, int64 Lane)
{
	return DE_CALL(de_sim_override_light, Traffic, Lane, nullptr);
}

/** A place outside the junctions, the same for one seed. Source is a network or a traffic actor. */
bool UDrivEngineLanesLibrary::FindRandomPlace(UObject* Source, int64 Seed,
	EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place)
{
	bool bFound = false;
	const bool bSucceeded = Cast<ADrivEngineTraffic>(Source)
		? DE_CALL(de_sim_random_place, Source, Seed, nullptr, VehicleClass, bFound, Place)
		: DE_CALL(de_network_random_place, Source, Seed, nullptr, VehicleClass, bFound, Place);
	return bSucceeded && bFound;
}

/** Let a person stroll from place to place. */
bool UDrivEnginePeopleLibrary::LetPersonStroll(ADrivEngineTraffic* Traffic, int64 Person)
{
	bool bIsSent = false;
	return DE_CALL(de_sim_send_person, Traffic, Person, nullptr, bIsSent);
}

/** Stand a person on the nearest pavement, who walks at a pace of its own. */
bool UDrivEnginePeopleLibrary::AddPersonAtOwnPace(ADrivEngineTraffic* Traffic, FVector Position,
	int64& Person)
{
	bool bFound = false;
	return DE_CALL(de_sim_add_person, Traffic, Position, nullptr, bFound, Person) && bFound;
}
