#pragma once

#include "CoreMinimal.h"
#include "DrivEnginePooledComponent.h"
#include "DrivEngineTypes.h"

#include "DrivEnginePersonComponent.generated.h"

/**
 * Moves a character as a person of the traffic walks. A character that lacks one is given one, so
 * add it yourself only for its state and events.
 */
UCLASS(ClassGroup = (DrivEngine), meta = (BlueprintSpawnableComponent))
class DRIVENGINE_API UDrivEnginePersonComponent : public UDrivEnginePooledComponent
{
	GENERATED_BODY()

public:
	/** Its person as of this frame, with the id and what to animate. */
	UPROPERTY(Transient, BlueprintReadOnly, Category = "DrivEngine")
	FDrivEnginePersonState State;

	// The people component calls these.

	/** That of a new character, which is parked. Null if none can be spawned. */
	static UDrivEnginePersonComponent* Spawn(const AActor& Spawner, UClass* CharacterClass);
	void Follow(const FDrivEnginePersonState& NewState);
	void Park();

private:
	double HalfHeight = 0.0; // from its feet up to its pivot
};
