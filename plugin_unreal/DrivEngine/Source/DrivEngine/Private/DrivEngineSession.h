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

#include <algorithm>
#include <vector>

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

	/** Most have been read for drawing. Those beyond the draw distance take a call each. */
	std::vector<de_car_state> StatesOfPawns() const
	{
		std::vector<de_car_state> States;
		for (const de_car_state& Car : FarCars.all_cars())
		{
			if (Mirror.body_of(Car.car))
			{
				States.push_back(Car);
			}
		}
		for (const auto& Entry : Mirror.bodies())
		{
			const auto IsIt = [&Entry](const de_car_state& Car) { return Car.car == Entry.first; };
			de_car_state Car{};
			if (States.size() < Mirror.bodies().size() && std::none_of(States.begin(), States.end(), IsIt)
				&& Simulation.call(&drivengine::Api::de_sim_state_of, Entry.first, &Car))
			{
				States.push_back(Car);
			}
		}
		return States;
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
