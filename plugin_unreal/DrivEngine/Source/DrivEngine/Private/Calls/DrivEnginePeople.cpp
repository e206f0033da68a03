// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEnginePeople.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEnginePeopleLibrary::PopulatePeople(ADrivEngineTraffic* Traffic, int64 Count,
	double Reach)
{
	return DE_CALL(de_sim_populate_people, Traffic, Count, Reach);
}

bool UDrivEnginePeopleLibrary::AddPerson(ADrivEngineTraffic* Traffic, FVector Position, double Pace,
	int64& Person)
{
	bool bFound = false;
	return DE_CALL(de_sim_add_person, Traffic, Position, Pace, bFound, Person) && bFound;
}

bool UDrivEnginePeopleLibrary::RemovePerson(ADrivEngineTraffic* Traffic, int64 Person)
{
	return DE_CALL(de_sim_remove_person, Traffic, Person);
}

bool UDrivEnginePeopleLibrary::SendPerson(ADrivEngineTraffic* Traffic, int64 Person,
	FVector Position)
{
	bool bIsSent = false;
	return DE_CALL(de_sim_send_person, Traffic, Person, Position, bIsSent) && bIsSent;
}

bool UDrivEnginePeopleLibrary::TakeOverPerson(ADrivEngineTraffic* Traffic, int64 Person,
	FDrivEnginePose Pose)
{
	return DE_CALL(de_sim_take_over_person, Traffic, Person, Pose);
}

bool UDrivEnginePeopleLibrary::HandBackPerson(ADrivEngineTraffic* Traffic, int64 Person)
{
	return DE_CALL(de_sim_hand_back_person, Traffic, Person);
}
