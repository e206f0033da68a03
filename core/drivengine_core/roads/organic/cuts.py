"""Finds room in a block for one more street.

A street stays inside its block and clear of the block's sides, so no two streets ever overlap.
"""

import cmath
import math
from typing import NamedTuple

import numpy as np

from drivengine_core.roads.organic import shapes
from drivengine_core.roads.organic.streets import (
    BLOCK,
    QUEUE,
    ROUNDABOUT_REACH,
    Block,
    Places,
    Rank,
    Spot,
    Street,
    places_of,
)

TIGHTEST = {Rank.STREET: 40.0, Rank.ROAD: 60.0, Rank.ARTERIAL: 110.0}  # m, the radius of a bend
_CLEARANCE = 38.0  # m between centre lines, which is room for a roundabout beside an arterial
_PARTING = 0.72  # m that a street gets away from the one that it leaves, for each metre
_MOST_SKEW = math.radians(28)  # from a right angle
_ROUNDABOUT_SKEW = math.radians(12)
_ROUNDABOUT_BEND = math.radians(18)  # with more, an arm would point past its middle
_ROUNDABOUT_SHARE = 0.6  # of the meetings of main roads that have room for one
_MOST_ASIDE = math.radians(62)  # between a street's first direction and where it is going
_STRAIGHT_SIDE = math.radians(25)  # a block's side that turns by more has a corner
_SMALLEST_BLOCK = 0.4 * BLOCK**2
_SMALLEST_SHARE = {Rank.STREET: 0.1, Rank.ROAD: 0.2, Rank.ARTERIAL: 0.3}  # of the block that is cut
_CLOSE_LENGTHS = (90.0, 70.0, 60.0)  # m
_STRAIGHT, _CRESCENT = 0.2, -0.7  # the cost of each radian aside, at each end
_CRESCENT_SHARE = {Rank.STREET: 0.55, Rank.ROAD: 0.7, Rank.ARTERIAL: 0.4}
_CROSSING = {Rank.STREET: 0.05, Rank.ROAD: -0.05, Rank.ARTERIAL: -0.3}  # the cost of a crossroads
_MOST_GATES = 60
_TRIES = 16


class _Gate(NamedTuple):
    """Where a street may enter a block."""

    position: int  # in the block
    spot: Spot
    inward: complex


class _Cut(NamedTuple):
    street: Street
    blocks: tuple[Block, Block]


def cut(
    block: Block, rank: Rank, rng: np.random.Generator, start: Spot | None = None
) -> _Cut | None:
    """Lay a street across a block, from `start` if that is given. None if there is no room."""
    sides, gates = places_of(block), _gates(block, rank, start)
    if len(gates) > _MOST_GATES:
        share = _MOST_GATES / len(gates)
        gates = [it for it in gates if it.spot.reach or rng.random() < share]
    if len(gates) < 2:
        return None
    costs = _costs(sides, gates, rank, rng)
    if start:
        costs[[it.spot is not start for it in gates]] = np.inf
    else:
        costs[np.tril_indices(len(gates))] = np.inf
    for pair in costs.argsort(axis=None, kind="stable")[:_TRIES].tolist():
        if costs.flat[pair] == np.inf:
            break
        one, other = (gates[it] for it in divmod(pair, len(gates)))
        chord = other.spot.place - one.spot.place
        ways = _leaving(one, chord, rng), _leaving(other, -chord, rng)
        places = shapes.winding(one.spot.place, ways[0], other.spot.place, -ways[1], rng)
        if shapes.tightest_radius(places) >= TIGHTEST[rank] and _is_clear(places, sides, [0, -1]):
            for gate, way in zip((one, other), ways, strict=True):
                _offer_roundabout(gate, way, rank, abs(chord), rng)
            street = Street.branching(rank, places, one.spot, other.spot)
            return _Cut(street, _halves(block, one, other, street))
    return None


def close(block: Block, rng: np.random.Generator, others: Places | None = None) -> Street | None:
    """Lay a cul-de-sac into a block, clear of `others` too. None if there is no room."""
    sides = places_of(block) if others is None else others
    gates = [it for it in _gates(block, Rank.STREET) if not it.spot.is_roundabout]
    gates = [it for it in gates if it.spot.street.rank < Rank.ARTERIAL]
    if others is not None:  # the block is then only a stretch of one side
        gates = [it for it in gates if 0 < it.position < len(block) - 1]
    for choice in rng.permutation(len(gates))[:_TRIES].tolist():
        gate, turn = gates[choice], rng.uniform(-0.8, 0.8)
        for length in _CLOSE_LENGTHS:
            places = shapes.arc(gate.spot.place, gate.inward, length, turn)
            if _is_clear(places, sides, [0]):
                return Street.branching(Rank.STREET, places, gate.spot, None)
    return None


