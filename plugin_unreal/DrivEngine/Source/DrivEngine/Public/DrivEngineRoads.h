#pragma once

#include "CoreMinimal.h"
#include "Containers/IndirectArray.h"
#include "Engine/DataAsset.h"
#include "Serialization/BulkData.h"
#include "UObject/ObjectSaveContext.h"

#include "DrivEngineRoads.generated.h"

class UDrivEngineManifest;
class UDrivEngineNetwork;
class UDrivEngineRoadEditor;

/** A road network as an asset. It bakes its road document when first asked, or when cooked. */
UCLASS(BlueprintType)
class DRIVENGINE_API UDrivEngineRoads : public UDataAsset
{
	GENERATED_BODY()

public:
	/** Where the world's origin lies, in the map's metres: east, north and up. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	FVector Origin = FVector::ZeroVector;

	/** Have traffic load only the regions round the players. Cooking stores them ready baked. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	bool bStreamed = false;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine",
		meta = (EditCondition = "bStreamed", ClampMin = "5000", ClampMax = "500000", Units = "cm"))
	double RegionSize = 30000.0;

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Roads")
	UDrivEngineNetwork* GetNetwork();

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Roads")
	UDrivEngineManifest* GetManifest();

	/** An editor on a copy of the document. What it changes stays out of the asset. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Roads")
	UDrivEngineRoadEditor* OpenCopy();

	/** What traffic drives on: the manifest if it is streamed, or else the network. */
	UObject* GetDrivable();

	/** The asset's own editor. Change it through UDrivEngineEditorLibrary, so that Undo follows. */
	UDrivEngineRoadEditor* GetSharedEditor();
	/** Take over a document and its history. The editor is moved to this origin. */
	bool SetSharedEditor(UDrivEngineRoadEditor* NewEditor);
	/** Call it after the shared editor has changed. */
	bool StoreDocument();

	virtual void Serialize(FArchive& Ar) override;
#if WITH_EDITOR
	virtual void PreSave(FObjectPreSaveContext SaveContext) override;
	virtual void PostEditChangeProperty(FPropertyChangedEvent& Event) override;
#endif

private:
	void ForgetBake();
	TArray<uint8> ReadCookedRegion(int64 Region);

	// Undo reaches these through the library's history, so no transaction may copy them.
	UPROPERTY(NonTransactional)
	TArray<uint8> Document;
	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TObjectPtr<UDrivEngineRoadEditor> SharedEditor;
	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TObjectPtr<UDrivEngineNetwork> Network;
	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TObjectPtr<UDrivEngineManifest> Manifest;

	// Actors ask in every frame, so what has failed is not tried again until something changes.
	bool bHasTriedToBake = false;
	bool bHasTriedToSplit = false;

	// These suit one version of the library, so only cooked packages have them.
	TArray<uint8> CookedNetwork;
	TArray<uint8> CookedManifest;
	TIndirectArray<FByteBulkData> CookedRegions; // region 1 comes first
};
