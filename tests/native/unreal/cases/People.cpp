// People as instances and as characters.
#include "Calls/DrivEnginePeople.h"
#include "Components/PrimitiveComponent.h"
#include "DrivEnginePeopleComponent.h"
#include "DrivEnginePersonComponent.h"
#include "DrivEngineTestLevel.h"
#include "GameFramework/MovementComponent.h"
#include "GameFramework/PlayerController.h"

namespace
{
class AWalker : public APawn
{
	STAND_IN_CLASS(AWalker, APawn)

public:
	AWalker()
	{
		auto* Capsule = CreateDefaultSubobject<UPrimitiveComponent>(TEXT("Capsule"));
		Capsule->StandInShape = FBox({-30, -30, -88}, {30, 30, 88});
		SetRootComponent(Capsule);
	}

	UMovementComponent* Movement = CreateDefaultSubobject<UMovementComponent>(TEXT("Movement"));
};

struct FStreet : FDrivEngineTestLevel
{
	FStreet()
	{
		Traffic->AmbientCars = 0;
		Traffic->AmbientPeople = 200;
		Traffic->People->CharacterClasses.Add(AWalker::StaticClass());
		Traffic->People->MostCharacters = 5;
		LookFrom({12000, -12000, 0});
	}

	void LookFrom(FVector Eye)
	{
		Player->SetActorLocationAndRotation(Eye, FRotator::ZeroRotator);
		Play(3.0);
	}

	TArray<FDrivEnginePersonState> Everybody() const
	{
		TArray<FDrivEnginePersonState> People;
		UDrivEnginePeopleLibrary::GetPeople(Traffic, People);
		return People;
	}

	APlayerController* Player = World->SpawnActor<APlayerController>();
};
}

DRIVENGINE_TEST(People, TheNearestAreCharactersAndTheOthersInstances)
{
	FStreet Street;
	int32 Characters = 0;
	for (const FDrivEnginePersonState& Person : Street.Everybody())
	{
		if (const APawn* Character = Street.Traffic->People->FindCharacterOfPerson(Person.Person))
		{
			++Characters;
			TestTrue(TEXT("it stands there"), Character->GetActorLocation().Equals(Person.Position + FVector(0, 0, 88), 0.01));
			TestTrue(TEXT("with the velocity"), Character->GetVelocity().Equals(Person.Velocity, 0.01));
			TestTrue(TEXT("near the camera"), FVector::Dist(Person.Position, Street.Player->GetActorLocation()) < 5000);
			TestFalse(TEXT("hidden or replicated"), Character->IsHidden() || Character->bStandInWasEverReplicated);
		}
	}
	TestEqual(TEXT("characters"), Characters, 5);
	TestEqual(TEXT("instances"), Street.Instances().Num(), Street.Everybody().Num() - 5);

	Street.LookFrom({0, 0, 0});
	TestEqual(TEXT("characters ever made"), Street.All<AWalker>().Num(), 5);
	Street.Traffic->Destroy();
	TestEqual(TEXT("characters left"), Street.All<AWalker>().Num(), 0);
	return true;
}

DRIVENGINE_TEST(People, ACharacterThatIsTakenOverIsTheGames)
{
	FStreet Street;
	AWalker* Character = Street.All<AWalker>()[0];
	int64 Person = 0;
	TestTrue(TEXT("it is somebody"), Street.Traffic->People->FindPersonOfCharacter(Character, Person));
	FDrivEnginePose Pose;
	Pose.Position = Character->FindComponentByClass<UDrivEnginePersonComponent>()->State.Position;
	UDrivEnginePeopleLibrary::TakeOverPerson(Street.Traffic, Person, Pose);
	const FVector Thrown = Pose.Position + FVector(300, 0, 20);
	Character->SetActorLocationAndRotation(Thrown, FRotator::ZeroRotator);
	Street.LookFrom({0, 0, 0});
	TestTrue(TEXT("it lies where the game put it"), Character->GetActorLocation() == Thrown && !Character->IsHidden());
	TestTrue(TEXT("its own movement runs"), Character->Movement->IsComponentTickEnabled());

	UDrivEnginePeopleLibrary::HandBackPerson(Street.Traffic, Person);
	Street.Play(0.1);
	TestTrue(TEXT("far away, it is an instance again"), !Street.Traffic->People->FindCharacterOfPerson(Person));
	return true;
}
