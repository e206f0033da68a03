// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineCatalogue.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineCatalogueLibrary::SetVehicleType(ADrivEngineTraffic* Traffic,
	FDrivEngineVehicleSpec Spec)
{
	return DE_CALL(de_sim_set_vehicle_type, Traffic, Spec);
}

bool UDrivEngineCatalogueLibrary::GetTypeSpec(ADrivEngineTraffic* Traffic, int64 VehicleType,
	FDrivEngineVehicleSpec& Spec)
{
	return DE_CALL(de_sim_type_spec, Traffic, VehicleType, Spec);
}

bool UDrivEngineCatalogueLibrary::SetMix(ADrivEngineTraffic* Traffic,
	const TArray<FDrivEngineWeight>& Weights)
{
	const auto CWeights = DrivEngine::ArrayOf<de_weight>(Weights.GetData(), Weights.Num());
	return DE_CALL(de_sim_set_mix, Traffic, CWeights.GetData(), CWeights.Num());
}

bool UDrivEngineCatalogueLibrary::SetZoneMix(ADrivEngineTraffic* Traffic, const FString& Zone,
	const TArray<FDrivEngineWeight>& Weights)
{
	const auto CWeights = DrivEngine::ArrayOf<de_weight>(Weights.GetData(), Weights.Num());
	return DE_CALL(de_sim_set_zone_mix, Traffic, Zone, CWeights.GetData(), CWeights.Num());
}

bool UDrivEngineCatalogueLibrary::SetZoneDensity(ADrivEngineTraffic* Traffic, const FString& Zone,
	double Factor)
{
	return DE_CALL(de_sim_set_zone_density, Traffic, Zone, Factor);
}

bool UDrivEngineCatalogueLibrary::GetPoolSizes(ADrivEngineTraffic* Traffic,
	TArray<FDrivEnginePoolSize>& Sizes)
{
	return DE_CALL(de_sim_pool_sizes, Traffic, Sizes);
}

bool UDrivEngineCatalogueLibrary::GetCarDetails(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineCarDetail>& Details)
{
	return DE_CALL(de_sim_car_details, Traffic, Details);
}

bool UDrivEngineCatalogueLibrary::GetCarDetailsIn(ADrivEngineTraffic* Traffic, FDrivEngineArea Area,
	TArray<FDrivEngineCarDetail>& Details)
{
	return DE_CALL(de_sim_car_details_in, Traffic, Area, Details);
}
