"""How a person gets along among others.

It takes the heading that gets it farthest before it would meet anybody or an edge, and goes no
faster than people do at the density before it, by Weidmann's relation.
"""

import math

from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.people.places import Track
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.crowd import (
    BODY_RADIUS,
    CELL,
    Crowd,
    cell_at,
    cell_span,
    first_in,
    next_in,
    position_at,
)
from drivengine_core.traffic.state.structs import Activity
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

_SIGHT = CELL / 2  # m
_TURNS = 0.0, 0.2, 0.45, 0.8, 1.2, 1.6  # radians from the way that it would like, to either side
_OWN_SIDE = 0.25  # m² by which it prefers to turn to the side that traffic keeps to
_STEADINESS = 0.5  # m², for each m/s by which a heading is not its last
_HEADWAY = 0.5  # s
_TRUST = 0.7  # the share of its speed that one ahead is expected to keep
_APART, _SQUEEZED = 2 * BODY_RADIUS + 0.05, 0.3  # m between centres
_SQUEEZES_AFTER, _PUSHES_AFTER = 0.8, 2.5  # s of being held
_THRONG = 20  # people in sight
_PUSHING = 0.3  # m/s
_JAM_DENSITY, _WEIDMANN = 5.4, 1.913  # people/m²
_SLOWEST = 0.2  # of its pace, however dense the crowd
_SAMPLED = 1.0  # m to either side, within which it feels the density


@helper
def look_about(crowd: Crowd, person: Row, cos: float, sin: float) -> tuple[int, bool]:
    """Fills `near` with those before it. Returns how many, and whether a near one is waiting."""
    (west, east), (south, north) = cell_span(person.x, _SIGHT), cell_span(person.y, _SIGHT)
    count, is_queueing = 0, False
    for column in range(west, east + 1):
        for row in range(south, north + 1):
            slot = first_in(crowd, cell_at(column, row))
            while slot != NONE and count < len(crowd.near):
                other = crowd.people[slot]
                slot, (x, y) = next_in(crowd, other), position_at(other, person.thought_at)
                x, y = x - person.x, y - person.y
                ahead, squared = x * cos + y * sin, x * x + y * y
                is_seen = squared < square(_SIGHT) and (ahead > 0 or squared < 1.0)
                if is_seen and other.id != person.id and abs(other.z - person.z) < SAME_DECK:
                    it, count = crowd.near[count], count + 1
                    it.x, it.y, it.vx, it.vy = x, y, other.vx, other.vy
                    is_queueing |= (
                        other.activity == Activity.WAITING and ahead > 0 and squared < 1.0
                    )
    return count, is_queueing


@helper
def pace_among(near: Table, track: Track) -> float:
    """As a share of its own."""
    right = max(track.right - BODY_RADIUS - track.side, -_SAMPLED)
    left, count = min(track.left + BODY_RADIUS - track.side, _SAMPLED), 0
    for it in near:
        ahead, aside = it.x * track.cos + it.y * track.sin, it.y * track.cos - it.x * track.sin
        count += ahead > 0 and right < aside < left
    if count < 2:
        return 1.0
    room = _SIGHT * max(left - right, 1.0) / count
    return max(1 - portable.exp(-_WEIDMANN * (room - 1 / _JAM_DENSITY)), _SLOWEST)


@helper
def is_one_stream(near: Table, cos: float, sin: float) -> bool:
    """Whether nobody comes the other way, so that a crowd can use the whole width."""
    oncoming = 0
    for it in near:
        oncoming += it.vx * cos + it.vy * sin < -_PUSHING
    return oncoming == 0


@helper
def velocity_among(
    near: Table, person: Row, track: Track, wanted: tuple[float, float, float], hand: float
) -> tuple[float, float]:
    """`wanted` is a direction and a speed. `hand` is 1 where people keep left, and else -1."""
    cos, sin, pace = wanted
    if len(near) == 0:
        return cos * pace, sin * pace
    apart = _SQUEEZED if person.held_seconds > _SQUEEZES_AFTER or len(near) > _THRONG else _APART
    best, least = (cos, sin, 0.0), math.inf
    for number in range(2 * len(_TURNS) - 1):
        turn = _TURNS[(number + 1) // 2] * (hand if number % 2 else -hand)
        ahead, aside = portable.cos_sin(turn)
        x, y = cos * ahead - sin * aside, sin * ahead + cos * aside
        free = _free_among(near, x, y, pace, apart)
        if number == 0 and free >= _SIGHT:
            return cos * pace, sin * pace
        free = min(free, _free_of_edges(track, x, y) if number else _SIGHT)
        miss = free * (free - 2 * _SIGHT * max(ahead, 0.25)) + _OWN_SIDE * (turn * hand < 0)
        miss -= _STEADINESS * (person.vx * x + person.vy * y)
        best, least = ((x, y, free), miss) if miss < least else (best, least)
    speed = min(pace, best[2] / _HEADWAY)
    if person.held_seconds > _PUSHES_AFTER and speed < _PUSHING:
        return cos * min(pace, _PUSHING), sin * min(pace, _PUSHING)
    return best[0] * speed, best[1] * speed


@helper
def _free_among(near: Table, cos: float, sin: float, pace: float, apart: float) -> float:
    """The metres that it could walk that way before it comes so near to another."""
    free = _SIGHT
    for it in near:
        share = _TRUST if it.vx * cos + it.vy * sin > 0 else 1.0
        vx, vy = cos * pace - share * it.vx, sin * pace - share * it.vy
        closing, spare = it.x * vx + it.y * vy, it.x * it.x + it.y * it.y - apart * apart
        root = closing * closing - (vx * vx + vy * vy) * spare
        if closing > 0 and root > 0 and it.x * cos + it.y * sin > 0:
            free = min(free, pace * max(spare, 0.0) / (closing + math.sqrt(root)))
    return free


@helper
def _free_of_edges(track: Track, cos: float, sin: float) -> float:
    leftwards = sin * track.cos - cos * track.sin
    room = track.left - track.side if leftwards > 0 else track.side - track.right
    return max(room, 0.0) / max(abs(leftwards), 1e-6)
