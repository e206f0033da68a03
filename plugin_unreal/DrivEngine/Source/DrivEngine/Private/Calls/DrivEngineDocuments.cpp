// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineDocuments.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineDocumentsLibrary::RoadEditorToBytes(UDrivEngineRoadEditor* Editor,
	TArray<uint8>& Bytes)
{
	return DE_CALL(de_editor_to_bytes, Editor, Bytes);
}

bool UDrivEngineDocumentsLibrary::GetRepairs(UDrivEngineRoadEditor* Editor,
	TArray<FDrivEngineProblem>& Repairs)
{
	return DE_CALL(de_editor_repairs, Editor, Repairs);
}

bool UDrivEngineDocumentsLibrary::GetRoadIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids)
{
	return DE_CALL(de_editor_road_ids, Editor, Ids);
}

bool UDrivEngineDocumentsLibrary::GetJunctionIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids)
{
	return DE_CALL(de_editor_junction_ids, Editor, Ids);
}

bool UDrivEngineDocumentsLibrary::GetSignalPlanIds(UDrivEngineRoadEditor* Editor,
	TArray<int64>& Ids)
{
	return DE_CALL(de_editor_signal_plan_ids, Editor, Ids);
}

bool UDrivEngineDocumentsLibrary::GetRoad(UDrivEngineRoadEditor* Editor, int64 Road, FString& Json)
{
	return DE_CALL(de_editor_road, Editor, Road, Json);
}

bool UDrivEngineDocumentsLibrary::GetJunction(UDrivEngineRoadEditor* Editor, int64 Junction,
	FString& Json)
{
	return DE_CALL(de_editor_junction, Editor, Junction, Json);
}

bool UDrivEngineDocumentsLibrary::GetSignalPlan(UDrivEngineRoadEditor* Editor, int64 Plan,
	FString& Json)
{
	return DE_CALL(de_editor_signal_plan, Editor, Plan, Json);
}

bool UDrivEngineDocumentsLibrary::FindJunctionAt(UDrivEngineRoadEditor* Editor,
	FDrivEnginePort Port, int64& Junction)
{
	bool bFound = false;
	return DE_CALL(de_editor_junction_at, Editor, Port, bFound, Junction) && bFound;
}

bool UDrivEngineDocumentsLibrary::NetworkToBytes(UDrivEngineNetwork* Network, TArray<uint8>& Bytes)
{
	return DE_CALL(de_network_to_bytes, Network, Bytes);
}

bool UDrivEngineDocumentsLibrary::GetProblems(UDrivEngineNetwork* Network,
	TArray<FDrivEngineProblem>& Problems)
{
	return DE_CALL(de_network_problems, Network, Problems);
}
