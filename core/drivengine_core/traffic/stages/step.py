"""One step of the simulation, as a list of stages."""

import math

from drivengine_core.jit import helper, kernel
from drivengine_core.lanes.geometry import clamp, pose_at
from drivengine_core.prefetch import prefetch
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.decide import DECISION_PERIOD, decide
from drivengine_core.traffic.driver.horn import mind_horn, protest_at_knock
from drivengine_core.traffic.driver.off_lane.detours import mind_blockage, stop_pushing
from drivengine_core.traffic.driver.off_lane.rejoining import steer_freely
from drivengine_core.traffic.driver.trouble import feel_body, feel_knock, mind_trouble
from drivengine_core.traffic.models.bicycle import move
from drivengine_core.traffic.models.control import steer, work_pedals
from drivengine_core.traffic.models.motion_primitives import drop_path, follow_path
from drivengine_core.traffic.perception.locate import locate
from drivengine_core.traffic.perception.occupancy import refresh_marks
from drivengine_core.traffic.perception.readiness import first_blocker, may_steer
from drivengine_core.traffic.signals.actuation import actuate
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.basics import nose_of, report, report_cause
from drivengine_core.traffic.state.car import CARS_AHEAD, HOT_BYTES, PASSAGES_PER_CAR
from drivengine_core.traffic.state.structs import Body, Cause, EventKind
from drivengine_core.traffic.state.world import ANY_WORLD, PASSAGE, World

LONGEST_STEP = 0.11  # s: longer ones are subdivided
HAPPENINGS_PER_CAR = 6  # in one step, at most
_MARKS_PERIOD = 0.045  # s
_PASSAGE_BYTES = PASSAGES_PER_CAR * PASSAGE.itemsize


@kernel(ANY_WORLD)
def sense(world: World) -> bool:
    """Bring places and marks up to date. Returns whether anything has happened or overflowed.

    If the marks have, grow them and call again.
    """
    common, points = world.common[0], world.graph.points
    for slot in range(common.slots_used):
        prefetch(world.cars, slot + 2 * CARS_AHEAD, HOT_BYTES)
        if slot + CARS_AHEAD < common.slots_used:
            prefetch(points, world.cars[slot + CARS_AHEAD].segment, 2 * points.itemsize)
        car = world.cars[slot]
        if car.id != 0 and car.lane != NONE and not car.has_jumped:
            locate(world, car)
            _check_lines(world, car)
    if common.time >= common.marks_at or common.mark_count > len(world.marks):
        refresh_marks(world)
        common.marks_at = common.time + _MARKS_PERIOD
    return bool(common.happening_count > 0 or common.mark_count > len(world.marks))


@kernel(ANY_WORLD, float)
def drive(world: World, dt: float) -> tuple[float, bool]:
    """Returns the new time, and whether anything has happened."""
    _think(world, dt)
    _act(world, dt)
    return world.common[0].time, world.common[0].happening_count > 0


@helper
def _think(world: World, dt: float) -> None:
    now = world.common[0].time
    actuate(world)
    for slot in range(world.common[0].slots_used):
        coming = slot + 2 * CARS_AHEAD
        if coming < len(world.cars) and now >= world.cars[coming].decide_at:
            prefetch(world.cars, coming, world.cars.itemsize)
            prefetch(world.passages, coming * PASSAGES_PER_CAR, _PASSAGE_BYTES)
        car = world.cars[slot]
        if car.id != 0 and (now >= car.decide_at or car.has_jumped):
            elapsed, car.decided_at = min(now - car.decided_at, 2 * DECISION_PERIOD), now
            was_hit, is_pressed = feel_knock(world, car), feel_body(world, car, elapsed)
            decide(world, car)
            _cope(world, car, was_hit, is_pressed, elapsed)
            # Each car keeps to its own beat, which spreads the decisions over the frames.
            beat = (now + dt / 2) / DECISION_PERIOD + slot * 0.618034
            car.decide_at = now + (1 - beat % 1) * DECISION_PERIOD


@helper
def _act(world: World, dt: float) -> None:
    common = world.common[0]
    for slot in range(common.slots_used):
        prefetch(world.cars, slot + CARS_AHEAD, HOT_BYTES)
        car = world.cars[slot]
        if car.id == 0:
            continue
        if car.body != Body.PHYSICAL:
            _rest_on_lane(world, car)
            _work_controls(world, car, dt)
            move(car, dt)
            continue
        if car.has_new_sample:  # without one, the loops would learn from a car that seems stuck
            elapsed = clamp(car.sample_age, 1e-3, 2 * LONGEST_STEP) if car.sample_age > 0 else dt
            _work_controls(world, car, elapsed)
            car.has_new_sample, car.sample_age = False, 0.0
        car.sample_age += dt
    common.time += dt
    common.clock += dt


@helper
def _cope(world: World, car: Row, was_hit: bool, is_pressed: bool, elapsed: float) -> None:
    """What a driver does about knocks, blockages and being off the lanes."""
    if may_steer(car, first_blocker(world, car)):
        tried_for = 0.0
        if was_hit:
            protest_at_knock(world, car)
        if is_pressed:
            stop_pushing(world, car)
        if car.lane != NONE:
            mind_horn(world, car, elapsed)
            mind_blockage(world, car, elapsed)
        elif car.is_lost and steer_freely(world, car):
            tried_for = elapsed
        mind_trouble(world, car, car.is_lost, tried_for, elapsed)
    else:
        drop_path(car)
        car.is_detouring = False
        mind_trouble(world, car, False, 0.0, elapsed)


@helper
def _work_controls(world: World, car: Row, dt: float) -> None:
    if car.follows_path:
        follow_path(car, dt)
    else:
        steer(world.graph, car, dt)
        work_pedals(car, dt)


@helper
def _rest_on_lane(world: World, car: Row) -> None:
    if car.lane != NONE:
        point = world.graph.points[car.segment]
        car.z, car.grade = pose_at(point, car.s)[2], point.grade
    elif car.speed != 0:  # nothing is known of the ground off the lanes
        car.grade = 0.0


@helper
def _check_lines(world: World, car: Row) -> None:
    lanes = world.graph.lanes
    if nose_of(car) > car.line_at:
        car.line_at = math.inf
        if aspect_of(world, lanes[car.line_lane])[0] < Aspect.AMBER:
            report(world, car, EventKind.RED_LIGHT_RUN)
    is_leaving = car.route_count == 1 and lanes[car.lane].is_exit
    if is_leaving and car.s + car.length / 2 >= lanes[car.lane].length:
        report_cause(world, car, EventKind.CAR_REMOVED, Cause.OPEN_END)
