// Reading people and their lights in bulk.
#include "Calls/DrivEnginePeople.h"
#include "DrivEngineCall.h"
#include "DrivEngineTraffic.h"

#include <vector>

namespace DrivEngine::Private
{
/** A read with no room tells how many rows there are. That is no failure, so it is not logged. */
template <typename TRow>
std::vector<TRow> RoomToRead(de_status (*drivengine::Api::*Read)(de_sim*, TRow*, size_t, size_t*),
	ADrivEngineTraffic* Traffic)
{
	de_sim* Sim = nullptr;
	FindHandle(Traffic, Sim);
	size_t Count = 0;
	(void)Library().call(Read, Sim, static_cast<TRow*>(nullptr), size_t{0}, &Count);
	return std::vector<TRow>(Count);
}
} // namespace DrivEngine::Private

/** Everybody. */
bool UDrivEnginePeopleLibrary::GetPeople(ADrivEngineTraffic* Traffic,
	TArray<FDrivEnginePersonState>& People)
{
	auto Rows = DrivEngine::Private::RoomToRead(&drivengine::Api::de_sim_read_people, Traffic);
	size_t Count = 0;
	const bool bSucceeded = DE_CALL(de_sim_read_people, Traffic, Rows.data(), Rows.size(), &Count);
	People = DrivEngine::ArrayOf<FDrivEnginePersonState>(Rows.data(), bSucceeded ? Count : 0);
	return bSucceeded;
}

/** The lights of every crossing that has some, in order of walkway. */
bool UDrivEnginePeopleLibrary::GetWalkSignals(ADrivEngineTraffic* Traffic,
	TArray<FDrivEngineWalkSignalState>& Signals)
{
	auto Rows = DrivEngine::Private::RoomToRead(&drivengine::Api::de_sim_read_walk_signals, Traffic);
	size_t Count = 0;
	const bool bSucceeded =
		DE_CALL(de_sim_read_walk_signals, Traffic, Rows.data(), Rows.size(), &Count);
	Signals = DrivEngine::ArrayOf<FDrivEngineWalkSignalState>(Rows.data(), bSucceeded ? Count : 0);
	return bSucceeded;
}
