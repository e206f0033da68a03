#include "Calls/DrivEngineDocuments.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

static de_town_options TownOptions(int32 Blocks, int32 Seed, bool bLeftHand)
{
	de_town_options Options = DE_TOWN_OPTIONS;
	Options.frame = DrivEngine::FrameAt(FVector::ZeroVector);
	Options.blocks = Blocks;
	Options.seed = static_cast<uint32>(Seed);
	Options.left_hand = bLeftHand;
	return Options;
}

UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::NewRoadEditor(FVector Origin)
{
	de_editor_options Options = DE_EDITOR_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_create, &Options, Editor->Receive()) ? Editor : nullptr;
}

UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::RoadEditorFromBytes(const TArray<uint8>& Bytes,
	FVector Origin)
{
	de_import_options Options = DE_IMPORT_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_from_bytes, Bytes.GetData(), Bytes.Num(), &Options, Editor->Receive())
		? Editor : nullptr;
}

UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::NewGridTown(int32 Blocks, int32 Seed,
	bool bLeftHand)
{
	const de_town_options Options = TownOptions(Blocks, Seed, bLeftHand);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_grid_town, &Options, Editor->Receive()) ? Editor : nullptr;
}

UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::NewOrganicTown(int32 Blocks, int32 Seed,
	bool bLeftHand)
{
	const de_town_options Options = TownOptions(Blocks, Seed, bLeftHand);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_organic_town, &Options, Editor->Receive()) ? Editor : nullptr;
}

UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::RoadEditorWithOrigin(
	UDrivEngineRoadEditor* Editor, FVector Origin)
{
	const de_frame Frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRoadEditor* Other = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_in_frame, Editor, &Frame, Other->Receive()) ? Other : nullptr;
}

UDrivEngineNetwork* UDrivEngineDocumentsLibrary::NetworkWithOrigin(UDrivEngineNetwork* Network,
	FVector Origin)
{
	const de_frame Frame = DrivEngine::FrameAt(Origin);
	UDrivEngineNetwork* Other = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_network_in_frame, Network, &Frame, Other->Receive()) ? Other : nullptr;
}

bool UDrivEngineDocumentsLibrary::GetMapOrigin(UObject* Source, FVector& Origin)
{
	de_frame Frame{};
	const bool bSucceeded = Cast<ADrivEngineTraffic>(Source) ? DE_CALL(de_sim_frame, Source, &Frame)
		: Cast<UDrivEngineManifest>(Source) ? DE_CALL(de_manifest_frame, Source, &Frame)
		: Cast<UDrivEngineNetwork>(Source) ? DE_CALL(de_network_frame, Source, &Frame)
		: Cast<UDrivEngineRecording>(Source) ? DE_CALL(de_recording_frame, Source, &Frame)
		: DE_CALL(de_editor_frame, Source, &Frame);
	if (bSucceeded)
	{
		Origin = DrivEngine::As<FVector>(Frame.origin);
	}
	return bSucceeded;
}

bool UDrivEngineDocumentsLibrary::RoadEditorToBytes(UDrivEngineRoadEditor* Editor,
	TArray<uint8>& Bytes)
{
	return DE_CALL(de_editor_to_bytes, Editor, Bytes);
}

bool UDrivEngineDocumentsLibrary::GetRepairs(UDrivEngineRoadEditor* Editor,
	TArray<FDrivEngineProblem>& Repairs)
{
	return DE_CALL(de_editor_repairs, Editor, Repairs);
}

bool UDrivEngineDocumentsLibrary::GetProblems(UDrivEngineNetwork* Network,
	TArray<FDrivEngineProblem>& Problems)
{
	return DE_CALL(de_network_problems, Network, Problems);
}

bool UDrivEngineDocumentsLibrary::GetRoadIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids)
{
	return DE_CALL(de_editor_road_ids, Editor, Ids);
}

bool UDrivEngineDocumentsLibrary::GetJunctionIds(UDrivEngineRoadEditor* Editor, TArray<int64>& Ids)
{
	return DE_CALL(de_editor_junction_ids, Editor, Ids);
}

bool UDrivEngineDocumentsLibrary::GetSignalPlanIds(UDrivEngineRoadEditor* Editor,
	TArray<int64>& Ids)
{
	return DE_CALL(de_editor_signal_plan_ids, Editor, Ids);
}

bool UDrivEngineDocumentsLibrary::GetRoad(UDrivEngineRoadEditor* Editor, int64 Road, FString& Json)
{
	return DE_CALL(de_editor_road, Editor, Road, Json);
}

bool UDrivEngineDocumentsLibrary::GetJunction(UDrivEngineRoadEditor* Editor, int64 Junction,
	FString& Json)
{
	return DE_CALL(de_editor_junction, Editor, Junction, Json);
}

bool UDrivEngineDocumentsLibrary::GetSignalPlan(UDrivEngineRoadEditor* Editor, int64 Plan,
	FString& Json)
{
	return DE_CALL(de_editor_signal_plan, Editor, Plan, Json);
}

bool UDrivEngineDocumentsLibrary::FindJunctionAt(UDrivEngineRoadEditor* Editor,
	FDrivEnginePort Port, int64& Junction)
{
	bool bFound = false;
	return DE_CALL(de_editor_junction_at, Editor, Port, bFound, Junction) && bFound;
}
