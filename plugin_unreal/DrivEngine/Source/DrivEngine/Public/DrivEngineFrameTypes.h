// What crosses to and from the simulation in every frame.
#pragma once

#include "CoreMinimal.h"
#include "drivengine.h"

#include "DrivEngineFrameTypes.generated.h"

/** Where a car is and how it moves. */
USTRUCT(BlueprintType)
struct FDrivEngineTransform
{
	GENERATED_BODY()

	/** The centre of the footprint, at road level. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FQuat Rotation = FQuat::Identity;
	/** Of the position. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	/** About the world's axes. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector AngularVelocity = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	bool bGrounded = false;

	template <typename TPairer>
	void PairUp(de_transform& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Rotation, C.rotation);
		Pair(Velocity, C.velocity);
		Pair(AngularVelocity, C.angular_velocity);
		Pair(bGrounded, C.grounded);
	}
};

/** A box that traffic has to avoid: the player, a pedestrian, debris. At most 100 m. */
USTRUCT(BlueprintType)
struct FDrivEngineObstacle
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FQuat Rotation = FQuat::Identity;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Length = 0.0;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Width = 0.0;

	template <typename TPairer>
	void PairUp(de_obstacle& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Rotation, C.rotation);
		Pair(Velocity, C.velocity);
		Pair(Length, C.length);
		Pair(Width, C.width);
	}
};

/** A camera round which cars and bodies are spent. */
USTRUCT(BlueprintType)
struct FDrivEngineViewer
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Position = FVector::ZeroVector;
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Velocity = FVector::ZeroVector;
	/** The axis of its view cone, of any length. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	FVector Direction = FVector::ZeroVector;
	/** Across the whole cone, so a camera's diagonal one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double FieldOfView = 0.0;
	/** Beyond which it sees no car. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double ViewDistance = 0.0;

	template <typename TPairer>
	void PairUp(de_viewer& C, TPairer Pair)
	{
		Pair(Position, C.position);
		Pair(Velocity, C.velocity);
		Pair(Direction, C.direction);
		Pair(FieldOfView, C.field_of_view);
		Pair(ViewDistance, C.view_distance);
	}
};

USTRUCT(BlueprintType)
struct FDrivEngineControls
{
	GENERATED_BODY()

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	int64 Car = 0;
	/** -1 to 1, positive to the right. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Steering = 0.0;
	/** -1 to 1, negative in reverse. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Throttle = 0.0;
	/** 0 to 1, and 0 whenever there is throttle. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	double Brake = 0.0;

	template <typename TPairer>
	void PairUp(de_controls& C, TPairer Pair)
	{
		Pair(Car, C.car);
		Pair(Steering, C.steering);
		Pair(Throttle, C.throttle);
		Pair(Brake, C.brake);
	}
};
