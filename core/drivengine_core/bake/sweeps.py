"""Sweeps each size tier's envelope along the connectors, and finds where two bodies could touch."""

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from drivengine_core.jit import helper, kernel
from drivengine_core.lanes.geometry import clamp, pose_at
from drivengine_core.lanes.layouts import CONFLICT, POINT
from drivengine_core.records import NONE, Row, Table, joined, layout
from drivengine_core.vehicles import ENVELOPES, SMALL, Envelope

STEP = 0.4  # m between poses
BEFORE = 8.0  # m before a connector at which a nose begins its sweep
_AFTER = 14.0  # m beyond it at which a tail ends its sweep
_MARGIN = 0.18  # m added to every side of a body, for errors of steering
_FASTEST_CORNER = 2.5  # how much farther than its centre a turning body's corner can move
_IN_LINE = 6.0  # m between two bodies on one connector, within which one just follows the other
_MOST_ZONES = 4  # for one pair of sweeps

POSE = layout(s="f8", x="f8", y="f8", cos="f8", sin="f8")
_SWEEP = layout(
    connector="i8", tier="i8", first="i8", count="i8", half_length="f8", half_width="f8"
)


class Sweeps(NamedTuple):
    headers: Table  # two for each connector, by tier
    poses: Table

    def of(self, connector: int, tier: int) -> Table:
        first, count = (self.headers[it][2 * connector + tier] for it in ("first", "count"))
        return self.poses[first : first + count]


@helper
def _on_path(points: Table, s: float, row: int) -> tuple[float, float, float, int]:
    """x, y and heading at `s`, running on straight beyond both ends, and the row to search from."""
    while row + 2 < len(points) and points[row + 1].s < s:
        row += 1
    within = clamp(s, 0.0, points[-1].s)
    x, y, _, heading = pose_at(points[row], within)
    return x + (s - within) * math.cos(heading), y + (s - within) * math.sin(heading), heading, row


@kernel(POINT, POINT, POINT, float, float, POSE)
def _write_poses(
    origin: Table, points: Table, target: Table, first: float, rear_axle: float, poses: Table
) -> None:
    """The body's rear axle trails its centre without slip."""
    body, before, within, beyond = math.nan, 0, 0, 0
    for index in range(len(poses)):
        pose, s = poses[index], first + index * STEP
        if s < 0:
            pose.x, pose.y, heading, before = _on_path(origin, origin[-1].s + s, before)
        elif s <= points[-1].s:
            pose.x, pose.y, heading, within = _on_path(points, s, within)
        else:
            pose.x, pose.y, heading, beyond = _on_path(target, s - points[-1].s, beyond)
        body = heading if index == 0 else body
        pose.s, pose.cos, pose.sin = s, math.cos(body), math.sin(body)
        body += math.sin(heading - body) * STEP / rear_axle


def sweep(paths: Sequence[tuple[Table, Table, Table]]) -> Sweeps:
    """Poses of each envelope with its centre on each path: a lane, a connector and a lane."""
    # On a lane that leads back into the junction, sweeps stop short of the middle, or cars that
    # merely queue on it would seem to conflict.
    loops = {id(path[0]) for path in paths} & {id(path[2]) for path in paths}

    def reach(lane: Table, usual: float, body: Envelope) -> float:
        room = lane["s"][-1] / 2 - 1.0 - body.length if id(lane) in loops else usual
        return float(min(max(room, 0.0), usual) + body.length / 2)

    rows, starts, first = [], [], 0
    for (connector, path), (tier, body) in product(enumerate(paths), enumerate(ENVELOPES)):
        starts.append(-reach(path[0], BEFORE, body))
        count = math.ceil((path[1]["s"][-1] + reach(path[2], _AFTER, body) - starts[-1]) / STEP)
        rows.append((connector, tier, first, count, body.length / 2, body.width / 2))
        first += count
    poses = np.zeros(first, POSE)
    for (connector, tier, first, count, *_), start in zip(rows, starts, strict=True):
        own = poses[first : first + count]
        _write_poses(*paths[connector], start, ENVELOPES[tier].rear_axle, own)
    return Sweeps(np.array(rows, _SWEEP), poses)


