"""Projects obstacles, and cars that are out of their lanes, onto the lanes that they cover."""

from typing import NamedTuple

from drivengine_core.lanes.geometry import (
    SAME_DECK,
    clamp,
    half_extents,
    nearest_segment,
    pose_at,
    relative_to,
    wrapped,
)
from drivengine_core.lanes.layouts import LEFT, RIGHT, BayKind
from drivengine_core.lanes.spatial import cell_entries, cell_span
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.bicycle import pose_now
from drivengine_core.traffic.models.footprint import attitude
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.models.motion_primitives import after_leg, body_at, has_path, wobble
from drivengine_core.traffic.models.trailer import box_round
from drivengine_core.traffic.perception.place import abreast_on, stray_of
from drivengine_core.traffic.perception.prediction import is_obvious_way
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.car import WARM_BYTES
from drivengine_core.traffic.state.crowd import BODY_RADIUS, owner_of, position_at
from drivengine_core.traffic.state.enums import Breach, Manoeuvre, Mode, Reason
from drivengine_core.traffic.state.facts import (
    STANDING,
    has_siren,
    is_cycling,
    is_in_bay,
    is_lost,
    is_racing,
    may_break,
    moves_soon,
    passes,
    pushes_in,
    velocity_of,
)
from drivengine_core.traffic.state.reservations import is_oversize
from drivengine_core.traffic.state.structs import Activity, Body, CommandSource
from drivengine_core.traffic.state.world import World, occupancies_held, time_of
from drivengine_kernels import helper, portable, prefetch, wide

_OUT_OF_LANE = 0.6  # m of offset from which a car may be in the way of other lanes, at most
_BESIDE = 3.5  # m from a centre line within which an occupancy can matter
_CLAIMED_WITHIN = 1.7  # m of a centre line
_ANTICIPATION = 2.0  # s for which an obstacle's sideways motion is extended
_RACERS_ANTICIPATION = 0.8
_SHORTEST_VEHICLE = 1.2  # m: a shorter obstacle is on foot, and keeps to no lane
_CYCLISTS_BERTH = 1.3  # m. With what drivers leave any obstacle, it makes the 1.5 m of the law.
_QUEUEING = 3.0  # m/s
_LYING = 1.5  # m across, of a person who may have fallen
_ALIGNED, _TURNING = 0.7, 0.15  # radians from a lane, and from the start of a turn
_STRAIGHT = 100.0  # m of radius
_EDGE_SIGHT = 120.0  # m beyond an open end, for which a car that has left the map is in its way

_Box = tuple[float, float, float, float, float, float]  # x, y, z, yaw, length, width


class _Occupant(NamedTuple):
    owner: int
    lane: int  # its own, whose list has it already
    foresight: float  # s
    moves_soon: bool
    is_claim: bool
    is_player: bool
    is_urgent: bool
    roams: bool  # it may be beyond an open end


@helper
def clear_occupancies(world: World) -> None:
    for index in range(occupancies_held(world)):
        heads = world.lane_heads[world.occupancies[index].lane]
        heads.first_occupancy = heads.first_expectation = NONE
    world.globals[0].occupancy_count = 0


@helper
def refresh_occupancies(world: World) -> None:
    """Those beyond the table's end are counted, so that the caller can grow it and call again."""
    clear_occupancies(world)
    for index in range(world.globals[0].obstacle_count):
        it = world.obstacles[index]
        x, y, z = it.position[0], it.position[1], it.position[2]
        box = x, y, z, attitude(it.rotation)[0], it.length, it.width
        is_vehicle = it.length >= _SHORTEST_VEHICLE
        occupant = _Occupant(
            -2 - index, NONE, _ANTICIPATION, False, False, is_vehicle, False, False
        )
        _occupy_lanes(world, box, (it.velocity[0], it.velocity[1]), occupant)
    for slot in range(world.crowd.tally[0].slots_used):
        if world.crowd.strays[slot]:
            _occupy_for_stray(world, slot)
    listed, count = world.listed, 0
    for slot in range(world.globals[0].slots_used):
        listed[count], count = slot, count + (world.roll[slot] & roll.OUT_OF_LANE != 0)
    for at in range(count):
        prefetch(world.cars, listed[min(at + 2, count - 1)], WARM_BYTES)
        car = world.cars[listed[at]]
        occupy(world, car)
        if has_path(car) and car.search.claims_path:
            _claim_path(world, car)
        elif pushes_in(car, time_of(world)):
            _claim_way_to_aim(world, car)


@helper
def _occupy_for_stray(world: World, slot: int) -> None:
    """Drivers wait for a person in the road, but go round one whom the host has laid there."""
    person, size = world.crowd.people[slot], 2 * BODY_RADIUS
    (x, y), is_afoot = position_at(person, time_of(world)), person.activity != Activity.TAKEN_OVER
    size = size if is_afoot else _LYING
    occupant = _Occupant(
        owner_of(slot), NONE, _ANTICIPATION / 2, is_afoot, False, False, False, False
    )
    _occupy_lanes(world, (x, y, person.z, person.yaw, size, size), (person.vx, person.vy), occupant)


