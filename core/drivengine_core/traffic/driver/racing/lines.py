"""Which line a racing car takes, and how fast.

It takes the line that gets it farthest, but only as fast as still lets it brake along that line
without a touch. So it never counts on another driver doing more than stopping.
"""

import math
from typing import NamedTuple

from drivengine_core.lanes.layouts import LEFT, RIGHT, Surface
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.racing.course import ASTERN, SPACING, room_beside
from drivengine_core.traffic.driver.racing.forecasts import HORIZON
from drivengine_core.traffic.driver.racing.trials import Situation, Trial, try_line, within_bounds
from drivengine_core.traffic.models.racing import lookahead
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_APART = 0.875  # m between the lines that it tries
_LINES = 8  # to either side
# What a line costs, in m of progress.
_OFF_HOME, _SWITCHING = 0.7, 0.5  # for each m
_ONCOMING, _PAVEMENT = 2.0, 6.0
_A_CLEAR_RUN = 1.5  # m that each m/s² is worth which is safe
_RISKY, _OFF_THE_ROAD, _COLLIDING = 40.0, 1e3, 2e3
_HALVINGS = 4


class Line(NamedTuple):
    merit: float
    offset: float
    acceleration: float
    trial: Trial  # of going on along it


@helper
def choose_line(world: World, car: Row, situation: Situation, home: float, keenness: float) -> Line:
    """`home` is the offset that it would like, and `keenness` the acceleration."""
    stations = world.scratch.stations[: situation.course.stations]
    here = stations[int(ASTERN / SPACING)]
    there = stations[
        min(int((ASTERN + 2 * lookahead(car, car.motion.speed)) / SPACING), len(stations) - 1)
    ]
    middle, best = (
        round((car.race.offset - home) / _APART),
        Line(-math.inf, 0.0, 0.0, Trial(0.0, 0.0, 0.0, NONE, 0.0)),
    )
    for turn in range(2 * _LINES + 1):  # outwards from its last line, as that is hard to beat
        offset = home + _APART * (middle + (turn + 1) // 2 * (1 if turn % 2 else -1))
        beyond = min(
            abs(within_bounds(car, here, offset) - offset),
            abs(within_bounds(car, there, offset) - offset),
        )
        if beyond >= _APART and turn > 0:
            continue
        trial = try_line(world, car, situation, offset, math.inf)
        merit = _promise(trial) - _cost(car, here, offset, home)
        if merit + _A_CLEAR_RUN * keenness > best.merit:
            line = _made_safe(
                world,
                car,
                situation,
                Line(merit, offset, min(keenness, _trailing(car, trial)), trial),
                keenness,
            )
            best = line if line.merit > best.merit else best
    return best


@helper
def _promise(trial: Trial) -> float:
    """How far it gets, if only round a U-turn. Behind what it meets, it keeps that one's speed."""
    made = max(trial.progress, 0.3 * trial.travel)
    return made + trial.their_speed * max(HORIZON - trial.seconds, 0.0)


@helper
def _cost(car: Row, station: Row, offset: float, home: float) -> float:
    side = LEFT if offset > 0 else RIGHT
    edge = abs(within_bounds(car, station, offset)) + car.spec.width / 2
    cost = _OFF_HOME * abs(offset - home) + _SWITCHING * abs(offset - car.race.offset)
    cost += _ONCOMING * (edge > room_beside(station, side, Surface.OWN_SIDE.value))
    return float(cost + _PAVEMENT * (edge > room_beside(station, side, Surface.CARRIAGEWAY.value)))


@helper
def room_to_steer(car: Row) -> float:
    """That it leaves before what stands in its way."""
    return 1.2 * float(car.spec.wheelbase)


@helper
def _trailing(car: Row, trial: Trial) -> float:
    """The acceleration with which it closes up on what it would meet, and can still steer out."""
    if trial.met == NONE:
        return math.inf
    theirs, speed = max(trial.their_speed, 0.0), max(car.motion.speed, 0.0)
    spare = trial.travel - theirs * trial.seconds - room_to_steer(car) - 0.4 * speed
    pace = math.sqrt(max(theirs * theirs + 2 * car.style.braking * spare, 0.0))
    return float(max((pace - speed) / 0.4, -car.style.braking))


@helper
def _made_safe(world: World, car: Row, situation: Situation, line: Line, keenness: float) -> Line:
    safe, unsafe = -car.style.hardest_braking, line.acceleration
    if try_line(world, car, situation, line.offset, unsafe).seconds == math.inf:
        return Line(line.merit + _A_CLEAR_RUN * keenness, line.offset, unsafe, line.trial)
    braked = try_line(world, car, situation, line.offset, safe)
    if braked.seconds < math.inf:
        if line.trial.seconds == math.inf:  # it is too late to stop, and had best get through
            return Line(line.merit - _RISKY, line.offset, keenness, line.trial)
        cost = _OFF_THE_ROAD if braked.met == NONE else _COLLIDING
        return Line(line.merit - cost + 100 * braked.seconds, line.offset, safe, line.trial)
    for _ in range(_HALVINGS):
        between = (safe + unsafe) / 2
        is_safe = try_line(world, car, situation, line.offset, between).seconds == math.inf
        safe, unsafe = (between, unsafe) if is_safe else (safe, between)
    return Line(line.merit + _A_CLEAR_RUN * safe, line.offset, safe, line.trial)
