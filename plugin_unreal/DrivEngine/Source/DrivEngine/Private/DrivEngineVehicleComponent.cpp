#include "DrivEngineVehicleComponent.h"

#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "DrivEngineTraffic.h"
#include "GameFramework/Actor.h"

void UDrivEngineVehicleComponent::Enlist(ADrivEngineTraffic* InTraffic,
	const FDrivEngineVehicleSpec& InSpec, bool bPooled)
{
	Traffic = InTraffic;
	Spec = InSpec;
	bIsPooled = bPooled;
	GetOwner()->OnActorHit.AddUniqueDynamic(this, &UDrivEngineVehicleComponent::OnPawnHit);
	Chassis->SetNotifyRigidBodyCollision(true);
}

void UDrivEngineVehicleComponent::Dismiss()
{
	Traffic.Reset();
	bHasCar = false;
	HandOver(/*bToTraffic*/ false);
	ShowAlarm(EDrivEngineAlarm::Off);
}

void UDrivEngineVehicleComponent::ReturnToWorld()
{
	if (bIsParked && !bIsPooled)
	{
		Dismiss();
		Place(ReadTransform());
	}
}

void UDrivEngineVehicleComponent::Place(const FDrivEngineTransform& Transform)
{
	AActor* Pawn = GetOwner();
	bIsParked = false;
	Pawn->SetActorLocationAndRotation(Transform.Position - Transform.Rotation.RotateVector(Footprint),
		Transform.Rotation, /*bSweep*/ false, nullptr, ETeleportType::ResetPhysics);
	Pawn->SetActorHiddenInGame(false);
	Pawn->SetActorEnableCollision(true);
	Chassis->SetSimulatePhysics(true);
	if (bIsPooled && !bHasTrafficInputs) // or Drive would have to rebuild it a second time
	{
		SetUpInputs(/*bForTraffic*/ true);
	}
	RebuildVehicle(Transform);

	Pawn->SetActorTickEnabled(bPawnWasTicking);
	for (const TWeakObjectPtr<UActorComponent>& Paused : PausedComponents)
	{
		if (Paused.IsValid())
		{
			Paused->SetComponentTickEnabled(true);
		}
	}
	PausedComponents.Reset();
}

void UDrivEngineVehicleComponent::Park()
{
	AActor* Pawn = GetOwner();
	bIsParked = true;
	bHasCar = false;
	// The actor's switch leaves its components ticking, and they would read wheels that are gone.
	bPawnWasTicking = Pawn->IsActorTickEnabled();
	Pawn->SetActorTickEnabled(false);
	for (UActorComponent* Component : Pawn->GetComponents())
	{
		if (Component && Component->IsComponentTickEnabled())
		{
			Component->SetComponentTickEnabled(false);
			PausedComponents.Add(Component);
		}
	}
	Movement->DestroyPhysicsState();
	Chassis->SetSimulatePhysics(false);
	Pawn->SetActorEnableCollision(false);
	Pawn->SetActorHiddenInGame(true);
	ShowAlarm(EDrivEngineAlarm::Off);
	OnParked.Broadcast();
}

FDrivEngineTransform UDrivEngineVehicleComponent::ReadTransform() const
{
	FDrivEngineTransform Transform;
	Transform.Rotation = Chassis->GetComponentQuat();
	Transform.Position = Chassis->GetComponentLocation() + Transform.Rotation.RotateVector(Footprint);
	if (bIsParked)
	{
		return Transform;
	}
	Transform.Velocity = Chassis->GetPhysicsLinearVelocityAtPoint(Transform.Position);
	Transform.AngularVelocity = Chassis->GetPhysicsAngularVelocityInDegrees();
	for (int32 Index = 0; Index < Movement->GetNumWheels(); ++Index)
	{
		Transform.bGrounded |= Movement->GetWheelState(Index).bInContact;
	}
	return Transform;
}

void UDrivEngineVehicleComponent::Drive(const FDrivEngineControls& Controls)
{
	HandOver(/*bToTraffic*/ true);
	if (Controls.Throttle != 0.0)
	{
		Movement->SetSleeping(false);
		if (bIsInReverse != (Controls.Throttle < 0.0))
		{
			Shift(Controls.Throttle < 0.0);
		}
	}
	const double Steering = FMath::Pow(FMath::Abs(Controls.Steering), Spec.SteeringExponent);
	Movement->SetSteeringInput(static_cast<float>(Controls.Steering < 0.0 ? -Steering : Steering));
	// Chaos squares the throttle.
	Movement->SetThrottleInput(static_cast<float>(FMath::Sqrt(FMath::Abs(Controls.Throttle))));
	// With both pedals at rest, Chaos would brake a slow car in full.
	const double LeastBrake = Controls.Throttle == 0.0 ? 1e-4 : 0.0;
	Movement->SetBrakeInput(static_cast<float>(FMath::Max(Controls.Brake, LeastBrake)));
	// A standing car must not creep downhill.
	constexpr float StandingSpeed = 10.f; // cm/s
	Movement->SetHandbrakeInput(
		Controls.Brake >= 1.0 && FMath::Abs(Movement->GetForwardSpeed()) < StandingSpeed);
}

void UDrivEngineVehicleComponent::Shift(bool bReverse)
{
	bIsInReverse = bReverse;
	Movement->SetUseAutomaticGears(!bReverse);
	Movement->SetTargetGear(bReverse ? -1 : 1, /*bImmediate*/ true);
}

void UDrivEngineVehicleComponent::Follow(const FDrivEngineCarState& NewState)
{
	State = NewState;
	HandOver(/*bToTraffic*/ State.CommandSource != EDrivEngineCommandSource::Player);
	if (!bHasCar)
	{
		bHasCar = true;
		OnPlaced.Broadcast();
	}
	ShowAlarm(bHasCar ? State.Alarm : EDrivEngineAlarm::Off); // OnPlaced may have ended the traffic
}

void UDrivEngineVehicleComponent::ShowAlarm(EDrivEngineAlarm Alarm)
{
	if (Alarm != ShownAlarm)
	{
		ShownAlarm = Alarm;
		OnAlarmChanged.Broadcast(Alarm);
	}
}

static double InverseMassOf(const AActor* Actor)
{
	const auto* Root = Actor ? Cast<UPrimitiveComponent>(Actor->GetRootComponent()) : nullptr;
	return Root && Root->IsSimulatingPhysics() ? 1.0 / Root->GetMass() : 0.0;
}

void UDrivEngineVehicleComponent::OnPawnHit(AActor* SelfActor, AActor* OtherActor,
	FVector Impulse, const FHitResult& Hit)
{
	// A body that scrapes the road in a dip has hit nothing.
	constexpr double UpwardOfGround = 0.9;
	if (Traffic.IsValid() && FMath::Abs(Hit.ImpactNormal.Z) < UpwardOfGround)
	{
		// The impulse has changed the speed of both bodies, and the sum is what they met at.
		const double InverseMass = InverseMassOf(SelfActor) + InverseMassOf(OtherActor);
		Traffic->ReportImpact(SelfActor, OtherActor, Impulse.Size() * InverseMass);
	}
}
