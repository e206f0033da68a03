"""Grows a street plan: the outline, the main roads and the flyover, then the streets between."""

import cmath
import heapq
import math
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from drivengine_core.roads.organic import cuts, shapes
from drivengine_core.roads.organic.hills import RAMP
from drivengine_core.roads.organic.streets import (
    BLOCK,
    QUEUE,
    ROUNDABOUT_REACH,
    Block,
    Rank,
    Spot,
    Street,
    area_of,
    places_of,
)

_FULL_SIZE = 4  # blocks a side, from which a town has every feature
_HUB_SIZE = 3  # from which it has an arterial and a roundabout
_CUT_ABOVE = {Rank.ARTERIAL: 36.0, Rank.ROAD: 8.0, Rank.STREET: 1.0}  # usual blocks
_SPRAWL = 0.9  # usual blocks by which those that stay whole are larger at the edge of town
_FLYOVER_REACH = RAMP + 5.0 - QUEUE  # m: cars may queue on a ramp, but no junction lies on one
_SKEWED = math.radians(20)  # from a right angle
_ROOMY = 1.2  # usual blocks: a larger one gets a cul-de-sac, if it fits
_OUTSKIRT = 24  # spots of the outline for each cul-de-sac that may lead out of it
_OUTSKIRT_SHARE = 0.45  # of those that do


@dataclass
class Plan:
    streets: list[Street]  # the outline comes first
    blocks: list[Block] = field(default_factory=list)
    bridged: Spot | None = None


def grow(size: int, rng: np.random.Generator) -> Plan:
    """About `size` by `size` blocks. A sketch with no room for some feature is begun again."""
    while True:
        if plan := _main_roads(size, rng):
            _fill(plan, size, rng)
            _add_closes(plan, rng)
            if _is_complete(plan, size):
                return plan


def _radius(size: int) -> float:
    return size * BLOCK / math.sqrt(math.pi)


def _main_roads(size: int, rng: np.random.Generator) -> Plan | None:
    places = shapes.outline(_radius(size), rng)
    if shapes.tightest_radius(np.append(places, places[:2])) < cuts.TIGHTEST[Rank.STREET]:
        return None
    outline = Street.loop(Rank.ROAD, places)
    plan = Plan([outline], [outline.spots])
    if size < _HUB_SIZE:
        return plan
    if not (first := cuts.cut(outline.spots, Rank.ARTERIAL, rng)):
        return None
    plan.streets.append(first.street)
    plan.blocks = list(first.blocks)
    spots = first.street.spots[1:-1]
    hub = min(spots, key=lambda it: abs(it.place))
    if hub.room < ROUNDABOUT_REACH:
        return None
    hub.is_roundabout = True
    hub.reserve(ROUNDABOUT_REACH)
    if not _cross(plan, hub, Rank.ROAD, rng):
        return None
    if size < _FULL_SIZE:
        return plan
    sites = [it for it in spots if it.room >= _FLYOVER_REACH and abs(it.place) < 4 * BLOCK]
    if not sites:
        return None
    plan.bridged = sites[rng.integers(len(sites))]
    plan.bridged.is_bridged = True
    plan.bridged.reserve(_FLYOVER_REACH)
    return plan if _cross(plan, plan.bridged, Rank.ARTERIAL, rng) else None


def _cross(plan: Plan, spot: Spot, rank: Rank, rng: np.random.Generator) -> bool:
    """Lay a street from a spot through the block on either side, if both have room."""
    for block in [it for it in plan.blocks if spot in it]:
        if not (made := cuts.cut(block, rank, rng, spot)):
            return False
        plan.streets.append(made.street)
        plan.blocks = [*(it for it in plan.blocks if it is not block), *made.blocks]
    return True


def _fill(plan: Plan, size: int, rng: np.random.Generator) -> None:
    """The largest block first, so that a street never ends on one of a lower rank."""
    order = count()
    waiting = sorted((-area_of(it), next(order), it) for it in plan.blocks)
    plan.blocks = []
    while waiting:
        area, _, block = heapq.heappop(waiting)
        outward = abs(block[0].place + block[len(block) // 2].place) / 2 / _radius(size)
        ranks = [rank for rank, least in _CUT_ABOVE.items() if -area > least]
        if -area < 1 + _SPRAWL * outward**2:
            ranks = []
        if made := next(filter(None, (cuts.cut(block, rank, rng) for rank in ranks)), None):
            plan.streets.append(made.street)
            for half in made.blocks:
                heapq.heappush(waiting, (-area_of(half), next(order), half))
        else:
            plan.blocks.append(block)


def _add_closes(plan: Plan, rng: np.random.Generator) -> None:
    plan.streets += filter(
        None, (cuts.close(it, rng) for it in plan.blocks if area_of(it) > _ROOMY)
    )
    outside = plan.streets[0].spots[::-1]
    taken = places_of(outside)
    for first in range(0, len(outside) - _OUTSKIRT // 2, _OUTSKIRT):
        if rng.random() < _OUTSKIRT_SHARE and (
            street := cuts.close(outside[first : first + _OUTSKIRT], rng, taken)
        ):
            plan.streets.append(street)
            taken = np.append(taken, places_of(street.spots))


def _is_complete(plan: Plan, size: int) -> bool:
    if size < _FULL_SIZE:
        return len(plan.streets) > 1  # on a bare loop, no car could turn round
    meetings = {end for it in plan.streets[1:] for end in (it.spots[0], it.spots[-1])}
    plain = [it for it in meetings if it.branches and not (it.is_roundabout or it.is_bridged)]
    return (
        sum(it.is_roundabout for it in meetings) >= 2
        and any(len(it.branches) == 1 for it in plain)
        and any(_skew(it) > _SKEWED for it in plain)
        and any(has_signals(it) for it in plain)
        and any(it.rank is Rank.STREET and not it.is_close for it in plan.streets)
    )


def has_signals(spot: Spot) -> bool:
    """Where an arterial meets a main road, or is crossed."""
    *_, lower, higher = sorted([spot.street.rank, *(it.street.rank for it in spot.branches)])
    is_busy = lower >= Rank.ROAD or len(spot.branches) == 2
    return higher is Rank.ARTERIAL and is_busy and not spot.is_roundabout


def _skew(spot: Spot) -> float:
    return abs(abs(cmath.phase(spot.branches[0].direction / spot.heading)) - math.pi / 2)
