#include "DrivEngineRoads.h"

#include "Calls/DrivEngineDocuments.h"
#include "Calls/DrivEngineEditing.h"
#include "Calls/DrivEngineStreaming.h"
#include "DrivEngineHandles.h"
#include "UObject/UnrealType.h"

// The object stays the same one, because the steps of Undo know their history by it.
static bool MoveToOrigin(UDrivEngineRoadEditor& Editor, const FVector& Origin)
{
	UDrivEngineRoadEditor* Moved = UDrivEngineDocumentsLibrary::RoadEditorWithOrigin(&Editor, Origin);
	if (Moved)
	{
		Editor.Handle = MoveTemp(Moved->Handle);
	}
	return Moved != nullptr;
}

UDrivEngineNetwork* UDrivEngineRoads::GetNetwork()
{
	if (bHasTriedToBake)
	{
		return Network;
	}
	bHasTriedToBake = true;
	if (CookedNetwork.IsEmpty())
	{
		UDrivEngineRoadEditor* Editor = GetSharedEditor();
		Network = Editor ? UDrivEngineEditingLibrary::Bake(Editor) : nullptr;
		return Network;
	}
	Network = UDrivEngineDocumentsLibrary::NetworkFromBytes(CookedNetwork, Origin);
	return Network;
}

UDrivEngineManifest* UDrivEngineRoads::GetManifest()
{
	if (bHasTriedToSplit)
	{
		return Manifest;
	}
	bHasTriedToSplit = true;
	if (CookedManifest.IsEmpty())
	{
		UDrivEngineNetwork* Whole = GetNetwork();
		Manifest = Whole ? UDrivEngineStreamingLibrary::SplitNetwork(Whole, RegionSize) : nullptr;
		return Manifest;
	}
	Manifest = UDrivEngineStreamingLibrary::ManifestFromBytes(CookedManifest, Origin);
	if (Manifest)
	{
		Manifest->ReadRegion = [Roads = TWeakObjectPtr<UDrivEngineRoads>(this)](int64 Region)
		{
			return Roads.IsValid() ? Roads->ReadCookedRegion(Region) : TArray<uint8>();
		};
	}
	return Manifest;
}

UObject* UDrivEngineRoads::GetDrivable()
{
	if (bStreamed)
	{
		return GetManifest();
	}
	return GetNetwork();
}

UDrivEngineRoadEditor* UDrivEngineRoads::OpenCopy()
{
	return Document.IsEmpty() ? UDrivEngineDocumentsLibrary::NewRoadEditor(Origin)
		: UDrivEngineDocumentsLibrary::RoadEditorFromBytes(Document, Origin);
}

UDrivEngineRoadEditor* UDrivEngineRoads::GetSharedEditor()
{
	if (!SharedEditor)
	{
		SharedEditor = OpenCopy();
	}
	return SharedEditor;
}

bool UDrivEngineRoads::SetSharedEditor(UDrivEngineRoadEditor* NewEditor)
{
	if (!NewEditor || !MoveToOrigin(*NewEditor, Origin))
	{
		return false;
	}
	SharedEditor = NewEditor;
	return StoreDocument();
}

bool UDrivEngineRoads::StoreDocument()
{
	ForgetBake();
	MarkPackageDirty();
	return UDrivEngineDocumentsLibrary::RoadEditorToBytes(SharedEditor, Document);
}

void UDrivEngineRoads::ForgetBake()
{
	Network = nullptr;
	Manifest = nullptr;
	bHasTriedToBake = bHasTriedToSplit = false;
	CookedNetwork.Empty();
	CookedManifest.Empty();
	CookedRegions.Empty();
}

TArray<uint8> UDrivEngineRoads::ReadCookedRegion(int64 Region)
{
	TArray<uint8> Bytes;
	if (Region >= 1 && Region <= CookedRegions.Num())
	{
		FByteBulkData& Stored = CookedRegions[static_cast<int32>(Region - 1)];
		Bytes.SetNumUninitialized(static_cast<int32>(Stored.GetBulkDataSize()));
		void* Destination = Bytes.GetData();
		Stored.GetCopy(&Destination, /*bDiscardInternalCopy*/ !GIsEditor);
	}
	return Bytes;
}

void UDrivEngineRoads::Serialize(FArchive& Ar)
{
	Super::Serialize(Ar);

	bool bCooked = Ar.IsCooking();
	Ar << bCooked;
	if (!bCooked)
	{
		return;
	}
	int32 Count = CookedRegions.Num();
	Ar << CookedNetwork;
	Ar << CookedManifest;
	Ar << Count;
	for (int32 Index = 0; Index < Count; ++Index)
	{
		if (Index == CookedRegions.Num()) // it is being loaded
		{
			CookedRegions.Add(new FByteBulkData());
		}
		CookedRegions[Index].Serialize(Ar, this);
	}
}

#if WITH_EDITOR
void UDrivEngineRoads::PreSave(FObjectPreSaveContext SaveContext)
{
	Super::PreSave(SaveContext);
	if (!SaveContext.IsCooking() || !CookedManifest.IsEmpty())
	{
		return;
	}
	// A failure is logged as an error, and that fails the cook.
	if (!bStreamed)
	{
		UDrivEngineDocumentsLibrary::NetworkToBytes(GetNetwork(), CookedNetwork);
		return;
	}
	UDrivEngineManifest* Split = GetManifest();
	TArray<FDrivEngineRegion> Regions;
	if (!UDrivEngineStreamingLibrary::GetRegions(Split, Regions)
		|| !UDrivEngineStreamingLibrary::ManifestToBytes(Split, CookedManifest))
	{
		return;
	}
	for (const FDrivEngineRegion& Region : Regions)
	{
		const TArray<uint8> Bytes = Split->ReadRegion(Region.Region);
		FByteBulkData* Stored = new FByteBulkData();
		Stored->SetBulkDataFlags(BULKDATA_Force_NOT_InlinePayload);
		Stored->Lock(LOCK_READ_WRITE);
		FMemory::Memcpy(Stored->Realloc(Bytes.Num()), Bytes.GetData(), Bytes.Num());
		Stored->Unlock();
		CookedRegions.Add(Stored);
	}
}

void UDrivEngineRoads::PostEditChangeProperty(FPropertyChangedEvent& Event)
{
	Super::PostEditChangeProperty(Event);
	if (Event.ChangeType == EPropertyChangeType::Interactive) // a slider is still being dragged
	{
		return;
	}
	ForgetBake();
	if (SharedEditor)
	{
		MoveToOrigin(*SharedEditor, Origin);
	}
}
#endif