@helper
def occupy(world: World, car: Row) -> None:
    """With its body, and with the stretch of the oncoming lane that it has claimed."""
    place, is_loose = car.place, _is_loose(world, car)
    x, y, z, yaw, speed = pose_now(car, time_of(world))
    x, y, width = box_round(car, x, y, yaw)
    box = x, y, z, yaw, car.spec.length, width + 2 * _CYCLISTS_BERTH * _needs_berth(car)
    rolling = speed * portable.cos(yaw), speed * portable.sin(yaw)
    # A car's own driver keeps it out of trouble, for as long as that is in control.
    foresight = _ANTICIPATION if is_loose and not has_path(car) else 0.0
    is_player = car.host.command_source == CommandSource.PLAYER
    is_urgent = is_player and has_siren(car)
    if is_racing(car):
        foresight = _RACERS_ANTICIPATION
        is_urgent = may_break(car, Breach.LIGHTS) or may_break(car, Breach.SIGNS)
    lane, roams = wide(place.listed_lane), car.driver.mode == Mode.LEAVING or is_lost(car)
    occupant = _Occupant(
        car.id,
        lane,
        foresight,
        moves_soon(car) or _cycles_in_a_queue(car),
        False,
        is_player,
        is_urgent,
        roams,
    )
    left_lane = NONE if is_loose else _lane_being_left(world, car)
    if left_lane != NONE:
        _occupy_lane(world, left_lane, box, rolling, occupant)
    else:
        _occupy_lanes(world, box, velocity_of(car) if is_loose else rolling, occupant)
    claimed = car.manoeuvre.claimed_s - place.odometer
    slot = world.graph.lanes[place.lane].oncoming if claimed > 0 else NONE
    if slot != NONE:
        s = abreast_on(world.graph, car, slot)[0]
        _add(world, slot, (s - claimed, s, -1.0, 1.0), 0.0, 0.0, occupant)


@helper
def _needs_berth(car: Row) -> bool:
    """Not a cyclist who stands until a gap comes: a car beside it would never leave one."""
    is_waiting = car.motion.speed < STANDING and car.shown.reason == Reason.SEEKING_A_GAP
    return is_cycling(car) and not is_waiting


@helper
def _cycles_in_a_queue(car: Row) -> bool:
    """Then there is no room ahead of it, and nothing to gain by getting round it."""
    is_held = car.shown.reason not in (Reason.DESTINATION, Reason.OBSTACLE)
    return bool(
        is_cycling(car) and car.motion.speed < _QUEUEING and is_held and car.host.has_driver
    )


@helper
def _lane_being_left(world: World, car: Row) -> int:
    """By a lane change that surely touches no other, which saves a search; or else NONE."""
    if car.driver.manoeuvre != Manoeuvre.CHANGE_LANE or car.body.kind != Body.KINEMATIC:
        return NONE
    lane, place = world.graph.lanes[car.place.lane], car.place
    is_mid_lane = car.spec.length < place.s < lane.length - car.spec.length
    is_straight = (
        lane.tightest_radius > _STRAIGHT and lane.usable_to - lane.usable_from >= lane.length
    )
    side = LEFT if car.lateral.from_offset > 0 else RIGHT
    is_from_next = abs(car.lateral.from_offset) < 1.2 * world.graph.points[place.segment].width
    return int(lane.change[side]) if is_mid_lane and is_straight and is_from_next else NONE


@helper
def _is_loose(world: World, car: Row) -> bool:
    """Whether it goes where no lane says: a player's car, a racing one, or one that was hit."""
    return bool(
        car.place.lane == NONE or is_racing(car) or time_of(world) < car.driver.shaken_until
    )


@helper
def is_out_of_lane(world: World, car: Row) -> bool:
    if car.place.lane == NONE:
        return not (is_in_bay(car) and car.berth.kind == BayKind.PARKING)
    if _is_loose(world, car) or is_cycling(car) or passes(car.driver.manoeuvre) or is_shifting(car):
        return True
    if is_oversize(world, car):
        return True
    point = world.graph.points[car.place.segment]
    spare = clamp((point.width - car.spec.width) / 2, 0.25, _OUT_OF_LANE)
    return bool(stray_of(world.graph, car) > spare)


@helper
def _claim_path(world: World, car: Row) -> None:
    path, occupant = (
        car.path,
        _Occupant(car.id, NONE, 0.0, moves_soon(car), True, False, False, False),
    )
    pose = path.x, path.y, path.yaw
    for index in range(path.leg, path.leg_count):
        pose = after_leg(car, pose, path.legs[index])
        if (path.leg_count - index) % 2 == 1:
            x, y = body_at(car, pose)[:2]
            box = x, y, car.motion.z, pose[2], car.spec.length, car.spec.width + 2 * wobble(car)
            _occupy_lanes(world, box, (0.0, 0.0), occupant)


@helper
def _claim_way_to_aim(world: World, car: Row) -> None:
    race, motion = car.race, car.motion
    yaw = portable.atan2(race.aim_y - motion.y, race.aim_x - motion.x)
    box = race.aim_x, race.aim_y, motion.z, yaw, 1.5 * car.spec.length, car.spec.width
    _occupy_lanes(
        world, box, (0.0, 0.0), _Occupant(car.id, NONE, 0.0, True, True, False, False, False)
    )


