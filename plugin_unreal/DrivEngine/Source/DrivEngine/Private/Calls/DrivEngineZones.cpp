#include "Calls/DrivEngineZones.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

#define DE_ASK_ZONES(OnNetwork, OnManifest, OnTraffic, Source, ...) \
	(Cast<ADrivEngineTraffic>(Source) ? DE_CALL(OnTraffic, Source, __VA_ARGS__) \
		: Cast<UDrivEngineManifest>(Source) ? DE_CALL(OnManifest, Source, __VA_ARGS__) \
		: DE_CALL(OnNetwork, Source, __VA_ARGS__))

bool UDrivEngineZonesLibrary::GetZones(UObject* Source, TArray<FDrivEngineZone>& Zones)
{
	return DE_ASK_ZONES(de_network_zones, de_manifest_zones, de_sim_zones, Source, Zones);
}

bool UDrivEngineZonesLibrary::GetZonesAt(UObject* Source, FVector Point, TArray<FString>& Names)
{
	return DE_ASK_ZONES(de_network_zones_at, de_manifest_zones_at, de_sim_zones_at, Source, Point,
		Names);
}

bool UDrivEngineZonesLibrary::GetZoneRelations(UObject* Source, const FString& Zone,
	FDrivEngineZoneRelations& Relations)
{
	return DE_ASK_ZONES(de_network_zone_relations, de_manifest_zone_relations,
		de_sim_zone_relations, Source, Zone, Relations);
}

bool UDrivEngineZonesLibrary::FindMappedZone(UObject* Source, const FString& Mapping,
	const FString& Zone, FString& Mapped)
{
	bool bFound = false;
	return DE_ASK_ZONES(de_network_mapped_zone, de_manifest_mapped_zone, de_sim_mapped_zone, Source,
		Mapping, Zone, bFound, Mapped) && bFound;
}
