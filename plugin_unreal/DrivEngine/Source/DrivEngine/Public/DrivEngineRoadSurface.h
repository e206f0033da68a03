#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineDrawing.h"
#include "DrivEngineRoadMesh.h"

#include "DrivEngineRoadSurface.generated.h"

/** Roads, pavements, kerbs and markings to drive on, for a level that has none of its own. */
UCLASS()
class DRIVENGINE_API ADrivEngineRoadSurface : public ADrivEngineRoadMesh
{
	GENERATED_BODY()

public:
	/** What has none gets a plain colour. */
	UPROPERTY(EditAnywhere, Category = "DrivEngine")
	TMap<EDrivEngineMaterial, TObjectPtr<UMaterialInterface>> Materials;

	UPROPERTY(EditAnywhere, Category = "DrivEngine")
	TObjectPtr<UMaterialInterface> PaintMaterial;

protected:
	virtual bool Describe(UDrivEngineNetwork* Network, int64 Batch,
		TArray<FDrivEngineMeshPart>& Parts) override;
};
