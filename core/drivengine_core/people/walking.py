"""One thought of a person: where it is, what it is about, and its velocity until the next."""

import math
from typing import NamedTuple

from drivengine_core.chance import draw
from drivengine_core.lanes.geometry import clamp, wrapped
from drivengine_core.people.hazards import look_out, way_round, way_to_safety, would_step_in
from drivengine_core.people.kerb import seek_ticket
from drivengine_core.people.lists import keep_cell
from drivengine_core.people.places import Track, locate, point_on, sense_of, track_of
from drivengine_core.people.routes import move_on, pick_place, turn_round
from drivengine_core.people.steering import is_one_stream, look_about, pace_among, velocity_among
from drivengine_core.people.survey import surveyed
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.crowd import Crowd, Errand, is_crossing, position_at, slot_of
from drivengine_core.traffic.state.structs import Activity
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

THINKS_EVERY = 0.2  # s

_LOOKS_AHEAD = 2.0  # m
_RUNNING, _JUMPING = 2.6, 4.5  # times its pace; and m/s
_GAINS = 2.5  # of the speed that it wants, in a second
_TURNS = 6.0  # rad/s
_OFF_THE_EDGE = 0.2  # m, as it cuts the corner to the point that it makes for
_STOPS_IN = 0.5  # s
_ARRIVED, _NEAR_ENOUGH = 0.15, 0.6  # m; the second at a bus stop
_STRAYED = 0.3  # m beyond its walkway, towards traffic
_FAR_STRAYED = 2.5  # and on the other side, where there may be another road
_OVER_THE_KERB, _GOES_ON_FROM = 0.15, 1.5  # m into the road with no ticket: it steps back, or on
_RESTS = 3.0, 15.0  # s, at the end of a stroll: the least and the most
_ROOM_TO_REST = 1.2  # m between the offsets of a walkway
_GIVES_UP_AFTER = 70.0, 140.0  # s at a kerb: without lights and with
_TURNS_BACK_AFTER = 2.0, 8.0  # s of being kept from a pavement by a body, and from a crossing


class _Intent(NamedTuple):
    side: float  # the offset that it would like
    room: float  # m after which it is to stand
    pace: float
    activity: Activity


@helper
def catch_up(crowd: Crowd, person: Row, now: float) -> float:
    """Moves it to the present, and returns the seconds since its last thought."""
    since = now - person.thought_at
    person.x, person.y = position_at(person, now)
    person.z, person.yaw = (
        person.z + since * person.vz,
        wrapped(person.yaw + since * person.yaw_rate),
    )
    person.walked += since * portable.hypot(person.vx, person.vy)
    person.thought_at = now
    keep_cell(crowd, person)
    return float(since)


@helper
def halt(person: Row) -> None:
    person.vx = person.vy = person.vz = person.yaw_rate = 0.0


@helper
def think(world: World, person: Row, loose: Table) -> None:
    """`loose` has the slots of the cars that keep to no lane."""
    crowd, elapsed = world.crowd, catch_up(world.crowd, person, time_of(world))
    if person.leg == NONE:
        return
    surveyed(world, person.leg >> 1)
    locate(crowd, person)
    move_on(world, person, track_of(crowd, person))
    way, track = crowd.ways[person.leg >> 1], track_of(crowd, person)
    slot = slot_of(person)
    crowd.strays[slot] = is_stray = _is_stray(way, person, crowd.strays[slot])
    bodies = world.scratch.neighbours[: look_out(world, person, loose, is_stray)]
    roadward = sense_of(person.leg) * (not is_crossing(way))
    east, north = way_to_safety(bodies, person, (-roadward * track.sin, roadward * track.cos))
    if east != 0 or north != 0:
        person.activity, person.wary_until = Activity.DODGING, time_of(world) + 2 * THINKS_EVERY
        crowd.strays[slot] = True
        _set_velocity(crowd, person, (east * _JUMPING, north * _JUMPING), (east, north))
        return
    is_on_crossing = is_crossing(way)
    intent = _to_cross(world, person, track) if is_on_crossing else _to_walk(world, person, track)
    _pursue(world, person, intent, bodies, elapsed)


