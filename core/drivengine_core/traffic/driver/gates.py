"""Areas that no car enters while the host has them closed: tolls, barriers and drawbridges."""

import math

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.road_ahead import distance_to_area
from drivengine_core.traffic.models.decision import stop_within
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import nose_of, sight
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_BEYOND_SIGHT = 60.0  # m, so that a car does not enter a junction with a gate just after it
_SHORT_OF_GATE = 0.8  # m


@helper
def limit_for_gates(world: World, car: Row) -> None:
    """One that is inside, or too near to stop, drives on."""
    motion, obstruction = car.motion, car.obstruction
    for gate in world.gates:
        reach = sight(car) + _BEYOND_SIGHT
        if not (gate.is_closed and is_in_area(gate.area, motion.x, motion.y, gate.area.z, reach)):
            continue
        room = distance_to_area(world.graph, car, gate.area, reach) - car.spec.length / 2
        if room < math.inf and braking_distance(car, car.style.hardest_braking) < room:
            stop_within(car, room - _SHORT_OF_GATE, Reason.GATE, NONE)
            if nose_of(car) + room < obstruction.standing_s:
                obstruction.standing_s, obstruction.owner = nose_of(car) + room, NONE
                obstruction.excuse = Reason.GATE


@helper
def is_gated(world: World, x: float, y: float, z: float, margin: float) -> bool:
    is_inside = False
    for gate in world.gates:
        is_inside |= gate.is_closed and is_in_area(gate.area, x, y, z, margin)
    return is_inside
