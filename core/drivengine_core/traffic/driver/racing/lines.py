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
from drivengine_core.traffic.driver.racing.trials import (
    ACROSS,
    EASES_IN,
    TURNING_ROUND,
    Caution,
    Situation,
    Steer,
    Trial,
    try_line,
    within_bounds,
)
from drivengine_core.traffic.models.racing import lookahead, sharpest_curvature
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable

_APART = 0.875  # m between the lines that it tries
_LINES, _ARCS = 8, 4  # to either side
_PAVEMENT_PACE = 15.0  # m/s
# What a line costs, in m of progress.
_OFF_HOME, _SWITCHING = 0.9, 0.7  # for each m
_SURFACE_COSTS = 0.0, 2.0, 6.0
_NOSE_TO_NOSE = 12.0
_A_CLEAR_RUN = 1.5  # m that each m/s² is worth which is safe
_RISKY, _OFF_THE_ROAD, _COLLIDING = 40.0, 2e3, 4e3
_A_LATE_HIT = 100.0  # for each s until it
_HALVINGS = 4
_LAST_LEEWAY = 6.0  # m beyond its bounds, where it may meet a post or a wall


class Line(NamedTuple):
    merit: float
    steer: Steer
    acceleration: float
    trial: Trial  # of going on along it


@helper
def choose_line(world: World, car: Row, situation: Situation, home: float, keenness: float) -> Line:
    """`home` is the offset that it would like, and `keenness` the acceleration."""
    stations, speed = world.scratch.stations[: situation.course.stations], car.motion.speed
    here = stations[int(ASTERN / SPACING)]
    there = stations[min(int((ASTERN + 2 * lookahead(car, speed)) / SPACING), len(stations) - 1)]
    middle = round((car.race.offset - home) / _APART)
    best = Line(-math.inf, Steer(0.0, math.inf), 0.0, Trial(0.0, 0.0, 0.0, NONE, 0.0))
    is_across = portable.cos(car.motion.yaw - here.heading) < ACROSS
    if is_across and speed > 2 * TURNING_ROUND:
        return _way_out(world, car, situation, best)
    for turn in range(2 * _LINES + 1):  # outwards from its last line, as that is hard to beat
        offset = home + _APART * (middle + (turn + 1) // 2 * (1 if turn % 2 else -1))
        beyond = min(
            abs(within_bounds(car, here, offset) - offset),
            abs(within_bounds(car, there, offset) - offset),
        )
        if beyond < _APART or turn == 0:
            surface = max(surface_at(car, here, offset), surface_at(car, there, offset))
            cost = _OFF_HOME * abs(offset - home) + _SWITCHING * abs(offset - car.race.offset)
            pace = min(situation.pace, _PAVEMENT_PACE if surface == Surface.PAVEMENT else math.inf)
            own = Situation(situation.course, situation.forecasts, pace, Caution.RIVALS, 0.0)
            keenest = (
                min(keenness, max((pace - speed) / EASES_IN, -car.style.braking))
                if pace < situation.pace
                else keenness
            )
            steer = Steer(offset, math.inf)
            trial = try_line(world, car, own, steer, math.inf)
            merit = _promise(trial) - cost - _SURFACE_COSTS[surface]
            merit -= _NOSE_TO_NOSE * _ends_nose_to_nose(world, car, trial)
            if merit + _A_CLEAR_RUN * keenness > best.merit:
                line = Line(merit, steer, min(keenest, _trailing(car, trial)), trial)
                line = _made_safe(world, car, own, line, keenness)
                best = line if line.merit > best.merit else best
    return best if best.merit > -_OFF_THE_ROAD / 2 else _way_out(world, car, situation, best)


@helper
def _way_out(world: World, car: Row, situation: Situation, best: Line) -> Line:
    """No line is safe, as after a sudden change of course. It may still stop on some arc.

    It dodges no rival that is far off or comes after it. Those keep clear of any car that brakes,
    and as they might get anywhere, they would make all arcs look alike. Nor does it leave its
    bounds for fear that somebody might swerve.
    """
    hardest = -car.style.hardest_braking
    is_in_danger = best.merit < -(_OFF_THE_ROAD + _COLLIDING) / 2
    caution = Caution.SWERVES
    for _ in range(2 * is_in_danger):
        near = Situation(situation.course, situation.forecasts, situation.pace, caution, 0.0)
        has_stop, steer = _stop_within_bounds(world, car, near, best)
        if has_stop:
            return Line(0.0, steer, hardest, best.trial)
        caution = Caution.PATHS
    wide = Situation(situation.course, situation.forecasts, situation.pace, caution, _LAST_LEEWAY)
    for turn in range(2 * _ARCS + 1):
        steer = _arc(car, best, turn)
        trial = try_line(world, car, wide, steer, hardest)
        if trial.seconds == math.inf:
            return Line(0.0, steer, hardest, best.trial) if is_in_danger else best
        merit = _A_LATE_HIT * trial.seconds - _COLLIDING
        if merit > best.merit + 0.2 * _A_LATE_HIT:
            best = Line(merit, steer, hardest, best.trial)
    return best


@helper
def _stop_within_bounds(
    world: World, car: Row, situation: Situation, line: Line
) -> tuple[bool, Steer]:
    """Whether it can, and how: along that line if it is one, or else on the flattest arc."""
    for turn in range(-1 if line.merit > -math.inf else 0, 2 * _ARCS + 1):
        steer = line.steer if turn < 0 else _arc(car, line, turn)
        if try_line(world, car, situation, steer, -car.style.hardest_braking).seconds == math.inf:
            return True, steer
    return False, line.steer


@helper
def _arc(car: Row, line: Line, turn: int) -> Steer:
    """From straight on outwards, to either side by turns."""
    share = (turn + 1) // 2 / _ARCS * (1 if turn % 2 else -1)
    return Steer(line.steer.offset, share * sharpest_curvature(car, car.motion.speed))


@helper
def _promise(trial: Trial) -> float:
    """How far it gets, if only round a U-turn. Behind what it meets, it keeps that one's speed."""
    made = max(trial.progress, 0.3 * trial.travel)
    return made + trial.their_speed * max(HORIZON - trial.seconds, 0.0)


@helper
def _ends_nose_to_nose(world: World, car: Row, trial: Trial) -> bool:
    """Then neither could go on, where a queue of its own way would move in the end."""
    it, (cos, sin) = world.scratch.forecasts[max(trial.met, 0)], portable.cos_sin(car.motion.yaw)
    return bool(trial.met != NONE and it.cos[0] * cos + it.sin[0] * sin < -ACROSS)


@helper
def surface_at(car: Row, station: Row, offset: float) -> int:
    side = LEFT if offset > 0 else RIGHT
    edge, surface = abs(within_bounds(car, station, offset)) + car.spec.width / 2 - 0.2, 0
    while surface < Surface.PAVEMENT and edge > room_beside(station, side, surface):
        surface += 1
    return surface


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
    spare = trial.travel - theirs * trial.seconds - room_to_steer(car) - EASES_IN * speed
    pace = math.sqrt(max(theirs * theirs + 2 * car.style.braking * spare, 0.0))
    return float(max((pace - speed) / EASES_IN, -car.style.braking))


@helper
def _is_better_braked_for(world: World, car: Row, trial: Trial) -> bool:
    """A car that drives on ahead is hit only if it slows, and harder by one that dives past."""
    it, (cos, sin) = world.scratch.forecasts[trial.met], portable.cos_sin(car.motion.yaw)
    lead = (it.x[0] - car.motion.x) * cos + (it.y[0] - car.motion.y) * sin
    is_ahead = lead > it.half_length + car.spec.length / 2
    return bool(it.has_priority or (is_ahead and trial.their_speed > car.motion.speed / 2))


@helper
def _made_safe(world: World, car: Row, situation: Situation, line: Line, keenness: float) -> Line:
    safe, unsafe = -car.style.hardest_braking, line.acceleration
    if try_line(world, car, situation, line.steer, unsafe).seconds == math.inf:
        return Line(line.merit + _A_CLEAR_RUN * keenness, line.steer, unsafe, line.trial)
    braked = try_line(world, car, situation, line.steer, safe)
    if braked.seconds < math.inf:
        gives_way = braked.met != NONE and _is_better_braked_for(world, car, braked)
        if line.trial.seconds == math.inf and not gives_way:  # too late to stop: best get through
            return Line(line.merit - _RISKY, line.steer, keenness, line.trial)
        merit = line.merit - _OFF_THE_ROAD
        if braked.met != NONE:  # of lines that are as bad, not the one that it would like: its own
            merit = -_COLLIDING - abs(line.steer.offset - car.place.offset)
        return Line(merit + _A_LATE_HIT * braked.seconds, line.steer, safe, line.trial)
    for _ in range(_HALVINGS):
        between = (safe + unsafe) / 2
        is_safe = try_line(world, car, situation, line.steer, between).seconds == math.inf
        safe, unsafe = (between, unsafe) if is_safe else (safe, between)
    return Line(line.merit + _A_CLEAR_RUN * safe, line.steer, safe, line.trial)
