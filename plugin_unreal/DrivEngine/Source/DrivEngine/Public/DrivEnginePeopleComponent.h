#pragma once

#include "CoreMinimal.h"
#include "DrivEngineInstancesComponent.h"
#include "GameFramework/Pawn.h"
#include "Templates/SubclassOf.h"
#include "drivengine.h"
#include "drivengine/rows.hpp"

#include "DrivEnginePeopleComponent.generated.h"

class UDrivEnginePersonComponent;

/** Shows the people on foot: the nearest as pooled characters, and the others as instances. */
UCLASS(ClassGroup = (DrivEngine))
class DRIVENGINE_API UDrivEnginePeopleComponent : public UDrivEngineInstancesComponent
{
	GENERATED_BODY()

public:
	UDrivEnginePeopleComponent();

	/** Each faces +X, and is scaled to 175 cm. A person's look chooses one. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<TObjectPtr<UStaticMesh>> Meshes;

	/** The look chooses here too, so list both in the same order. With none, all are instances. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TArray<TSubclassOf<APawn>> CharacterClasses;

	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine", meta = (ClampMin = "0"))
	int32 MostCharacters = 30;

	/** From the first player's camera. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine",
		meta = (ClampMin = "0", Units = "cm"))
	double CharacterDistance = 5000.0;

	/** Null while the person is an instance. */
	UFUNCTION(BlueprintPure, Category = "DrivEngine|People")
	APawn* FindCharacterOfPerson(int64 Person) const;

	UFUNCTION(BlueprintPure, Category = "DrivEngine|People")
	bool FindPersonOfCharacter(const AActor* Character, int64& Person) const;

	// The traffic actor calls these.
	void Show(drivengine::Rows<const de_person_state> Everybody);
	void DestroyCharacters();

private:
	using FCharacter = TWeakObjectPtr<UDrivEnginePersonComponent>;

	TSet<int64> ChooseNearest(drivengine::Rows<const de_person_state> Everybody) const;
	void ParkAllBut(const TSet<int64>& Chosen);
	UDrivEnginePersonComponent* CharacterFor(const de_person_state& Person);

	TMap<int64, FCharacter> Placed;
	TArray<FCharacter> Characters; // parked ones too
};
