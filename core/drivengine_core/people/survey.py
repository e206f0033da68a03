"""Sets a walkway against the ground that vehicles sweep, on whichever road or junction.

A pavement is narrowed until it is clear of that, and a crossing gets a zone for each lane. One that
cannot be made safe is closed. The result depends only on the loaded lanes, so it is worked out
when somebody first needs it.
"""

import math

from drivengine_core.lanes.geometry import (
    SAME_DECK,
    clamp,
    last_segment,
    pose_on_lane,
    relative_to,
    trailing,
)
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import WalkwayKind
from drivengine_core.lanes.spatial import cell_entries, cell_span
from drivengine_core.people.walk_signals import find_signal
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.footprint import Rectangle
from drivengine_core.traffic.state.crowd import BODY_RADIUS, Crowd, is_crossing
from drivengine_core.traffic.state.world import World
from drivengine_core.vehicles import ENVELOPES, GUIDE_POINTS, SMALL, SWEPT_RIG, TOWING, largest_tier
from drivengine_kernels import helper, portable

_CLEARANCE = BODY_RADIUS + 0.15  # m from a person's centre to a vehicle
_WAITS_BACK = 0.1  # m more, at a kerb
_OVERHANG = 0.25  # m by which a long vehicle may swing out of its lane in a bend
_STRAIGHT, _TIGHT = 200.0, 25.0  # m of radius. Below the second, even a van swings out.
_STRIDE = 0.5  # m between the poses of a sweep
_SEARCHED = 6.0  # m beside a walkway, on top of what a lane's cells cover
_NARROWEST = 0.25  # m between the offsets that are left
_SHALLOWEST_APRON = -0.3  # m
_WIDEST_ROAD = 30.0  # m with no refuge. One walker on a wider one would hold up whole phases.


@helper
def surveyed(world: World, row: int) -> Row:
    way = world.crowd.ways[row]
    if not way.is_surveyed:
        _survey(world, row)
    return way


@helper
def _survey(world: World, row: int) -> None:
    crowd, graph, way = world.crowd, world.graph, world.crowd.ways[row]
    way.is_surveyed = way.is_open = True
    way.left = way.width / 2 - BODY_RADIUS
    way.right = -way.left
    for index in range(way.first_point, last_segment(way) + 1):
        start, end = crowd.points[index], crowd.points[index + 1]
        margin = way.width / 2 + _SEARCHED
        west, east = cell_span((start.x + end.x) / 2, abs(end.x - start.x) / 2 + margin)
        for column in range(west, east + 1):
            reach = abs(end.y - start.y) / 2 + margin
            first, last = cell_entries(graph, column, (start.y + end.y) / 2, reach)
            for slot in graph.cell_lanes[first:last]:
                if crowd.lane_marks[slot] != row and graph.lanes[slot].classes:
                    crowd.lane_marks[slot] = row
                    _set_against(world, row, slot)
    if is_crossing(way):
        _join_zones(world, way)
        _find_kerbs(crowd, way)
    if way.kind == WalkwayKind.SIGNALLED:
        find_signal(world, way)
    if way.left - way.right < _NARROWEST:
        way.is_open, way.right, way.left = False, 0.0, 0.0


@helper
def _set_against(world: World, row: int, slot: int) -> None:
    """On a road a vehicle keeps to its lane. In a junction or a tight bend its body is swept."""
    graph, lane = world.graph, world.graph.lanes[slot]
    largest = largest_tier(lane.viable | lane.viable_in_map)
    if lane.is_connector:
        for tier in range(1 + largest):
            _sweep(world, row, slot, tier)
        return
    if lane.tightest_radius < _TIGHT and not is_crossing(world.crowd.ways[row]):
        _sweep(world, row, slot, SMALL)
    overhang = _OVERHANG * (largest > SMALL and lane.tightest_radius < _STRAIGHT)
    for index in range(lane.first_point, last_segment(lane) + 1):
        point, onward = graph.points[index], graph.points[index + 1]
        half_width = max(point.width, onward.width) / 2 + overhang
        x, y = (point.x + onward.x) / 2, (point.y + onward.y) / 2
        strip = x, y, point.cos, point.sin, (onward.s - point.s) / 2, half_width
        way, level = world.crowd.ways[row], ((point.z + onward.z) / 2, point.grade)
        if not is_crossing(way):
            _narrow(world.crowd, way, strip, level)
            continue
        beside = lane.cycle_lane / 2 * (not way.is_in_junction)
        x, y = x - beside * point.sin, y + beside * point.cos
        strip = x, y, point.cos, point.sin, strip[4], half_width + abs(beside)
        across = _cut(world.crowd, way, strip, level)
        if across[0] < across[1]:
            near, far = _span(_band_of(world.crowd, way), strip)
            middle = (point.s + onward.s) / 2
            _widen_zone(world.crowd, row, slot, (middle + near, middle + far), across, False)


