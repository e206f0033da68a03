// Opening a recording, and running it again.
#include "Calls/DrivEngineRecordings.h"
#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"

/** It is read up to the first part that is damaged or cut short. */
UDrivEngineRecording* UDrivEngineRecordingsLibrary::RecordingFromBytes(const TArray<uint8>& Bytes,
	FVector Origin)
{
	de_recording_options Options = DE_RECORDING_OPTIONS;
	Options.frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRecording* Recording = NewObject<UDrivEngineRecording>();
	return DE_CALL(de_recording_from_bytes, Bytes.GetData(), Bytes.Num(), &Options,
		Recording->Receive()) ? Recording : nullptr;
}

/** The same recording, with Unreal's origin at another point of the map. */
UDrivEngineRecording* UDrivEngineRecordingsLibrary::RecordingWithOrigin(
	UDrivEngineRecording* Recording, FVector Origin)
{
	const de_frame Frame = DrivEngine::FrameAt(Origin);
	UDrivEngineRecording* Other = NewObject<UDrivEngineRecording>();
	return DE_CALL(de_recording_in_frame, Recording, &Frame, Other->Receive()) ? Other : nullptr;
}

/** Run it again, with no physics, up to the first difference. The game waits meanwhile. */
bool UDrivEngineRecordingsLibrary::VerifyRecording(UDrivEngineRecording* Recording,
	FDrivEngineVerdict& Verdict)
{
	const de_verify_options Options = DE_VERIFY_OPTIONS;
	return DE_CALL(de_recording_verify, Recording, &Options, Verdict);
}
