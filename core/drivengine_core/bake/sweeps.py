"""Sweeps each size tier's envelope along the connectors, and finds where two bodies could touch."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.geometry import clamp, pose_at, trailing
from drivengine_core.lanes.layouts import CONFLICT, POINT, Turn
from drivengine_core.records import Floats, Row, Table, joined, layout
from drivengine_core.vehicles import (
    ENVELOPES,
    GUIDE_POINTS,
    LARGE,
    SMALL,
    SWEPT_RIG,
    TIERS,
    TOWING,
    Envelope,
)
from drivengine_kernels import helper, kernel

_STEP = 0.4  # m between poses
BEFORE = 8.0  # m before a connector at which a nose begins its sweep
_ROOM_TO_WAIT = 15.0  # m of a lane that a sweep leaves if it begins earlier than that
_AFTER = 14.0  # m beyond it at which a tail ends its sweep
MARGIN = 0.18  # m added to every side of a body, for errors of steering
_SLACK = 0.08  # m more on each side, where a rough connector has to be steered hard
_HARD_CORNERING = 1.5  # m/s²
_BLOCK, _LARGE_BLOCK = 6, 24  # poses that share a box. Only those in touching boxes are compared.
_IN_LINE = 6.0  # m between two bodies on one connector, within which one just follows the other
_MOST_ZONES = 4  # for one pair of sweeps

_POSE = layout(s="f8", x="f8", y="f8", cos="f8", sin="f8", long="f8", wide="f8")  # half its size
_SWEEP = layout(connector="i8", tier="i8", first="i8", count="i8", reach="f8")
# `first` begins a block, and `reach` is half the envelope's length.

_Boxes = tuple[Table, Table]  # round each block, and each large block


class Sweeps(NamedTuple):
    headers: Table  # by connector and tier. A lorry has two: its trailer's, then its tractor's.
    poses: Table
    paths: Sequence["Path"]

    def of(self, connector: int, tier: int, unit: int = 0) -> Table:
        row = np.searchsorted(self.headers["connector"], connector) + tier + unit
        first, count = (self.headers[it][row] for it in ("first", "count"))
        return self.poses[first : first + count]


class Path(NamedTuple):
    """The points of a lane, a connector and a lane."""

    origin: Table
    connector: Table
    target: Table
    roughness: float  # of the connector, from 0 to 1
    takes_trailers: bool = False


def roughness_of(connector: Row, has_own_curve: bool) -> float:
    """A map's curve or a turning circle may go from lock to lock at once, and steering lags."""
    if not has_own_curve and connector.turn != Turn.U_TURN:
        return 0.0
    cornering = connector.speed_limit**2 / max(connector.tightest_radius, 1.0)
    return min(float(cornering) / _HARD_CORNERING, 1.0)


@helper
def _on_path(points: Table, s: float, row: int) -> tuple[float, float, float, int]:
    """x, y and heading at `s`, running on straight beyond both ends, and the row to search from."""
    while row + 2 < len(points) and points[row + 1].s < s:
        row += 1
    within = clamp(s, 0.0, points[-1].s)
    x, y, _, heading = pose_at(points[row], within)
    return x + (s - within) * math.cos(heading), y + (s - within) * math.sin(heading), heading, row


@kernel(POINT, POINT, POINT, float, float, (0.0, 0.0, 0.0), _POSE)
def _write_poses(
    origin: Table,
    points: Table,
    target: Table,
    slack: float,
    first: float,
    size: tuple[float, float, float],
    poses: Table,
) -> None:
    """The body's rear axle trails the point on the path without slip."""
    length, width, rear_axle = size
    body, before, within, beyond = math.nan, 0, 0, 0
    for index in range(len(poses)):
        pose, s = poses[index], first + index * _STEP
        if s < 0:
            pose.x, pose.y, heading, before = _on_path(origin, origin[-1].s + s, before)
        elif s <= points[-1].s:
            pose.x, pose.y, heading, within = _on_path(points, s, within)
        else:
            pose.x, pose.y, heading, beyond = _on_path(target, s - points[-1].s, beyond)
        body = heading if index == 0 else body
        pose.s, pose.cos, pose.sin = s, math.cos(body), math.sin(body)
        is_on_connector = length / 2 < s < points[-1].s + _STEP  # its tail has passed the queues
        pose.long, pose.wide = length / 2, width / 2 + slack * is_on_connector
        body += math.sin(heading - body) * _STEP / rear_axle


