#pragma once

#include "CoreMinimal.h"
#include "Components/ActorComponent.h"
#include "DrivEngineTypes.h"

#include "DrivEngineSurroundingsComponent.generated.h"

class AActor;
class ADrivEngineTraffic;

/** Tells the traffic where the cameras, the obstacles and the loaded ground are. */
UCLASS(ClassGroup = (DrivEngine))
class DRIVENGINE_API UDrivEngineSurroundingsComponent : public UActorComponent
{
	GENERATED_BODY()

public:
	/** Make each player's camera a viewer. With no viewers, cars spread over the whole map. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bPlayersAreViewers = true;

	/** Beyond this, cars may come and go in front of a player's camera. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine",
		meta = (ClampMin = "0", Units = "cm"))
	double ViewDistance = 30000.0;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FDrivEngineViewer> ExtraViewers;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bPlayersAreObstacles = true;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<FDrivEngineObstacle> ExtraObstacles;

	/** Under World Partition, give cars pawns only where the cells are in the world. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	bool bGroundFromWorldPartition = true;

	/** How far round each viewer it looks for them. Keep it well beyond the range of bodies. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine",
		meta = (ClampMin = "0", ClampMax = "100000", Units = "cm"))
	double GroundReach = 30000.0;

	/** Have traffic avoid an actor's collision box, until it is removed or destroyed. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Surroundings")
	void AddObstacle(AActor* Actor);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Surroundings")
	void RemoveObstacle(AActor* Actor);

	/** Say yourself where pawns have something to stand on. World Partition is no longer asked. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Surroundings")
	bool SetGround(const TArray<FBox>& Tiles);

	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Surroundings")
	bool SetGroundEverywhere();

	/** The gather beat, but for the cars themselves. */
	void Write(ADrivEngineTraffic& Traffic, double Seconds);

private:
	void AddBoxOf(const ADrivEngineTraffic& Traffic, const AActor* Actor);
	void WriteLoadedGround();
	bool WriteGround(const TArray<FBox>& Tiles);

	TArray<TWeakObjectPtr<AActor>> ObstacleActors;
	TArray<de_viewer> Viewers;
	TArray<de_obstacle> Obstacles;
	double SecondsToGround = 0.0;
};
