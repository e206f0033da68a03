#include "DrivEngineTestPawn.h"

#include "GameFramework/PlayerController.h"

#if WITH_DEV_AUTOMATION_TESTS

DRIVENGINE_TEST(HandOver, ADismissedPawnStops)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this, /*bAdopted*/ true))
	{
		return false;
	}
	Level.Traffic->Destroy();
	Level.Play(6.0);
	TestEqual(TEXT("its speed"), Level.Speed(), 0.0, 5.0);
	return true;
}

DRIVENGINE_TEST(HandOver, APawnStopsToWaitForItsPlayer)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this))
	{
		return false;
	}
	UDrivEngineReadinessLibrary::SetCommandSource(Level.Traffic, Level.Car, EDrivEngineCommandSource::Player);
	Level.Play(6.0);
	TestEqual(TEXT("its speed"), Level.Speed(), 0.0, 5.0);

	UDrivEngineReadinessLibrary::SetCommandSource(Level.Traffic, Level.Car, EDrivEngineCommandSource::AI);
	const FVector Stood = Level.Pawn->GetActorLocation();
	Level.Play(15.0);
	TestTrue(TEXT("traffic drives it again"),
		FVector::Dist(Level.Pawn->GetActorLocation(), Stood) > 500.0);
	return true;
}

DRIVENGINE_TEST(HandOver, APossessedPawnKeepsItsSpeed)
{
	for (const double SecondsToPossession : {0.0, 0.05})
	{
		FDrivEngineLoneCar Level;
		if (!Level.DriveOff(*this))
		{
			return false;
		}
		UDrivEngineReadinessLibrary::SetCommandSource(Level.Traffic, Level.Car,
			EDrivEngineCommandSource::Player);
		Level.Play(SecondsToPossession);
		const double Before = Level.Speed();
		Level.World->SpawnActor<APlayerController>()->Possess(Level.Pawn);
		Level.Play(0.2);
		TestEqual(TEXT("its speed"), Level.Speed(), Before, 50.0);
	}
	return true;
}

DRIVENGINE_TEST(HandOver, APlacedPawnKeepsItsSpeed)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this))
	{
		return false;
	}
	// On a motorway, far beyond first gear, with the throttle nearly shut.
	constexpr double Speed = 3000.0;
	UDrivEngineVehicleComponent& Vehicle = Level.Vehicle();
	FDrivEngineTransform Transform = Vehicle.ReadTransform();
	Transform.Velocity = Transform.Rotation.GetForwardVector() * Speed;
	Transform.AngularVelocity = FVector::ZeroVector;
	FDrivEngineControls Controls;
	Controls.Throttle = 0.1;
	Level.Traffic->SetActorTickEnabled(false);
	Vehicle.Park();
	Vehicle.Place(Transform);
	for (int32 Frame = 0; Frame < 30; ++Frame)
	{
		Vehicle.Drive(Controls);
		Level.Play(1.0 / 60.0);
	}
	TestTrue(TEXT("its engine makes up for the drag at once"), Level.Speed() >= Speed);
	return true;
}

DRIVENGINE_TEST(Chaos, ACruiseIsSmooth)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this))
	{
		return false;
	}
	constexpr double Frame = 1.0 / 60.0;
	double Acceleration = 0.0;
	double SecondsMoving = 0.0;
	int32 Jolts = 0;
	while (SecondsMoving < 120.0 && Level.Stats().Time < 600.0)
	{
		const double Speed = Level.Speed();
		Level.Play(Frame);
		const double Before = std::exchange(Acceleration, (Level.Speed() - Speed) / Frame);
		if (Speed > 300.0)
		{
			SecondsMoving += Frame;
			Jolts += FMath::Abs(Acceleration - Before) > 100.0;
		}
	}
	AddInfo(FString::Printf(TEXT("%d steps of over 1 m/s2 in two minutes"), Jolts));
	TestTrue(TEXT("it has driven"), SecondsMoving >= 120.0);
	TestTrue(TEXT("at most five a minute"), Jolts <= 10);

	// A driver learns to avoid an engine that brakes sharply, so lift off without one too.
	UDrivEngineVehicleComponent& Vehicle = Level.Vehicle();
	FDrivEngineTransform Transform = Vehicle.ReadTransform();
	Transform.Velocity = Transform.Rotation.GetForwardVector() * 1400.0;
	Transform.AngularVelocity = FVector::ZeroVector;
	Level.Traffic->SetActorTickEnabled(false);
	Vehicle.Park();
	Vehicle.Place(Transform);
	const auto SpeedGained = [&](double Throttle)
	{
		FDrivEngineControls Controls;
		Controls.Throttle = Throttle;
		const double Speed = Level.Speed();
		for (int32 Count = 0; Count < 30; ++Count)
		{
			Vehicle.Drive(Controls);
			Level.Play(Frame);
		}
		return Level.Speed() - Speed;
	};
	const double Ajar = SpeedGained(0.01);
	TestEqual(TEXT("cm/s gained in half a second off the throttle"), SpeedGained(0.0), Ajar, 15.0);
	return true;
}

#endif
