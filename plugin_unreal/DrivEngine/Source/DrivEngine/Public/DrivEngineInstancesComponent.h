#pragma once

#include <optional>

#include "CoreMinimal.h"
#include "Components/SceneComponent.h"

#include "DrivEngineInstancesComponent.generated.h"

class UInstancedStaticMeshComponent;
class UStaticMesh;

/** Draws many moving things as instances, without collision. */
UCLASS(Abstract)
class DRIVENGINE_API UDrivEngineInstancesComponent : public USceneComponent
{
	GENERATED_BODY()

protected:
	/** Where the first player's camera is, if there is a player. */
	std::optional<FVector> FindEye() const;

	/** In place of all that was drawn before. */
	void Draw(TMap<UStaticMesh*, TArray<FTransform>> ByMesh);

private:
	void DrawMesh(UStaticMesh* Mesh, const TArray<FTransform>& Transforms);

	UPROPERTY(Transient)
	TMap<TObjectPtr<UStaticMesh>, TObjectPtr<UInstancedStaticMeshComponent>> Instances;
};
