// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineTasks.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineTasksLibrary::SetTask(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineDriverTask Task)
{
	return DE_CALL(de_sim_set_task, Traffic, Car, Task);
}

bool UDrivEngineTasksLibrary::DriveWaypoints(ADrivEngineTraffic* Traffic, int64 Car,
	const TArray<FVector>& Waypoints, bool bLoops, bool bStops)
{
	const auto CWaypoints = DrivEngine::ArrayOf<de_vec3>(Waypoints.GetData(), Waypoints.Num());
	return DE_CALL(de_sim_drive_waypoints, Traffic, Car, CWaypoints.GetData(), CWaypoints.Num(),
		bLoops, bStops);
}

bool UDrivEngineTasksLibrary::DriveRoute(ADrivEngineTraffic* Traffic, int64 Car,
	const TArray<int64>& Lanes, double End, bool bLoops, bool bStops)
{
	const auto CLanes = DrivEngine::ArrayOf<int64_t>(Lanes.GetData(), Lanes.Num());
	return DE_CALL(de_sim_drive_route, Traffic, Car, CLanes.GetData(), CLanes.Num(), End, bLoops,
		bStops);
}

bool UDrivEngineTasksLibrary::MoveTarget(ADrivEngineTraffic* Traffic, int64 Car, FVector Position,
	FVector Velocity)
{
	return DE_CALL(de_sim_move_target, Traffic, Car, Position, Velocity);
}

bool UDrivEngineTasksLibrary::CancelTask(ADrivEngineTraffic* Traffic, int64 Car)
{
	return DE_CALL(de_sim_cancel_task, Traffic, Car);
}

bool UDrivEngineTasksLibrary::FindTask(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineTaskState& State)
{
	bool bFound = false;
	return DE_CALL(de_sim_task_of, Traffic, Car, bFound, State) && bFound;
}

bool UDrivEngineTasksLibrary::GetConduct(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineConduct& Conduct)
{
	return DE_CALL(de_sim_conduct_of, Traffic, Car, Conduct);
}

bool UDrivEngineTasksLibrary::SetConduct(ADrivEngineTraffic* Traffic, int64 Car,
	FDrivEngineConduct Conduct)
{
	return DE_CALL(de_sim_set_conduct, Traffic, Car, Conduct);
}

bool UDrivEngineTasksLibrary::ReportThreat(ADrivEngineTraffic* Traffic, FDrivEngineArea Area)
{
	return DE_CALL(de_sim_report_threat, Traffic, Area);
}

bool UDrivEngineTasksLibrary::SoundHorn(ADrivEngineTraffic* Traffic, FDrivEnginePose Pose)
{
	return DE_CALL(de_sim_sound_horn, Traffic, Pose);
}
