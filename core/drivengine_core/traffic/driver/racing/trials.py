"""Drives a line in the mind, with the steering law and the grip that the real car has."""

import math
from enum import IntEnum
from typing import NamedTuple

from drivengine_core.lanes.geometry import clamp
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.places import Position
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.racing.course import ASTERN, SPACING, Course
from drivengine_core.traffic.driver.racing.forecasts import (
    HORIZON,
    lies_in_way,
    likely_meets,
    may_meet,
    speed_along,
    swerve_within,
)
from drivengine_core.traffic.models.footprint import Rectangle
from drivengine_core.traffic.models.motion_primitives import along_arc, body_at, pose_of
from drivengine_core.traffic.models.racing import (
    lookahead,
    present_curvature,
    pursuit_curvature,
    racing_demand,
)
from drivengine_core.traffic.models.steering import STEERING_RATE
from drivengine_core.traffic.state.enums import Breach
from drivengine_core.traffic.state.facts import may_break
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper
from drivengine_kernels.portable import square

_STEP = 0.15  # s
_COMMITTED = 0.2  # s for which a decision holds, before the car could brake
_RESERVE = 0.85  # of its braking that it counts on, until it has to use all of it
_MARGIN = 0.35, 0.01  # m, and m for each m/s
_SWING = 0.02  # of its length squared over the radius, by which a turning body may be out
_DRIFT = 0.002  # m for each m/s and each m/s² sideways
_MOST_SLIP = 0.25  # rad
_EASY_MARGIN = 0.2  # m more, for a line that it would choose
_OVER_THE_EDGE = 0.25  # m
_DRIFTS_FROM, _EDGING = 5.0, 0.01  # m/s and m
EASES_IN = 0.4  # s in which it takes up a pace
TURNING_ROUND = 3.5  # m/s while it heads across its course
ACROSS = 0.5  # the cosine of that


class Caution(IntEnum):
    """What it reckons with. Each includes those before it."""

    PATHS = 0  # the others brake or speed up along them
    SWERVES = 1
    RIVALS = 2  # even those that fend for themselves


class Situation(NamedTuple):
    """What all the trials of one decision share."""

    course: Course
    forecasts: int
    pace: float  # m/s that its task allows
    caution: Caution
    leeway: float  # m by which it may leave its bounds


class Steer(NamedTuple):
    """Along the course at an offset; or, in an emergency, round a fixed arc."""

    offset: float
    curvature: float  # infinite for the course


class Trial(NamedTuple):
    progress: float  # m along the course, up to where it met something
    travel: float  # m that it drove meanwhile
    seconds: float  # until then; infinite if it met nothing
    met: int  # a row of the forecasts; or NONE, for nothing or for the edge of the road
    their_speed: float  # of that, in the car's direction


@helper
def locate_on(stations: Table, x: float, y: float, near: int) -> tuple[int, float, float]:
    """The station that is abreast of a point; and how far along and to the left that lies."""
    number, along = near, 0.0
    for _ in range(8):
        station = stations[number]
        along = (x - station.x) * station.cos + (y - station.y) * station.sin
        onward = min(
            max(number + int(along / SPACING + math.copysign(0.4, along)), 0), len(stations) - 1
        )
        if onward == number:
            break
        number = onward
    station = stations[number]
    along = (x - station.x) * station.cos + (y - station.y) * station.sin
    offset = (y - station.y) * station.cos - (x - station.x) * station.sin
    return number, number * SPACING + along, offset


@helper
def within_bounds(car: Row, station: Row, offset: float) -> float:
    """The nearest offset at which the whole car is."""
    half = car.spec.width / 2 + 0.1
    return clamp(
        offset, min(half - station.bounds[RIGHT], 0.0), max(station.bounds[LEFT] - half, 0.0)
    )


