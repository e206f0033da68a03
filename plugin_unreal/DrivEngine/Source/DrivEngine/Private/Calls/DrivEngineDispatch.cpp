// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineDispatch.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineDispatchLibrary::UpdateIncident(ADrivEngineTraffic* Traffic, int64 Incident,
	FDrivEngineIncident Report)
{
	return DE_CALL(de_sim_update_incident, Traffic, Incident, Report);
}

bool UDrivEngineDispatchLibrary::CancelIncident(ADrivEngineTraffic* Traffic, int64 Incident)
{
	return DE_CALL(de_sim_cancel_incident, Traffic, Incident);
}

bool UDrivEngineDispatchLibrary::GetIncidents(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineIncidentState>& Incidents)
{
	return DE_CALL(de_sim_incidents, Traffic, Incidents);
}

bool UDrivEngineDispatchLibrary::GetAssignments(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineAssignment>& Assignments)
{
	return DE_CALL(de_sim_assignments, Traffic, Assignments);
}

bool UDrivEngineDispatchLibrary::GetResponderSpec(ADrivEngineTraffic* Traffic,
	EDrivEngineService Service, FDrivEngineVehicleSpec& Spec)
{
	return DE_CALL(de_sim_responder_spec, Traffic, Service, Spec);
}

bool UDrivEngineDispatchLibrary::GetFleet(ADrivEngineTraffic* Traffic, FDrivEngineResponders& Fleet)
{
	return DE_CALL(de_sim_fleet, Traffic, Fleet);
}

bool UDrivEngineDispatchLibrary::SetFleet(ADrivEngineTraffic* Traffic, FDrivEngineResponders Fleet)
{
	return DE_CALL(de_sim_set_fleet, Traffic, Fleet);
}

bool UDrivEngineDispatchLibrary::GetWantedResponse(ADrivEngineTraffic* Traffic, int32 Level,
	FDrivEngineWantedResponse& Response)
{
	return DE_CALL(de_sim_wanted_response, Traffic, Level, Response);
}

bool UDrivEngineDispatchLibrary::SetWantedResponse(ADrivEngineTraffic* Traffic, int32 Level,
	FDrivEngineWantedResponse Response)
{
	return DE_CALL(de_sim_set_wanted_response, Traffic, Level, Response);
}

bool UDrivEngineDispatchLibrary::SetAlarm(ADrivEngineTraffic* Traffic, int64 Car,
	EDrivEngineAlarm Alarm)
{
	return DE_CALL(de_sim_set_alarm, Traffic, Car, Alarm);
}

bool UDrivEngineDispatchLibrary::SetPeer(ADrivEngineTraffic* Traffic, int64 Peer)
{
	return DE_CALL(de_sim_set_peer, Traffic, Peer);
}

bool UDrivEngineDispatchLibrary::DispatchToBytes(ADrivEngineTraffic* Traffic, TArray<uint8>& Bytes)
{
	return DE_CALL(de_sim_dispatch_bytes, Traffic, Bytes);
}

bool UDrivEngineDispatchLibrary::MirrorDispatch(ADrivEngineTraffic* Traffic,
	const TArray<uint8>& Bytes, int64& Peer)
{
	return DE_CALL(de_sim_mirror_dispatch, Traffic, Bytes.GetData(), Bytes.Num(), Peer);
}

bool UDrivEngineDispatchLibrary::ForgetPeer(ADrivEngineTraffic* Traffic, int64 Peer)
{
	return DE_CALL(de_sim_forget_peer, Traffic, Peer);
}
