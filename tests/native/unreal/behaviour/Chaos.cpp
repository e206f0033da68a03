// How a Chaos vehicle takes its inputs, changes gear and brakes by its engine. The car itself is a
// point mass on a bicycle that never slips.
#include "ChaosVehicleWheel.h"
#include "ChaosWheeledVehicleMovementComponent.h"
#include "Components/PrimitiveComponent.h"
#include "GameFramework/Controller.h"
#include "GameFramework/Pawn.h"
#include "UObject/UnrealType.h"

static UPrimitiveComponent& ChassisOf(const UActorComponent& Movement)
{
	return *CastChecked<UPrimitiveComponent>(Movement.GetOwner()->GetRootComponent());
}

float FRichCurve::Eval(float Time) const
{
	for (int32 Index = 1; Index < Keys.Num(); ++Index)
	{
		const auto &From = Keys[Index - 1], &To = Keys[Index];
		if (Time < To.Key) return std::lerp(From.Value, To.Value, FMath::Max((Time - From.Key) / (To.Key - From.Key), 0.f));
	}
	return Keys.Last().Value;
}

bool UChaosVehicleMovementComponent::StandInRequiresController(const void* Component)
{
	return static_cast<const UChaosVehicleMovementComponent*>(Component)->bRequiresControllerForInputs;
}

[[maybe_unused]] static const FBoolProperty& RequiresController = StandIn::Flags().Add(
	TEXT("bRequiresControllerForInputs"), {{}, UChaosVehicleMovementComponent::StandInRequiresController});

float UChaosVehicleMovementComponent::GetForwardSpeed() const
{
	const UPrimitiveComponent& Chassis = ChassisOf(*this);
	return static_cast<float>(FVector::DotProduct(Chassis.GetComponentVelocity(), Chassis.GetComponentQuat().GetForwardVector()));
}

bool UChaosVehicleMovementComponent::HasLocalInputs() const
{
	const AController* Controller = CastChecked<APawn>(GetOwner())->GetController();
	return !bRequiresControllerForInputs || (Controller && Controller->IsLocalController());
}

void UChaosVehicleMovementComponent::StopMovementImmediately()
{
	ChassisOf(*this).SetPhysicsLinearVelocity(FVector::ZeroVector);
	ChassisOf(*this).SetPhysicsAngularVelocityInDegrees(FVector::ZeroVector);
	Raw = Smoothed = {};
	if (HasLocalInputs()) Replicated = {};
}

void UChaosVehicleMovementComponent::SetTargetGear(int32 GearNum, bool bImmediate)
{
	check(bImmediate);
	if (GearNum != Output.Target) Gearbox = {GearNum, GearNum, 0};
}

StandIn::FInputs UChaosVehicleMovementComponent::TakeInputs(double Seconds)
{
	if (!HasLocalInputs()) return Replicated;
	const bool bIsSlow = FMath::Abs(GetForwardSpeed()) < 100.f;
	if (bReverseAsBrake && bIsSlow && Raw.Brake > 1e-4) SetTargetGear(-1, true);
	else if (bAutomatic && Raw.Throttle > 1e-4 && Output.Gear == 0 && Output.Target == 0) SetTargetGear(1, true);
	StandIn::FInputs Wanted = Raw;
	if (bReverseAsBrake && Output.Target < 0) std::swap(Wanted.Throttle, Wanted.Brake);
	if (bIsSlow && Raw.Throttle < 1e-8 && Raw.Brake < 1e-8) Wanted.Brake = 1;

	const auto Follow = [&](double StandIn::FInputs::*Input, const FVehicleInputRateConfig& Rate)
	{
		double& Value = Smoothed.*Input;
		const double Most = Seconds * (FMath::Abs(Wanted.*Input) > FMath::Abs(Value) ? Rate.RiseRate : Rate.FallRate);
		Value += FMath::Clamp(Wanted.*Input - Value, -Most, Most);
		Replicated.*Input = Rate.InputCurveFunction == EInputFunctionType::SquaredFunction ? Value * FMath::Abs(Value) : Value;
	};
	Follow(&StandIn::FInputs::Steering, SteeringInputRate);
	Follow(&StandIn::FInputs::Throttle, ThrottleInputRate);
	Follow(&StandIn::FInputs::Brake, BrakeInputRate);
	Follow(&StandIn::FInputs::Handbrake, HandbrakeInputRate);
	return Replicated;
}