@kernel(_POSE, _POSE)
def _split_rig(trailer: Table, tractor: Table) -> None:
    """From the poses of the whole, which are in `trailer` and are those of its guide point."""
    rig, axle = SWEPT_RIG, (0.0, 0.0)
    for index in range(len(trailer)):
        pose, own = trailer[index], tractor[index]
        lead = GUIDE_POINTS[TOWING]
        pose.x, pose.y, pose.s = pose.x - lead * pose.cos, pose.y - lead * pose.sin, pose.s - lead
        kingpin = pose.x + rig.kingpin * pose.cos, pose.y + rig.kingpin * pose.sin
        axle = (pose.x, pose.y) if index == 0 else axle
        x, y, own.cos, own.sin = trailing(kingpin, axle, rig.tractor_rear_axle - rig.hitch)
        axle, own.s, own.long = (x, y), pose.s, rig.tractor_length / 2
        own.x, own.y = x + rig.tractor_rear_axle * own.cos, y + rig.tractor_rear_axle * own.sin
        own.wide = pose.wide
        behind, pose.long = pose.long - rig.trailer_length / 2, rig.trailer_length / 2
        pose.x, pose.y = pose.x - behind * pose.cos, pose.y - behind * pose.sin


def sweep(paths: Sequence[Path], before: float = BEFORE) -> Sweeps:
    """Poses of each envelope with its guide point on each path."""
    # On a lane that leads back into the junction, sweeps stop short of the middle, or cars that
    # merely queue on it would seem to conflict.
    loops = {id(path.origin) for path in paths} & {id(path.target) for path in paths}

    def reach(lane: Table, usual: float, body: Envelope) -> float:
        room = lane["s"][-1] / 2 - 1.0 - body.length if id(lane) in loops else usual
        return float(min(max(room, 0.0), usual) + body.length / 2)

    rows, starts, first = [], [], 0
    for connector, path in enumerate(paths):
        back = min(before, max(BEFORE, path.origin["s"][-1] - _ROOM_TO_WAIT))
        for tier in (SMALL, LARGE) + (TOWING, TOWING) * path.takes_trailers:
            body = ENVELOPES[tier]
            starts.append(-reach(path.origin, back, body))
            end = path.connector["s"][-1] + reach(path.target, _AFTER, body)
            count = math.ceil((end - starts[-1]) / _STEP)
            rows.append((connector, tier, first, count, body.length / 2))
            first += math.ceil(count / _LARGE_BLOCK) * _LARGE_BLOCK
    poses = np.zeros(first, _POSE)
    for (connector, tier, first, count, _), start in zip(rows, starts, strict=True):
        own = poses[first : first + count]
        origin, points, target, roughness, _ = paths[connector]
        (length, width, rear_axle), lead = ENVELOPES[tier], GUIDE_POINTS[tier]
        size = length, width, rear_axle + lead
        _write_poses(origin, points, target, roughness * _SLACK, start + lead, size, own)
    sweeps = Sweeps(np.array(rows, _SWEEP), poses, paths)
    for connector in (index for index, it in enumerate(paths) if it.takes_trailers):
        _split_rig(sweeps.of(connector, TOWING), sweeps.of(connector, TOWING, 1))
    return sweeps


@helper
def _touch(a: Row, b: Row) -> bool:
    """Whether two boxes overlap: whether none of their axes parts them."""
    dx, dy = b.x - a.x, b.y - a.y
    cos, sin = abs(a.cos * b.cos + a.sin * b.sin), abs(a.cos * b.sin - a.sin * b.cos)
    return bool(
        abs(dy * a.cos - dx * a.sin) < a.wide + b.long * sin + b.wide * cos + 2 * MARGIN
        and abs(dy * b.cos - dx * b.sin) < b.wide + a.long * sin + a.wide * cos + 2 * MARGIN
        and abs(dx * a.cos + dy * a.sin) < a.long + b.long * cos + b.wide * sin + 2 * MARGIN
        and abs(dx * b.cos + dy * b.sin) < b.long + a.long * cos + a.wide * sin + 2 * MARGIN
    )


