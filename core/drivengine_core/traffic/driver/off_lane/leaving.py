"""Beyond an open end of the map a car drives straight on, and gives way to everything.

Its line may lead across other roads. If traffic holds it up there, it joins that traffic.
"""

import math

from drivengine_core.jit import helper
from drivengine_core.lanes.geometry import half_extents
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.off_lane.rejoining import aim_at, choose_lane
from drivengine_core.traffic.driver.seating import unseat
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.models.footprint import Rectangle
from drivengine_core.traffic.models.longitudinal import (
    EMERGENCY_BRAKING,
    FIRM_BRAKING,
    braking_distance,
    gipps_acceleration,
    time_to_cover,
)
from drivengine_core.traffic.perception.neighbours import look_around
from drivengine_core.traffic.perception.occupancy import occupy
from drivengine_core.traffic.routing.tasks import set_task
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Mode, Reason, TaskKind
from drivengine_core.traffic.state.facts import STANDING, cruise_on, sight, standoff
from drivengine_core.traffic.state.requests import report
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import EventKind
from drivengine_core.traffic.state.world import World, time_of

_SIDE_ROOM = 0.4  # m
_MARGIN = 2.0  # s between it and another body at a crossing
_PARALLEL = 0.1  # the sine of the angle below which two lines do not cross
_JOINS_TRAFFIC_AFTER = 5.0  # s of standing before a car that is on a lane
_TURNS_BACK_AFTER = 40.0  # s of standing before anything else


@helper
def leave_the_map(world: World, car: Row) -> None:
    """From the end of its lane. It is not for while drivers decide."""
    lane = world.graph.lanes[car.place.lane]
    aim_at(world.graph, car, car.place.lane, lane.length)
    car.search.pace = cruise_on(car, lane)
    set_task(car, TaskKind.WANDER, NONE, 0.0)
    set_mode(car, Mode.LEAVING)
    unseat(world, car)
    occupy(world, car)
    wake(car)


@helper
def limit_beyond_the_edge(world: World, car: Row) -> None:
    restrict(car, longitudinal.cruising(car, car.search.pace), Reason.OPEN_ROAD, NONE)
    cos, sin = math.cos(car.search.aim_yaw), math.sin(car.search.aim_yaw)
    for body in world.scratch.neighbours[: look_around(world, car, sight(car))]:
        dx, dy = body.x - car.motion.x, body.y - car.motion.y
        turn = body.cos * cos + body.sin * sin, body.sin * cos - body.cos * sin
        # With x along the car's own line.
        there = dx * cos + dy * sin, dy * cos - dx * sin, *turn, body.half_length, body.half_width
        _keep_behind(car, body, there)
        if body.is_moving and abs(turn[1]) > _PARALLEL:
            _give_way(world, car, body, there)


@helper
def _keep_behind(car: Row, body: Row, there: Rectangle) -> None:
    ahead, aside, cos, sin, half_length, half_width = there
    along, across = half_extents(2 * half_length, 2 * half_width, math.atan2(sin, cos))
    if ahead > 0 and abs(aside) < across + car.spec.width / 2 + _SIDE_ROOM:
        gap, speed = ahead - along - car.spec.length / 2, math.hypot(body.vx, body.vy) * cos
        room = gap / 2 if speed < -STANDING else gap
        following = gipps_acceleration(car, room, standoff(car), speed, 0.0)
        restrict(car, following, Reason.CAR_AHEAD, body.owner)


@helper
def _give_way(world: World, car: Row, body: Row, there: Rectangle) -> None:
    """Where a moving body's line crosses its own. Once it cannot stop short, it had best get on."""
    ahead, aside, cos, sin, half_length, half_width = there
    to_line, speed = -aside / sin, math.hypot(body.vx, body.vy)
    own_half = car.spec.width / 2 + _SIDE_ROOM
    ours = (half_width + _SIDE_ROOM + own_half * abs(cos)) / abs(sin) + car.spec.length / 2
    theirs = (own_half + (half_width + _SIDE_ROOM) * abs(cos)) / abs(sin) + half_length
    to_enter, they_enter = ahead + to_line * cos - ours, to_line - theirs
    if to_line + theirs < 0 or braking_distance(car, EMERGENCY_BRAKING) > to_enter:
        return
    # Of two that have left the map, the older goes first.
    is_junior = body.owner > car.id and world.cars[body.slot].shown.is_leaving
    if is_junior and speed * speed / (2 * FIRM_BRAKING) < they_enter:
        return
    acceleration = 0.7 * car.personality.acceleration
    clears = time_to_cover(to_enter + 2 * ours, car.motion.speed, acceleration, car.search.pace)
    if they_enter < speed * (clears + _MARGIN):
        restrict(car, longitudinal.stopping(car, to_enter - 0.5), Reason.CAR_AHEAD, body.owner)


@helper
def give_up_leaving(world: World, car: Row) -> None:
    holder = find_car(world.cars, car.decision.waits_for)
    is_traffic = holder != NONE and world.cars[holder].place.lane != NONE
    patience = _JOINS_TRAFFIC_AFTER if is_traffic else _TURNS_BACK_AFTER
    is_held = car.decision.reason == Reason.CAR_AHEAD
    is_overdue = is_held and time_of(world) - car.wait.still_since > patience
    if is_overdue and choose_lane(world, car, False) != NONE:
        set_mode(car, Mode.REJOINING)
        report(car, EventKind.CAR_LOST)
