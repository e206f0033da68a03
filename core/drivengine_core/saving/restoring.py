"""Puts a simulation into the state of a snapshot, or leaves it as it is."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict

from drivengine_core.dispatch.assignments import Duty
from drivengine_core.dispatch.cases import CASES, Wanted
from drivengine_core.dispatch.pursuit import Pursuit
from drivengine_core.dispatch.roadblocks import Roadblock
from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.areas import AREA
from drivengine_core.population.ground import TILE
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.saving import fingerprints, schema
from drivengine_core.saving.blocks import VERSIONS, block_at, encoded, malformed
from drivengine_core.saving.migrations import migrated
from drivengine_core.saving.people import checked_people, restore_people
from drivengine_core.saving.tables import filled
from drivengine_core.saving.world_tables import world_from
from drivengine_core.streaming.journeys import Journey
from drivengine_core.traffic.state.enums import Role
from drivengine_core.traffic.state.structs import EVENT, VIEWER, Body
from drivengine_core.traffic.state.world import World, empty_world


@dataclass(slots=True)
class Restore(Input[None]):
    snapshot: bytes

    def apply(self, runtime: Runtime) -> None:
        snapshot = opened(self.snapshot)
        regions = fingerprints.regions_for(snapshot.map, runtime)
        if missing := sorted(set(regions) - runtime.roads.regions.keys()):
            raise ArgumentError(f"the snapshot needs regions that are not loaded: {missing}")
        remembers, fresh = fingerprints.is_same_bake(snapshot.map, runtime), Runtime(seed=0)
        fresh.stepper = runtime.stepper

        def world_on(owner: Runtime) -> World:
            graph, network = owner.pool.world.graph, owner.roads.network
            world = world_from(snapshot.state.traffic, graph, network, remembers)
            if snapshot.remainders:
                filled(world.cars["remainder"], snapshot.remainders.arrays())
            return world

        try:
            fresh.pool.world = world = world_on(runtime)
            _fill(fresh, snapshot)
            if snapshot.state.people:
                checked_people(snapshot.state.people)
        except (ValueError, LookupError, TypeError, OverflowError) as error:
            raise malformed("snapshot", error) from None
        # Nothing can fail from here on.
        fresh.pool.world = empty_world()
        fresh.roads.take_over(runtime.roads, regions)
        fresh.pool.world = world if world.graph is fresh.pool.world.graph else world_on(fresh)
        fresh.pool.reserve(0)
        if snapshot.state.people:
            restore_people(fresh.people, snapshot.state.people, is_same_bake=remembers)
        city = snapshot.state.city
        fresh.interest.recall_survey(city.surveyed_from.table(VIEWER), city.far)
        if fresh.roads.manifest is not None and not remembers:  # regions have other ids
            fresh.streaming.wanted, fresh.streaming.looks_at = set(regions), 0.0
            fresh.streaming.journeys.start_over()
        vars(runtime).update(vars(fresh))


def opened(data: bytes) -> schema.Snapshot:
    block = block_at("snapshot", memoryview(data), 0)
    if block.end != len(data):
        raise malformed("snapshot", f"{len(data) - block.end} bytes follow its end")
    if block.version == VERSIONS["snapshot"]:
        return block.read(schema.Snapshot)
    try:
        content = encoded(migrated(block.read(dict[str, Any]), block.version))
        return msgspec.msgpack.decode(content, type=schema.Snapshot)
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise malformed("snapshot", error) from None


def _fill(runtime: Runtime, snapshot: schema.Snapshot) -> None:
    state, around, streaming = snapshot.state, runtime.interest, runtime.streaming
    _fill_pool(runtime, snapshot)
    _give(state.counts, runtime)
    _give(state.catalogue, runtime.catalogue)
    _give(state.tasks, runtime.tasks)
    _give(state.parked, runtime.parked)
    _give(state.buses, runtime.buses)
    runtime.people.aboard = sum(len(it.riders) for it in state.buses.runs.values())
    _give(state.city.population, runtime.population)
    runtime.population.kept_clear = [(it, area.table(AREA)) for it, area in state.city.kept_clear]
    _give(state.city, runtime.recovery)
    around.ranges, around.viewers = state.city.ranges, state.city.viewers.table(VIEWER)
    runtime.lod.budget, runtime.lod.tiles = state.city.bodies, state.city.ground.table(TILE)
    _give(state.roads, runtime.roads)
    _give(state.roads, streaming.journeys)
    _give(state.roads, streaming, journeys=streaming.journeys, wanted=set(state.roads.wanted))
    streaming.journeys.by_car = {
        car: Journey(it.lane, it.distance, it.stops, set(it.regions), it.is_waiting)
        for car, it in state.roads.journeys.items()
    }
    _give(state.lights, runtime.lamps)
    runtime.timetable.closures.update(state.lights.trains)
    _fill_dispatch(runtime, state.dispatch)


def _fill_pool(runtime: Runtime, snapshot: schema.Snapshot) -> None:
    pool, traffic, counts = runtime.pool, snapshot.state.traffic, snapshot.state.counts
    columns, cars = traffic.cars.arrays(), pool.world.cars
    specs = (traffic.specs[it] for it in columns["spec"].tolist())
    pool.specs = dict(zip(columns["id"].tolist(), specs, strict=True))
    pool.free_slots = (cars["id"] == 0).nonzero()[0].tolist()
    pool.body_counts = Counter(map(Body, columns["body.kind"].tolist()))
    presences = cars["presence"][["role", "is_ambient"]].tolist()
    pool.role_counts = Counter(Role(role) for role, is_ambient in presences if is_ambient)
    pool.event_counts = Counter(counts.events)
    pool.cause_counts = Counter({(kind, cause): count for kind, cause, count in counts.causes})
    pool.events.dropped = snapshot.dropped_events
    for event in snapshot.events.table(EVENT).tolist():
        pool.events.put(event, traffic.slots)
    position, increment, has_spare, spare = traffic.random
    pool.rng.bit_generator.state = {
        "bit_generator": "PCG64",
        "state": {"state": int(position, 16), "inc": int(increment, 16)},
        "has_uint32": int(has_spare),
        "uinteger": spare,
    }


def _fill_dispatch(runtime: Runtime, saved: schema.Dispatch) -> None:
    dispatch = runtime.dispatch
    registry, assignments = dispatch.registry, dispatch.assignments
    _give(saved, dispatch, pursuits={})
    _give(saved, dispatch.fleet)
    _give(saved, dispatch.agenda)
    _give(saved, registry, cases={}, mirrors=registry.mirrors)
    registry.mirrors.by_peer = {it.peer: it for it in saved.mirrors}
    for it in saved.cases:
        registry.cases[it.id] = CASES[it.report.kind](it.id, it.report, it.position, it.opened_at)
        _give(it, registry.cases[it.id])
    assignments.by_car = {it.car: Duty(**asdict(it)) for it in saved.duties}
    assignments.completed.extend(Duty(**asdict(it)) for it in saved.completed)
    for incident, (pursuit, roadblock) in saved.pursuits.items():
        if isinstance(case := registry.cases[incident], Wanted):
            blocked = Roadblock(**asdict(roadblock)) if roadblock else None
            dispatch.pursuits[incident] = Pursuit(
                case, runtime.pool, runtime.roads, roadblock=blocked, **asdict(pursuit)
            )


def _give(saved: Struct, owner: object, **instead: object) -> None:
    """Set the attributes that the owner has from the fields of the same names."""
    fields = asdict(saved) | instead
    for name in vars(owner).keys() & fields.keys():
        setattr(owner, name, fields[name])
