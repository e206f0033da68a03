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
from drivengine_core.traffic.models.longitudinal import gipps_acceleration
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
_FORESIGHT = 3.0  # s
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
        askew = math.atan2(body.sin, body.cos) - car.search.aim_yaw
        along, across = half_extents(2 * body.half_length, 2 * body.half_width, askew)
        gap = dx * cos + dy * sin - along - car.spec.length / 2
        aside, speed = dy * cos - dx * sin, body.vx * cos + body.vy * sin
        # Of two that have left the map, the older goes first.
        is_junior = body.owner > car.id and world.cars[body.slot].shown.is_leaving
        drift = 0.0 if is_junior else (body.vy * cos - body.vx * sin) * _FORESIGHT
        reach = across + car.spec.width / 2 + _SIDE_ROOM
        is_in_line = aside + min(drift, 0.0) < reach and aside + max(drift, 0.0) > -reach
        if is_in_line and dx * cos + dy * sin > 0:
            room = gap / 2 if speed < -STANDING else gap
            following = gipps_acceleration(car, room, standoff(car), speed, 0.0)
            restrict(car, following, Reason.CAR_AHEAD, body.owner)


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
