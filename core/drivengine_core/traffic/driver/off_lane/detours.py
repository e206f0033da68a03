"""When a car leaves its lane of its own accord: to back off, or to go round what blocks it."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.off_lane.hybrid_a_star import end_range, find_path
from drivengine_core.traffic.driver.off_lane.rejoining import (
    aim_at,
    back_away,
    back_off,
    has_its_turn,
    take_path,
)
from drivengine_core.traffic.junctions.lights import faces_red_light
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.motion_primitives import drop_path, gear_of, has_path
from drivengine_core.traffic.perception.lane_lists import leader_of
from drivengine_core.traffic.perception.neighbours import WALL_DEPTH, look_around
from drivengine_core.traffic.perception.wait_graph import queue_of
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    is_on_lane,
    nose_of,
    passes,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.parts import WALLS_PER_CAR
from drivengine_core.traffic.state.requests import awaits_answer
from drivengine_core.traffic.state.world import World, time_of

_GO_ROUND_AFTER = 11.0  # s, red lights apart. Other exits and ordinary passes come first.
_JAMMED_AFTER = 2.0  # s of standing nose to nose
_UNSETTLED_SECONDS = 120.0  # after a knock, in which a jam is put down to it
_FARTHEST = 40.0  # m to an obstacle
_NEAR_JUNCTION = 30.0  # m
_FREED_ABOVE = 3.0  # m/s
_BACK_OFF = 2.5  # m
_REST = 8.0  # s between the attempts of a car that is in trouble


@helper
def stop_pushing(world: World, car: Row) -> None:
    """The car is pressed against something: back off, and then try another way."""
    now, trouble = time_of(world), car.trouble
    gear = gear_of(car.path.legs[car.path.leg]) if has_path(car) else 1
    car.senses.pushing_seconds, trouble.failed_pushes = 0.0, trouble.failed_pushes + 1
    _remember_wall(car, gear, car.spec.width + (4.0 if car.driver.mode == Mode.REJOINING else 1.0))
    if is_on_lane(car):
        has_aim = _aim_beyond(world, car, nose_of(car) + car.spec.length)[0] != NONE
        set_mode(car, Mode.DETOURING if has_aim else Mode.REJOINING)
    drop_path(car)
    if trouble.cause != NO_CAUSE:
        car.search.again_at = now + _REST
        car.walls.count *= trouble.failed_pushes % 2
    else:
        neighbours = world.scratch.neighbours[: look_around(world, car)]
        back_off(world, car, neighbours, -gear, _BACK_OFF)


@helper
def update_blockage(world: World, car: Row, elapsed: float) -> None:
    """For a car on a lane. Traffic that nothing has disturbed never gets past the first lines."""
    now, wait, obstacle_s = time_of(world), car.wait, car.obstruction.obstacle_s
    is_obstructed = obstacle_s - nose_of(car) < _FARTHEST
    is_unsettled = now < car.history.unsettled_at + _UNSETTLED_SECONDS
    is_disturbed = is_unsettled or is_obstructed or passes(car.driver.manoeuvre)
    if abs(car.motion.speed) > STANDING or not is_disturbed:
        wait.blocked_seconds *= car.motion.speed < _FREED_ABOVE  # shuffling does not end the wait
        return
    wait.blocked_seconds += elapsed * wait.is_blocked
    if now < max(car.search.again_at, car.reversal.backs_until, wait.still_since + _JAMMED_AFTER):
        return

    car.search.again_at = now + 1.0
    queue = queue_of(world, car)
    is_jammed = queue.is_cycle and queue.head == car.slot
    is_jammed = is_jammed and car.decision.reason not in (Reason.EXIT_FULL, Reason.LIGHT)
    is_first = is_obstructed and _is_first_at_junction(world, car)
    wait.is_blocked = (is_jammed or is_first) and not faces_red_light(world, car)
    is_overdue = wait.is_blocked and wait.blocked_seconds > _GO_ROUND_AFTER
    if not (is_jammed or is_overdue) or awaits_answer(car):
        return
    neighbours = world.scratch.neighbours[: look_around(world, car)]
    if not has_its_turn(world, neighbours):
        return
    if is_jammed and back_away(world, car, neighbours):
        set_mode(car, Mode.REJOINING)
    elif is_overdue:
        blocked_s = obstacle_s if is_first else nose_of(car) + car.spec.length
        slot, s = _aim_beyond(world, car, blocked_s + car.spec.length)
        count = 0 if slot == NONE else find_path(world, car, neighbours, slot, s, True)
        if count > 0:
            take_path(world, car, count, False)
            car.search.claims_path = True
            set_mode(car, Mode.DETOURING)


@helper
def _remember_wall(car: Row, gear: int, width: float) -> None:
    """Something unseen has stopped the car. It is taken to lie square across its way."""
    walls = car.walls
    index = walls.count % WALLS_PER_CAR
    walls.x[index], walls.y[index] = outline(car, gear * (car.spec.length + WALL_DEPTH) / 2)[:2]
    walls.yaw[index], walls.count, walls.width = car.motion.yaw, walls.count + 1, width


@helper
def _aim_beyond(world: World, car: Row, odometer: float) -> tuple[int, float]:
    """The first place of its route that is this far along, and if possible in no junction.

    The lane is NONE if there is none.
    """
    start, best, best_s = car.place.lane_start_s, NONE, 0.0
    for index in range(route_count(car)):
        lane = world.graph.lanes[route_lane(car, index)]
        first, last = end_range(car, lane)
        s = max(odometer - start, first)
        if start + s > car.place.odometer + 1.5 * _FARTHEST:
            break
        if s + 2.0 < last and (best == NONE or not lane.is_connector):
            best, best_s = route_lane(car, index), s
            aim_at(world.graph, car, best, s)
            if not lane.is_connector:
                break
        start += lane.length
    return best, best_s


@helper
def _is_first_at_junction(world: World, car: Row) -> bool:
    """Whether no car is nearer to the obstacle, and that lies where no ordinary pass fits."""
    gap = car.obstruction.obstacle_s - car.place.odometer
    if leader_of(world, car, gap)[1] < gap:
        return False
    start, nearest = car.place.lane_start_s, math.inf
    for index in range(route_count(car)):
        lane = world.graph.lanes[route_lane(car, index)]
        if lane.is_connector:
            nearest = min(nearest, start - car.obstruction.obstacle_s)
        start += lane.length
    return bool(nearest < _NEAR_JUNCTION or car.place.s < car.spec.length)
