// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineGates.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineGatesLibrary::AddGate(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
	bool bIsOpen, int64& Gate)
{
	return DE_CALL(de_sim_add_gate, Traffic, Area, bIsOpen, Gate);
}

bool UDrivEngineGatesLibrary::SetGateOpen(ADrivEngineTraffic* Traffic, int64 Gate, bool bIsOpen)
{
	return DE_CALL(de_sim_set_gate_open, Traffic, Gate, bIsOpen);
}

bool UDrivEngineGatesLibrary::RemoveGate(ADrivEngineTraffic* Traffic, int64 Gate)
{
	return DE_CALL(de_sim_remove_gate, Traffic, Gate);
}

bool UDrivEngineGatesLibrary::GetGateState(ADrivEngineTraffic* Traffic, int64 Gate,
	FDrivEngineGateState& State)
{
	return DE_CALL(de_sim_gate_state, Traffic, Gate, State);
}