def _gates(block: Block, rank: Rank, start: Spot | None = None) -> list[_Gate]:
    gates = []
    for position, spot in enumerate(block):
        is_free = spot.room >= max(rank, spot.street.rank).reach or spot is start
        if not (is_free or _may_continue(spot, rank)):
            continue
        behind = spot.place - block[position - 1].place
        ahead = block[(position + 1) % len(block)].place - spot.place
        if abs(cmath.phase(ahead / behind)) < _STRAIGHT_SIDE:
            square = 1j * (ahead + behind) / abs(ahead + behind)
            inward = -spot.branches[0].direction if spot.branches else square
            gates.append(_Gate(position, spot, inward))
    return gates


def _may_continue(spot: Spot, rank: Rank) -> bool:
    """Across a T. It needs as many lanes as the stem has, or cars would merge in the junction."""
    stems = [it.street.rank is Rank.ARTERIAL for it in spot.branches]
    return stems == [rank is Rank.ARTERIAL]


def _costs(sides: Places, gates: list[_Gate], rank: Rank, rng: np.random.Generator) -> np.ndarray:
    """Of a street from each gate to each: least if it is short and halves the block.

    Some are drawn to sweep round a corner, which turns the grain of all that grows beside them.
    """
    positions = np.array([it.position for it in gates])
    places, inward = sides[positions], np.array([it.inward for it in gates])
    chords = places - places[:, None]
    lengths, aside = np.abs(chords), np.abs(np.angle(chords / inward[:, None]))
    swept = np.append(0.0, (sides.conj() * np.roll(sides, -1)).imag.cumsum()) / 2
    area, closing = swept[-1], (places.conj() * places[:, None]).imag / 2
    part = (swept[positions] - swept[positions, None] + closing) % area
    smaller = np.minimum(part, area - part)
    reaches = np.array([max(it.spot.reach, rank.reach, it.spot.street.rank.reach) for it in gates])
    crossing = np.array([len(it.spot.branches) * _CROSSING[it.spot.street.rank] for it in gates])
    bending = _CRESCENT if rng.random() < _CRESCENT_SHARE[rank] else _STRAIGHT
    own = bending * aside + (0.25 * rng.random(len(gates)) + crossing)[:, None]
    costs = lengths / math.sqrt(area) - 2.0 * smaller / area + own + own.T
    fits = (np.maximum(aside, aside.T) < _MOST_ASIDE) & (smaller > _SMALLEST_BLOCK)
    fits &= smaller > _SMALLEST_SHARE[rank] * area
    return np.where(fits & (lengths > reaches + reaches[:, None] + QUEUE), costs, np.inf)


def _leaving(gate: _Gate, chord: complex, rng: np.random.Generator) -> complex:
    if gate.spot.branches:
        return gate.inward  # straight across the junction
    most = _ROUNDABOUT_SKEW if gate.spot.reach else _MOST_SKEW
    skew = 0.35 * cmath.phase(chord / gate.inward) + rng.normal(0.0, 0.2)
    return gate.inward * cmath.rect(1.0, min(max(skew, -most), most))


def _offer_roundabout(
    gate: _Gate, way: complex, rank: Rank, length: float, rng: np.random.Generator
) -> None:
    spot = gate.spot
    if (
        min(rank, spot.street.rank) >= Rank.ROAD
        and spot.room >= ROUNDABOUT_REACH
        and spot.bend(ROUNDABOUT_REACH) < _ROUNDABOUT_BEND
        and length > BLOCK + 2 * ROUNDABOUT_REACH
        and abs(cmath.phase(way / gate.inward)) < _ROUNDABOUT_SKEW
        and rng.random() < _ROUNDABOUT_SHARE
    ):
        spot.is_roundabout = True
        spot.reserve(ROUNDABOUT_REACH)


def _is_clear(places: Places, sides: Places, joined: list[int]) -> bool:
    """`joined` are the indices of the places that lie on the sides."""
    from_ends = np.abs(places[:, None] - places[joined]).min(axis=1)
    gaps = np.abs(places[:, None] - sides).min(axis=1)
    return bool((gaps >= np.minimum(_CLEARANCE, _PARTING * from_ends)).all())


def _halves(block: Block, one: _Gate, other: _Gate, street: Street) -> tuple[Block, Block]:
    turned = block[one.position :] + block[: one.position]
    end, inner = (other.position - one.position) % len(block), street.spots[1:-1]
    return turned[: end + 1] + inner[::-1], turned[end:] + turned[:1] + inner
