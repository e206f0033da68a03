"""The inputs that concern gates, and what a host can ask about one."""

import math
from dataclasses import dataclass, replace

import numpy as np
from msgspec import Struct

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.areas import Area, area_row, is_in_area
from drivengine_core.records import NONE, Row, resized
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.driver.road_ahead import distance_to_area
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, position_of
from drivengine_core.traffic.state.spots import next_near
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel, wide

_MOST_GATES = 256

_WAITS_WITHIN = 8.0  # m of a gate


class GateState(Struct, frozen=True):
    """How things stand at a gate."""

    is_open: bool
    is_clear: bool  # no car is in it, or too near to stop
    waiting: int | None  # the car that has stood before it for longest


@dataclass(slots=True)
class AddGate(Input[int]):
    area: Area
    is_open: bool

    def apply(self, runtime: Runtime) -> int:
        pool = runtime.pool
        if len(pool.world.gates) == _MOST_GATES:
            raise ArgumentError(f"there are {_MOST_GATES} gates, which is the limit")
        pool.globals.last_gate += 1
        gates = resized(pool.world.gates, len(pool.world.gates) + 1)
        gates[-1] = pool.globals.last_gate, area_row(self.area)[0], not self.is_open
        pool.world = replace(pool.world, gates=gates)
        return int(pool.globals.last_gate)


@dataclass(slots=True)
class SetGateOpen(Input[None]):
    gate: int
    is_open: bool

    def apply(self, runtime: Runtime) -> None:
        world = runtime.pool.world
        world.gates["is_closed"][_row_of(world, self.gate)] = not self.is_open


@dataclass(slots=True)
class RemoveGate(Input[None]):
    gate: int

    def apply(self, runtime: Runtime) -> None:
        world = runtime.pool.world
        kept = np.delete(np.arange(len(world.gates)), _row_of(world, self.gate))
        runtime.pool.world = replace(world, gates=world.gates.take(kept))


def gate_state(world: World, gate: int) -> GateState:
    row = _row_of(world, gate)
    is_clear, waiting = _look_at_gate(world, row)
    return GateState(not world.gates[row].is_closed, is_clear, None if waiting == NONE else waiting)


def _row_of(world: World, gate: int) -> int:
    if gate not in (ids := world.gates["id"].tolist()):
        raise UnknownIdError(f"there is no gate {gate}")
    return int(ids.index(gate))


@kernel(ANY_WORLD, int)
def _look_at_gate(world: World, row: int) -> tuple[bool, int]:
    area, end = world.gates[row].area, world.globals[0].slots_used
    is_clear, waiting, since, reach = True, wide(NONE), math.inf, area.radius + 200.0
    slot = next_near(world.spots, 0, end, area.x, area.y, reach)
    while slot < end:
        car = world.cars[slot]
        x, y, z = position_of(car)
        if car.id != 0:
            is_clear &= not _is_committed_to(world, car, area)
            is_near = is_in_area(area, x, y, z, car.spec.length / 2 + _WAITS_WITHIN)
            is_held = car.decision.reason == Reason.GATE and abs(car.motion.speed) < STANDING
            if is_near and is_held and car.wait.still_since < since:
                waiting, since = car.id, car.wait.still_since
        slot = next_near(world.spots, slot + 1, end, area.x, area.y, reach)
    return is_clear, waiting


@helper
def _is_committed_to(world: World, car: Row, area: Row) -> bool:
    half = car.spec.length / 2
    for share in (-1.0, 0.0, 1.0):
        x, y = outline(car, share * half)[:2]
        if is_in_area(area, x, y, car.motion.z, 0.0):
            return True
    to_stop = braking_distance(car, car.style.hardest_braking) + half
    return bool(distance_to_area(world.graph, car, area, to_stop + 2.0) <= to_stop)
