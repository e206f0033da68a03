// A server and a client, each in a world of its own. One in twenty of the packets is lost.
#include "Calls/DrivEngineMultiplayer.h"
#include "DrivEngineLightsComponent.h"
#include "DrivEngineTestPawn.h"
#include "GameFramework/PlayerController.h"

namespace
{
struct FGame
{
	FGame()
	{
		Server.World->StandInNetMode = NM_DedicatedServer;
		Client.World->StandInNetMode = NM_Client;
		Server.Traffic->bSharedByServer = Client.Traffic->bSharedByServer = true;
		Server.Traffic->SharedDistance = 100000;
		Remote->StandInClientCopy = Client.World->SpawnActor<APlayerController>();
		Remote->SetActorLocationAndRotation({12000, -12000, 0}, FRotator::ZeroRotator);
	}

	void Play(double Seconds)
	{
		for (int32 Frame = 0; Frame < Seconds * 60; ++Frame)
		{
			Server.Play(1.0 / 60.0);
			Client.Play(1.0 / 60.0);
		}
	}

	FDrivEngineTestLevel Server, Client;
	APlayerController* Remote = Server.World->SpawnActor<APlayerController>();
};

TArray<FDrivEngineCarState> CarsOf(const FDrivEngineTestLevel& Level)
{
	TArray<FDrivEngineCarState> Cars;
	Level.Traffic->GetCars(Cars);
	return Cars;
}
}

DRIVENGINE_TEST(Network, AClientShowsItsServersCarsPeopleAndLights)
{
	FGame Game;
	Game.Server.Traffic->AmbientPeople = 30;
	Game.Play(5.0);
	const TArray<FDrivEngineCarState> True = CarsOf(Game.Server), Shown = CarsOf(Game.Client);
	TestEqual(TEXT("cars"), Shown.Num(), 20);
	for (const FDrivEngineCarState& Car : Shown)
	{
		const auto* Own = True.FindByPredicate([&](const auto& It) { return It.Car == Car.Car; });
		TestTrue(TEXT("at most half a second behind"), Own && FVector::Dist(Own->Position, Car.Position) < 100 + Own->Speed / 2);
	}
	TestEqual(TEXT("instances"), Game.Client.Instances().Num(), 50);
	TestEqual(TEXT("the server's instances"), Game.Server.Instances().Num(), 0);
	TestTrue(TEXT("signals"), Game.Client.Traffic->Lights->GetUnmatchedCount() > 0);
	TestEqual(TEXT("the same signals"), Game.Client.Traffic->Lights->GetUnmatchedCount(), Game.Server.Traffic->Lights->GetUnmatchedCount());
	TestTrue(TEXT("it simulates nothing"), Game.Client.Traffic->GetSimulation() == nullptr);
	return true;
}

DRIVENGINE_TEST(Network, ACarThatAPlayerTakesIsNotDrawnTwice)
{
	FGame Game;
	Game.Server.Traffic->PhysicalCars = 20;
	if (!UseTestPawn(Game.Server, *this)) return false;
	Game.Play(3.0);
	const int32 Before = Game.Client.Instances().Num();
	for (const FDrivEngineCarState& Car : CarsOf(Game.Server))
	{
		APawn* Pawn = Game.Server.Traffic->FindPawnOfCar(Car.Car);
		if (Pawn && !Game.Remote->GetPawn()) Game.Remote->Possess(Pawn);
	}
	Game.Play(0.5);
	TestEqual(TEXT("instances"), Game.Client.Instances().Num(), Before - 1);
	return true;
}

DRIVENGINE_TEST(Network, AGameMayCarryThePacketsItself)
{
	FDrivEngineTestLevel Server, Client;
	Client.Traffic->Roads = nullptr;
	UDrivEngineReplicator* Replicator = UDrivEngineMultiplayerLibrary::NewReplicator(Server.Traffic);
	UDrivEngineReplica* Replica = UDrivEngineMultiplayerLibrary::NewReplica(FVector::ZeroVector);
	Client.Traffic->ShowReplica(Replica);
	FDrivEngineViewer Viewer;
	Viewer.Position = {12000, -12000, 0};
	Viewer.Direction = {1, 0, 0};
	Viewer.FieldOfView = 90;
	Viewer.ViewDistance = 10000;
	for (int32 Frame = 0; Frame < 120; ++Frame)
	{
		TArray<uint8> Packet;
		UDrivEngineMultiplayerLibrary::MakeReport(Replica, {Viewer}, {}, Packet);
		UDrivEngineMultiplayerLibrary::ReceivePacket(Replicator, Packet);
		Server.Play(1.0 / 60.0);
		while (UDrivEngineMultiplayerLibrary::TakePacket(Replicator, Packet)) UDrivEngineMultiplayerLibrary::ReceivePacket(Replica, Packet);
		Client.Play(1.0 / 60.0);
	}
	TestEqual(TEXT("instances"), Client.Instances().Num(), 20);

	const FVector Before = CarsOf(Client)[0].Position, Offset(-100000, 50000, 0);
	Client.Traffic->ApplyWorldOffset(Offset, true);
	Client.Play(1.0 / 60.0);
	TestTrue(TEXT("they move with the world"), CarsOf(Client)[0].Position.Equals(Before + Offset, 50));
	return true;
}
