// Brings a level's light actors in step with its roads.
#include "DrivEngineEditorLibrary.h"

#include "Calls/DrivEngineLanes.h"
#include "DrivEngineHandles.h"
#include "DrivEngineLightsComponent.h"
#include "DrivEngineRoads.h"
#include "DrivEngineSignalLight.h"
#include "DrivEngineTraffic.h"
#include "Engine/World.h"
#include "EngineUtils.h"
#include "ScopedTransaction.h"
#include "UObject/Script.h"
#include "WorldPartition/WorldPartition.h"

namespace
{
struct FStandingLight
{
	AActor* Actor = nullptr;
	FDrivEngineLight Light; // as it was baked
};

// By lane. Those that have been deleted by hand are left out.
TMap<int64, FStandingLight> LoadStandingLights(const ADrivEngineTraffic& Traffic)
{
	TMap<FGuid, FDrivEngineLight> Recorded;
	for (const FDrivEngineBakedLight& Record : Traffic.Lights->Baked)
	{
		Recorded.Add(Record.Actor, Record.Light);
	}
	if (UWorldPartition* Partition = Traffic.GetWorld()->GetWorldPartition())
	{
		// Pinning loads them wherever they are, and keeps them until they have been saved.
		TArray<FGuid> Guids;
		Recorded.GetKeys(Guids);
		Partition->PinActors(Guids);
	}
	TMap<int64, FStandingLight> Standing;
	for (TActorIterator<AActor> It(Traffic.GetWorld()); It; ++It)
	{
		if (const FDrivEngineLight* Light = Recorded.Find(It->GetActorGuid()))
		{
			Standing.Add(Light->Lane, FStandingLight{*It, *Light});
		}
	}
	return Standing;
}

bool IsSameLight(const FDrivEngineLight& A, const FDrivEngineLight& B)
{
	constexpr double Tolerance = 0.1; // cm, and degrees
	return A.Approach == B.Approach && A.Turn == B.Turn && A.Position.Equals(B.Position, Tolerance)
		&& FMath::Abs(FMath::FindDeltaAngleDegrees(A.Yaw, B.Yaw)) <= Tolerance
		&& FMath::Abs(A.Width - B.Width) <= Tolerance;
}

void SetUpLight(AActor& Actor, const FDrivEngineLight& Light)
{
	Actor.Modify();
	Actor.SetActorLocationAndRotation(Light.Position, FRotator(0.0, Light.Yaw, 0.0));
	FEditorScriptExecutionGuard AllowBlueprints;
	IDrivEngineSignalLight::Execute_SetLight(&Actor, Light);
	Actor.PostEditMove(/*bFinished*/ true); // it runs the construction script, now with the lane
}

AActor* SpawnLight(const ADrivEngineTraffic& Traffic, UClass* LightClass,
	const FDrivEngineLight& Light)
{
	FActorSpawnParameters Parameters;
	Parameters.OverrideLevel = Traffic.GetLevel();
	Parameters.SpawnCollisionHandlingOverride = ESpawnActorCollisionHandlingMethod::AlwaysSpawn;
	AActor* Actor = Traffic.GetWorld()->SpawnActor<AActor>(LightClass, Light.Position,
		FRotator(0.0, Light.Yaw, 0.0), Parameters);
	if (Actor)
	{
		Actor->SetActorLabel(FString::Printf(TEXT("Light %lld"), Light.Lane));
		Actor->SetFolderPath(TEXT("DrivEngine Lights"));
		SetUpLight(*Actor, Light);
	}
	return Actor;
}
} // namespace

bool UDrivEngineEditorLibrary::BakeLights(ADrivEngineTraffic* Traffic,
	TSubclassOf<AActor> LightClass, FDrivEngineLightBake& Bake)
{
	Bake = FDrivEngineLightBake();
	if (!Traffic || !Traffic->Roads || !Traffic->GetWorld())
	{
		return DrivEngine::Fail(TEXT("baking lights needs a traffic actor that has roads"));
	}
	if (Traffic->HasActorBegunPlay())
	{
		return DrivEngine::Fail(TEXT("lights cannot be baked during play"));
	}
	if (!LightClass || LightClass->HasAnyClassFlags(CLASS_Abstract)
		|| !LightClass->ImplementsInterface(UDrivEngineSignalLight::StaticClass()))
	{
		return DrivEngine::Fail(
			TEXT("the light class has to implement DrivEngineSignalLight, and not be abstract"));
	}
	UDrivEngineNetwork* Network = Traffic->Roads->GetNetwork();
	TArray<FDrivEngineLight> Wanted;
	if (!Network || !UDrivEngineLanesLibrary::GetLights(Network, Wanted))
	{
		return false;
	}
	TMap<int64, FStandingLight> Unclaimed = LoadStandingLights(*Traffic);

	const FScopedTransaction Transaction(FText::FromString(TEXT("Bake Lights")));
	TArray<FDrivEngineBakedLight> Records;
	for (const FDrivEngineLight& Light : Wanted)
	{
		AActor* Actor = nullptr;
		const FStandingLight* Standing = Unclaimed.Find(Light.Lane);
		if (!Standing || Standing->Actor->GetClass() != LightClass.Get())
		{
			Actor = SpawnLight(*Traffic, LightClass.Get(), Light);
			Bake.Added += Actor ? 1 : 0;
		}
		else
		{
			Actor = Standing->Actor;
			const bool bIsSame = IsSameLight(Standing->Light, Light);
			if (!bIsSame)
			{
				SetUpLight(*Actor, Light);
			}
			++(bIsSame ? Bake.Kept : Bake.Moved);
			Unclaimed.Remove(Light.Lane);
		}
		if (Actor)
		{
			FDrivEngineBakedLight& Record = Records.AddDefaulted_GetRef();
			Record.Light = Light;
			Record.Actor = Actor->GetActorGuid();
		}
	}
	for (const auto& Entry : Unclaimed)
	{
		Traffic->GetWorld()->EditorDestroyActor(Entry.Value.Actor, /*bShouldModifyLevel*/ true);
		++Bake.Removed;
	}
	const int32 Missing = Wanted.Num() - Records.Num();
	Traffic->Lights->Modify();
	Traffic->Lights->Baked = MoveTemp(Records);
	return Missing == 0
		|| DrivEngine::Fail(FString::Printf(TEXT("%d lights could not be spawned"), Missing));
}