@helper
def _sweep(world: World, row: int, slot: int, tier: int) -> None:
    """From when its nose enters a connector until its tail has left it; or along a road's lane."""
    graph, (length, width, trail), rig = world.graph, ENVELOPES[tier], SWEPT_RIG
    half, is_connector = length / 2, graph.lanes[slot].is_connector
    s = -half - _STRIDE * math.ceil(half / _STRIDE) if is_connector else trail
    axle = tractor_axle = _centre_at(graph, slot, s - trail)[:2]
    lead = GUIDE_POINTS[tier]
    while s < graph.lanes[slot].length + half * is_connector:
        x, y, z = _centre_at(graph, slot, s + lead)
        axle_x, axle_y, cos, sin = trailing((x, y), axle, trail + lead)
        x, y = x - lead * cos, y - lead * sin
        axle, body = (axle_x, axle_y), (x, y, cos, sin, half, width / 2)
        if tier == TOWING:
            kingpin, back = (x + rig.kingpin * cos, y + rig.kingpin * sin), rig.tractor_rear_axle
            axle_x, axle_y, own_cos, own_sin = trailing(kingpin, tractor_axle, back - rig.hitch)
            tractor_axle, behind = (axle_x, axle_y), half - rig.trailer_length / 2
            centre = axle_x + back * own_cos, axle_y + back * own_sin
            tractor = centre[0], centre[1], own_cos, own_sin, rig.tractor_length / 2, width / 2
            _set_against_pose(world.crowd, row, slot, tractor, z, (s + half, s - half))
            body = x - behind * cos, y - behind * sin, cos, sin, half - behind, width / 2
        _set_against_pose(world.crowd, row, slot, body, z, (s + half, s - half))
        s += _STRIDE


@helper
def _set_against_pose(
    crowd: Crowd, row: int, slot: int, body: Rectangle, z: float, ends: tuple[float, float]
) -> None:
    """`ends` has the `s` of the vehicle's nose and of its tail."""
    way, (nose, tail) = crowd.ways[row], ends
    if nose <= -_STRIDE / 2:
        return
    if not is_crossing(way):
        _narrow(crowd, way, body, (z, 0.0))
        return
    across = _cut(crowd, way, body, (z, 0.0))
    if across[0] < across[1]:
        _widen_zone(crowd, row, slot, (nose - _STRIDE, tail + _STRIDE), across, nose < _STRIDE / 2)


@helper
def _centre_at(graph: Graph, slot: int, s: float) -> tuple[float, float, float]:
    """On a connector, or on the lanes before and after it."""
    lane = graph.lanes[slot]
    if s < 0 and lane.origin != slot:
        lane = graph.lanes[lane.origin]
        s += lane.length
    elif s > lane.length and lane.link_count > 0:
        s, lane = s - lane.length, graph.lanes[graph.links[lane.first_link]]
    return pose_on_lane(graph.points, lane, s)[:3]


@helper
def _narrow(crowd: Crowd, way: Row, body: Rectangle, level: tuple[float, float]) -> None:
    """To the wider of the two parts that a body leaves."""
    if portable.hypot(body[0] - way.x, body[1] - way.y) > way.radius + body[4] + body[5] + 1.0:
        return
    for index in range(way.first_point, last_segment(way) + 1):
        point, onward = crowd.points[index], crowd.points[index + 1]
        x, y, half = (point.x + onward.x) / 2, (point.y + onward.y) / 2, (onward.s - point.s) / 2
        if abs(x - body[0]) + abs(y - body[1]) > 1.5 * (half + body[4] + body[5] + way.width):
            continue
        right, left = _span(body, (x, y, -point.sin, point.cos, 0.0, half + BODY_RADIUS))
        right, left = right - _CLEARANCE, left + _CLEARANCE
        if right < way.left and left > way.right and _is_level(point, onward, body, level):
            if right - way.right > way.left - left:
                way.left = right
            else:
                way.right = left


@helper
def _is_level(point: Row, onward: Row, body: Rectangle, level: tuple[float, float]) -> bool:
    """Whether a walkway's segment is on one deck with a body of this height and grade."""
    along = clamp(relative_to(point, body[0], body[1])[0], point.s, onward.s) - point.s
    east, north = point.x + along * point.cos - body[0], point.y + along * point.sin - body[1]
    height = level[0] + level[1] * clamp(east * body[2] + north * body[3], -body[4], body[4])
    return bool(abs(point.z + along * point.grade - height) < SAME_DECK)


