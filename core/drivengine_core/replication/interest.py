"""What of a simulation lies in the area that one client sees."""

import numpy as np

from drivengine_core.people import exchange as crowd_exchange
from drivengine_core.records import Flags, Floats, Row, Table
from drivengine_core.replication import subjects
from drivengine_core.replication.subjects import Subject
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic import exchange
from drivengine_core.traffic.state.structs import CAR_STATE, PERSON_STATE, SIGNAL_STATE


def tables_in(runtime: Runtime, area: Table) -> dict[Subject, list[Table]]:
    """For each subject, a table for each of its layouts. `area` is one `AREA` row."""
    world = runtime.pool.world
    details = exchange.details_in(world, area)
    cars = np.zeros(len(details), CAR_STATE)
    exchange.write_cars_in(world, area, cars)
    trailers = exchange.trailers_among(world, 0, runtime.pool.slots_used)
    return {
        subjects.CARS: [cars, details],
        subjects.TRAILERS: [trailers[np.isin(trailers["car"], cars["car"])]],
        subjects.PEOPLE: [_people_in(runtime, area[0])],
        subjects.SIGNALS: [_signals_in(runtime, area[0])],
        subjects.WALK_SIGNALS: [_walk_signals_in(runtime, area[0])],
    }


def _people_in(runtime: Runtime, area: Row) -> Table:
    people = np.zeros(runtime.people.count, PERSON_STATE)
    crowd_exchange.write_people(runtime.pool.world, people)
    return people.compress(_are_in(area, *people["position"].T))


def _signals_in(runtime: Runtime, area: Row) -> Table:
    world, lanes = runtime.pool.world, runtime.roads.signalled
    starts = world.graph.points.take(world.graph.lanes["first_point"][lanes])
    near = lanes[_are_in(area, starts["x"], starts["y"], starts["z"])]
    signals = np.zeros(len(near), SIGNAL_STATE)
    exchange.write_signals(world, near, signals)
    runtime.lamps.present(signals)
    return signals


def _walk_signals_in(runtime: Runtime, area: Row) -> Table:
    crowd, signals = runtime.pool.world.crowd, crowd_exchange.walk_signals(runtime.pool.world)
    ways = np.searchsorted(crowd.ways["id"], signals["walkway"])
    starts = crowd.points.take(crowd.ways["first_point"][ways])
    return signals.compress(_are_in(area, starts["x"], starts["y"], starts["z"]))


def _are_in(area: Row, x: Floats, y: Floats, z: Floats) -> Flags:
    is_near = np.hypot(x - area.x, y - area.y) <= area.radius
    is_in: Flags = is_near & (np.abs(z - area.z) <= area.half_height)
    return is_in
