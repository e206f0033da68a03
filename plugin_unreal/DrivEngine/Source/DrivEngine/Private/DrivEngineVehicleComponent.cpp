#include "DrivEngineVehicleComponent.h"

#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "DrivEngineTraffic.h"
#include "GameFramework/Pawn.h"

void UDrivEngineVehicleComponent::Enlist(ADrivEngineTraffic* InTraffic,
	const FDrivEngineVehicleSpec& InSpec, bool bPooled)
{
	Traffic = InTraffic;
	Spec = InSpec;
	bIsPooled = bPooled;
	APawn* Pawn = CastChecked<APawn>(GetOwner());
	Pawn->OnActorHit.AddUniqueDynamic(this, &UDrivEngineVehicleComponent::OnPawnHit);
	Pawn->ReceiveControllerChangedDelegate.AddUniqueDynamic(this,
		&UDrivEngineVehicleComponent::OnControllerChanged);
	Pawn->ReceiveRestartedDelegate.AddUniqueDynamic(this,
		&UDrivEngineVehicleComponent::OnPawnRestarted);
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
	if (IsParked() && !bIsPooled)
	{
		Dismiss();
		Place(ReadTransform());
	}
}

void UDrivEngineVehicleComponent::Place(const FDrivEngineTransform& Transform)
{
	// Any other kind of teleport leaves the bodies of a skeletal mesh behind.
	GetOwner()->SetActorLocationAndRotation(
		Transform.Position - Transform.Rotation.RotateVector(Footprint), Transform.Rotation,
		/*bSweep*/ false, nullptr, ETeleportType::TeleportPhysics);
	Reveal();
	Chassis->SetSimulatePhysics(true);
	if (bIsPooled && !bHasTrafficInputs) // or Drive would have to rebuild it a second time
	{
		SetUpInputs(/*bForTraffic*/ true);
	}
	RebuildVehicle(Transform);
}

void UDrivEngineVehicleComponent::Park()
{
	bHasCar = false;
	Movement->DestroyPhysicsState();
	Chassis->SetSimulatePhysics(false);
	Hide();
	ShowAlarm(EDrivEngineAlarm::Off);
	OnParked.Broadcast();
}

FDrivEngineTransform UDrivEngineVehicleComponent::ReadTransform() const
{
	FDrivEngineTransform Transform;
	Transform.Rotation = Chassis->GetComponentQuat();
	Transform.Position = Chassis->GetComponentLocation() + Transform.Rotation.RotateVector(Footprint);
	if (IsParked())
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
	}
	Shift(Controls.Throttle);
	const double Steering = FMath::Pow(FMath::Abs(Controls.Steering), Spec.SteeringExponent);
	Movement->SetSteeringInput(static_cast<float>(Controls.Steering < 0.0 ? -Steering : Steering));
	// Chaos squares the throttle. With none at all its engine brakes hard, in one step, and with no
	// brake either it stops a slow car in full.
	constexpr double LeastThrottle = 1e-3;
	Movement->SetThrottleInput(
		static_cast<float>(FMath::Max(FMath::Sqrt(FMath::Abs(Controls.Throttle)), LeastThrottle)));
	Movement->SetBrakeInput(static_cast<float>(Controls.Brake));
	// A standing car must not creep downhill.
	constexpr float StandingSpeed = 10.f; // cm/s
	Movement->SetHandbrakeInput(
		Controls.Brake >= 1.0 && FMath::Abs(Movement->GetForwardSpeed()) < StandingSpeed);
}

// What Chaos reports of its gear is a frame or two old.
void UDrivEngineVehicleComponent::Shift(double Throttle)
{
	const int32 Gear = Movement->GetCurrentGear();
	// A new vehicle reports neutral, from which the automatic box would go to first at any speed.
	bHasReportedGear |= Gear != 0;
	Movement->SetUseAutomaticGears(bHasReportedGear && Gear >= 0 && Throttle >= 0.0);
	// It ignores a change to the gear that it last reported, so ask until it reports the new one.
	if (Throttle != 0.0 && (Throttle < 0.0) != (Gear < 0))
	{
		Movement->SetTargetGear(Throttle < 0.0 ? -1 : 1, /*bImmediate*/ true);
	}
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