@helper
def aim_on(car: Row, stations: Table, along: float, speed: float, offset: float) -> Position:
    """The point to steer for, for a centre that is so far along."""
    along += lookahead(car, speed) - car.spec.rear_axle
    station = stations[int(clamp(along / SPACING + 0.5, 0.0, len(stations) - 1.0))]
    rest = along - SPACING * int(clamp(along / SPACING + 0.5, 0.0, len(stations) - 1.0))
    offset = within_bounds(car, station, offset)
    x = station.x + rest * station.cos - offset * station.sin
    return x, station.y + rest * station.sin + offset * station.cos, station.z


@helper
def keenest(
    car: Row, stations: Table, situation: Situation, along: float, speed: float, facing: float
) -> float:
    """The acceleration that the course and the task allow. `facing` is a cosine to the course."""
    style, ahead = car.style, along + 1.1 * EASES_IN * speed
    number = int(clamp(ahead / SPACING, 0.0, len(stations) - 1.0))
    pace = min(
        stations[number].pace, stations[int(clamp(along / SPACING, 0.0, float(number)))].pace
    )
    pace = min(
        pace, situation.pace, math.sqrt(2 * style.braking * max(situation.course.end - ahead, 0.0))
    )
    pace = min(pace, TURNING_ROUND) if facing < ACROSS else pace
    return clamp((pace - speed) / EASES_IN, -style.hardest_braking, style.acceleration)


@helper
def try_line(world: World, car: Row, situation: Situation, steer: Steer, first: float) -> Trial:
    """With `first` infinite, it drives as fast as it may, and the others keep their speeds.

    Otherwise it accelerates so for a moment and then brakes to a stand, whatever the others do.
    """
    stations, spec = world.scratch.stations[: situation.course.stations], car.spec
    is_keen, speed, pose = first == math.inf, max(car.motion.speed, 0.0), pose_of(car)
    curvature, demand = present_curvature(car), float(car.controller.demand)
    body, number = body_at(car, pose), int(ASTERN / SPACING)
    slip = _slip_angle(car)  # by which it faces to the left of where it goes
    number, along, _ = locate_on(stations, body[0], body[1], number)
    start, travel, seconds = along, 0.0, 0.0
    has_reserve = not is_keen and first > -car.style.hardest_braking
    allowed = _overhang_allowed(car, overhang(stations, body, number, 1)) + situation.leeway
    forecasts, tried = world.scratch.forecasts[: situation.forecasts], world.scratch.tried
    for it in forecasts:
        it.notices_in = math.inf
    for count in range(1, int(HORIZON / _STEP) + 2 if is_keen else len(tried)):
        facing = body[2] * stations[number].cos + body[3] * stations[number].sin
        wanted = first if seconds < _COMMITTED else -car.style.hardest_braking
        wanted = keenest(car, stations, situation, along, speed, facing) if is_keen else wanted
        demand = racing_demand(car, wanted, demand, speed * speed * curvature, _STEP)
        turn = steer.curvature
        if turn == math.inf:
            turn = pursuit_curvature(
                car, pose, aim_on(car, stations, along, speed, steer.offset)[:2], speed
            )
        curvature = _turned_wheel(car, curvature, turn, speed)
        was, slip = slip, slip + _slip_gained(car, slip, curvature, speed)
        gained = _STEP * demand * (_RESERVE if has_reserve and demand < 0 else 1.0)
        step = _STEP * (speed + max(speed + gained, 0.0)) / 2
        speed, seconds = max(speed + gained, 0.0), seconds + _STEP
        has_stopped = speed == 0 and seconds > _COMMITTED
        x, y, course = along_arc((pose[0], pose[1], pose[2] - was), step, step * curvature)
        pose = x, y, course + slip
        body, before = body_at(car, pose), along
        number, along, _ = locate_on(stations, body[0], body[1], number)
        margin = _MARGIN[0] + _MARGIN[1] * speed + _SWING * square(spec.length) * abs(curvature)
        margin += _DRIFT * (speed * speed * speed) * abs(curvature)
        there = tried[count - 1]
        there.x, there.y, there.cos, there.sin = body[:4]
        if is_keen:
            met = _first_likely(forecasts, body, seconds, margin)
        else:
            met = _first_possible(world, situation, tried[:count], body, margin, has_stopped)
        if travel + step > 0 and (met != NONE or overhang(stations, body, number, 1) > allowed):
            theirs = 0.0 if met == NONE else speed_along(forecasts[met], body[2], body[3], seconds)
            return Trial(before - start, travel, seconds, met, theirs)
        travel += step
        if has_stopped:
            break
    return Trial(along - start, travel, math.inf, NONE, 0.0)