@helper
def _occupy_lanes(
    world: World, box: _Box, velocity: tuple[float, float], occupant: _Occupant
) -> None:
    travel = min(portable.hypot(velocity[0], velocity[1]) * occupant.foresight, 30.0)
    reach = portable.hypot(box[4], box[5]) / 2 + travel + 1.0
    _occupy_within(world, box, velocity, occupant, reach, False)
    if occupant.roams:
        _occupy_within(world, box, velocity, occupant, _EDGE_SIGHT, True)


@helper
def _occupy_within(
    world: World,
    box: _Box,
    velocity: tuple[float, float],
    occupant: _Occupant,
    reach: float,
    only_exits: bool,
) -> None:
    x, y = box[:2]
    west, east = cell_span(x, reach)
    for column in range(west, east + 1):
        first, last = cell_entries(world.graph, column, y, reach)
        for entry in range(first, last):
            slot = world.graph.cell_lanes[entry]
            if only_exits and not world.graph.lanes[slot].is_exit:
                continue
            latest = world.lane_heads[slot].first_occupancy
            is_done = latest != NONE and world.occupancies[latest].owner == occupant.owner
            if (occupant.is_claim or not is_done) and slot != occupant.lane:
                _occupy_lane(world, slot, box, velocity, occupant)


@helper
def _occupy_lane(
    world: World, slot: int, box: _Box, velocity: tuple[float, float], occupant: _Occupant
) -> None:
    x, y, z, yaw, length, width = box
    lane = world.graph.lanes[slot]
    point = world.graph.points[nearest_segment(world.graph.points, lane, x, y, z)[0]]
    s, offset = relative_to(point, x, y)
    half_s, half_offset = half_extents(length, width, yaw - point.heading)
    drift = (velocity[1] * point.cos - velocity[0] * point.sin) * occupant.foresight
    right, left = offset - half_offset + min(drift, 0.0), offset + half_offset + max(drift, 0.0)
    height = pose_at(point, clamp(s, 0.0, lane.length))[2]
    is_beside = right > _BESIDE or left < -_BESIDE
    end = lane.length + _EDGE_SIGHT * (occupant.roams and lane.is_exit)
    if is_beside or s + half_s < 0 or s - half_s > end or abs(z - height) > SAME_DECK:
        return
    speed, extent = (
        velocity[0] * point.cos + velocity[1] * point.sin,
        (s - half_s, s + half_s, right, left),
    )
    index = _add(world, slot, extent, speed, point.curvature, occupant)
    if occupant.is_player and index != NONE:
        _match_player(world, world.occupancies[index], point, offset, yaw)


@helper
def _match_player(world: World, it: Row, point: Row, offset: float, yaw: float) -> None:
    """Inside a junction it may fit several connectors, and only a turn that it shows is evident."""
    lane, askew = world.graph.lanes[it.lane], abs(wrapped(yaw - point.heading))
    is_in_lane = abs(offset) < point.width / 2 + (0.0 if lane.is_connector else 0.5)
    it.is_player = is_in_lane and askew < _ALIGNED and it.speed > -STANDING
    turned = abs(wrapped(yaw - world.graph.points[lane.first_point].heading))
    it.is_evident = is_obvious_way(world.graph, lane) or (turned > _TURNING and askew < 2 * turned)


@helper
def _add(
    world: World,
    slot: int,
    extent: tuple[float, float, float, float],
    speed: float,
    curvature: float,
    occupant: _Occupant,
) -> int:
    """Returns the new row, or NONE."""
    heads, count = world.lane_heads[slot], world.globals[0].occupancy_count
    if occupant.is_claim and (extent[2] > _CLAIMED_WITHIN or extent[3] < -_CLAIMED_WITHIN):
        return NONE
    if occupant.is_claim and heads.first_occupancy != NONE:
        it = world.occupancies[heads.first_occupancy]
        if it.is_claim and it.owner == occupant.owner:  # one a lane, so that none stops within it
            it.s_from, it.s_to = min(it.s_from, extent[0]), max(it.s_to, extent[1])
            it.right, it.left = min(it.right, extent[2]), max(it.left, extent[3])
            return NONE
    world.globals[0].occupancy_count += 1
    if count < len(world.occupancies):
        it = world.occupancies[count]
        it.s_from, it.s_to, it.right, it.left = extent
        it.speed, it.curvature, it.lane, it.owner = speed, curvature, slot, occupant.owner
        it.is_obstacle = occupant.lane == NONE and not occupant.is_claim
        it.is_claim, it.moves_soon = occupant.is_claim, occupant.moves_soon
        it.is_player = it.is_expected = it.is_evident = False
        it.is_urgent, it.excuse, it.source = occupant.is_urgent, Reason.OPEN_ROAD, count
        it.next, heads.first_occupancy = heads.first_occupancy, count
    return int(count) if count < len(world.occupancies) else NONE
