#include "DrivEngineSurroundingsComponent.h"

#include "Camera/PlayerCameraManager.h"
#include "DrivEngineCall.h"
#include "DrivEngineSolidBox.h"
#include "DrivEngineTraffic.h"
#include "Engine/World.h"
#include "GameFramework/PlayerController.h"
#include "WorldPartition/WorldPartitionRuntimeCell.h"
#include "WorldPartition/WorldPartitionStreamingSource.h"
#include "WorldPartition/WorldPartitionSubsystem.h"

static FDrivEngineViewer ViewerOf(const APlayerController& Player, double ViewDistance)
{
	FDrivEngineViewer Viewer;
	FRotator Rotation = FRotator::ZeroRotator;
	Player.GetPlayerViewPoint(Viewer.Position, Rotation);
	Viewer.Direction = Rotation.Vector();
	Viewer.ViewDistance = ViewDistance;
	if (const AActor* Target = Player.GetViewTarget())
	{
		Viewer.Velocity = Target->GetVelocity();
	}
	// The camera's angle is across the screen, and the cone has to take in its corners.
	int32 Width = 0;
	int32 Height = 0;
	Player.GetViewportSize(Width, Height); // a remote player has none
	const double Aspect = Width > 0 ? static_cast<double>(Height) / Width : 9.0 / 16.0;
	const double Across = Player.PlayerCameraManager ? Player.PlayerCameraManager->GetFOVAngle() : 0.f;
	const double HalfWidth = FMath::Tan(FMath::DegreesToRadians(Across > 0.0 ? Across : 90.0) / 2.0);
	Viewer.FieldOfView =
		2.0 * FMath::RadiansToDegrees(FMath::Atan(HalfWidth * FMath::Sqrt(1.0 + Aspect * Aspect)));
	return Viewer;
}

void UDrivEngineSurroundingsComponent::AddObstacle(AActor* Actor)
{
	ObstacleActors.AddUnique(Actor);
}

void UDrivEngineSurroundingsComponent::RemoveObstacle(AActor* Actor)
{
	ObstacleActors.Remove(Actor);
}

void UDrivEngineSurroundingsComponent::Write(ADrivEngineTraffic& Traffic, double Seconds)
{
	Viewers.Reset();
	Obstacles.Reset();
	for (auto It = GetWorld()->GetPlayerControllerIterator(); It; ++It)
	{
		const APlayerController* Player = It->Get();
		if (Player && bPlayersAreViewers)
		{
			Viewers.Add(DrivEngine::As<de_viewer>(ViewerOf(*Player, ViewDistance)));
		}
		if (Player && bPlayersAreObstacles)
		{
			AddBoxOf(Traffic, Player->GetPawn());
		}
	}
	ObstacleActors.RemoveAll([](const TWeakObjectPtr<AActor>& Actor) { return !Actor.IsValid(); });
	for (const TWeakObjectPtr<AActor>& Actor : ObstacleActors)
	{
		AddBoxOf(Traffic, Actor.Get());
	}
	for (const FDrivEngineViewer& Viewer : ExtraViewers)
	{
		Viewers.Add(DrivEngine::As<de_viewer>(Viewer));
	}
	for (const FDrivEngineObstacle& Obstacle : ExtraObstacles)
	{
		Obstacles.Add(DrivEngine::As<de_obstacle>(Obstacle));
	}
	DE_CALL(de_sim_write_viewers, &Traffic, Viewers.GetData(), Viewers.Num());
	DE_CALL(de_sim_write_obstacles, &Traffic, Obstacles.GetData(), Obstacles.Num());

	SecondsToGround -= Seconds;
	if (bGroundFromWorldPartition && SecondsToGround <= 0.0 && GetWorld()->IsPartitionedWorld())
	{
		SecondsToGround = 0.5;
		WriteLoadedGround();
	}
}

