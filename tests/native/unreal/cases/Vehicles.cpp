// What only the stand-in's vehicles can show.
#include "DrivEngineFarCarsComponent.h"
#include "DrivEngineTestPawn.h"
#include "GameFramework/PlayerController.h"
#include "PhysicsEngine/PhysicsSettings.h"
#include "SportsCar.h"

static void AddPart(AActor* Actor, const FBox& Shape, ECollisionResponse Response)
{
	auto* Part = NewObject<UPrimitiveComponent>(Actor);
	Part->StandInShape = Shape;
	Part->SetupAttachment(Actor->GetRootComponent());
	Part->SetCollisionResponseToAllChannels(Response);
	Part->RegisterComponent();
}

DRIVENGINE_TEST(Vehicles, APawnIsMeasuredByItsBodyworkAndItsWheels)
{
	FDrivEngineTestLevel Level;
	auto* Pawn = Level.World->SpawnActor<ASportsCar>(ASportsCar::StaticClass(), {500, 0, 0}, {0, 30, 0});
	AddPart(Pawn, FBox({-50, -300, 0}, {50, -90, 200}), ECR_Overlap);
	FDrivEngineVehicleSpec Spec;
	ADrivEngineTraffic::MeasurePawn(Pawn, Spec);
	TestEqual(TEXT("width"), Spec.Width, 180.0, 0.01);
	TestEqual(TEXT("wheelbase"), Spec.Wheelbase, 270.0, 0.01);
	return true;
}

DRIVENGINE_TEST(Vehicles, APlayersTriggerSlowsNobody)
{
	TArray<FVector> Reached;
	for (const auto& [Reach, Response] : {std::pair{1.0, ECR_Overlap}, {400.0, ECR_Overlap}, {400.0, ECR_Block}})
	{
		FDrivEngineLoneCar Level;
		if (!Level.DriveOff(*this)) return false;
		auto* Walker = Level.World->SpawnActor<APawn>();
		auto* Capsule = NewObject<UPrimitiveComponent>(Walker);
		Capsule->StandInShape = FBox({-30, -30, 0}, {30, 30, 180});
		Walker->SetRootComponent(Capsule);
		Walker->FinishSpawning(FTransform(Level.Pawn->GetActorTransform().TransformPosition({2500, 350, 0})));
		AddPart(Walker, FBox({-Reach, -Reach, 0}, {Reach, Reach, 180}), Response);
		Level.World->SpawnActor<APlayerController>()->Possess(Walker);
		Level.Play(5.0);
		Reached.Add(Level.Pawn->GetActorLocation());
	}
	TestEqual(TEXT("the difference that it makes"), FVector::Dist(Reached[0], Reached[1]), 0.0, 1.0);
	TestTrue(TEXT("a solid box would make one"), FVector::Dist(Reached[0], Reached[2]) > 500.0);
	return true;
}

DRIVENGINE_TEST(Vehicles, APawnBeyondTheDrawDistanceIsStillKeptInformed)
{
	FDrivEngineLoneCar Level;
	Level.Traffic->FarCars->bHasDrawDistance = true;
	Level.Traffic->FarCars->DrawDistance = 100.0;
	Level.World->SpawnActor<APlayerController>();
	if (!Level.DriveOff(*this)) return false;
	Level.Play(2.0);
	TArray<FDrivEngineCarState> Cars;
	Level.Traffic->GetCars(Cars);
	TestEqual(TEXT("cars"), Cars.Num(), 1);
	const FVector Told = Level.Vehicle().State.Position;
	TestEqual(TEXT("how far its state lags"), FVector::Dist2D(Level.Pawn->GetActorLocation(), Told), 0.0, 100.0);
	return true;
}

DRIVENGINE_TEST(Vehicles, APawnThatUpdatesItsBonesLateWakesWhereItIsPlaced)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this)) return false;
	CastChecked<ASportsCar>(Level.Pawn)->Chassis->bStandInDefersBones = true;
	Level.Traffic->SetActorTickEnabled(false);
	FDrivEngineTransform Far;
	Far.Position = {50000, 0, 0};
	Level.Vehicle().Park();
	Level.Vehicle().Place(Far);
	Level.Play(0.1);
	TestEqual(TEXT("its distance from there"), FVector::Dist(Level.Pawn->GetActorLocation(), Far.Position), 0.0, 1.0);
	return true;
}

