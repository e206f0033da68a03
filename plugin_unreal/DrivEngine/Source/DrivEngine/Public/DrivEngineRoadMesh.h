#pragma once

#include "CoreMinimal.h"
#include "GameFramework/Actor.h"
#include "drivengine/batch_keeper.hpp"

#include "DrivEngineRoadMesh.generated.h"

class UDrivEngineNetwork;
class UDrivEngineRoads;
class UMaterialInterface;
class UProceduralMeshComponent;

/** Triangles of one material, in world space. */
struct DRIVENGINE_API FDrivEngineMeshPart
{
	UMaterialInterface* Material = nullptr;
	bool bIsSolid = false;
	TArray<FVector> Corners; // three for each triangle, anticlockwise as seen from outside

	/** A level strip, a little above the line so that the road does not hide it. */
	void AddRibbon(const FVector& Start, const FVector& End, double Width, double Lift);
};

/**
 * Keeps one mesh for each batch of a network, and builds it again only when an edit has changed it.
 * The meshes lie where the roads do, wherever the actor stands, and are not saved.
 */
UCLASS(Abstract)
class DRIVENGINE_API ADrivEngineRoadMesh : public AActor
{
	GENERATED_BODY()

public:
	ADrivEngineRoadMesh();

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TObjectPtr<UDrivEngineRoads> Roads;

	/** Set it to show a network that the game has baked, instead of the asset's. */
	UPROPERTY(Transient, BlueprintReadWrite, Category = "DrivEngine")
	TObjectPtr<UDrivEngineNetwork> NetworkOverride;

	/** How many meshes it has built so far. */
	int32 GetBuildCount() const { return BuildCount; }

	virtual void Tick(float DeltaSeconds) override;
	virtual bool ShouldTickIfViewportsOnly() const override { return true; }
#if WITH_EDITOR
	virtual void PostEditChangeProperty(FPropertyChangedEvent& Event) override;
#endif

protected:
	virtual void BeginPlay() override;
	virtual bool Describe(UDrivEngineNetwork* Network, int64 Batch, TArray<FDrivEngineMeshPart>& Parts)
		PURE_VIRTUAL(ADrivEngineRoadMesh::Describe, return false;);

	UMaterialInterface* PlainMaterial(const FColor& Colour);

private:
	void Refresh();
	void Clear();
	bool Build(int64 Batch);
	void Discard(int64 Batch);

	UPROPERTY()
	TObjectPtr<UMaterialInterface> PlainParent;
	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TMap<FColor, TObjectPtr<UMaterialInterface>> PlainMaterials;
	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TObjectPtr<UDrivEngineNetwork> Shown;
	UPROPERTY(Transient, DuplicateTransient, NonTransactional)
	TMap<int64, TObjectPtr<UProceduralMeshComponent>> Meshes;

	TUniquePtr<drivengine::BatchKeeper> Keeper;
	FVector ShownOrigin = FVector::ZeroVector;
	int32 BuildCount = 0;
};
