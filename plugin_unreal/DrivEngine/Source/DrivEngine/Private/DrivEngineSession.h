// A running simulation or the replica of one, with the engine-free parts that serve it.
#pragma once

#include "CoreMinimal.h"
#include "DrivEnginePawns.h"
#include "drivengine/contact_gatherer.hpp"
#include "drivengine/far_cars.hpp"
#include "drivengine/mirror.hpp"
#include "drivengine/people_mirror.hpp"
#include "drivengine/region_streamer.hpp"
#include "drivengine/signal_director.hpp"

struct FDrivEngineSession
{
	FDrivEngineSession(ADrivEngineTraffic& Traffic, drivengine::RegionStreamer::Fetch Fetch)
		: Shown(Simulation), Pawns(Traffic), Streamer(Simulation, MoveTemp(Fetch))
	{
	}

	/** A client's. Its simulation stays empty. */
	FDrivEngineSession(ADrivEngineTraffic& Traffic, const drivengine::Replica& Replica)
		: Shown(Replica), Pawns(Traffic), Streamer(Simulation, {})
	{
	}

	drivengine::Simulation Simulation;
	drivengine::Source Shown;
	FDrivEnginePawns Pawns;
	drivengine::RegionStreamer Streamer;
	drivengine::Mirror<FDrivEnginePawnKey> Mirror{Simulation, Pawns};
	drivengine::ContactGatherer Contacts{Simulation};
	drivengine::SignalDirector Director{Shown};
	drivengine::FarCars FarCars{Shown};
	drivengine::PeopleMirror People{Shown};

	TArray<uint8> RegionBytes; // those that the streamer is loading
	bool bHasTicked = false;
	bool bHasLights = false;
	bool bIsRestored = false; // so the first frame must not spread the cars afresh
};
