// The editor's Undo keeps no copy of a road document. Its steps drive the library's own history.
#pragma once

#include "CoreMinimal.h"
#include "DrivEngineHandles.h"
#include "Misc/Change.h"
#include "UObject/StrongObjectPtr.h"

/** A step of the history that the asset's editor holds. */
class FDrivEngineEditStep final : public FCommandChange
{
public:
	FDrivEngineEditStep(UDrivEngineRoadEditor* InEditor, int64 InBefore, int64 InAfter)
		: Editor(InEditor), Before(InBefore), After(InAfter)
	{
	}

	virtual void Apply(UObject* Object) override { GoTo(Object, After); }
	virtual void Revert(UObject* Object) override { GoTo(Object, Before); }
	virtual bool HasExpired(UObject* Object) const override;
	virtual FString ToString() const override { return TEXT("DrivEngine road edit"); }

private:
	void GoTo(UObject* Object, int64 Target) const;

	TWeakObjectPtr<UDrivEngineRoadEditor> Editor;
	int64 Before; // revisions
	int64 After;
};

/** The asset takes another document. The old one keeps its history for the steps before. */
class FDrivEngineReplaceStep final : public FCommandChange
{
public:
	FDrivEngineReplaceStep(UDrivEngineRoadEditor* InBefore, UDrivEngineRoadEditor* InAfter)
		: Before(InBefore), After(InAfter)
	{
	}

	virtual void Apply(UObject* Object) override;
	virtual void Revert(UObject* Object) override;
	virtual FString ToString() const override { return TEXT("DrivEngine road replacement"); }

private:
	TStrongObjectPtr<UDrivEngineRoadEditor> Before;
	TStrongObjectPtr<UDrivEngineRoadEditor> After;
};

namespace DrivEngine
{
/** Put a change that has been made on the editor's Undo list. */
void RecordStep(UObject* Object, const FString& Label, TUniquePtr<FChange> Step);
} // namespace DrivEngine
