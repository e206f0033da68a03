// A running simulation, with the engine-free parts that serve it.
#pragma once

#include "CoreMinimal.h"
#include "DrivEnginePawns.h"
#include "drivengine/contact_gatherer.hpp"
#include "drivengine/far_cars.hpp"
#include "drivengine/mirror.hpp"
#include "drivengine/region_streamer.hpp"
#include "drivengine/signal_director.hpp"

struct FDrivEngineSession
{
	FDrivEngineSession(ADrivEngineTraffic& Traffic, drivengine::RegionStreamer::Fetch Fetch)
		: Pawns(Traffic), Streamer(Simulation, MoveTemp(Fetch))
	{
	}

	drivengine::Simulation Simulation;
	FDrivEnginePawns Pawns;
	drivengine::RegionStreamer Streamer;
	drivengine::Mirror<FDrivEnginePawnKey> Mirror{Simulation, Pawns};
	drivengine::ContactGatherer Contacts{Simulation};
	drivengine::SignalDirector Director{Simulation};
	drivengine::FarCars FarCars{Simulation};

	TArray<uint8> RegionBytes; // those that the streamer is loading
	bool bHasTicked = false;
	bool bIsRestored = false; // so the first frame must not spread the cars afresh
};