void UChaosWheeledVehicleMovementComponent::OnCreatePhysicsState()
{
	for (const FChaosWheelSetup& Setup : WheelSetups)
	{
		UChaosVehicleWheel* Wheel = Setup.WheelClass.GetDefaultObject();
		const FVector Hub = ChassisOf(*this).GetSocketTransform(Setup.BoneName, RTS_Actor).GetLocation();
		(Wheel->bAffectedBySteering ? FrontAxle : RearAxle) = (Hub + Setup.AdditionalOffset + Wheel->Offset).X;
		Lock = Wheel->bAffectedBySteering ? Wheel->MaxSteerAngle : Lock;
		Wheels.Add(Wheel);
	}
	LockByMph = SteeringSetup.SteeringCurve.EditorCurveData;
	Rpm = EngineSetup.EngineIdleRPM;
	Gearbox = Unpublished = Output = {};
}

// At all the driven wheels together. The box changes by one gear at a time, through neutral.
double UChaosWheeledVehicleMovementComponent::DriveTorque(double Speed, double Throttle, double Seconds)
{
	const FVehicleTransmissionConfig& Box = TransmissionSetup;
	if ((Gearbox.SecondsToChange -= Seconds) <= 0) Gearbox.Gear = Gearbox.Target;
	if (Gearbox.Gear == 0) return 0;
	const double Ratio = Box.FinalRatio * (Gearbox.Gear > 0 ? Box.ForwardGearRatios[Gearbox.Gear - 1] : -Box.ReverseGearRatios[0]);
	const double Geared = FMath::Abs(Speed / Wheels[0]->WheelRadius * 30 / UE_DOUBLE_PI * Ratio);
	Rpm += (FMath::Min<double>(Geared, EngineSetup.MaxRPM) - Rpm) * 4 * Seconds;
	Rpm = FMath::Max<double>(Rpm, EngineSetup.EngineIdleRPM);
	const int32 Next = Gearbox.Gear + (Geared >= Box.ChangeUpRPM && Rpm >= Box.ChangeUpRPM) - (Geared <= Box.ChangeDownRPM);
	if (bAutomatic && Gearbox.Gear > 0 && Next != Gearbox.Gear && Next >= 1 && Next <= Box.ForwardGearRatios.Num())
	{
		Gearbox = {0, Next, Box.GearChangeTime};
	}
	const double Torque = EngineSetup.MaxTorque * EngineSetup.TorqueCurve.EditorCurveData.Eval(static_cast<float>(Rpm));
	return Geared > EngineSetup.MaxRPM ? 0 : Throttle * Throttle * Torque * Ratio * Box.TransmissionEfficiency;
}

void UChaosWheeledVehicleMovementComponent::StandInTick(double Seconds)
{
	StandIn::Require(!Wheels.IsEmpty(), "a vehicle ticks without its wheels");
	const StandIn::FInputs Inputs = TakeInputs(Seconds);
	UPrimitiveComponent& Chassis = ChassisOf(*this);
	double Speed = GetForwardSpeed(); // cm/s
	const double Drive = DriveTorque(Speed, Inputs.Throttle, Seconds);
	double Braking = 0;
	for (const UChaosVehicleWheel* Wheel : Wheels)
	{
		Braking += Inputs.Brake * Wheel->MaxBrakeTorque + Inputs.Handbrake * Wheel->bAffectedByHandbrake * Wheel->MaxHandBrakeTorque;
		// All or nothing: with any throttle at all, the engine does not brake.
		Braking += Wheel->bAffectedByEngine && Inputs.Throttle < 1e-8 ? Rpm * EngineSetup.EngineBrakeEffect : 0;
	}
	const double PerTorque = 1e4 / Wheels[0]->WheelRadius / Chassis.GetMass(); // cm/s2 for each N m
	constexpr double Grip = 1000; // cm/s2
	Speed += FMath::Clamp(Drive * PerTorque, -Grip, Grip) * Seconds;
	const double Lost = (FMath::Min(Braking * PerTorque, Grip) + 3e-6 * Speed * Speed) * Seconds;
	Speed -= FMath::Clamp(Speed, -Lost, Lost);

	const double Angle = Inputs.Steering * Lock * LockByMph.Eval(static_cast<float>(FMath::Abs(Speed) / 44.7));
	const double YawRate = Speed * FMath::Tan(FMath::DegreesToRadians(Angle)) / (FrontAxle - RearAxle);
	const FQuat Halfway = FQuat(FVector::UpVector, YawRate * Seconds / 2) * Chassis.GetComponentQuat();
	Chassis.ComponentVelocity = Halfway.RotateVector({Speed, -YawRate * RearAxle, 0});
	Chassis.SetPhysicsAngularVelocityInDegrees({0, 0, FMath::RadiansToDegrees(YawRate)});
	Output = std::exchange(Unpublished, Gearbox);
}
