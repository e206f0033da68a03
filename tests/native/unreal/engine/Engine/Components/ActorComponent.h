#pragma once

#include "Engine/EngineTypes.h"

class AActor;

class UActorComponent : public UObject
{
	STAND_IN_CLASS(UActorComponent, UObject)

public:
	UActorComponent();

	AActor* GetOwner() const;
	void RegisterComponent() { bRegistered = true; }
	bool IsRegistered() const { return bRegistered; }
	void DestroyComponent();
	bool IsComponentTickEnabled() const { return PrimaryComponentTick.bCanEverTick && PrimaryComponentTick.bStandInIsEnabled; }
	void SetComponentTickEnabled(bool bEnabled) { PrimaryComponentTick.bStandInIsEnabled = bEnabled; }
	void SetCanEverAffectNavigation(bool bRelevant) {}
	bool GetIsReplicated() const { return bReplicates; }

	void DestroyPhysicsState() { OnDestroyPhysicsState(); }
	void RecreatePhysicsState() { OnDestroyPhysicsState(); OnCreatePhysicsState(); }
	virtual void StandInTick(double Seconds) {}

	FTickFunction PrimaryComponentTick;

protected:
	void SetIsReplicatedByDefault(bool bNewReplicates) { bReplicates = bNewReplicates; }
	virtual void OnCreatePhysicsState() {}
	virtual void OnDestroyPhysicsState() {}

private:
	bool bRegistered = false, bReplicates = false;
};

namespace StandIn
{
/** The client's copy of a replicated component, to which a call goes. Null if the call is lost. */
UActorComponent* ClientCopyOf(UActorComponent* Component, bool bIsReliable);
}
