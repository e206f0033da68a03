#include "DrivEngineTestLevel.h"

#include "Calls/DrivEngineDiagnostics.h"
#include "Calls/DrivEngineRecordings.h"

#if WITH_DEV_AUTOMATION_TESTS

DRIVENGINE_TEST(Saving, ANewLevelCarriesOnFromASnapshot)
{
	TArray<uint8> Snapshot;
	FString Expected;
	{
		FDrivEngineTestLevel Level;
		Level.Play(1.0);
		TestTrue(TEXT("saved"), Level.Traffic->SaveSnapshot(Snapshot));
		Level.Play(1.0);
		UDrivEngineDiagnosticsLibrary::GetStateHash(Level.Traffic, Expected);
	}
	FDrivEngineTestLevel Level;
	TestTrue(TEXT("restored"), Level.Traffic->RestoreSnapshot(Snapshot, {}));
	Level.Play(1.0);
	FString Hash;
	TestTrue(TEXT("the same state"),
		UDrivEngineDiagnosticsLibrary::GetStateHash(Level.Traffic, Hash) && Hash == Expected);
	return true;
}

DRIVENGINE_TEST(Saving, ARecordingShowsItsCarsAndRunsAgain)
{
	using FCalls = UDrivEngineRecordingsLibrary;
	FDrivEngineTestLevel Level;
	TestTrue(TEXT("started"), FCalls::StartRecording(Level.Traffic));
	Level.Play(1.0);
	TArray<uint8> Bytes;
	TestTrue(TEXT("stopped"), FCalls::StopRecording(Level.Traffic, Bytes));

	UDrivEngineRecording* Recording = FCalls::RecordingFromBytes(Bytes, FVector::ZeroVector);
	TArray<FDrivEngineCarState> Cars;
	FCalls::GetRecordedCars(Recording, 0.5, Cars);
	TestEqual(TEXT("cars"), Cars.Num(), Level.Traffic->AmbientCars);
	FDrivEngineVerdict Verdict;
	FString Hash;
	TestTrue(TEXT("it runs as recorded"), FCalls::VerifyRecording(Recording, Verdict)
		&& FCalls::FindRecordedStateHash(Recording, Hash) && Verdict.StateHash == Hash);
	return true;
}

#endif