@helper
def _overhang_allowed(car: Row, present: float) -> float:
    """A little more than now. Over a kerb that does no harm, but beyond the pavements stand posts,
    and a slow car would creep out to them step by step."""
    if car.motion.speed < _DRIFTS_FROM and may_break(car, Breach.PAVEMENTS):
        return max(present + _EDGING, _OVER_THE_EDGE)
    return max(present, 0.0) + _OVER_THE_EDGE


@helper
def _slip_angle(car: Row) -> float:
    return clamp(-car.motion.rear_slide / max(car.motion.speed, 4.0), -_MOST_SLIP, _MOST_SLIP)


@helper
def _slip_gained(car: Row, slip: float, curvature: float, speed: float) -> float:
    """In a step, towards what its tyres need for such a bend."""
    needed = clamp(car.handling.compliance * speed * speed * curvature, -_MOST_SLIP, _MOST_SLIP)
    return (needed - slip) / 2


@helper
def _turned_wheel(car: Row, curvature: float, wanted: float, speed: float) -> float:
    lag = car.handling.steering_lag + car.handling.compliance * speed
    most = _STEP * STEERING_RATE / car.spec.wheelbase
    return curvature + clamp((wanted - curvature) * _STEP / (lag + _STEP), -most, most)


@helper
def _first_likely(forecasts: Table, body: Rectangle, seconds: float, margin: float) -> int:
    for index in range(len(forecasts)):
        if likely_meets(forecasts[index], body, seconds, margin + _EASY_MARGIN):
            return index
    return NONE


@helper
def _first_possible(
    world: World,
    situation: Situation,
    tried: Table,
    body: Rectangle,
    margin: float,
    has_stopped: bool,
) -> int:
    """When a driver notices the car is worked out only if it matters."""
    seconds = len(tried) * _STEP
    for index in range(situation.forecasts):
        it = world.scratch.forecasts[index]
        is_minded = situation.caution == Caution.RIVALS or not it.fends_for_itself
        room = margin + (situation.caution >= Caution.SWERVES) * swerve_within(it, seconds)
        if not is_minded or not may_meet(it, body, seconds, room, has_stopped):
            continue
        may_notice = it.notices_in == math.inf and it.top_speed > 0 and not it.has_priority
        for step in range(len(tried) * may_notice):
            there = tried[step]
            if lies_in_way(it, (there.x, there.y, there.cos, there.sin, body[4], body[5])):
                it.notices_in = step * _STEP
                break
        if may_meet(it, body, seconds, room, has_stopped):
            return index
    return NONE


@helper
def overhang(stations: Table, body: Rectangle, near: int, gear: int) -> float:
    """How far its leading corners are beyond the bounds, or its side on the inside of a turn."""
    x, y, cos, sin, half_length, half_width = body
    most = -math.inf
    for ahead in (gear * half_length, -gear * half_length / 2):
        number, _, offset = locate_on(stations, x + ahead * cos, y + ahead * sin, near)
        station = stations[number]
        across = half_width * abs(cos * station.cos + sin * station.sin)
        most = max(
            most, offset - station.bounds[LEFT] + across, across - offset - station.bounds[RIGHT]
        )
    return most