@helper
def _enclose(poses: Table, first: int, last: int, box: Row) -> None:
    """A box round the poses from one to another, with room for their margins at any angle."""
    middle = poses[(first + last) // 2]
    box.x, box.y, box.cos, box.sin = middle.x, middle.y, middle.cos, middle.sin
    for index in range(first, last + 1):
        pose = poses[index]
        dx, dy = pose.x - box.x, pose.y - box.y
        cos = abs(pose.cos * box.cos + pose.sin * box.sin)
        sin = abs(pose.cos * box.sin - pose.sin * box.cos)
        long, wide = pose.long + MARGIN, pose.wide + MARGIN
        box.long = max(box.long, abs(dx * box.cos + dy * box.sin) + long * cos + wide * sin)
        box.wide = max(box.wide, abs(dy * box.cos - dx * box.sin) + long * sin + wide * cos)


@helper
def _touched(boxes: Table, box: Row, first: int, last: int) -> tuple[int, int]:
    """The first and the last of some boxes that touch another. If none does, they are crossed."""
    while first <= last and not _touch(box, boxes[first]):
        first += 1
    while first < last and not _touch(box, boxes[last]):
        last -= 1
    return first, last


@helper
def _write_zones(
    poses: Table, boxes: _Boxes, own: Row, other: Row, zones: Table, count: int
) -> int:
    """Append a zone for each run of poses of one sweep that the other touches."""
    (small, large), end = boxes, other.first + other.count - 1
    is_open, first_zone, blocks, near, far = False, count, (0, 0), 0, 0
    own_reach, other_reach = own.reach - _STEP, other.reach - _STEP
    apart = _IN_LINE + 4 * MARGIN + math.hypot(own.reach, poses[own.first].wide)
    apart += math.hypot(other.reach, poses[other.first].wide)
    index = own.first
    while index < own.first + own.count:
        if index % _LARGE_BLOCK == 0:
            blocks = _touched(
                small, large[index // _LARGE_BLOCK], other.first // _BLOCK, end // _BLOCK
            )
        if index % _BLOCK == 0:
            box = small[index // _BLOCK]
            near, far = _touched(small, box, blocks[0], blocks[1])
            near, far = _touched(poses, box, near * _BLOCK, min(far * _BLOCK + _BLOCK - 1, end))
            if near > far:
                is_open, index = False, index + _BLOCK
                continue
        pose, index = poses[index], index + 1
        if own.connector == other.connector:  # only where it comes round to cross itself
            near = max(near, other.first + int((pose.s + apart - poses[other.first].s) / _STEP))
        first, last = _touched(poses, pose, near, far)
        if first <= last and not is_open and count - first_zone < _MOST_ZONES:
            zone = zones[count]
            count += 1
            zone.lane, zone.tier = own.connector, own.tier
            zone.other, zone.other_tier = other.connector, other.tier
            zone.enter, zone.other_leave = pose.s + own_reach, -math.inf
            zone.other_enter = zone.lag = zone.other_lag = math.inf
        is_open = first <= last
        if is_open:
            zone, low, high = zones[count - 1], poses[first].s, poses[last].s
            zone.leave = pose.s - own_reach
            zone.other_enter = min(zone.other_enter, low + other_reach)
            zone.other_leave = max(zone.other_leave, high - other_reach)
            zone.lag = min(zone.lag, pose.s - high + own_reach + other_reach)
            zone.other_lag = min(zone.other_lag, low - pose.s + own_reach + other_reach)
    return count


@kernel(_SWEEP, _POSE, (np.zeros(0, _POSE), np.zeros(0, _POSE)), CONFLICT)
def _find_zones(headers: Table, poses: Table, boxes: _Boxes, zones: Table) -> int:
    for index in range(len(headers)):
        last = headers[index].first + headers[index].count - 1
        for level, size in enumerate((_BLOCK, _LARGE_BLOCK)):
            for first in range(headers[index].first, last + 1, size):
                _enclose(poses, first, min(first + size - 1, last), boxes[level][first // size])
    count = 0
    for own in range(len(headers)):
        for other in range(len(headers)):
            if headers[own].connector <= headers[other].connector:
                count = _write_zones(poses, boxes, headers[own], headers[other], zones, count)
    return count


def find_zones(sweeps: Sweeps, tiers: Sequence[int]) -> Table:
    """Every zone from both sides, with the connectors' indices in `lane` and `other`.

    `tiers` has the largest that each connector takes.
    """
    headers = sweeps.headers[sweeps.headers["tier"] <= np.take(tiers, sweeps.headers["connector"])]
    zones = np.zeros(_MOST_ZONES * len(headers) * (len(headers) + TIERS + 1) // 2, CONFLICT)
    small, large = (np.zeros(len(sweeps.poses) // size, _POSE) for size in (_BLOCK, _LARGE_BLOCK))
    count = _find_zones(headers, sweeps.poses, (small, large), zones)
    both = joined([zones[:count]] * 2, CONFLICT)
    pairs = [(name, f"other_{name}") for name in ("enter", "leave", "lag", "tier")]
    for own, other in [("lane", "other"), *pairs]:
        both[own][count:], both[other][count:] = zones[other][:count], zones[own][:count]
    return both


def nose_swing(radius: Floats | float) -> Floats:
    """The m from a lane's line to the outer front corner of the large envelope, in such a bend."""
    length, width, rear_axle = ENVELOPES[LARGE]
    rear_radius = np.sqrt(np.maximum(radius**2 - rear_axle**2, 0.0))
    return np.subtract(np.hypot(rear_radius + width / 2, rear_axle + length / 2), radius)
