"""Where the bodies round a racing car may be in the next seconds."""

import math

from drivengine_core.lanes.geometry import clamp, place_on, pose_at, segment_at, wrapped
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.driver.racing.course import Course, reach_of
from drivengine_core.traffic.models.footprint import Rectangle, gap_between, outline
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.perception.neighbours import look_around
from drivengine_core.traffic.state.crowd import is_person, owner_of
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import STANDING, cruise_on, is_in_traffic
from drivengine_core.traffic.state.scratch import FORECAST_POINTS
from drivengine_core.traffic.state.structs import Activity
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper, portable, wide
from drivengine_kernels.portable import square

HORIZON = 4.0  # s

_STRIDE = 2.5  # m between the points of a forecast
_REACTS_IN = 0.7  # s
_BRAKING, _HARDEST_BRAKING = 4.0, 8.5  # m/s² that another driver will use, and may
_SETS_OFF, _GAINS = 1.5, 7.0  # m/s by which it may speed up: at least, and below the limit
_SWERVES = 0.4, 0.8  # m/s sideways, for whatever keeps to no lane; and if that is oncoming
_AMBLES = 0.2  # the same, for a person
_LEAP = 2.0  # m that a person runs who dodges
_FICKLE = 0.3  # m/s more of that, for each m by which a racing car means to move over
_WEAVES = 0.1  # of its speed more, for a racing car
_CRAWLING = 3.0  # m/s
_SWERVES_FOR = 1.8  # s
_STOPS_FOR_US = 5.0  # m/s², with which a driver stops for a car that is already in its way
_SETTLING = 6.0  # m in which a car gets onto its line
_PARALLEL = 0.8  # the cosine of the angle within which one car follows another
_BESIDE_THE_COURSE = 9.0  # m beyond the bounds, from where a forecast's points do not matter
_ALIGNED = 0.6  # rad, within which a racing car goes along its lane


@helper
def make_forecasts(world: World, car: Row, course: Course, spared: int) -> int:
    """Fills `scratch.forecasts`, and says how far. `spared` is a car that is left out, or NONE."""
    count, (own_cos, own_sin) = 0, portable.cos_sin(car.motion.yaw)
    speed = car.motion.speed
    reach_when_braking = braking_distance(car, car.style.braking) + car.spec.length
    for body in world.scratch.neighbours[: look_around(world, car, reach_of(car))]:
        if body.owner == spared and spared != NONE:
            continue
        is_rival = body.slot != NONE and world.cars[body.slot].shown.is_racing
        keeps_clear = is_rival and _comes_after(car, body)  # of two that race, the one behind
        if keeps_clear and min(portable.hypot(body.vx, body.vy), speed) > 2 * _CRAWLING:
            continue
        it = world.scratch.forecasts[count]
        it.owner, it.half_length, it.half_width = body.owner, body.half_length, body.half_width
        it.gap, it.speed = body.gap, portable.hypot(body.vx, body.vy)
        it.acceleration, it.most_acceleration, it.top_speed = 0.0, 0.0, it.speed
        is_oncoming = body.vx * own_cos + body.vy * own_sin < -it.speed / 2
        it.swerve = _AMBLES if is_person(body.owner) else _SWERVES[int(is_oncoming)]
        it.swerve *= body.is_moving
        it.has_priority = is_rival and body.owner < car.id  # or each would count on the other
        it.fends_for_itself = keeps_clear or (is_rival and body.gap > reach_when_braking)
        it.swerve += is_rival * _WEAVES * min(it.speed, 10.0)
        if body.slot != NONE:
            _note_driver(world.graph, world.cars[body.slot], it)
        travel = it.top_speed * (HORIZON + it.top_speed / (2 * _BRAKING))
        it.count = min(int(travel / _STRIDE) + 2, FORECAST_POINTS)
        if body.slot != NONE and _follows_lanes(world.graph, world.cars[body.slot]):
            _along_lanes(world.graph, world.cars[body.slot], it)
        else:
            _straight_on(body, it)
        _stop_for_car(car, it)
        if is_person(body.owner) and _dodges(world.crowd.people[owner_of(body.owner)]):
            it.most = min(it.most, _LEAP)
        if keeps_clear:  # or a huddle of them could never get going
            to_stop = it.speed * (_REACTS_IN + it.speed / (2 * _STOPS_FOR_US))
            it.most, it.swerve = min(it.most, to_stop), 0.0
        count += _comes_near(world.scratch.stations[: course.stations], it)
    return count


