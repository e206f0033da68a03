// Generated from drivengine.h by `make generate`. Do not edit.
#include "Calls/DrivEngineRecordings.h"

#include "DrivEngineCall.h"
#include "DrivEngineHandles.h"
#include "DrivEngineTraffic.h"

bool UDrivEngineRecordingsLibrary::StartRecording(ADrivEngineTraffic* Traffic)
{
	return DE_CALL(de_sim_start_recording, Traffic);
}

bool UDrivEngineRecordingsLibrary::IsRecording(ADrivEngineTraffic* Traffic)
{
	bool bIsRecording = false;
	return DE_CALL(de_sim_is_recording, Traffic, bIsRecording) && bIsRecording;
}

bool UDrivEngineRecordingsLibrary::TakeRecording(ADrivEngineTraffic* Traffic, TArray<uint8>& Bytes)
{
	return DE_CALL(de_sim_take_recording, Traffic, Bytes);
}

bool UDrivEngineRecordingsLibrary::StopRecording(ADrivEngineTraffic* Traffic, TArray<uint8>& Bytes)
{
	return DE_CALL(de_sim_stop_recording, Traffic, Bytes);
}

bool UDrivEngineRecordingsLibrary::GetRecordedSeed(UDrivEngineRecording* Recording, int64& Seed)
{
	return DE_CALL(de_recording_seed, Recording, Seed);
}

bool UDrivEngineRecordingsLibrary::GetRecordedDuration(UDrivEngineRecording* Recording,
	double& Seconds)
{
	return DE_CALL(de_recording_duration, Recording, Seconds);
}

bool UDrivEngineRecordingsLibrary::GetRecordedSteps(UDrivEngineRecording* Recording, int64& Steps)
{
	return DE_CALL(de_recording_steps, Recording, Steps);
}

bool UDrivEngineRecordingsLibrary::FindRecordedStateHash(UDrivEngineRecording* Recording,
	FString& Hash)
{
	bool bFound = false;
	return DE_CALL(de_recording_state_hash, Recording, bFound, Hash) && bFound;
}

bool UDrivEngineRecordingsLibrary::GetRecordedRoadChanges(UDrivEngineRecording* Recording,
	TArray<double>& Times)
{
	return DE_CALL(de_recording_road_changes, Recording, Times);
}

bool UDrivEngineRecordingsLibrary::FindRecordedDocument(UDrivEngineRecording* Recording,
	double Time, TArray<uint8>& Bytes)
{
	bool bFound = false;
	return DE_CALL(de_recording_document_at, Recording, Time, bFound, Bytes) && bFound;
}

bool UDrivEngineRecordingsLibrary::GetRecordedCars(UDrivEngineRecording* Recording, double Time,
	TArray<FDrivEngineCarState>& Cars)
{
	return DE_CALL(de_recording_cars_at, Recording, Time, Cars);
}

bool UDrivEngineRecordingsLibrary::GetRecordedTrailers(UDrivEngineRecording* Recording, double Time,
	TArray<FDrivEngineCarState>& Trailers)
{
	return DE_CALL(de_recording_trailers_at, Recording, Time, Trailers);
}

bool UDrivEngineRecordingsLibrary::GetRecordedCarDetails(UDrivEngineRecording* Recording,
	double Time, TArray<FDrivEngineCarDetail>& Details)
{
	return DE_CALL(de_recording_car_details_at, Recording, Time, Details);
}

bool UDrivEngineRecordingsLibrary::GetRecordedSignals(UDrivEngineRecording* Recording, double Time,
	TArray<FDrivEngineSignalState>& Signals)
{
	return DE_CALL(de_recording_signals_at, Recording, Time, Signals);
}

bool UDrivEngineRecordingsLibrary::GetRecordedPeople(UDrivEngineRecording* Recording, double Time,
	TArray<FDrivEnginePersonState>& People)
{
	return DE_CALL(de_recording_people_at, Recording, Time, People);
}

bool UDrivEngineRecordingsLibrary::GetRecordedWalkSignals(UDrivEngineRecording* Recording,
	double Time, TArray<FDrivEngineWalkSignalState>& Signals)
{
	return DE_CALL(de_recording_walk_signals_at, Recording, Time, Signals);
}

bool UDrivEngineRecordingsLibrary::GetRecordedViewers(UDrivEngineRecording* Recording, double Time,
	TArray<FDrivEngineViewer>& Viewers)
{
	return DE_CALL(de_recording_viewers_at, Recording, Time, Viewers);
}
