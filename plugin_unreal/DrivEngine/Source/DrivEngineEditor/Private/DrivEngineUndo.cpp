#include "DrivEngineUndo.h"

#include "Calls/DrivEngineEditing.h"
#include "CoreGlobals.h"
#include "DrivEngineRoads.h"
#include "Misc/ITransaction.h"
#include "ScopedTransaction.h"

// Reloading the asset starts a new history.
bool FDrivEngineEditStep::HasExpired(UObject* Object) const
{
	UDrivEngineRoads* Roads = Cast<UDrivEngineRoads>(Object);
	return !Roads || !Editor.IsValid() || Roads->GetSharedEditor() != Editor.Get();
}

// It is one step away, unless an edit was made while the editor recorded none. Revisions rise
// along a history.
void FDrivEngineEditStep::GoTo(UObject* Object, int64 Target) const
{
	UDrivEngineRoadEditor* History = Editor.Get();
	const bool bIsUndo = Target == Before;
	int64 Revision = 0;
	while (UDrivEngineEditingLibrary::GetRevision(History, Revision)
		&& (bIsUndo ? Revision > Target && UDrivEngineEditingLibrary::UndoEdit(History)
			: Revision < Target && UDrivEngineEditingLibrary::RedoEdit(History)))
	{
	}
	if (Revision != Target)
	{
		DrivEngine::Fail(TEXT("the roads have been edited past Undo, and no longer have this step"));
	}
	CastChecked<UDrivEngineRoads>(Object)->StoreDocument();
}

void FDrivEngineReplaceStep::Apply(UObject* Object)
{
	CastChecked<UDrivEngineRoads>(Object)->SetSharedEditor(After.Get());
}

void FDrivEngineReplaceStep::Revert(UObject* Object)
{
	CastChecked<UDrivEngineRoads>(Object)->SetSharedEditor(Before.Get());
}

void DrivEngine::RecordStep(UObject* Object, const FString& Label, TUniquePtr<FChange> Step)
{
	const FScopedTransaction Transaction(FText::FromString(Label));
	if (GUndo) // a commandlet has none
	{
		GUndo->StoreUndo(Object, MoveTemp(Step));
	}
}
