"""Kernels that find room for a car on a lane, put it there and take it away."""

import math

from drivengine_core.lanes.geometry import pose_on_lane, segment_at
from drivengine_core.records import NONE
from drivengine_core.traffic.driver.crossings import first_people_from
from drivengine_core.traffic.driver.gates import is_gated
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.seating import seat, start_afresh, unseat
from drivengine_core.traffic.driver.style import adapt_style
from drivengine_core.traffic.models.body import pose_on, turn_body
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.longitudinal import FIRM_BRAKING
from drivengine_core.traffic.perception.clear_way import Care, Way, is_clear_behind, room_ahead
from drivengine_core.traffic.routing.destinations import set_goal
from drivengine_core.traffic.state.enums import GoalKind, Mode
from drivengine_core.traffic.state.facts import is_racing
from drivengine_core.traffic.state.spots import next_near, note_spot
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_core.vehicles import SMALL
from drivengine_kernels import helper, kernel, portable

_BRAKING = 2.5  # m/s² that adding a car may cost it
_WARNING, _FARTHEST_RACER = 2.5, 150.0  # s that a racing car needs; and m
_CARE = Care(reaction=0.5, margin=1.0, half_width=1.5, foresight=0.0, slowest=-math.inf)


@kernel(ANY_WORLD, int, float, float, float)
def free_road_ahead(world: World, slot: int, s: float, length: float, speed: float) -> float:
    return room_at(world, slot, s, length, speed)


@helper
def room_at(world: World, slot: int, s: float, length: float, speed: float) -> float:
    """The free metres before the nose of a car put here, or less than 0 if it does not fit."""
    graph, way = world.graph, Way(slot, s - length / 2, s + length / 2, speed, _BRAKING, NONE)
    lane = graph.lanes[slot]
    if not is_clear_behind(world, way, _CARE):
        return -1.0
    x, y, z, _ = pose_on_lane(graph.points, lane, s)
    if is_gated(world, x, y, z, length / 2 + speed * speed / (2 * _BRAKING)):
        return -1.0
    to_people = first_people_from(world, slot, way.tail) - way.nose - 2 * _CARE.margin
    if to_people < speed * (_CARE.reaction + speed / (2 * _BRAKING)):
        return -1.0
    if _is_before_a_racer(world, x, y, speed):
        return -1.0
    first = lane.first_conflict[SMALL]
    for index in range(first, first + lane.conflict_count[SMALL]):
        crossing = world.lane_heads[graph.conflicts[index].other]
        if crossing.first_reservation != NONE or crossing.rear_car != NONE:
            return -1.0
    room = min(room_ahead(world, way, _CARE), to_people)
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        onward = graph.lanes[graph.links[link]]
        if onward.is_connector and speed > 0:  # it may not be cleared
            to_line = lane.length + onward.stop_line - way.nose - _CARE.margin
            room = min(room, to_line - speed * speed / (2 * FIRM_BRAKING))
    return room


@helper
def _is_before_a_racer(world: World, x: float, y: float, speed: float) -> bool:
    """On whichever lane, as a racing car may be about to use any."""
    end = world.globals[0].slots_used * (time_of(world) < world.globals[0].racing_until)
    slot = next_near(world.spots, 0, end, x, y, _FARTHEST_RACER)
    while slot < end:
        car = world.cars[slot]
        east, north, (cos, sin) = x - car.motion.x, y - car.motion.y, outline(car, 0.0)[2:4]
        reach = _WARNING * (max(car.motion.speed, 0.0) + speed) * (east * cos + north * sin > 0)
        if is_racing(car) and portable.hypot(east, north) < car.spec.length + reach:
            return True
        slot = next_near(world.spots, slot + 1, end, x, y, _FARTHEST_RACER)
    return False


@kernel(ANY_WORLD, int, int, float, float)
def set_down(world: World, car_slot: int, slot: int, s: float, speed: float) -> None:
    """Put a car on a lane as it would be if it had driven there."""
    car, points = world.cars[car_slot], world.graph.points
    unseat(world, car)
    pose_on(car, points[segment_at(points, world.graph.lanes[slot], s)], s, speed)
    note_spot(world.spots, car)
    start_afresh(car, time_of(world))
    seat(world, car, slot, s)
    adapt_style(world, car)


@kernel(ANY_WORLD, int)
def lift(world: World, car_slot: int) -> None:
    """Take a car off its lane and out of every junction."""
    unseat(world, world.cars[car_slot])


@kernel(ANY_WORLD, int, float)
def park_askew(world: World, car_slot: int, angle: float) -> None:
    """For a car that has just been set down."""
    car = world.cars[car_slot]
    set_goal(car, GoalKind.STAY, NONE, 0.0)
    set_mode(car, Mode.INACTIVE)
    unseat(world, car)
    turn_body(car, angle)
