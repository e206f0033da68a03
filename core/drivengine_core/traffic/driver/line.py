"""The line that a driver keeps within its lane: a little to one side, and never quite steady."""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import Row
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_PERIOD = 10.0, 7  # s of a wander: the least, and one more than the most that is added
_STEEPEST = 0.015  # m sideways, for each m driven
_EDGE_ROOM = 0.55  # m that it leaves to the edges of its lane
_STRAIGHT_ENOUGH = 0.01  # 1/m
_CENTRED_FROM = 35.0  # m before a junction, whose conflict zones are for cars on the centre line


@helper
def keep_line(world: World, car: Row, elapsed: float) -> None:
    if car.driver.manoeuvre == Manoeuvre.KEEP_LANE and not is_shifting(car):
        lateral, most = car.lateral, _STEEPEST * max(car.motion.speed, 0.0) * elapsed
        lateral.to_offset += clamp(_wanted_offset(world, car) - lateral.to_offset, -most, most)


@helper
def _wanted_offset(world: World, car: Row) -> float:
    point, own = world.graph.points[car.place.segment], car.personality
    if car.obstruction.is_near or abs(point.curvature) > _STRAIGHT_ENOUGH:
        return 0.0
    if car.membership.count > 0 and nose_in(reservation_of(world, car, 0), car) > -_CENTRED_FROM:
        return 0.0
    turns = (time_of(world) - car.presence.added_at) / (_PERIOD[0] + car.id % _PERIOD[1])
    room = max((point.width - car.spec.width) / 2 - _EDGE_ROOM, 0.0)
    return clamp(own.line_offset + own.wander * portable.sin(math.tau * turns), -room, room)
