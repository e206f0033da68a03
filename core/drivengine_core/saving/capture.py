"""A simulation's state as a snapshot, and as a hash."""

import hashlib
from typing import Any, TypeVar

import numpy as np
from msgspec import Struct

from drivengine_core.dispatch.service import Dispatch
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.saving import schema
from drivengine_core.saving.blocks import Draft, encoded
from drivengine_core.saving.fingerprints import fingerprint_of
from drivengine_core.saving.people import saved_people
from drivengine_core.saving.tables import stored
from drivengine_core.saving.world_columns import traffic_of
from drivengine_core.traffic.state.structs import EVENT

_Saved = TypeVar("_Saved", bound=Struct)


def snapshot_of(runtime: Runtime) -> bytes:
    events = stored(np.array(list(runtime.pool.events), EVENT))
    state, dropped = _state_of(runtime), runtime.pool.events.dropped
    remainders = stored(runtime.pool.cars["remainder"])
    snapshot = schema.Snapshot(fingerprint_of(runtime), state, events, dropped, remainders)
    return Draft("snapshot").sealed(snapshot)


def state_hash(runtime: Runtime) -> str:
    return hashlib.sha256(encoded(_state_of(runtime))).hexdigest()[:16]


def _state_of(runtime: Runtime) -> schema.State:
    pool, around, streaming = runtime.pool, runtime.interest, runtime.streaming
    causes = [(*key, count) for key, count in pool.cause_counts.items()]
    journeys = {
        car: _saved(schema.Journey, it, regions=sorted(it.regions))
        for car, it in streaming.journeys.by_car.items()
    }
    return schema.State(
        traffic_of(pool),
        _saved(schema.Counts, runtime, events=dict(pool.event_counts), causes=causes),
        _saved(
            schema.City,
            around,
            runtime.recovery,
            population=_saved(schema.Population, runtime.population),
            kept_clear=[(until, stored(area)) for until, area in runtime.population.kept_clear],
            viewers=stored(around.viewers),
            surveyed_from=stored(around.surveyed_from),
            bodies=runtime.lod.budget,
            ground=stored(runtime.lod.tiles),
        ),
        _saved(
            schema.Roads,
            runtime.roads,
            streaming,
            streaming.journeys,
            wanted=sorted(streaming.wanted),
            journeys=journeys,
        ),
        _saved(schema.Lights, runtime.lamps, trains=dict(runtime.timetable.closures)),
        _dispatch(runtime.dispatch),
        _saved(schema.Catalogue, runtime.catalogue),
        _saved(schema.Tasks, runtime.tasks),
        saved_people(runtime.people, float(pool.globals.time)),
        _saved(schema.Parked, runtime.parked),
        _saved(schema.Buses, runtime.buses),
    )


def _dispatch(dispatch: Dispatch) -> schema.Dispatch:
    registry, assignments = dispatch.registry, dispatch.assignments
    pursuits = {
        incident: (
            _saved(schema.Pursuit, it),
            it.roadblock and _saved(schema.Roadblock, it.roadblock),
        )
        for incident, it in dispatch.pursuits.items()
    }
    return _saved(
        schema.Dispatch,
        dispatch,
        registry,
        dispatch.fleet,
        dispatch.agenda,
        cases=[_saved(schema.Case, it) for it in registry.cases.values()],
        duties=[_saved(schema.Duty, it) for it in assignments.by_car.values()],
        completed=[_saved(schema.Duty, it) for it in assignments.completed],
        pursuits=pursuits,
        mirrors=list(registry.mirrors.by_peer.values()),
    )


def _saved(kind: type[_Saved], *owners: object, **given: Any) -> _Saved:
    """The fields that are not given are the owners' attributes of the same names."""
    found = {name: value for owner in owners for name, value in vars(owner).items()} | given
    return kind(**{name: found[name] for name in kind.__struct_fields__ if name in found})