DRIVENGINE_TEST(Vehicles, OneFrameOfReverseDoesNotStick)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this)) return false;
	Level.Traffic->SetActorTickEnabled(false);
	FDrivEngineControls Controls;
	for (int32 Frame = 0; Frame < 20; ++Frame)
	{
		Controls.Throttle = Frame == 5 ? -0.1 : 0.1;
		Level.Vehicle().Drive(Controls);
		Level.Play(1.0 / 60.0);
	}
	TestEqual(TEXT("gear"), CastChecked<ASportsCar>(Level.Pawn)->Movement->GetCurrentGear(), 1);
	return true;
}

DRIVENGINE_TEST(Vehicles, APlayerGetsTheSettingsThatThePawnLastHad)
{
	FDrivEngineLoneCar Level;
	if (!Level.DriveOff(*this)) return false;
	UChaosWheeledVehicleMovementComponent* Movement = CastChecked<ASportsCar>(Level.Pawn)->Movement;
	const auto HandTo = [&Level](EDrivEngineCommandSource Source)
	{
		UDrivEngineReadinessLibrary::SetCommandSource(Level.Traffic, Level.Car, Source);
		Level.Play(0.1);
	};
	HandTo(EDrivEngineCommandSource::Player);
	Movement->SteeringInputRate.RiseRate = 7.f;
	HandTo(EDrivEngineCommandSource::AI);
	TestTrue(TEXT("traffic has its own"), Movement->SteeringInputRate.RiseRate > 100.f && !Movement->bReverseAsBrake);
	HandTo(EDrivEngineCommandSource::Player);
	Level.Play(5.0);
	Level.World->SpawnActor<APlayerController>()->Possess(Level.Pawn);
	TestTrue(TEXT("the player too"), Movement->SteeringInputRate.RiseRate == 7.f && Movement->bReverseAsBrake);
	TestTrue(TEXT("it requires its controller"), UChaosVehicleMovementComponent::StandInRequiresController(Movement));
	Movement->SetThrottleInput(0.5f);
	Level.Play(2.0);
	TestTrue(TEXT("and the handbrake is off"), Level.Speed() > 300.0);
	return true;
}

DRIVENGINE_TEST(Vehicles, PhysicsPredictionIsRefused)
{
	AddExpectedError(TEXT("Physics Prediction"), EAutomationExpectedErrorFlags::Contains);
	UPhysicsSettings::Get()->PhysicsPrediction.bEnablePhysicsPrediction = true;
	FDrivEngineTestLevel Level;
	Level.Play(0.1);
	TestFalse(TEXT("traffic runs"), Level.Traffic->GetSession().IsValid());
	UPhysicsSettings::Get()->PhysicsPrediction.bEnablePhysicsPrediction = false;
	return true;
}

DRIVENGINE_TEST(Vehicles, AsynchronousPhysicsIsAnError)
{
	AddExpectedError(TEXT("Tick Physics Async"), EAutomationExpectedErrorFlags::Contains);
	UPhysicsSettings::Get()->bTickPhysicsAsync = true;
	FDrivEngineTestLevel().Play(0.1);
	UPhysicsSettings::Get()->bTickPhysicsAsync = false;
	return true;
}

DRIVENGINE_TEST(Vehicles, APooledPawnIsReplicatedOnlyOnceAPlayerHasIt)
{
	FDrivEngineLoneCar Level;
	Level.World->StandInNetMode = NM_ListenServer;
	if (!Level.DriveOff(*this)) return false;
	TestFalse(TEXT("it was replicated"), Level.Pawn->bStandInWasEverReplicated);
	auto* Player = Level.World->SpawnActor<APlayerController>();
	Player->Possess(Level.Pawn);
	TestTrue(TEXT("a player's is"), Level.Pawn->GetIsReplicated());
	Player->UnPossess();
	UDrivEngineCarsLibrary::RemoveCar(Level.Traffic, Level.Car);
	Level.Play(0.1);
	TestFalse(TEXT("it is kept for the pool"), IsValid(Level.Pawn));
	return true;
}
