// Opening road documents. An Origin is where the world's lies, in the map's metres.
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

/** An empty document. */
UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::NewRoadEditor(FVector Origin)
{
	de_editor_options Options = DE_EDITOR_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_create, &Options, Editor->Receive()) ? Editor : nullptr;
}

/** Open a road document, OpenDRIVE or a SUMO net, gzipped or not. */
UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::RoadEditorFromBytes(const TArray<uint8>& Bytes,
	FVector Origin)
{
	de_import_options Options = DE_IMPORT_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_from_bytes, Bytes.GetData(), Bytes.Num(), &Options, Editor->Receive())
		? Editor : nullptr;
}

/** What Network To Bytes or `drivengine export` wrote. It needs no baking. */
UDrivEngineNetwork* UDrivEngineDocumentsLibrary::NetworkFromBytes(const TArray<uint8>& Bytes,
	FVector Origin)
{
	de_network_options Options = DE_NETWORK_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineNetwork* Network = NewObject<UDrivEngineNetwork>();
	return DE_CALL(de_network_from_bytes, Bytes.GetData(), Bytes.Num(), &Options,
		Network->Receive()) ? Network : nullptr;
}

/** Blocks of 120 m, with two lanes each way and signals. */
UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::NewGridTown(int32 Blocks /* = 5 */,
	int32 Seed /* = 1 */, bool bLeftHand /* = false */)
{
	const de_town_options Options = TownOptions(Blocks, Seed, bLeftHand);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_grid_town, &Options, Editor->Receive()) ? Editor : nullptr;
}

/** Hills and winding streets; from 4 blocks up, with arterials, roundabouts and a flyover. */
UDrivEngineRoadEditor* UDrivEngineDocumentsLibrary::NewOrganicTown(int32 Blocks /* = 5 */,
	int32 Seed /* = 1 */, bool bLeftHand /* = false */)
{
	const de_town_options Options = TownOptions(Blocks, Seed, bLeftHand);
	UDrivEngineRoadEditor* Editor = NewObject<UDrivEngineRoadEditor>();
	return DE_CALL(de_editor_organic_town, &Options, Editor->Receive()) ? Editor : nullptr;
}

/** A second editor on the same document and history. */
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

/** Source is a road editor, a network, a manifest, a recording, a replica or a traffic actor. */
bool UDrivEngineDocumentsLibrary::GetMapOrigin(UObject* Source, FVector& Origin)
{
	de_frame Frame{};
	const bool bSucceeded = Cast<ADrivEngineTraffic>(Source) ? DE_CALL(de_sim_frame, Source, &Frame)
		: Cast<UDrivEngineManifest>(Source) ? DE_CALL(de_manifest_frame, Source, &Frame)
		: Cast<UDrivEngineNetwork>(Source) ? DE_CALL(de_network_frame, Source, &Frame)
		: Cast<UDrivEngineRecording>(Source) ? DE_CALL(de_recording_frame, Source, &Frame)
		: Cast<UDrivEngineReplica>(Source) ? DE_CALL(de_replica_frame, Source, &Frame)
		: DE_CALL(de_editor_frame, Source, &Frame);
	if (bSucceeded)
	{
		Origin = DrivEngine::As<FVector>(Frame.origin);
	}
	return bSucceeded;
}
