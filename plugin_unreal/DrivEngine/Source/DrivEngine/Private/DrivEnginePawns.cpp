#include "DrivEnginePawns.h"

#include "DrivEngineCall.h"
#include "DrivEngineTraffic.h"
#include "GameFramework/Pawn.h"

UDrivEngineVehicleComponent* FDrivEnginePawns::Resolve(const FDrivEnginePawnKey& Key)
{
	UDrivEngineVehicleComponent* Vehicle = Key.ResolveObjectPtr();
	return IsValid(Vehicle) && Vehicle->IsRegistered() ? Vehicle : nullptr;
}

TArray<FDrivEnginePawnKey> FDrivEnginePawns::TakeLost()
{
	for (const FDrivEnginePawnKey& Key : TArray<FDrivEnginePawnKey>(Known))
	{
		// A player has driven it. Clients would keep their copies, so it cannot be used again.
		const UDrivEngineVehicleComponent* Vehicle = Resolve(Key);
		if (Vehicle && Vehicle->IsPooled() && Vehicle->IsParked()
			&& Vehicle->GetOwner()->GetIsReplicated())
		{
			Vehicle->GetOwner()->Destroy();
		}
	}
	const auto IsLost = [](const FDrivEnginePawnKey& Key) { return !Resolve(Key); };
	TArray<FDrivEnginePawnKey> Lost = Known.FilterByPredicate(IsLost);
	Known.RemoveAll(IsLost);
	return Lost;
}

TArray<FDrivEnginePawnKey> FDrivEnginePawns::GetReplicated() const
{
	return Known.FilterByPredicate([](const FDrivEnginePawnKey& Key)
	{
		const UDrivEngineVehicleComponent* Vehicle = Resolve(Key);
		return Vehicle && Vehicle->GetOwner()->GetIsReplicated();
	});
}

void FDrivEnginePawns::DismissAll()
{
	const TArray<FDrivEnginePawnKey> All = MoveTemp(Known);
	for (const FDrivEnginePawnKey& Key : All)
	{
		UDrivEngineVehicleComponent* Vehicle = Resolve(Key);
		if (Vehicle && Vehicle->IsPooled())
		{
			Vehicle->GetOwner()->Destroy();
		}
		else if (Vehicle)
		{
			Vehicle->Dismiss();
		}
	}
}

std::optional<FDrivEnginePawnKey> FDrivEnginePawns::create_body(const de_vehicle_spec& Spec)
{
	const FDrivEngineVehicleSpec Wanted = DrivEngine::As<FDrivEngineVehicleSpec>(Spec);
	const TSubclassOf<APawn> PawnClass = Traffic.ChoosePawnClass(Wanted);
	APawn* Pawn = PawnClass ? UDrivEnginePooledComponent::SpawnPawn(Traffic, PawnClass) : nullptr;
	if (!Pawn)
	{
		return std::nullopt;
	}
	UDrivEngineVehicleComponent* Vehicle = UDrivEngineVehicleComponent::Fit(Pawn);
	if (!Vehicle)
	{
		Pawn->Destroy();
		return std::nullopt;
	}
	const FDrivEnginePawnKey Key(Vehicle);
	Watch(Key);
	Vehicle->Enlist(&Traffic, Wanted, /*bPooled*/ true);
	Vehicle->Park();
	return Key;
}

void FDrivEnginePawns::place_body(const FDrivEnginePawnKey& Key, const de_transform& Transform)
{
	if (UDrivEngineVehicleComponent* Vehicle = Resolve(Key))
	{
		Vehicle->Place(DrivEngine::As<FDrivEngineTransform>(Transform));
	}
}

void FDrivEnginePawns::park_body(const FDrivEnginePawnKey& Key)
{
	if (UDrivEngineVehicleComponent* Vehicle = Resolve(Key))
	{
		Vehicle->Park();
	}
}

void FDrivEnginePawns::read_transforms(drivengine::Rows<const FDrivEnginePawnKey> Keys,
	drivengine::Rows<de_car_transform> Out)
{
	for (size_t Index = 0; Index < Keys.count; ++Index)
	{
		if (const UDrivEngineVehicleComponent* Vehicle = Resolve(Keys[Index]))
		{
			Out[Index].transform = DrivEngine::As<de_transform>(Vehicle->ReadTransform());
		}
	}
}

void FDrivEnginePawns::apply_controls(drivengine::Rows<const FDrivEnginePawnKey> Keys,
	drivengine::Rows<const de_controls> Controls)
{
	for (size_t Index = 0; Index < Keys.count; ++Index)
	{
		if (UDrivEngineVehicleComponent* Vehicle = Resolve(Keys[Index]))
		{
			Vehicle->Drive(DrivEngine::As<FDrivEngineControls>(Controls[Index]));
		}
	}
}