@helper
def _is_stray(way: Row, person: Row, was_stray: bool) -> bool:
    """One who has strayed may be in any road, until it is back on its walkway."""
    leeway = _STRAYED if was_stray else _FAR_STRAYED
    is_beyond = not -leeway < person.s < way.length + leeway
    if is_beyond or not way.is_open or person.thought_at < person.wary_until:
        return True
    if is_crossing(way):
        if not person.has_ticket and _to_kerb(way, person) < -_OVER_THE_KERB:
            return True
        is_in_road = way.kerbs[0] + _STRAYED < person.s < way.kerbs[1] - _STRAYED
        return bool(abs(person.offset) > way.left + (_STRAYED if is_in_road else leeway))
    return bool(not way.right - leeway < person.offset < way.left + _STRAYED)


@helper
def _to_kerb(way: Row, person: Row) -> float:
    """At the start of a crossing. It is negative in the road."""
    return float(sense_of(person.leg) * (way.kerbs[person.leg & 1] - person.s))


@helper
def _own_side(world: World, person: Row, track: Track) -> float:
    middle, half = (track.left + track.right) / 2, (track.left - track.right) / 2
    return float(middle + _hand(world) * person.bias * half)


@helper
def _hand(world: World) -> float:
    """People keep to the side that cars do."""
    return 1.0 if world.globals[0].left_hand else -1.0


@helper
def _to_walk(world: World, person: Row, track: Track) -> _Intent:
    now, side = time_of(world), _own_side(world, person, track)
    if not _is_bound_over(world.crowd, person):
        person.waiting_since = now
    elif now - person.waiting_since > _GIVES_UP_AFTER[1]:  # in the queue for the kerb
        turn_round(person)
        pick_place(world, person)
    if now < person.flees_until:
        return _Intent(side, math.inf, _RUNNING * person.pace, Activity.FLEEING)
    if person.stop != 0 and now > person.stroll_until:
        person.errand, person.goal_leg, person.stop, person.is_boarding = (
            Errand.STROLL,
            NONE,
            0,
            False,
        )
    if person.errand == Errand.GO_TO and person.leg >> 1 == person.goal_leg >> 1:
        room = sense_of(person.leg) * (person.goal_s - person.s)
        if person.stop != 0:  # it waits at the back, and gets on at the kerb
            side = track.left if (person.leg & 1 == 0) == person.is_boarding else track.right
        if abs(room) > (_NEAR_ENOUGH if person.stop != 0 else _ARRIVED):
            return _Intent(side, room, person.pace, Activity.WALKING)
        person.errand = Errand.STAY
    if person.errand == Errand.STAY:
        room = clamp(0.0, -track.along, track.to_go)
        activity = Activity.STANDING if person.stop == 0 else Activity.AT_BUS_STOP
        return _Intent(clamp(track.side, track.right, track.left), room, person.pace, activity)
    if person.errand == Errand.STROLL and now > person.stroll_until:
        _end_stroll(world, person, track)
    if now < person.rests_until:
        back = track.left if person.leg & 1 else track.right
        return _Intent(back, 2 * abs(back - track.side), person.pace, Activity.STANDING)
    return _Intent(side, math.inf, person.pace, Activity.WALKING)


@helper
def _end_stroll(world: World, person: Row, track: Track) -> None:
    """It lingers at the back of the pavement if there is room, as at a door or a window."""
    if min(track.along, track.to_go) > _LOOKS_AHEAD:
        pick_place(world, person)
        if track.left - track.right > _ROOM_TO_REST:
            person.rests_until = time_of(world) + _RESTS[0] + (_RESTS[1] - _RESTS[0]) * draw(person)


