#pragma once

#include <optional>

#include "CoreMinimal.h"
#include "Calls/DrivEngineCars.h"
#include "DrivEngineTypes.h"
#include "GameFramework/Actor.h"
#include "GameFramework/Pawn.h"
#include "Templates/SubclassOf.h"

#include "DrivEngineTraffic.generated.h"

class UDrivEngineFarCarsComponent;
class UDrivEngineLightsComponent;
class UDrivEnginePeopleComponent;
class UDrivEngineReplica;
class UDrivEngineRoads;
class UDrivEngineSurroundingsComponent;
struct FDrivEngineSession;

DECLARE_DYNAMIC_MULTICAST_DELEGATE_OneParam(FDrivEngineTrafficDelegate, const FDrivEngineEvent&, Event);

/** Runs a level's traffic, once a frame before physics. Where it stands does not matter. */
UCLASS()
class DRIVENGINE_API ADrivEngineTraffic : public AActor
{
	GENERATED_BODY()

public:
	ADrivEngineTraffic();

	/** Without one, traffic waits for Drive On. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	TObjectPtr<UDrivEngineRoads> Roads;

	/** A Chaos vehicle for each class. Cars of a class that has none are never solid. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<EDrivEngineVehicleClass, TSubclassOf<APawn>> PawnClasses;

	/** A Chaos vehicle for each service. One that has none takes the pawn of its vehicle class. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<EDrivEngineService, TSubclassOf<APawn>> ResponderClasses;

	/** A Chaos vehicle for each vehicle type in the catalogue. It comes before either of those. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine")
	TMap<int64, TSubclassOf<APawn>> TypeClasses;

	/** At the start. Populate changes both budgets later. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "0"))
	int32 AmbientCars = 100;

	/** How many of the nearest cars are pawns. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "0"))
	int32 PhysicalCars = 20;

	/** At the start. Populate People changes it later. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "0"))
	int32 AmbientPeople = 0;

	/** Of the parking bays, at the start. Populate Bays changes it later. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "0", ClampMax = "1"))
	double ParkedShare = 0.0;

	/** In service on the bus lines, at the start. Populate Bus Lines changes it later. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "0"))
	int32 LineBuses = 0;

	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "0"))
	int32 Seed = 1;

	/** That share each step. More than one pays from about a thousand cars, on cores that are free. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine", meta = (ClampMin = "1", ClampMax = "64"))
	int32 Threads = 1;

	/** In a networked game only the server runs traffic, and each client shows what is near it. */
	UPROPERTY(EditAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	bool bSharedByServer = false;

	/** How far from its camera a client is told of traffic. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "DrivEngine",
		meta = (EditCondition = "bSharedByServer", ClampMin = "100", Units = "cm"))
	double SharedDistance = 25000.0;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	TObjectPtr<UDrivEngineFarCarsComponent> FarCars;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	TObjectPtr<UDrivEnginePeopleComponent> People;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	TObjectPtr<UDrivEngineLightsComponent> Lights;

	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "DrivEngine")
	TObjectPtr<UDrivEngineSurroundingsComponent> Surroundings;

	/** Each event, in order, after the frame's work is done. A handler may make any call. */
	UPROPERTY(BlueprintAssignable, Category = "DrivEngine")
	FDrivEngineTrafficDelegate OnEvent;

	UFUNCTION(BlueprintPure, Category = "DrivEngine|Traffic", meta = (WorldContext = "WorldContext"))
	static ADrivEngineTraffic* FindTraffic(const UObject* WorldContext);

	/** Start on a network or a manifest, or carry on with another one. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	bool DriveOn(UObject* NetworkOrManifest);

	/** For a transport of your own: show a replica in place of running traffic. This advances it. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	bool ShowReplica(UDrivEngineReplica* InReplica);

	/** Which pawn stands for a spec. It is asked when the pool grows. */
	UFUNCTION(BlueprintNativeEvent, Category = "DrivEngine|Traffic")
	TSubclassOf<APawn> ChoosePawnClass(const FDrivEngineVehicleSpec& Spec);

	/** Make all the pawns that the budget may need. The first frame does this by itself. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	bool WarmUp();

	/** The spec of a Chaos vehicle, from its collision and its wheels. Its class is Car. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	static bool MeasurePawn(APawn* Pawn, FDrivEngineVehicleSpec& Spec);

	/** Start driving a pawn of your own. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	bool AdoptPawn(APawn* Pawn, FDrivEngineVehicleSpec Spec, int64& Car);

	/** Null while the car is not physical. */
	UFUNCTION(BlueprintPure, Category = "DrivEngine|Traffic")
	APawn* FindPawnOfCar(int64 Car) const;

	UFUNCTION(BlueprintPure, Category = "DrivEngine|Traffic")
	bool FindCarOfPawn(const AActor* Pawn, int64& Car) const;

	/** Every car, whether it is drawn or not. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	void GetCars(TArray<FDrivEngineCarState>& Cars);

	/** A car's pawn touches something, so its driver brakes. Hits are reported without this. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	void ReportContact(AActor* Pawn, AActor* Other);

	/** The same, with the speed at which the two met. Nobody brakes for less than 100 cm/s. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	void ReportImpact(AActor* Pawn, AActor* Other, double Speed);

	/** All the traffic but its map, for a save game. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	bool SaveSnapshot(TArray<uint8>& Snapshot);

	/**
	 * Go back to a snapshot of this map. Pawns follow, and an adopted one stays with its car.
	 * In a new session, name your own pawns by the cars that they were.
	 */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic", meta = (AutoCreateRefTerm = "Adopted"))
	bool RestoreSnapshot(const TArray<uint8>& Snapshot, const TMap<int64, APawn*>& Adopted);

	/** The regions that streamed traffic must have loaded to restore a snapshot. */
	UFUNCTION(BlueprintCallable, Category = "DrivEngine|Traffic")
	bool GetRegionsOfSnapshot(const TArray<uint8>& Snapshot, TArray<int64>& Regions);

	/** For drivengine.h. It starts the traffic, so that a call may come before Begin Play. */
	de_sim* GetSimulation();
	/** Null unless it is running. Whoever runs a game's scripts holds a copy meanwhile. */
	TSharedPtr<FDrivEngineSession> GetSession() const { return Session; }
	void ReceiveFromServer(const TArray<uint8>& Packet, const TArray<int64>& WithPawns);

	virtual void Tick(float DeltaSeconds) override;
	virtual void ApplyWorldOffset(const FVector& InOffset, bool bWorldShift) override;
	virtual void BeginDestroy() override;

protected:
	virtual void BeginPlay() override;
	virtual void EndPlay(const EEndPlayReason::Type Reason) override;

private:
	void Touch(const AActor* Pawn, const AActor* Other, std::optional<double> Speed);

	void FollowAsset();
	bool Start(UObject* NetworkOrManifest);
	bool LoadRegions(const TArray<int64>& Regions);
	bool Simulate(FDrivEngineSession& Running, double Seconds);
	void Show(FDrivEngineSession& Running);
	void Announce(const FDrivEngineSession& Running);

	bool IsClient() const;
	void SendToClients(const FDrivEngineSession& Running);
	void CloseConnections();

	/** What the simulation drives on, and what the asset last offered. */
	UPROPERTY(Transient)
	TObjectPtr<UObject> Drivable;
	UPROPERTY(Transient)
	TObjectPtr<UObject> Offered;

	/** What a client shows, and the cars of it that the engine shows already. */
	UPROPERTY(Transient)
	TObjectPtr<UDrivEngineReplica> Replica;
	TArray<int64> CarsWithServersPawns;

	TSharedPtr<FDrivEngineSession> Session;
	bool bHasEnded = false;
};