@helper
def _band_of(crowd: Crowd, way: Row) -> Rectangle:
    """All that people on a crossing need."""
    point = crowd.points[way.first_point]
    return way.x, way.y, point.cos, point.sin, way.length / 2 + _CLEARANCE, way.left + _CLEARANCE


@helper
def _cut(
    crowd: Crowd, way: Row, body: Rectangle, level: tuple[float, float]
) -> tuple[float, float]:
    """The `s` on a crossing between which a person could touch a body; reversed if at none."""
    band = _band_of(crowd, way)
    near, far = _span(body, band)
    first, last = crowd.points[way.first_point], crowd.points[last_segment(way) + 1]
    if near > band[4] or far < -band[4] or not _is_level(first, last, body, level):
        return math.inf, -math.inf
    return way.length / 2 + near - _CLEARANCE, way.length / 2 + far + _CLEARANCE


@helper
def _span(body: Rectangle, band: Rectangle) -> tuple[float, float]:
    """From where to where a body covers a band that is endless along its axis; reversed if not."""
    x, y, cos, sin, _, half_width = band
    east, north = body[0] - x, body[1] - y
    along, aside = east * cos + north * sin, north * cos - east * sin
    turned = body[2] * cos + body[3] * sin, body[3] * cos - body[2] * sin
    near, far = math.inf, -math.inf
    for ahead, left in ((1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)):
        u, v = _corner(along, aside, turned, ahead * body[4], left * body[5])
        next_u, next_v = _corner(along, aside, turned, -left * body[4], ahead * body[5])
        if max(v, next_v) >= -half_width and min(v, next_v) <= half_width:
            for end, level in ((u, v), (next_u, next_v)):
                within = clamp(level, -half_width, half_width)
                at = end if within == level else u + (next_u - u) * (within - v) / (next_v - v)
                near, far = min(near, at), max(far, at)
    return near, far


@helper
def _corner(
    along: float, aside: float, turned: tuple[float, float], ahead: float, left: float
) -> tuple[float, float]:
    cos, sin = turned
    return along + ahead * cos - left * sin, aside + ahead * sin + left * cos


@helper
def _widen_zone(
    crowd: Crowd,
    row: int,
    slot: int,
    along: tuple[float, float],
    across: tuple[float, float],
    is_continued: bool,
) -> None:
    """The first zone of a lane is that of the crossing being surveyed, if it has one there."""
    way, first = crowd.ways[row], crowd.first_zones[slot]
    if first == NONE or crowd.zones[first].way != row:
        if way.zone_count == way.most_zones:
            way.is_open = False
            return
        zone = crowd.zones[way.first_zone + way.zone_count]
        zone.way, zone.lane, zone.next = row, slot, first
        zone.enter, zone.leave, zone.s_from, zone.s_to = math.inf, -math.inf, math.inf, -math.inf
        crowd.first_zones[slot] = way.first_zone + way.zone_count
        way.zone_count += 1
    zone = crowd.zones[crowd.first_zones[slot]]
    zone.enter, zone.leave = min(zone.enter, along[0]), max(zone.leave, along[1])
    zone.s_from, zone.s_to = min(zone.s_from, across[0]), max(zone.s_to, across[1])
    zone.is_continued |= is_continued


@helper
def _join_zones(world: World, way: Row) -> None:
    """A zone at the start of a connector continues one on the lane before, if that has any."""
    zones = world.crowd.zones[way.first_zone : way.first_zone + way.zone_count]
    for zone in zones:
        origin, is_at_start = world.graph.lanes[zone.lane].origin, zone.is_continued
        zone.is_continued = False
        for before in zones[: len(zones) * is_at_start]:
            if before.lane == origin != zone.lane:
                zone.is_continued = True
                if before.leave > world.graph.lanes[origin].length - _STRIDE:
                    before.s_from = min(before.s_from, zone.s_from)
                    before.s_to = max(before.s_to, zone.s_to)


@helper
def _find_kerbs(crowd: Crowd, way: Row) -> None:
    """People need somewhere to wait at both ends."""
    near, far = way.aprons[0] - BODY_RADIUS, way.length - way.aprons[1] + BODY_RADIUS
    for zone in crowd.zones[way.first_zone : way.first_zone + way.zone_count]:
        near, far = min(near, zone.s_from - _WAITS_BACK), max(far, zone.s_to + _WAITS_BACK)
    way.kerbs[0], way.kerbs[1] = near, far
    way.is_open &= min(near, way.length - far) > _SHALLOWEST_APRON and far - near < _WIDEST_ROAD