@helper
def _to_cross(world: World, person: Row, track: Track) -> _Intent:
    now, way = time_of(world), world.crowd.ways[person.leg >> 1]
    to_kerb, side = _to_kerb(way, person), _own_side(world, person, track)
    if to_kerb < -_GOES_ON_FROM and not person.has_ticket:  # it has jumped or been put there
        person.has_ticket, person.wary_until = True, now + way.length / person.pace
    if not person.has_ticket:
        seek_ticket(world, person, way)
    if person.has_ticket:
        is_fleeing, person.is_asking = now < person.flees_until, False
        pace = person.pace * (_RUNNING if is_fleeing else 1.0)
        return _Intent(side, math.inf, pace, Activity.FLEEING if is_fleeing else Activity.CROSSING)
    if now - person.waiting_since > _GIVES_UP_AFTER[int(way.plan != NONE)] or not way.is_open:
        turn_round(person)
        person.has_ticket = True  # for the way back, on which no zone lies
        pick_place(world, person)
    return _Intent(side, to_kerb, person.pace, Activity.WAITING)


@helper
def _pursue(world: World, person: Row, intent: _Intent, bodies: Table, elapsed: float) -> None:
    crowd, track = world.crowd, track_of(world.crowd, person)
    side, room, is_barred = intent.side, intent.room, False
    if len(bodies) > 0 and room > 0:
        side, to_body = way_round(bodies, track, side)
        is_barred = to_body < math.inf and _is_barred(crowd, person, track, side)
        if is_barred:
            side, room = track.side, min(room, max(to_body, 0.0))
        elif to_body < math.inf:
            is_clear = (side - track.side) * (side - intent.side) < 0 or abs(
                side - track.side
            ) < 0.1
            room, track = room if is_clear else min(room, max(to_body, 0.0)), _widened(track, side)
    cos, sin, distance = _way_to(crowd, person, track, side, room)
    pace = min(intent.pace, distance / _STOPS_IN) if room < _LOOKS_AHEAD else intent.pace
    pace *= distance > _ARRIVED / 2 and not would_step_in(bodies, cos, sin)
    velocity, is_queueing = (0.0, 0.0), False
    if pace > 0:
        count, is_queueing = look_about(crowd, person, cos, sin)
        near = crowd.near[:count]
        share = pace_among(near, track)
        if share < 1 and len(bodies) == 0 and is_one_stream(near, cos, sin):  # it keeps its place
            edge = min(_OFF_THE_EDGE, (track.left - track.right) / 2)
            own = clamp(track.side, track.right + edge, track.left - edge)
            cos, sin, _ = _way_to(crowd, person, track, own, room)
        pace = min(pace, intent.pace * share)
        pace = min(pace, portable.hypot(person.vx, person.vy) + _GAINS * intent.pace * THINKS_EVERY)
        velocity = velocity_among(near, person, track, (cos, sin, pace), _hand(world))
    if intent.activity == Activity.WAITING:
        velocity = _short_of_kerb(track, velocity, intent.room)
    headway = velocity[0] * cos + velocity[1] * sin
    activity = _activity_of(crowd, person, intent.activity, headway, is_queueing)
    is_held = headway < 0.25 * pace or (is_barred and headway < 0.3)
    if (
        activity == Activity.WAITING
        and person.activity == Activity.WAITING
        and is_held
        and intent.room > -_OVER_THE_KERB
    ):
        velocity = 0.0, 0.0
    is_held &= activity != Activity.WAITING or intent.room <= -_OVER_THE_KERB
    person.held_seconds = (
        person.held_seconds + elapsed if is_held else max(person.held_seconds - elapsed, 0.0)
    )
    person.activity = activity
    is_moving = portable.hypot(velocity[0], velocity[1]) > 0.15
    facing = (track.cos, track.sin) if activity == Activity.WAITING else (0.0, 0.0)
    if activity == Activity.AT_BUS_STOP:  # the road
        facing = -sense_of(person.leg) * track.sin, sense_of(person.leg) * track.cos
    _set_velocity(crowd, person, velocity, velocity if is_moving else facing)
    _think_of_turning_back(world, person, is_barred)


