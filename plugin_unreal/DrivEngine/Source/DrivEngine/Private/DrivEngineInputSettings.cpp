#include "DrivEngineInputSettings.h"

#include "UObject/UnrealType.h"

FDrivEngineInputSettings FDrivEngineInputSettings::Of(
	const UChaosWheeledVehicleMovementComponent& Movement)
{
	// It is protected, and has no getter.
	const FBoolProperty* RequiresController =
		FindFProperty<FBoolProperty>(Movement.GetClass(), TEXT("bRequiresControllerForInputs"));
	check(RequiresController);

	FDrivEngineInputSettings Settings;
	Settings.bRequiresController = RequiresController->GetPropertyValue_InContainer(&Movement);
	Settings.bReverseAsBrake = Movement.bReverseAsBrake;
	Settings.bAutomaticGears = Movement.GetUseAutoGears();
	Settings.SleepThreshold = Movement.SleepThreshold;
	Settings.SteeringRate = Movement.SteeringInputRate;
	Settings.ThrottleRate = Movement.ThrottleInputRate;
	Settings.BrakeRate = Movement.BrakeInputRate;
	Settings.HandbrakeRate = Movement.HandbrakeInputRate;
	Settings.Steering = Movement.SteeringSetup;
	return Settings;
}

FDrivEngineInputSettings FDrivEngineInputSettings::ForTraffic() const
{
	FVehicleInputRateConfig AtOnce;
	AtOnce.RiseRate = AtOnce.FallRate = 1000.f; // the whole range within any frame
	AtOnce.InputCurveFunction = EInputFunctionType::LinearFunction;

	FDrivEngineInputSettings Settings;
	Settings.SteeringRate = Settings.ThrottleRate = Settings.BrakeRate = Settings.HandbrakeRate = AtOnce;
	Settings.Steering = Steering;
	Settings.Steering.SteeringType = ESteeringType::SingleAngle;
	Settings.Steering.SteeringCurve.ExternalCurve = nullptr;
	FRichCurve* LockByMph = Settings.Steering.SteeringCurve.GetRichCurve();
	LockByMph->Reset();
	LockByMph->AddKey(0.f, 1.f);
	LockByMph->AddKey(200.f, 1.f);
	return Settings;
}

void FDrivEngineInputSettings::ApplyTo(UChaosWheeledVehicleMovementComponent& Movement) const
{
	Movement.SetRequiresControllerForInputs(false);
	Movement.bReverseAsBrake = bReverseAsBrake;
	Movement.SetUseAutomaticGears(bAutomaticGears);
	Movement.SleepThreshold = SleepThreshold;
	Movement.SteeringInputRate = SteeringRate;
	Movement.ThrottleInputRate = ThrottleRate;
	Movement.BrakeInputRate = BrakeRate;
	Movement.HandbrakeInputRate = HandbrakeRate;
	Movement.SteeringSetup = Steering;
}