@helper
def _dodges(person: Row) -> bool:
    return bool(person.activity == Activity.DODGING)


@helper
def _comes_after(car: Row, body: Row) -> bool:
    """Wholly behind the car as both of them see it, so also round a corner. Of two, only one is."""
    cos, sin = portable.cos_sin(car.motion.yaw)
    east, north = car.motion.x - body.x, car.motion.y - body.y
    lead = min(east * cos + north * sin, east * body.cos + north * body.sin)
    return bool(lead > car.spec.length / 2 + body.half_length)


@helper
def _note_driver(graph: Graph, other: Row, it: Row) -> None:
    """One that stands may set off, but does not get far before it is seen to."""
    if is_in_traffic(other):
        it.swerve = 0.0
    if other.place.lane == NONE or other.motion.speed < -STANDING:
        return
    it.acceleration = max(other.controller.demand, 0.0)
    it.most_acceleration = max(it.acceleration, other.style.acceleration)
    if not other.controller.is_holding:
        cruise = cruise_on(other, graph.lanes[other.place.lane])
        it.top_speed = max(it.speed + _SETS_OFF, min(cruise, it.speed + _GAINS))
    elif other.shown.reason not in (Reason.LIGHT, Reason.GATE):
        it.top_speed = _SETS_OFF


@helper
def _follows_lanes(graph: Graph, other: Row) -> bool:
    if other.place.lane == NONE or other.motion.speed < -STANDING:
        return False
    heading = graph.points[other.place.segment].heading
    return bool(is_in_traffic(other) or abs(wrapped(other.motion.yaw - heading)) < _ALIGNED)


@helper
def _along_lanes(graph: Graph, other: Row, it: Row) -> None:
    """Its centre goes along the lanes that it shows, and its rear axle trails that."""
    place, shown, trail = other.place, other.shown, other.spec.rear_axle
    shift = max(shown.shift_end_s - place.odometer, _SETTLING)
    change = shown.to_offset - place.offset
    if not is_in_traffic(other):  # it may think better of it
        it.swerve, change = it.swerve + _FICKLE * min(abs(change), 3.5) * (it.speed > 0), change / 2
    x, y, cos, sin = outline(other, 0.0)[:4]
    lane, onward = graph.lanes[place.lane], wide(shown.next_lane)
    s = place_on(graph.points, lane, x, y, other.motion.z)[0]
    for index in range(it.count):
        it.x[index], it.y[index], it.cos[index], it.sin[index] = x, y, cos, sin
        rear_x, rear_y, s = x - trail * cos, y - trail * sin, s + _STRIDE
        while s > lane.length and onward != NONE:
            lane, s = graph.lanes[onward], s - lane.length
            onward = graph.links[lane.first_link] if lane.link_count == 1 else NONE
        point = graph.points[segment_at(graph.points, lane, s)]
        share = min((index + 1) * _STRIDE / shift, 1.0)
        offset = place.offset + change * share
        x, y = pose_at(point, s)[:2]
        x, y = x - offset * point.sin, y + offset * point.cos
        length = max(portable.hypot(x - rear_x, y - rear_y), 1e-6)
        cos, sin = (x - rear_x) / length, (y - rear_y) / length


@helper
def _straight_on(body: Row, it: Row) -> None:
    if not body.is_moving:
        it.speed, it.top_speed, it.count = 0.0, 0.0, 2
    for index in range(it.count):
        seconds = index * _STRIDE / it.speed if body.is_moving else 0.0
        it.x[index], it.y[index] = body.x + body.vx * seconds, body.y + body.vy * seconds
        it.cos[index], it.sin[index] = body.cos, body.sin