@helper
def _short_of_kerb(track: Track, velocity: tuple[float, float], room: float) -> tuple[float, float]:
    """No step round another person may take it into the road."""
    onward = velocity[0] * track.cos + velocity[1] * track.sin
    excess = max(onward - max(room, 0.0) / (1.5 * THINKS_EVERY), 0.0)
    return velocity[0] - excess * track.cos, velocity[1] - excess * track.sin


@helper
def _is_barred(crowd: Crowd, person: Row, track: Track, side: float) -> bool:
    """It leaves a crossing to get round something, but not a pavement."""
    is_off = not track.right - _STRAYED < side < track.left + _STRAYED
    is_back_again = (
        abs(side - clamp(track.side, track.right, track.left)) < abs(side - track.side) + 0.01
    )
    return bool(is_off and is_back_again and not is_crossing(crowd.ways[person.leg >> 1]))


@helper
def _widened(track: Track, side: float) -> Track:
    along, to_go, own, right, left, cos, sin = track
    return Track(along, to_go, own, min(right, side), max(left, side), cos, sin)


@helper
def _way_to(
    crowd: Crowd, person: Row, track: Track, side: float, room: float
) -> tuple[float, float, float]:
    """The direction and the distance to the point of its walkway that it makes for."""
    way, sense = crowd.ways[person.leg >> 1], sense_of(person.leg)
    ahead = min(room, _LOOKS_AHEAD, max(track.to_go, 0.0) + 0.5)
    x, y = point_on(crowd, way, person.s + sense * ahead, sense * side)[:2]
    distance = portable.hypot(x - person.x, y - person.y)
    if distance < 1e-6:
        return track.cos, track.sin, 0.0
    return (x - person.x) / distance, (y - person.y) / distance, distance


@helper
def _is_bound_over(crowd: Crowd, person: Row) -> bool:
    return bool(person.next_leg != NONE and is_crossing(crowd.ways[person.next_leg >> 1]))


@helper
def _activity_of(
    crowd: Crowd, person: Row, meant: Activity, headway: float, is_queueing: bool
) -> Activity:
    """One who is bound for a crossing joins the queue for it, and does not push through."""
    if (
        meant == Activity.WALKING
        and _is_bound_over(crowd, person)
        and is_queueing
        and headway < 0.3
    ):
        return Activity.WAITING
    is_standing = meant in (Activity.STANDING, Activity.WAITING, Activity.AT_BUS_STOP)
    return Activity.WALKING if is_standing and headway > 0.4 else meant


@helper
def _think_of_turning_back(world: World, person: Row, is_barred: bool) -> None:
    way = world.crowd.ways[person.leg >> 1]
    if is_barred and person.held_seconds > _TURNS_BACK_AFTER[0] and person.errand == Errand.STROLL:
        turn_round(person)
        pick_place(world, person)
        person.held_seconds = 0.0
    elif is_crossing(way) and person.held_seconds > _TURNS_BACK_AFTER[1]:
        turn_round(person)
        person.held_seconds, person.wary_until = 0.0, time_of(world) + way.length / person.pace


@helper
def _set_velocity(
    crowd: Crowd, person: Row, velocity: tuple[float, float], facing: tuple[float, float]
) -> None:
    """With zeros to face, it does not turn."""
    point = crowd.points[crowd.ways[person.leg >> 1].first_point + person.segment]
    person.vx, person.vy = velocity
    person.vz = clamp(point.grade, -0.2, 0.2) * (person.vx * point.cos + person.vy * point.sin)
    person.yaw_rate = 0.0
    if facing[0] != 0 or facing[1] != 0:
        turn = wrapped(portable.atan2(facing[1], facing[0]) - person.yaw)
        person.yaw_rate = clamp(turn / (1.25 * THINKS_EVERY), -_TURNS, _TURNS)
