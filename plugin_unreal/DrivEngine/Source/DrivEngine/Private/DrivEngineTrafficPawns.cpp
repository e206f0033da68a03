// The traffic actor's calls about pawns.
#include "DrivEngineTraffic.h"

#include "DrivEngineCall.h"
#include "DrivEngineSession.h"

TSubclassOf<APawn> ADrivEngineTraffic::ChoosePawnClass_Implementation(
	const FDrivEngineVehicleSpec& Spec)
{
	if (Spec.bHasVehicleType && TypeClasses.FindRef(Spec.VehicleType).Get() != nullptr)
	{
		return TypeClasses.FindRef(Spec.VehicleType);
	}
	const TSubclassOf<APawn> Responder = ResponderClasses.FindRef(Spec.Service);
	const bool bResponds = Spec.Service != EDrivEngineService::Civilian && Responder.Get() != nullptr;
	return bResponds ? Responder : PawnClasses.FindRef(Spec.VehicleClass);
}

bool ADrivEngineTraffic::WarmUp()
{
	if (!GetSimulation())
	{
		return DrivEngine::Fail(TEXT("the traffic is not running"));
	}
	const TSharedPtr<FDrivEngineSession> Running = Session;
	return DrivEngine::Succeeded(Running->Mirror.warm_up());
}

bool ADrivEngineTraffic::MeasurePawn(APawn* Pawn, FDrivEngineVehicleSpec& Spec)
{
	const UDrivEngineVehicleComponent* Vehicle = UDrivEngineVehicleComponent::Fit(Pawn);
	if (Vehicle)
	{
		Spec = Vehicle->GetMeasuredSpec();
	}
	return Vehicle != nullptr;
}

bool ADrivEngineTraffic::AdoptPawn(APawn* Pawn, FDrivEngineVehicleSpec Spec, int64& Car)
{
	if (!GetSimulation())
	{
		return DrivEngine::Fail(TEXT("the traffic is not running"));
	}
	UDrivEngineVehicleComponent* Vehicle = UDrivEngineVehicleComponent::Fit(Pawn);
	if (!Vehicle)
	{
		return false;
	}
	const FDrivEnginePawnKey Key(Vehicle);
	if (Vehicle->IsPooled() || Vehicle->IsParked() || Session->Mirror.car_of(Key))
	{
		return DrivEngine::Fail(
			FString::Printf(TEXT("%s is parked, or is a car already"), *Pawn->GetName()));
	}
	const de_vehicle_spec Declared = DrivEngine::As<de_vehicle_spec>(Spec);
	int64_t Adopted = 0;
	if (!DrivEngine::Succeeded(Session->Mirror.adopt(Key, &Declared, Adopted)))
	{
		return false;
	}
	Session->Pawns.Watch(Key);
	Vehicle->Enlist(this, Spec, /*bPooled*/ false);
	Car = Adopted;
	return true;
}

APawn* ADrivEngineTraffic::FindPawnOfCar(int64 Car) const
{
	const auto Key = Session ? Session->Mirror.body_of(Car) : std::nullopt;
	const UDrivEngineVehicleComponent* Vehicle = Key ? FDrivEnginePawns::Resolve(*Key) : nullptr;
	return Vehicle ? Cast<APawn>(Vehicle->GetOwner()) : nullptr;
}

bool ADrivEngineTraffic::FindCarOfPawn(const AActor* Pawn, int64& Car) const
{
	const UDrivEngineVehicleComponent* Vehicle =
		Pawn && Session ? Pawn->FindComponentByClass<UDrivEngineVehicleComponent>() : nullptr;
	const auto Found = Vehicle ? Session->Mirror.car_of(FDrivEnginePawnKey(Vehicle)) : std::nullopt;
	Car = Found.value_or(0);
	return Found.has_value();
}

void ADrivEngineTraffic::GetCars(TArray<FDrivEngineCarState>& Cars)
{
	std::vector<de_car_state> Rows;
	if (Session)
	{
		DrivEngine::Succeeded(Session->Shown.read_cars(nullptr, Rows));
	}
	Cars = DrivEngine::ArrayOf<FDrivEngineCarState>(Rows.data(), Rows.size());
}

void ADrivEngineTraffic::ReportContact(AActor* Pawn, AActor* Other)
{
	Touch(Pawn, Other, std::nullopt);
}

void ADrivEngineTraffic::ReportImpact(AActor* Pawn, AActor* Other, double Speed)
{
	Touch(Pawn, Other, Speed);
}

void ADrivEngineTraffic::Touch(const AActor* Pawn, const AActor* Other, std::optional<double> Speed)
{
	int64 Car = 0;
	int64 OtherCar = 0;
	if (FindCarOfPawn(Pawn, Car))
	{
		const bool bIsCar = FindCarOfPawn(Other, OtherCar);
		Session->Contacts.touch(Car, bIsCar ? std::optional<int64_t>(OtherCar) : std::nullopt, Speed);
	}
}
