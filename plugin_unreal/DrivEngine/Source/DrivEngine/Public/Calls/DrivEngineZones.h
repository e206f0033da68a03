// Generated from drivengine.h by `make generate`. Do not edit.
// Zones: named parts of a map, such as districts.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineTypes.h"
#include "Kismet/BlueprintFunctionLibrary.h"

#include "DrivEngineZones.generated.h"

UCLASS()
class DRIVENGINE_API UDrivEngineZonesLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** The smallest comes first. Source is a network, a manifest or a traffic actor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool GetZones(UObject* Source, TArray<FDrivEngineZone>& Zones);

	/**
	 * Those that hold a point, the smallest first. Source is a network, a manifest or a traffic
	 * actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool GetZonesAt(UObject* Source, FVector Point, TArray<FString>& Names);

	/** Source is a network, a manifest or a traffic actor. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool GetZoneRelations(UObject* Source, const FString& Zone,
		FDrivEngineZoneRelations& Relations);

	/**
	 * The zone that one of the document's named mappings gives for a zone. Source is a network, a
	 * manifest or a traffic actor.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool FindMappedZone(UObject* Source, const FString& Mapping, const FString& Zone,
		FString& Mapped);
};
