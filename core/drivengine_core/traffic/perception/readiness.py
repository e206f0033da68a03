"""The readiness gate: the first thing that keeps a car out of traffic. Asking changes nothing."""

from enum import IntEnum

import numpy as np
from msgspec import Struct

from drivengine_core.lanes.graph import Slots
from drivengine_core.records import Row
from drivengine_core.traffic.state.facts import is_lost, is_parked
from drivengine_core.traffic.state.structs import Blocker, CommandSource
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel

READY = 0  # in place of a Blocker


class ReadinessStage(IntEnum):
    """How far a car gets through the gate."""

    SIMULATION = 1  # traffic is disabled
    VEHICLE = 2  # handle, dummy, driver and command source
    ROAD = 3  # lane and route, which mean nothing until the vehicle is fit
    READY = 4


class Readiness(Struct, frozen=True):
    """What the gate says of one car."""

    stage: ReadinessStage
    blocker: Blocker | None  # None when it is ready


class ReadinessSummary(Struct, frozen=True):
    """How many cars are ready, and how many have each `Blocker` as their first."""

    ready: int
    traffic_disabled: int
    dummy: int
    no_driver: int
    command_source: int
    no_lane: int
    no_route: int


@helper
def first_blocker(world: World, car: Row) -> int:
    """Drivers are admitted by this same function."""
    if world.globals[0].is_disabled:
        return Blocker.TRAFFIC_DISABLED.value
    if car.host.is_dummy:
        return Blocker.DUMMY.value
    if not car.host.has_driver:
        return Blocker.NO_DRIVER.value
    if car.host.command_source != CommandSource.AI:
        return Blocker.COMMAND_SOURCE.value
    if is_lost(car):
        return Blocker.NO_LANE.value
    return Blocker.NO_ROUTE.value if is_parked(car) or car.journey.awaits_region else READY


@helper
def may_steer(car: Row, blocker: int) -> bool:
    """Whether the gate admits the car, or would once it had steered back to a lane."""
    return bool(blocker == READY or (blocker == Blocker.NO_LANE and not is_parked(car)))


@kernel(ANY_WORLD, int, int, ANY_WORLD.graph.links)
def _count_blockers(world: World, first: int, last: int, counts: Slots) -> None:
    for slot in range(first, last):
        if world.cars[slot].id != 0:
            counts[first_blocker(world, world.cars[slot])] += 1


def _blocker_counts(world: World, first: int, last: int) -> Slots:
    counts = np.zeros(len(Blocker) + 1, np.int64)
    _count_blockers(world, first, last, counts)
    return counts


def readiness_of(world: World, slot: int | None) -> Readiness:
    """`slot` is None for an id that names no car."""
    if slot is not None:
        found = int(_blocker_counts(world, slot, slot + 1).argmax())
    else:
        found = Blocker.TRAFFIC_DISABLED if world.globals[0].is_disabled else Blocker.INVALID_HANDLE
    if found == READY:
        return Readiness(ReadinessStage.READY, None)
    if found == Blocker.TRAFFIC_DISABLED:
        return Readiness(ReadinessStage.SIMULATION, Blocker(found))
    stage = ReadinessStage.VEHICLE if found < Blocker.NO_LANE else ReadinessStage.ROAD
    return Readiness(stage, Blocker(found))


def readiness_summary(world: World) -> ReadinessSummary:
    counts = _blocker_counts(world, 0, int(world.globals[0].slots_used))
    return ReadinessSummary(*np.delete(counts, Blocker.INVALID_HANDLE).tolist())
