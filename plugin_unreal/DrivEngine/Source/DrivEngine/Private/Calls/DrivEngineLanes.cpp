#include "Calls/DrivEngineLanes.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

#define DE_ASK(OnNetwork, OnTraffic, Source, ...) \
	(Cast<ADrivEngineTraffic>(Source) ? DE_CALL(OnTraffic, Source, __VA_ARGS__) \
		: DE_CALL(OnNetwork, Source, __VA_ARGS__))

bool UDrivEngineLanesLibrary::GetLanes(UObject* Source, TArray<FDrivEngineLane>& Lanes)
{
	return DE_ASK(de_network_lanes, de_sim_lanes, Source, Lanes);
}

bool UDrivEngineLanesLibrary::GetLights(UObject* Source, TArray<FDrivEngineLight>& Lights)
{
	return DE_ASK(de_network_lights, de_sim_lights, Source, Lights);
}

bool UDrivEngineLanesLibrary::FindNearestLane(UObject* Source, FVector Point, double Within,
	EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place)
{
	bool bFound = false;
	return DE_ASK(de_network_nearest_lane, de_sim_nearest_lane, Source, Point, Within, VehicleClass,
		bFound, Place) && bFound;
}

bool UDrivEngineLanesLibrary::FindLanePair(UObject* Source, FVector Point, double Yaw,
	double Within, EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePair& Pair)
{
	bool bFound = false;
	return DE_ASK(de_network_lane_pair, de_sim_lane_pair, Source, Point, Yaw, Within, VehicleClass,
		bFound, Pair) && bFound;
}

bool UDrivEngineLanesLibrary::FindRandomPlace(UObject* Source, int64 Seed,
	EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place)
{
	bool bFound = false;
	return DE_ASK(de_network_random_place, de_sim_random_place, Source, Seed, nullptr, VehicleClass,
		bFound, Place) && bFound;
}

bool UDrivEngineLanesLibrary::FindRandomPlaceInArea(UObject* Source, int64 Seed,
	FDrivEngineArea Area, EDrivEngineVehicleClass VehicleClass, FDrivEngineLanePlace& Place)
{
	bool bFound = false;
	return DE_ASK(de_network_random_place, de_sim_random_place, Source, Seed, Area, VehicleClass,
		bFound, Place) && bFound;
}

bool UDrivEngineLanesLibrary::GetPose(UObject* Source, FDrivEngineLanePlace Place,
	FDrivEnginePose& Pose)
{
	return DE_ASK(de_network_pose_of, de_sim_pose_of, Source, Place, Pose);
}

bool UDrivEngineLanesLibrary::FindRoute(UObject* Source, FDrivEngineLanePlace Start,
	FDrivEngineLanePlace Goal, EDrivEngineVehicleClass VehicleClass, FDrivEngineRoute& Route)
{
	bool bFound = false;
	return DE_ASK(de_network_route, de_sim_route, Source, Start, Goal, VehicleClass, bFound,
		Route) && bFound;
}

bool UDrivEngineLanesLibrary::GetDrivingSide(UDrivEngineNetwork* Network, bool& bLeftHand)
{
	return DE_CALL(de_network_left_hand, Network, bLeftHand);
}
