#include "DrivEnginePeopleComponent.h"

#include "DrivEngineConvert.h"
#include "DrivEnginePersonComponent.h"
#include "Engine/StaticMesh.h"
#include "UObject/ConstructorHelpers.h"

static FTransform FitToPerson(const FBox& Mesh, const de_person_state& Person)
{
	constexpr double Height = 175.0;
	constexpr double MostWidth = 70.0; // so that a basic shape looks like somebody
	const double Up = Height / FMath::Max(Mesh.GetSize().Z, 1.0);
	const double Across = FMath::Min(Up, MostWidth / FMath::Max(Mesh.GetSize().X, 1.0));
	return FTransform(FRotator(0.0, Person.yaw, 0.0).Quaternion(),
		DrivEngine::As<FVector>(Person.position) - FVector(0.0, 0.0, Mesh.Min.Z * Up),
		FVector(Across, Across, Up));
}

template <typename TModel>
static TModel ModelOf(const TArray<TModel>& Models, const de_person_state& Person)
{
	return Models.IsEmpty() ? TModel() : Models[static_cast<int32>(Person.look % Models.Num())];
}

UDrivEnginePeopleComponent::UDrivEnginePeopleComponent()
{
	static ConstructorHelpers::FObjectFinder<UStaticMesh> Cylinder(
		TEXT("/Engine/BasicShapes/Cylinder.Cylinder"));
	Meshes.Add(Cylinder.Object);
}

APawn* UDrivEnginePeopleComponent::FindCharacterOfPerson(int64 Person) const
{
	const FCharacter Character = Placed.FindRef(Person);
	return Character.IsValid() ? Cast<APawn>(Character->GetOwner()) : nullptr;
}

bool UDrivEnginePeopleComponent::FindPersonOfCharacter(const AActor* Character, int64& Person) const
{
	const UDrivEnginePersonComponent* Walker =
		Character ? Character->FindComponentByClass<UDrivEnginePersonComponent>() : nullptr;
	const bool bFound = Walker && FindCharacterOfPerson(Walker->State.Person) == Character;
	Person = bFound ? Walker->State.Person : 0;
	return bFound;
}

void UDrivEnginePeopleComponent::Show(drivengine::Rows<const de_person_state> Everybody)
{
	const TSet<int64> Chosen = ChooseNearest(Everybody);
	ParkAllBut(Chosen);
	TMap<UStaticMesh*, TArray<FTransform>> ByMesh;
	for (const de_person_state& Person : Everybody)
	{
		// A character's script may have ended the traffic.
		const bool bIsChosen = Chosen.Contains(Person.person) && GetOwner()->HasActorBegunPlay();
		if (UDrivEnginePersonComponent* Character = bIsChosen ? CharacterFor(Person) : nullptr)
		{
			Character->Follow(DrivEngine::As<FDrivEnginePersonState>(Person));
		}
		else if (UStaticMesh* Mesh = ModelOf(Meshes, Person).Get())
		{
			ByMesh.FindOrAdd(Mesh).Add(FitToPerson(Mesh->GetBoundingBox(), Person));
		}
	}
	Draw(MoveTemp(ByMesh));
}

TSet<int64> UDrivEnginePeopleComponent::ChooseNearest(
	drivengine::Rows<const de_person_state> Everybody) const
{
	struct FNear
	{
		double Distance;
		int64 Person;
	};
	TSet<int64> Chosen;
	const std::optional<FVector> Eye = FindEye();
	if (!Eye || CharacterClasses.IsEmpty())
	{
		return Chosen;
	}
	TArray<FNear> Candidates;
	for (const de_person_state& Person : Everybody)
	{
		double Distance = FVector::Dist(*Eye, DrivEngine::As<FVector>(Person.position));
		if (Placed.Contains(Person.person))
		{
			// It counts as nearer, so that it does not flicker. A ragdoll stays whatever its distance.
			Distance *= Person.activity == DE_ACTIVITY_TAKEN_OVER ? 0.0 : 0.8;
		}
		if (Distance <= CharacterDistance)
		{
			Candidates.Add({Distance, Person.person});
		}
	}
	Candidates.Sort([](const FNear& A, const FNear& B) { return A.Distance < B.Distance; });
	for (int32 Index = 0; Index < FMath::Min(Candidates.Num(), MostCharacters); ++Index)
	{
		Chosen.Add(Candidates[Index].Person);
	}
	return Chosen;
}

void UDrivEnginePeopleComponent::ParkAllBut(const TSet<int64>& Chosen)
{
	Characters.RemoveAll([](const FCharacter& Character) { return !Character.IsValid(); });
	TArray<int64> Shown;
	Placed.GetKeys(Shown);
	for (const int64 Person : Shown)
	{
		FCharacter Character;
		if (!Chosen.Contains(Person) && Placed.RemoveAndCopyValue(Person, Character)
			&& Character.IsValid())
		{
			Character->Park();
		}
	}
}

UDrivEnginePersonComponent* UDrivEnginePeopleComponent::CharacterFor(const de_person_state& Person)
{
	if (UDrivEnginePersonComponent* Own = Placed.FindRef(Person.person).Get())
	{
		return Own;
	}
	UClass* Wanted = ModelOf(CharacterClasses, Person).Get();
	const FCharacter* Parked = Characters.FindByPredicate([Wanted](const FCharacter& It)
	{
		return It.IsValid() && It->IsParked() && It->GetOwner()->GetClass() == Wanted;
	});
	UDrivEnginePersonComponent* Character = Parked ? Parked->Get()
		: Wanted ? UDrivEnginePersonComponent::Spawn(*GetOwner(), Wanted) : nullptr;
	if (Character)
	{
		Characters.AddUnique(Character);
		Placed.Add(Person.person, Character);
	}
	return Character;
}

void UDrivEnginePeopleComponent::DestroyCharacters()
{
	Placed.Empty();
	const TArray<FCharacter> All = MoveTemp(Characters);
	for (const FCharacter& Character : All)
	{
		if (Character.IsValid())
		{
			Character->GetOwner()->Destroy();
		}
	}
}
