// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineLanes.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineLanesLibrary::GetDrivingSide(UDrivEngineNetwork* Network, bool& bLeftHand)
{
	return DE_CALL(de_network_left_hand, Network, bLeftHand);
}

bool UDrivEngineLanesLibrary::GetLanes(UObject* Source, TArray<FDrivEngineLane>& Lanes)
{
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_lanes, Source, Lanes);
	}
	return DE_CALL(de_network_lanes, Source, Lanes);
}

bool UDrivEngineLanesLibrary::GetLights(UObject* Source, TArray<FDrivEngineLight>& Lights)
{
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_lights, Source, Lights);
	}
	return DE_CALL(de_network_lights, Source, Lights);
}

bool UDrivEngineLanesLibrary::FindNearestLane(UObject* Source, FVector Point, double Within,
	EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place)
{
	bool bFound = false;
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_nearest_lane, Source, Point, Within, VehicleClass, bFound,
			Place) && bFound;
	}
	return DE_CALL(de_network_nearest_lane, Source, Point, Within, VehicleClass, bFound,
		Place) && bFound;
}

bool UDrivEngineLanesLibrary::FindLanePair(UObject* Source, FVector Point, double Yaw,
	double Within, EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePair& Pair)
{
	bool bFound = false;
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_lane_pair, Source, Point, Yaw, Within, VehicleClass, bFound,
			Pair) && bFound;
	}
	return DE_CALL(de_network_lane_pair, Source, Point, Yaw, Within, VehicleClass, bFound,
		Pair) && bFound;
}

bool UDrivEngineLanesLibrary::FindRandomPlaceInArea(UObject* Source, int64 Seed,
	FDrivEngineArea Area, EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place)
{
	bool bFound = false;
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_random_place, Source, Seed, Area, VehicleClass, bFound,
			Place) && bFound;
	}
	return DE_CALL(de_network_random_place, Source, Seed, Area, VehicleClass, bFound,
		Place) && bFound;
}

bool UDrivEngineLanesLibrary::GetPose(UObject* Source, FDrivEngineLanePlace Place,
	FDrivEnginePose& Pose)
{
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_pose_of, Source, Place, Pose);
	}
	return DE_CALL(de_network_pose_of, Source, Place, Pose);
}

bool UDrivEngineLanesLibrary::FindRoute(UObject* Source, FDrivEngineLanePlace Start,
	FDrivEngineLanePlace Goal, EDrivEngineVehicleClass VehicleClass, FDrivEngineRoute& Route)
{
	bool bFound = false;
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_route, Source, Start, Goal, VehicleClass, bFound, Route) && bFound;
	}
	return DE_CALL(de_network_route, Source, Start, Goal, VehicleClass, bFound, Route) && bFound;
}

bool UDrivEngineLanesLibrary::FindDirections(UObject* Source, FDrivEngineLanePlace Start,
	FDrivEngineLanePlace Goal, EDrivEngineVehicleClass VehicleClass,
	FDrivEngineDirections& Directions)
{
	bool bFound = false;
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_directions, Source, Start, Goal, VehicleClass, bFound,
			Directions) && bFound;
	}
	return DE_CALL(de_network_directions, Source, Start, Goal, VehicleClass, bFound,
		Directions) && bFound;
}
