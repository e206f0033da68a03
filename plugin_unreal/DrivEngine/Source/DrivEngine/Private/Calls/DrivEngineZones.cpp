// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineZones.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineZonesLibrary::GetZones(UObject* Source, TArray<FDrivEngineZone>& Zones)
{
	if (Cast<UDrivEngineManifest>(Source))
	{
		return DE_CALL(de_manifest_zones, Source, Zones);
	}
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_zones, Source, Zones);
	}
	return DE_CALL(de_network_zones, Source, Zones);
}

bool UDrivEngineZonesLibrary::GetZonesAt(UObject* Source, FVector Point, TArray<FString>& Names)
{
	if (Cast<UDrivEngineManifest>(Source))
	{
		return DE_CALL(de_manifest_zones_at, Source, Point, Names);
	}
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_zones_at, Source, Point, Names);
	}
	return DE_CALL(de_network_zones_at, Source, Point, Names);
}

bool UDrivEngineZonesLibrary::GetZoneRelations(UObject* Source, const FString& Zone,
	FDrivEngineZoneRelations& Relations)
{
	if (Cast<UDrivEngineManifest>(Source))
	{
		return DE_CALL(de_manifest_zone_relations, Source, Zone, Relations);
	}
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_zone_relations, Source, Zone, Relations);
	}
	return DE_CALL(de_network_zone_relations, Source, Zone, Relations);
}

bool UDrivEngineZonesLibrary::FindMappedZone(UObject* Source, const FString& Mapping,
	const FString& Zone, FString& Mapped)
{
	bool bFound = false;
	if (Cast<UDrivEngineManifest>(Source))
	{
		return DE_CALL(de_manifest_mapped_zone, Source, Mapping, Zone, bFound, Mapped) && bFound;
	}
	if (Cast<ADrivEngineTraffic>(Source))
	{
		return DE_CALL(de_sim_mapped_zone, Source, Mapping, Zone, bFound, Mapped) && bFound;
	}
	return DE_CALL(de_network_mapped_zone, Source, Mapping, Zone, bFound, Mapped) && bFound;
}
