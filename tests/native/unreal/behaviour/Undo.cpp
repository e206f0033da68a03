// The editor's Undo, for changes that are commands.
#include "Editor.h"
#include "Misc/ITransaction.h"
#include "ScopedTransaction.h"

namespace
{
struct FStep
{
	UObject* Object;
	TUniquePtr<FChange> Change;
};

struct FHistory final : ITransaction
{
	virtual void StoreUndo(UObject* Object, TUniquePtr<FChange> Change) override
	{
		Done.Add({Object, MoveTemp(Change)});
		Undone.Reset();
	}

	TArray<FStep> Done, Undone;
} History;

bool TakeStep(TArray<FStep>& From, TArray<FStep>& To, void (FChange::*Act)(UObject*))
{
	if (From.IsEmpty()) return false;
	const FStep& Step = To[To.Add(From.Pop())];
	if (!Step.Change->HasExpired(Step.Object)) (*Step.Change.*Act)(Step.Object);
	return true;
}
}

FScopedTransaction::FScopedTransaction(const FText&) { GUndo = &History; }
bool UEditorEngine::UndoTransaction() { return TakeStep(History.Done, History.Undone, &FChange::Revert); }
bool UEditorEngine::RedoTransaction() { return TakeStep(History.Undone, History.Done, &FChange::Apply); }
