#include "DrivEngineTestPawn.h"

#include "Calls/DrivEngineDispatch.h"

#if WITH_DEV_AUTOMATION_TESTS

DRIVENGINE_TEST(Chaos, PawnsFollowARestoredSnapshot)
{
	FDrivEngineTestLevel Level;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	Level.Traffic->PhysicalCars = 5;
	Level.Play(1.0);
	TArray<uint8> Snapshot;
	TArray<FDrivEngineCarState> Cars;
	Level.Traffic->SaveSnapshot(Snapshot);
	Level.Traffic->GetCars(Cars);
	Level.Play(4.0);
	TestTrue(TEXT("restored"), Level.Traffic->RestoreSnapshot(Snapshot, {}));
	int32 Pawns = 0;
	for (const FDrivEngineCarState& Car : Cars)
	{
		if (const APawn* Pawn = Level.Traffic->FindPawnOfCar(Car.Car))
		{
			++Pawns;
			TestTrue(TEXT("it is back"), (Pawn->GetActorLocation() - Car.Position).Size() < 150.0);
		}
	}
	TestTrue(TEXT("some cars have pawns"), Pawns > 0);
	return true;
}

DRIVENGINE_TEST(Chaos, AResponderHasItsOwnPawnAndAlarm)
{
	FDrivEngineTestLevel Level;
	Level.Traffic->AmbientCars = 0;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	Level.Traffic->ResponderClasses.Add(EDrivEngineService::Police,
		Level.Traffic->PawnClasses.FindRef(EDrivEngineVehicleClass::Car));
	Level.Traffic->PawnClasses.Empty();
	Level.Play(0.1);
	FDrivEngineLanePlace Place;
	FDrivEngineVehicleSpec Spec;
	FDrivEngineSpawnOptions Options;
	Options.Physical = EDrivEnginePhysical::Always;
	UDrivEngineLanesLibrary::FindRandomPlace(Level.Traffic, 1, EDrivEngineVehicleClass::Car, Place);
	UDrivEngineDispatchLibrary::GetResponderSpec(Level.Traffic, EDrivEngineService::Police, Spec);
	int64 Car = 0;
	UDrivEngineCarsLibrary::SpawnCar(Level.Traffic, Place, Spec, Options, Car);
	UDrivEngineDispatchLibrary::SetAlarm(Level.Traffic, Car, EDrivEngineAlarm::Siren);
	Level.Play(0.1);
	const APawn* Pawn = Level.Traffic->FindPawnOfCar(Car);
	if (!TestTrue(TEXT("it has the service's pawn"), Pawn != nullptr))
	{
		return false;
	}
	const auto* Vehicle = Pawn->FindComponentByClass<UDrivEngineVehicleComponent>();
	TestTrue(TEXT("the siren sounds"), Vehicle->ShownAlarm == EDrivEngineAlarm::Siren);
	UDrivEngineCarsLibrary::RemoveCar(Level.Traffic, Car);
	Level.Play(0.1);
	TestTrue(TEXT("and not in the pool"), Vehicle->ShownAlarm == EDrivEngineAlarm::Off);
	return true;
}

DRIVENGINE_TEST(Chaos, APawnIsUsedAgain)
{
	FDrivEngineTestLevel Level;
	Level.Traffic->AmbientCars = 0;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	Level.Play(0.1);
	FDrivEngineLanePlace Place;
	FDrivEngineVehicleSpec Spec;
	FDrivEngineSpawnOptions Options;
	Options.Physical = EDrivEnginePhysical::Always;
	UDrivEngineLanesLibrary::FindRandomPlace(Level.Traffic, 1, EDrivEngineVehicleClass::Car, Place);
	UDrivEngineCarsLibrary::GetStandardSpec(Level.Traffic, EDrivEngineVehicleClass::Car, Spec);
	int64 Car = 0;
	UDrivEngineCarsLibrary::SpawnCar(Level.Traffic, Place, Spec, Options, Car);
	Level.Play(0.1);
	APawn* First = Level.Traffic->FindPawnOfCar(Car);
	if (!TestTrue(TEXT("it has a pawn"), First != nullptr))
	{
		return false;
	}
	UDrivEngineCarsLibrary::RemoveCar(Level.Traffic, Car);
	Level.Play(0.1);
	TestTrue(TEXT("parked"), First->FindComponentByClass<UDrivEngineVehicleComponent>()->IsParked());

	UDrivEngineCarsLibrary::SpawnCar(Level.Traffic, Place, Spec, Options, Car);
	Level.Play(0.1);
	TestTrue(TEXT("the same pawn"), Level.Traffic->FindPawnOfCar(Car) == First);
	First->Destroy();
	Level.Play(0.1);
	TestFalse(TEXT("its car goes with it"), UDrivEngineCarsLibrary::HasCar(Level.Traffic, Car));
	return true;
}

DRIVENGINE_TEST(Chaos, PawnsKeepTheirLanes)
{
	FDrivEngineTestLevel Level;
	Level.Traffic->PhysicalCars = Level.Traffic->AmbientCars;
	if (!UseTestPawn(Level, *this))
	{
		return false;
	}
	TArray<double> Errors;
	double Fastest = 0.0;
	for (int32 Second = 0; Second < 60; ++Second)
	{
		Level.Play(1.0);
		TArray<FDrivEngineCarState> Cars;
		Level.Traffic->GetCars(Cars);
		for (const FDrivEngineCarState& Car : Cars)
		{
			FDrivEnginePose Pose;
			FDrivEngineLanePlace Place;
			Place.Lane = Car.Lane;
			Place.Distance = Car.Distance;
			if (Car.Body == EDrivEngineBody::Physical && Car.bHasLane
				&& UDrivEngineLanesLibrary::GetPose(Level.Traffic, Place, Pose))
			{
				Errors.Add(FVector::Dist2D(Pose.Position, Car.Position));
				Fastest = FMath::Max(Fastest, Second >= 30 ? Car.Speed : 0.0);
			}
		}
	}
	Errors.Sort();
	TestTrue(TEXT("a median error of at most 15 cm"),
		!Errors.IsEmpty() && Errors[Errors.Num() / 2] <= 15.0);
	TestTrue(TEXT("they drive by their own engines"), Fastest > 500.0);
	TestTrue(TEXT("no contacts"), Level.Stats().Contacts == 0);
	TestTrue(TEXT("no recoveries"), Level.Stats().Recoveries == 0);
	return true;
}

#endif