@helper
def _separation(a: Row, a_size: Row, b: Row, b_size: Row) -> float:
    """The widest gap between two bodies along any of their axes; negative if they overlap."""
    dx, dy = b.x - a.x, b.y - a.y
    cos, sin = abs(a.cos * b.cos + a.sin * b.sin), abs(a.cos * b.sin - a.sin * b.cos)
    a_long, a_wide = a_size.half_length, a_size.half_width
    b_long, b_wide = b_size.half_length, b_size.half_width
    widest: float = max(
        abs(dx * a.cos + dy * a.sin) - a_long - b_long * cos - b_wide * sin,
        abs(dy * a.cos - dx * a.sin) - a_wide - b_long * sin - b_wide * cos,
        abs(dx * b.cos + dy * b.sin) - b_long - a_long * cos - a_wide * sin,
        abs(dy * b.cos - dx * b.sin) - b_wide - a_long * sin - a_wide * cos,
    )
    return widest - 2 * _MARGIN


@helper
def _poses_to_skip(separation: float) -> int:
    """As many as cannot change whether two bodies overlap."""
    return max(int(abs(separation) / (STEP * _FASTEST_CORNER) + (separation > 0)), 1)


@helper
def _first_touch(poses: Table, pose: Row, own: Row, other: Row, step: int) -> tuple[int, float]:
    """From one end of the other sweep: the first pose to touch, or NONE; and the least gap."""
    reach = math.hypot(own.half_length, own.half_width) + 2 * _MARGIN
    reach += math.hypot(other.half_length, other.half_width) + 2 * _MARGIN
    first, last = other.first, other.first + other.count - 1
    if own.connector == other.connector:  # only where it comes round to cross itself
        first += int((pose.s + reach + _IN_LINE - poses[first].s) / STEP)
    index, least = first if step > 0 else last, math.inf
    while first <= index <= last:
        dx, dy = poses[index].x - pose.x, poses[index].y - pose.y
        separation = math.sqrt(dx * dx + dy * dy) - reach  # of the circles round the bodies
        if separation > 2 * STEP:
            skipped = int(separation / STEP)
        else:
            separation = _separation(pose, own, poses[index], other)
            if separation < 0:
                return index, separation
            skipped = _poses_to_skip(separation)
        index, least = index + step * skipped, min(least, separation)
    return NONE, least


@helper
def _write_zones(poses: Table, own: Row, other: Row, zones: Table, count: int) -> int:
    """Append a zone for each run of poses of one sweep that the other touches."""
    index, is_open, first_zone = own.first, False, count
    own_reach, other_reach = own.half_length - STEP, other.half_length - STEP
    while index < own.first + own.count:
        s = poses[index].s
        first, least = _first_touch(poses, poses[index], own, other, 1)
        if least < 0 and not is_open and count - first_zone < _MOST_ZONES:
            zone = zones[count]
            count += 1
            zone.lane, zone.tier = own.connector, own.tier
            zone.other, zone.other_tier = other.connector, other.tier
            zone.enter, zone.other_leave = s + own_reach, -math.inf
            zone.other_enter = zone.lag = zone.other_lag = math.inf
        is_open = least < 0
        if is_open:
            last = max(_first_touch(poses, poses[index], own, other, -1)[0], first)
            zone, low, high = zones[count - 1], poses[first].s, poses[last].s
            zone.leave = s - own_reach
            zone.other_enter = min(zone.other_enter, low + other_reach)
            zone.other_leave = max(zone.other_leave, high - other_reach)
            zone.lag = min(zone.lag, s - high + own_reach + other_reach)
            zone.other_lag = min(zone.other_lag, low - s + own_reach + other_reach)
        index += _poses_to_skip(clamp(least, 0.0, 1e3) / 2)  # `least` itself comes from skipping
    return count


@kernel(_SWEEP, POSE, CONFLICT)
def _find_zones(headers: Table, poses: Table, zones: Table) -> int:
    count = 0
    for own in range(len(headers)):
        for other in range(len(headers)):
            if headers[own].connector <= headers[other].connector:
                count = _write_zones(poses, headers[own], headers[other], zones, count)
    return count


def find_zones(sweeps: Sweeps, takes_long: Sequence[bool]) -> Table:
    """Every zone from both sides, with the connectors' indices in `lane` and `other`."""
    headers = sweeps.headers[(sweeps.headers["tier"] == SMALL) | np.repeat(takes_long, 2)]
    zones = np.zeros(_MOST_ZONES * len(headers) * (len(headers) + 2) // 2, CONFLICT)
    count = _find_zones(headers, sweeps.poses, zones)
    both = joined([zones[:count]] * 2, CONFLICT)
    pairs = [(name, f"other_{name}") for name in ("enter", "leave", "lag", "tier")]
    for own, other in [("lane", "other"), *pairs]:
        both[own][count:], both[other][count:] = zones[other][:count], zones[own][:count]
    return both
