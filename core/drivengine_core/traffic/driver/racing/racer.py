"""A racing driver's decision, and when a driver takes to racing or gives it up."""

import math

from drivengine_core.lanes.geometry import clamp, wrapped
from drivengine_core.lanes.layouts import Surface
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.arrival import limit_for_goal
from drivengine_core.traffic.driver.manoeuvres.lane_change import road_left
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.racing.course import ASTERN, SPACING, lay_course, reach_of
from drivengine_core.traffic.driver.racing.forecasts import make_forecasts, may_meet, swerve_within
from drivengine_core.traffic.driver.racing.lines import Line, choose_line, room_to_steer, surface_at
from drivengine_core.traffic.driver.racing.trials import (
    Caution,
    Situation,
    Trial,
    aim_on,
    keenest,
    locate_on,
    overhang,
)
from drivengine_core.traffic.driver.station import has_overshot, pace_by_task
from drivengine_core.traffic.driver.trouble import is_reeling
from drivengine_core.traffic.models.decision import begin_decision, restrict, stop_within
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.models.learning.handling import UNTRIED_BRAKE
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.models.motion_primitives import along_arc, body_at, pose_of
from drivengine_core.traffic.models.racing import lookahead, racing_curvature
from drivengine_core.traffic.perception.readiness import READY, first_blocker, may_steer
from drivengine_core.traffic.routing.conduct import wants_to_race
from drivengine_core.traffic.routing.planning import plan_route
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode, PathState, Reason
from drivengine_core.traffic.state.facts import STANDING, flees, has_target
from drivengine_core.traffic.state.requests import Ask, request
from drivengine_core.traffic.state.structs import CommandSource, TaskKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

_BACKS_AFTER, _BACKS_FOR = 0.4, 1.6  # s
_DABS_FROM, _DABS_FOR = 7.0, 1.2  # m/s and s
_ANCHOR = 8.0  # m
_IMPATIENT_AFTER = 1.5  # s of standing, for one that is hunted
_STUCK_AFTER = 14.0  # s within that, after which it drives as others do from its next stand
_RESTS_FOR = 8.0  # s
_SETTLING_PACE = 8.0  # m/s, at which it looks for its place in the traffic
_IN_LANE, _IN_LINE = 0.5, 0.2  # m and rad
_ORDINARY_BRAKING = 2.0  # m/s²
_TURNING_PACE = 3.0  # m/s
_FREE_OF_WALLS = 12.0  # m/s
_BESIDE_TARGET = 35.0  # m, within which it lines up with that


@helper
def takes_to_racing(world: World, car: Row, blocker: int) -> bool:
    """One that got stuck at it first tries for a while as any other would."""
    if not wants_to_race(car) or not may_steer(car, blocker) or is_reeling(world, car):
        return False
    if time_of(world) < car.history.races_at or car.path.state == PathState.FOLLOWING:
        return False
    is_fit = car.trouble.cause == NO_CAUSE and not car.senses.is_falling
    return bool(is_fit and car.motion.speed > -STANDING)


@helper
def begin_racing(world: World, car: Row) -> None:
    set_mode(car, Mode.RACING)
    car.race = BLANK[0].race
    race, motion = car.race, car.motion
    race.aim_x, race.aim_y = outline(car, 10.0)[:2]
    race.verge_x, race.verge_y, race.verge_z, race.aim_z = motion.x, motion.y, motion.z, motion.z
    race.anchor_x, race.anchor_y = motion.x, motion.y
    race.free_at = race.anchored_at = time_of(world)
    request(car, Ask.BEARINGS)


@helper
def keeps_racing(world: World, car: Row, blocker: int) -> bool:
    """Told to stop, it first gets into its lane at a speed from which any driver could go on."""
    now, race, is_standing = time_of(world), car.race, abs(car.motion.speed) < STANDING
    if car.host.command_source == CommandSource.PLAYER or (blocker != READY and is_standing):
        return False
    if now - race.anchored_at > _STUCK_AFTER and is_standing:
        car.history.races_at = now + _RESTS_FOR
        return False
    return bool(wants_to_race(car) or not (is_standing or _has_settled(world, car)))