void UDrivEngineSurroundingsComponent::AddBoxOf(const ADrivEngineTraffic& Traffic,
	const AActor* Actor)
{
	int64 Car = 0;
	if (!Actor || Traffic.FindCarOfPawn(Actor, Car)) // a car would give way to itself
	{
		return;
	}
	const FBox Box = DrivEngine::SolidBoxOf(*Actor);
	if (!Box.IsValid)
	{
		return;
	}
	const FVector Size = Box.GetSize() * Actor->GetActorScale3D().GetAbs();
	FDrivEngineObstacle Obstacle;
	Obstacle.Position = Actor->GetActorTransform().TransformPosition(
		FVector(Box.GetCenter().X, Box.GetCenter().Y, Box.Min.Z));
	Obstacle.Rotation = Actor->GetActorQuat();
	Obstacle.Velocity = Actor->GetVelocity();
	Obstacle.Length = Size.X;
	Obstacle.Width = Size.Y;
	Obstacles.Add(DrivEngine::As<de_obstacle>(Obstacle));
}

void UDrivEngineSurroundingsComponent::WriteLoadedGround()
{
	const UWorldPartitionSubsystem* Partition = GetWorld()->GetSubsystem<UWorldPartitionSubsystem>();
	if (!Partition || Viewers.IsEmpty())
	{
		DE_CALL(de_sim_set_ground_everywhere, GetOwner());
		return;
	}
	constexpr double Side = 10000.0;
	const int32 Reach = FMath::CeilToInt32(GroundReach / Side);
	TArray<FWorldPartitionStreamingQuerySource> Query;
	Query.AddDefaulted();
	Query[0].bUseGridLoadingRange = false;
	Query[0].Radius = static_cast<float>(Side * UE_INV_SQRT_2); // out to the tile's corners
	TSet<FIntPoint> Asked;
	TArray<FBox> Tiles;
	for (const de_viewer& Viewer : Viewers)
	{
		const int32 ViewerX = FMath::FloorToInt32(Viewer.position.x / Side);
		const int32 ViewerY = FMath::FloorToInt32(Viewer.position.y / Side);
		for (int32 X = ViewerX - Reach; X <= ViewerX + Reach; ++X)
		{
			for (int32 Y = ViewerY - Reach; Y <= ViewerY + Reach; ++Y)
			{
				bool bWasAsked = false;
				Asked.Add(FIntPoint(X, Y), &bWasAsked);
				const FVector Corner(X * Side, Y * Side, Viewer.position.z);
				const FBox Tile(Corner, Corner + FVector(Side, Side, 0.0));
				Query[0].Location = Tile.GetCenter();
				if (!bWasAsked && Partition->IsStreamingCompleted(
					EWorldPartitionRuntimeCellState::Activated, Query, /*bExactState*/ false))
				{
					Tiles.Add(Tile);
				}
			}
		}
	}
	WriteGround(Tiles);
}

bool UDrivEngineSurroundingsComponent::WriteGround(const TArray<FBox>& Tiles)
{
	TArray<de_ground_tile> Rows;
	for (const FBox& Tile : Tiles)
	{
		de_ground_tile Row{};
		Row.corners[0] = DrivEngine::As<de_vec3>(Tile.Min);
		Row.corners[1] = DrivEngine::As<de_vec3>(Tile.Max);
		Rows.Add(Row);
	}
	return DE_CALL(de_sim_write_ground, GetOwner(), Rows.GetData(), Rows.Num());
}

bool UDrivEngineSurroundingsComponent::SetGround(const TArray<FBox>& Tiles)
{
	const bool bSucceeded = WriteGround(Tiles);
	bGroundFromWorldPartition &= !bSucceeded;
	return bSucceeded;
}

bool UDrivEngineSurroundingsComponent::SetGroundEverywhere()
{
	const bool bSucceeded = DE_CALL(de_sim_set_ground_everywhere, GetOwner());
	bGroundFromWorldPartition &= !bSucceeded;
	return bSucceeded;
}
