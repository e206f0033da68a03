#pragma once

#include "CoreMinimal.h"
#include "Calls/DrivEngineCars.h"
#include "DrivEnginePooledComponent.h"
#include "DrivEngineTypes.h"
#include "Engine/HitResult.h"

#include "DrivEngineVehicleComponent.generated.h"

class AActor;
class AController;
class ADrivEngineTraffic;
class UChaosWheeledVehicleMovementComponent;
class UCurveFloat;
class UPrimitiveComponent;
struct FDrivEngineInputSettings;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FDrivEngineCarDelegate, const FDrivEngineEvent&, Event);
DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FDrivEngineAlarmDelegate, EDrivEngineAlarm, Alarm);

/**
 * Lets traffic drive a pawn whose root is a Chaos wheeled vehicle. A pawn that lacks one is given
 * one, so add it yourself only for its settings and events.
 */
UCLASS(ClassGroup = (DrivEngine), meta = (BlueprintSpawnableComponent))
class DRIVENGINE_API UDrivEngineVehicleComponent : public UDrivEnginePooledComponent
{
	GENERATED_BODY()

public:
	/** How far the body sinks on its springs from the mesh's pose. Set it if new cars bounce. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (Units = "cm"))
	double SuspensionSag = 0.0;

	UPROPERTY(Transient, BlueprintReadOnly, Category = "DrivEngine")
	bool bHasCar = false;

	/** Its car as of this frame, with the id, the indicators and the brake lights. */
	UPROPERTY(Transient, BlueprintReadOnly, Category = "DrivEngine")
	FDrivEngineCarState State;

	/** An event names its car, such as Horn. */
	UPROPERTY(BlueprintAssignable, Category = "DrivEngine")
	FDrivEngineCarDelegate OnCarEvent;

	/** Work the beacons and the siren here. It is Off whenever the pawn has no car. */
	UPROPERTY(BlueprintAssignable, Category = "DrivEngine")
	FDrivEngineAlarmDelegate OnAlarmChanged;

	/** What OnAlarmChanged last said. */
	UPROPERTY(Transient, BlueprintReadOnly, Category = "DrivEngine")
	EDrivEngineAlarm ShownAlarm = EDrivEngineAlarm::Off;

	/** Bring back an adopted pawn, which is hidden when its car is removed. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Vehicle")
	void ReturnToWorld();

	/** The pawn's own, or a new one. Null, with an error in the log, if it cannot be driven. */
	static UDrivEngineVehicleComponent* Fit(APawn* Pawn);

	/** What it is, as measured by Fit. */
	const FDrivEngineVehicleSpec& GetMeasuredSpec() const { return Measured; }
	bool IsPooled() const { return bIsPooled; }

	// The traffic actor calls the rest.

	/** From now on it steers as this spec says, and reports what it hits. */
	void Enlist(ADrivEngineTraffic* InTraffic, const FDrivEngineVehicleSpec& InSpec, bool bPooled);
	void Dismiss();
	void Place(const FDrivEngineTransform& Transform);
	void Park();
	FDrivEngineTransform ReadTransform() const;
	void Drive(const FDrivEngineControls& Controls);
	void Follow(const FDrivEngineCarState& NewState);

private:
	bool Measure();

	void HandOver(bool bToTraffic);
	void SetUpInputs(bool bForTraffic);
	void RebuildVehicle(const FDrivEngineTransform& Transform);
	void SetMotion(const FDrivEngineTransform& Transform);
	void HoldIfEmpty();

	void Shift(double Throttle);
	void ShowAlarm(EDrivEngineAlarm Alarm);

	UFUNCTION()
	void OnControllerChanged(APawn* Pawn, AController* OldController, AController* NewController);
	UFUNCTION()
	void OnPawnRestarted(APawn* Pawn);
	UFUNCTION()
	void OnPawnHit(AActor* SelfActor, AActor* OtherActor, FVector Impulse, const FHitResult& Hit);

	UPROPERTY(Transient)
	TObjectPtr<UChaosWheeledVehicleMovementComponent> Movement;
	UPROPERTY(Transient)
	TObjectPtr<UPrimitiveComponent> Chassis;
	TWeakObjectPtr<ADrivEngineTraffic> Traffic;

	/** As they were when traffic last took the wheel. They need this curve kept alive. */
	TSharedPtr<FDrivEngineInputSettings> OwnSettings;
	UPROPERTY(Transient)
	TObjectPtr<UCurveFloat> OwnSteeringCurve;

	FDrivEngineTransform MotionWhenPossessed;
	uint64 FrameOfPossession = MAX_uint64;

	FDrivEngineVehicleSpec Measured;
	FDrivEngineVehicleSpec Spec;
	FVector Footprint = FVector::ZeroVector; // its centre at road level, from the pawn's pivot
	bool bIsPooled = false;
	bool bHasTrafficInputs = false;
	bool bHasReportedGear = false; // since it was rebuilt
	bool bIsHeld = false; // by its handbrake, until somebody possesses it
};