@helper
def _has_settled(world: World, car: Row) -> bool:
    place, speed = car.place, car.motion.speed
    if place.lane == NONE or abs(place.offset) > _IN_LANE or speed > _SETTLING_PACE + 1:
        return False
    lane, heading = world.graph.lanes[place.lane], world.graph.points[place.segment].heading
    to_stop = braking_distance(car, _ORDINARY_BRAKING) + car.spec.length
    has_road = place.s > car.spec.length and road_left(world.graph, place.lane, place.s) > to_stop
    return bool(
        has_road and not lane.is_connector and abs(wrapped(car.motion.yaw - heading)) < _IN_LINE
    )


@helper
def race(world: World, car: Row) -> None:
    if car.place.lane != NONE:
        plan_route(world, car, reach_of(car))
    course = lay_course(world, car)
    spared = car.target.car if car.task.kind == TaskKind.RAM else NONE
    pace, reason = _pace_for(world, car)
    forecasts = make_forecasts(world, car, course, spared)
    situation = Situation(course, forecasts, pace, Caution.RIVALS, 0.0)
    stations, speed = world.scratch.stations[: course.stations], max(car.motion.speed, 0.0)
    x, y, cos, sin = outline(car, 0.0)[:4]
    number, along, offset = locate_on(stations, x, y, int(ASTERN / SPACING))
    facing = cos * stations[number].cos + sin * stations[number].sin
    keenness = keenest(car, stations, situation, along, speed, facing)
    line = choose_line(world, car, situation, _home_offset(car, stations), keenness)
    own = car.race
    own.offset, curvature = line.steer
    own.aim_x, own.aim_y, own.aim_z = aim_on(car, stations, along, speed, own.offset)
    if curvature < math.inf:
        travel = min(lookahead(car, speed), 1.0 / max(abs(curvature), 1e-3))
        own.aim_x, own.aim_y = along_arc(pose_of(car), travel, travel * curvature)[:2]
    own.is_on_pavement = surface_at(car, stations[number], offset) == Surface.PAVEMENT
    begin_decision(car)
    restrict(
        car,
        keenness,
        reason if pace < speed + 1 else Reason.BEND if keenness < 0 else Reason.OPEN_ROAD,
        NONE,
    )
    stop_within(car, min(course.end - along, 1e6), course.reason, NONE)
    holder = NONE if line.trial.met == NONE else world.scratch.forecasts[line.trial.met].owner
    restrict(car, line.acceleration, Reason.IN_THE_WAY, holder)
    _try_brakes(world, car)
    is_willing = pace > 1.0 and course.end - along > 3.0
    _shunt(world, car, situation, line, is_willing)
    _note_headway(world, car, is_willing)
    if car.place.lane != NONE:
        limit_for_goal(car)


@helper
def _try_brakes(world: World, car: Row) -> None:
    """Once, before it gets fast in a model whose brakes nobody has felt."""
    is_untried = car.handling.sure_brake <= UNTRIED_BRAKE
    if is_untried and car.race.dabs_until == -math.inf and car.motion.speed > _DABS_FROM:
        car.race.dabs_until = time_of(world) + _DABS_FOR
    if is_untried and time_of(world) < car.race.dabs_until:
        restrict(car, -car.style.hardest_braking, Reason.TAKING_CARE, NONE)


@helper
def _pace_for(world: World, car: Row) -> tuple[float, Reason]:
    if first_blocker(world, car) != READY:
        return 0.0, Reason.NOT_READY
    pace, reason = pace_by_task(world, car)
    if car.race.turns_round:
        return min(pace, _TURNING_PACE), Reason.TAKING_CARE
    if not wants_to_race(car):
        return min(pace, _SETTLING_PACE), Reason.TAKING_CARE
    return pace, reason


