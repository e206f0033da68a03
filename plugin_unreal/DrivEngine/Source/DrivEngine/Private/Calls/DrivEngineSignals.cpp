// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineSignals.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineSignalsLibrary::GetJunctionMembers(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineJunctionMember>& Members)
{
	return DE_CALL(de_sim_junction_members, Traffic, Members);
}

bool UDrivEngineSignalsLibrary::SetClock(ADrivEngineTraffic* Traffic, double Seconds)
{
	return DE_CALL(de_sim_set_clock, Traffic, Seconds);
}

bool UDrivEngineSignalsLibrary::AnnounceTrain(ADrivEngineTraffic* Traffic, int64 Junction,
	FDrivEngineTrain Train)
{
	return DE_CALL(de_sim_announce_train, Traffic, Junction, Train);
}

bool UDrivEngineSignalsLibrary::Advise(ADrivEngineTraffic* Traffic, int64 Lane,
	FDrivEngineApproach Approach, EDrivEngineAdvice& Advice)
{
	return DE_CALL(de_sim_advise, Traffic, Lane, Approach, Advice);
}

bool UDrivEngineSignalsLibrary::OverrideLight(ADrivEngineTraffic* Traffic, int64 Lane,
	EDrivEngineColour Colour)
{
	return DE_CALL(de_sim_override_light, Traffic, Lane, Colour);
}

bool UDrivEngineSignalsLibrary::SetLightDamage(ADrivEngineTraffic* Traffic, int64 Lane, uint8 Bulbs)
{
	return DE_CALL(de_sim_set_light_damage, Traffic, Lane, Bulbs);
}

bool UDrivEngineSignalsLibrary::SetDaylight(ADrivEngineTraffic* Traffic,
	FDrivEngineDaylight Daylight)
{
	return DE_CALL(de_sim_set_daylight, Traffic, Daylight);
}
