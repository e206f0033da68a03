"""Whether a car drives on the lanes, steers for one, or stays out of traffic."""

from drivengine_core.lanes.geometry import pose_at, segment_at
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.modes import set_mode
from drivengine_core.traffic.driver.racing.racer import begin_racing, keeps_racing, takes_to_racing
from drivengine_core.traffic.models.footprint import gap_between
from drivengine_core.traffic.models.lateral import lateral_error
from drivengine_core.traffic.models.motion_primitives import drop_path, has_path
from drivengine_core.traffic.perception.neighbours import look_around, rectangle_of
from drivengine_core.traffic.perception.place import (
    abreast_on,
    has_strayed,
    is_out_of_line,
    lane_under,
)
from drivengine_core.traffic.perception.readiness import first_blocker, may_steer
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode, PathState, Reason
from drivengine_core.traffic.state.facts import (
    class_bit,
    is_cycling,
    is_in_bay,
    is_lost,
    is_on_lane,
    is_parked,
    is_racing,
    is_shunting,
    sight,
)
from drivengine_core.traffic.state.requests import Tally, report, request_rejoining, tally
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Blocker, Body, Cause, CommandSource, EventKind
from drivengine_core.traffic.state.world import World, time_of
from drivengine_core.vehicles import ALL_CLASSES
from drivengine_kernels import helper

_REELING_SECONDS = 2.0  # after a knock, in which being out of line costs a car its lane
_ON_THE_LINE = 0.7  # m


@helper
def settle_mode(world: World, car: Row) -> None:
    blocker = first_blocker(world, car)
    if car.driver.mode == Mode.LEAVING and car.host.command_source != CommandSource.PLAYER:
        return
    if is_in_bay(car):  # `berthing.py` takes it out of there
        set_mode(car, Mode.INACTIVE)
        return
    if is_shunting(car) and may_steer(car, blocker) and not car.motion.has_jumped:
        return
    if is_cycling(car):
        if may_steer(car, blocker) and car.body.kind == Body.KINEMATIC:
            return
        set_mode(car, Mode.UNPLACED)
    if is_racing(car):
        if keeps_racing(world, car, blocker):
            return
        set_mode(car, Mode.UNPLACED)
    elif takes_to_racing(world, car, blocker):
        begin_racing(world, car)
        return
    if not may_steer(car, blocker) and not _is_pulling_up(world, car, blocker):
        set_mode(car, Mode.INACTIVE)
        return
    if is_on_lane(car):
        if not (car.motion.has_jumped or has_strayed(world.graph, car) or _is_thrown(world, car)):
            return
        set_mode(car, Mode.UNPLACED)
        tally(car, Tally.REMATCHES)
    if car.motion.has_jumped:  # whatever it was trying, it is somewhere else now
        set_mode(car, Mode.REJOINING if is_lost(car) else Mode.UNPLACED)
        drop_path(car)
        car.trouble.cause, car.search.again_at = NO_CAUSE, 0.0
    _look_for_lane(world, car)


@helper
def has_to_drive_on(world: World, car: Row) -> bool:
    """One that only waits for its route does not do so in a junction, or across its mouth."""
    if first_blocker(world, car) != Blocker.NO_ROUTE or car.membership.count == 0:
        return False
    return bool(nose_in(reservation_of(world, car, 0), car) > -sight(car))


@helper
def why_out_of_traffic(world: World, car: Row) -> Reason:
    blocker = first_blocker(world, car)
    if blocker == Blocker.NO_ROUTE:
        return Reason.DESTINATION if is_parked(car) else Reason.ROADS_NOT_LOADED
    return Reason.OFF_THE_LANES if blocker == Blocker.NO_LANE else Reason.NOT_READY


@helper
def _is_pulling_up(world: World, car: Row, blocker: int) -> bool:
    """A car that the gate refuses stops along its lane, and is then an obstacle to go round."""
    if not is_on_lane(car) or car.host.command_source == CommandSource.PLAYER:
        return False
    has_pulled_up = car.controller.is_holding and not has_to_drive_on(world, car)
    return bool(blocker == Blocker.TRAFFIC_DISABLED or not has_pulled_up)


@helper
def _is_thrown(world: World, car: Row) -> bool:
    if time_of(world) > car.history.knocked_until + _REELING_SECONDS:
        return False
    point = world.graph.points[car.place.segment]
    return is_out_of_line(car, point, car.place.s, lateral_error(car))


@helper
def _look_for_lane(world: World, car: Row) -> None:
    lane, s = NONE, 0.0
    if _may_rejoin(car):
        lane, s = lane_under(world.graph, car, class_bit(car))
        if lane == NONE and car.path.state == PathState.FINISHED:  # it has found no better
            lane, s = lane_under(world.graph, car, ALL_CLASSES)
    if lane != NONE and not _is_taken(world, car, lane):
        request_rejoining(car, lane, s)
    elif not is_lost(car):
        set_mode(car, Mode.REJOINING)
        report(car, EventKind.CAR_LOST)
    if car.path.state == PathState.FINISHED:
        drop_path(car)


@helper
def _may_rejoin(car: Row) -> bool:
    if car.senses.tilted_seconds > 0 or car.senses.is_falling or has_path(car):
        return False
    has_arrived = car.path.state == PathState.FINISHED and not car.search.is_backing_off
    has_to_get_away = car.driver.mode == Mode.DETOURING or car.trouble.cause == Cause.WEDGED
    return bool(has_arrived or not has_to_get_away)


@helper
def _is_taken(world: World, car: Row, slot: int) -> bool:
    """Whether the car would move over into one that is abreast of it, before both could stop."""
    s, offset = abreast_on(world.graph, car, slot)
    if abs(offset) < _ON_THE_LINE:
        return False
    points, lane = world.graph.points, world.graph.lanes[slot]
    for body in world.scratch.neighbours[: look_around(world, car, abs(offset) + 2.0)]:
        for seconds in (0.0, 0.7, 1.4):
            along = s + seconds * car.motion.speed
            point = points[segment_at(points, lane, along)]
            x, y = pose_at(point, along)[:2]
            x, y = x - seconds * body.vx, y - seconds * body.vy  # as the other sees it
            there = x, y, point.cos, point.sin, car.spec.length / 2 + 0.5, car.spec.width / 2
            is_abreast = body.slot != NONE and body.gap < abs(offset) + 2.0
            if is_abreast and gap_between(there, rectangle_of(body)) < 0.2:
                return True
    return False