@helper
def _stop_for_car(car: Row, it: Row) -> None:
    """Whoever follows the car in line, or will stop for it where it stands, goes no farther."""
    own, it.most = outline(car, 0.0), math.inf
    east, north = it.x[0] - own[0], it.y[0] - own[1]
    is_behind = east * own[2] + north * own[3] < -own[4] - it.half_length
    is_in_line = abs(north * own[2] - east * own[3]) < own[5] + it.half_width / 2
    follows = is_behind and is_in_line and it.cos[0] * own[2] + it.sin[0] * own[3] > _PARALLEL
    to_stop = square(it.speed) / (2 * _STOPS_FOR_US) + (_REACTS_IN * it.speed if it.swerve else 0.0)
    for index in range(1, 3 * it.count):
        free = (index - 1) * _STRIDE / 3
        if gap_between(own, _body_after(it, free + _STRIDE / 3)) < min(0.1, it.gap - 0.05):
            if follows or (
                to_stop < free + _STRIDE / 3 and (it.swerve == 0 or car.motion.speed < _CRAWLING)
            ):
                it.most = free if follows else max(free, to_stop)
            return


@helper
def _comes_near(stations: Table, it: Row) -> bool:
    for number in range(0, len(stations), 3):
        station = stations[number]
        reach = (
            max(station.bounds[LEFT], station.bounds[RIGHT]) + _BESIDE_THE_COURSE + it.half_length
        )
        for index in range(0, it.count, 3):
            if abs(it.x[index] - station.x) < reach and abs(it.y[index] - station.y) < reach:
                return True
    return False


@helper
def _body_after(it: Row, travel: float) -> Rectangle:
    index = min(int(travel / _STRIDE), it.count - 2)
    share = travel / _STRIDE - index
    x = it.x[index] + (it.x[index + 1] - it.x[index]) * share
    y = it.y[index] + (it.y[index + 1] - it.y[index]) * share
    index += share > 0.5
    return x, y, it.cos[index], it.sin[index], it.half_length, it.half_width


@helper
def likely_meets(it: Row, body: Rectangle, seconds: float, margin: float) -> bool:
    """If it goes on as it does."""
    travel = _travel(it, it.acceleration, seconds)[0]
    return _meets(it, body, travel, travel, margin)


@helper
def may_meet(it: Row, body: Rectangle, seconds: float, margin: float, has_stopped: bool) -> bool:
    """Whether it brakes or speeds up. It reacts to the car from `it.notices_in` seconds on."""
    stopping = min(seconds, it.speed / _HARDEST_BRAKING)
    least = stopping * (it.speed - _HARDEST_BRAKING * stopping / 2)
    unaware = min(seconds + has_stopped * _REACTS_IN, it.notices_in + _REACTS_IN)
    most, speed = _travel(it, it.most_acceleration, unaware)
    later = speed / _BRAKING if has_stopped else clamp(seconds - unaware, 0.0, speed / _BRAKING)
    most += later * (speed - _BRAKING * later / 2)
    return _meets(it, body, least, most, margin)


@helper
def swerve_within(it: Row, seconds: float) -> float:
    """The m that it might get off its path."""
    return float(it.swerve * min(seconds, _SWERVES_FOR))


@helper
def lies_in_way(it: Row, body: Rectangle) -> bool:
    return _meets(it, body, 0.0, (it.count - 1) * _STRIDE, 0.0)


@helper
def _travel(it: Row, acceleration: float, seconds: float) -> tuple[float, float]:
    """How far it gets, and how fast it is then."""
    run_up = clamp((it.top_speed - it.speed) / max(acceleration, 1e-6), 0.0, seconds)
    speed = it.speed + acceleration * run_up
    return run_up * (it.speed + speed) / 2 + (seconds - run_up) * speed, speed


@helper
def _meets(it: Row, body: Rectangle, least: float, most: float, margin: float) -> bool:
    """Anywhere between those two travels. A car may leave a body that is too near already."""
    most = min(most, it.most)
    reach = most + it.half_length + it.half_width + body[4] + body[5] + margin
    if abs(it.x[0] - body[0]) > reach or abs(it.y[0] - body[1]) > reach:
        return False
    travel = min(least, most)
    while gap_between(body, _body_after(it, travel)) >= min(margin, it.gap - 0.02):
        if travel >= most:
            return False
        travel = min(travel + max(1.5 * it.half_length, 1.0), most)
    return True


@helper
def speed_along(it: Row, cos: float, sin: float, seconds: float) -> float:
    """Of the body by then, in that direction."""
    travel, speed = _travel(it, it.acceleration, seconds)
    index = min(int(travel / _STRIDE), it.count - 2)
    east, north = it.x[index + 1] - it.x[index], it.y[index + 1] - it.y[index]
    return float(speed * (east * cos + north * sin) / _STRIDE)