@helper
def _home_offset(car: Row, stations: Table) -> float:
    target, kind = car.target, car.task.kind
    is_rough = kind == TaskKind.RAM or kind == TaskKind.BLOCK
    if not has_target(car) or flees(car) or abs(target.gap) > _BESIDE_TARGET:
        return 0.0
    if not is_rough and target.aside == 0:
        return 0.0
    near = int(clamp((ASTERN + target.gap) / SPACING, 0.0, len(stations) - 1.0))
    offset = locate_on(stations, target.x, target.y, near)[2]
    return clamp(offset, -8.0, 8.0) + float(target.aside)


@helper
def _shunt(world: World, car: Row, situation: Situation, line: Line, is_willing: bool) -> None:
    """It backs up from what it stands too near to steer round, with the wheel the other way."""
    now, own, trial = time_of(world), car.race, line.trial
    is_hemmed_in = trial.travel < 0.7 * room_to_steer(car) and abs(trial.their_speed) < 1.0
    is_held = is_willing and is_hemmed_in and trial.seconds < math.inf
    if not is_held or abs(car.motion.speed) > 2 * STANDING or now < own.backs_until:
        own.free_at = now
    waited = is_willing * (now - max(car.wait.still_since, own.backs_until))
    if now - own.free_at > _BACKS_AFTER or waited > _seconds_to_wait(car, trial, now):
        own.backs_until = now + _BACKS_FOR
    if has_overshot(car) and car.motion.speed < STANDING:
        own.backs_until = now + _BACKS_AFTER
    if now < own.backs_until and not _finds_way_back(world, car, situation):
        own.backs_until = now
    car.driver.is_reversing = now < own.backs_until


@helper
def _seconds_to_wait(car: Row, trial: Trial, now: float) -> float:
    """The seconds for which it stands. Traffic will move in the end, but a kerb will not."""
    if flees(car) and now < car.target.moved_at + _STUCK_AFTER:
        return _IMPATIENT_AFTER
    return 2 * _IMPATIENT_AFTER if trial.met == NONE else math.inf


@helper
def back_out(world: World, car: Row) -> None:
    car.race.backs_until = time_of(world) + _BACKS_FOR


@helper
def _finds_way_back(world: World, car: Row, situation: Situation) -> bool:
    """If it can, with the wheel so that its nose comes round to its aim."""
    for share in (-1.0, 0.0, 0.5):
        car.race.backing_curvature = share * racing_curvature(car)
        if _has_room_behind(world, car, situation):
            return True
    return False


@helper
def _has_room_behind(world: World, car: Row, situation: Situation) -> bool:
    stations, near = world.scratch.stations[: situation.course.stations], int(ASTERN / SPACING)
    allowed = max(overhang(stations, outline(car, 0.0), near, -1), 0.5)
    to_stop = 0.6 + 0.5 * max(-car.motion.speed, 0.0)
    for share in (0.3, 0.6, 1.0):
        travel = -share * to_stop
        body = body_at(car, along_arc(pose_of(car), travel, travel * car.race.backing_curvature))
        for it in world.scratch.forecasts[: situation.forecasts]:
            it.notices_in = 0.0
            if may_meet(it, body, 1.0, 0.3 + swerve_within(it, 1.0), True):
                return False
    return overhang(stations, body, near, -1) <= allowed


@helper
def _note_headway(world: World, car: Row, is_willing: bool) -> None:
    own, motion = car.race, car.motion
    if not is_willing or portable.hypot(motion.x - own.anchor_x, motion.y - own.anchor_y) > _ANCHOR:
        own.anchor_x, own.anchor_y, own.anchored_at = motion.x, motion.y, time_of(world)
    own.is_willing = is_willing
    if motion.speed > _FREE_OF_WALLS:
        car.walls.count = 0
