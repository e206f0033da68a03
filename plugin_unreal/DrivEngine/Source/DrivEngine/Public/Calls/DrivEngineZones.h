// Named parts of a map, such as districts. They steer no car.
#pragma once

#include "CoreMinimal.h"
#include "Kismet/BlueprintFunctionLibrary.h"
#include "drivengine.h"

#include "DrivEngineZones.generated.h"

/** An upright prism. */
USTRUCT(BlueprintType)
struct FDrivEngineZone
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Name;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FVector> Outline;
	/** Above the outline's lowest point; without one, every deck. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Height = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasHeight = false;

	template <typename TPairer>
	void PairUp(de_zone& C, TPairer Pair)
	{
		Pair(Name, C.name);
		Pair(Outline, C.outline, C.outline_count);
		Pair(Height, C.height);
		Pair(bHasHeight, C.has_height);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineZoneRelations
{
	GENERATED_BODY()

	/** The smallest zone that contains all of it. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FString Parent;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bHasParent = false;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FString> Children;
	/** The zones that a lane enters straight from this one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FString> LeadsInto;

	template <typename TPairer>
	void PairUp(de_zone_relations& C, TPairer Pair)
	{
		Pair(Parent, C.parent);
		Pair(bHasParent, C.has_parent);
		Pair(Children, C.children, C.children_count);
		Pair(LeadsInto, C.leads_into, C.leads_into_count);
	}
};

/** Source is a network, a manifest or a traffic actor. */
UCLASS()
class DRIVENGINE_API UDrivEngineZonesLibrary : public UBlueprintFunctionLibrary
{
	GENERATED_BODY()

public:
	/** The smallest comes first, here and in the next. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool GetZones(UObject* Source, TArray<FDrivEngineZone>& Zones);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool GetZonesAt(UObject* Source, FVector Point, TArray<FString>& Names);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool GetZoneRelations(UObject* Source, const FString& Zone,
		FDrivEngineZoneRelations& Relations);

	/** The zone that one of the document's named mappings gives for a zone. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Zones")
	static bool FindMappedZone(UObject* Source, const FString& Mapping, const FString& Zone,
		FString& Mapped);
};
