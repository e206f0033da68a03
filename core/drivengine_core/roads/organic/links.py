"""The pieces of street between junctions: which are one-way, and where each gives out."""

import cmath
import math
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from drivengine_core.roads.fitting import KERB_RADIUS, SHORTEST_DEAD_END
from drivengine_core.roads.organic.growth import Plan
from drivengine_core.roads.organic.hills import DIP, LIFT
from drivengine_core.roads.organic.ranks import half_width
from drivengine_core.roads.organic.streets import ROUNDABOUT_REACH, Rank, Spot, Street, places_of

_ONE_WAY_SHARE = 0.6  # of the streets that could be
_SHORTEST_SETBACK = 9.0  # m
_STRAIGHT_ON = math.radians(150)  # beyond this, two arms make no corner
_ROUNDS = 4
_NEAR_ENOUGH = 0.3  # m


class Link:
    def __init__(self, street: Street, spots: list[Spot], is_one_way: bool) -> None:
        self.street, self.spots, self.is_one_way = street, spots, is_one_way
        self._places = places_of(spots)
        self._along = np.append(0.0, np.abs(np.diff(self._places)).cumsum())
        self._ways = np.gradient(self._places)
        self.length = float(self._along[-1])
        self.ends = End(self, 1), End(self, -1)

    def poses(self, distances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Places and unit directions."""
        ways = np.interp(distances, self._along, self._ways)
        return np.interp(distances, self._along, self._places), ways / np.abs(ways)

    def flyover(self) -> tuple[float, float] | None:
        """How far along the link it is, and how far above the land the link is there."""
        for spot, distance in zip(self.spots, self._along.tolist(), strict=True):
            if spot.is_bridged:
                return distance, DIP if spot.street is self.street else LIFT
        return None


@dataclass(eq=False)
class End:
    link: Link
    sense: int  # 1 at the link's start, -1 at its end
    setback: float = _SHORTEST_SETBACK  # m from the junction's point

    @property
    def spot(self) -> Spot:
        return self.link.spots[0 if self.sense > 0 else -1]

    @property
    def distance(self) -> float:
        """Along the link."""
        return self.setback if self.sense > 0 else self.link.length - self.setback

    @property
    def half_width(self) -> float:
        return half_width(self.link.street.rank, self.link.is_one_way)

    def pose(self) -> tuple[complex, complex]:
        """Facing away from the junction."""
        place, way = self.link.poses(np.array(self.distance))
        return complex(place), self.sense * complex(way)


def links_of(plan: Plan, rng: np.random.Generator) -> list[Link]:
    """No block has two one-way sides, and no junction two one-way arms.

    So the two-way links alone join all junctions, and leave two or more at each: a car can get
    from any lane to any other without turning round in the street.
    """
    pieces = [(street, spots) for street in plan.streets for spots in _pieces(street)]
    block_left_of = {
        side: number
        for number, block in enumerate(plan.blocks)
        for side in pairwise([*block, block[0]])
    }
    links = {}
    taken: set[int | Spot] = set()
    for index in rng.permutation(len(pieces)).tolist():
        street, spots = pieces[index]
        is_one_way = False
        if street.rank is Rank.STREET and not street.is_close:
            beside = {block_left_of[spots[0], spots[1]], block_left_of[spots[1], spots[0]]}
            touched = beside | {spots[0], spots[-1]}
            if not taken or (taken.isdisjoint(touched) and rng.random() < _ONE_WAY_SHARE):
                is_one_way = True
                taken |= touched
        links[index] = Link(street, spots, is_one_way)
    return [links[index] for index in range(len(pieces))]


def _pieces(street: Street) -> list[list[Spot]]:
    """From each junction to the next."""
    spots = street.spots
    if street.is_loop:
        first = next(it.index for it in spots if it.branches)
        spots = spots[first:] + spots[: first + 1]
    elif spots[0].is_bridged:  # one of two streets that make the upper road, back to back
        one, other = (it.street for it in spots[0].branches)
        if street is other:
            return []
        spots = other.spots[:0:-1] + one.spots
    stops = [index for index, it in enumerate(spots[:-1]) if it.branches and not it.is_bridged]
    return [spots[start : end + 1] for start, end in pairwise([*stops, len(spots) - 1])]


def set_back(ends: list[End]) -> None:
    """Move the ends at one junction out until each corner has room for its kerb.

    The centre lines get as wide a curve, for the cars that turn on the outside of the corner.
    """
    least = SHORTEST_DEAD_END if len(ends) == 1 else _SHORTEST_SETBACK
    if ends[0].spot.is_roundabout:
        least = ROUNDABOUT_REACH
    for end in ends:
        end.setback = least
    ends = sorted(ends, key=lambda it: cmath.phase(it.pose()[1]))
    for _ in range(_ROUNDS):  # an end that moves back along a bend turns
        poses = {it: it.pose() for it in ends}
        lacking = dict.fromkeys(ends, 0.0)
        for right, left in pairwise([*ends, ends[0]]):
            (start, one), (finish, other) = poses[right], poses[left]
            angle = cmath.phase(other / one) % math.tau
            if right is left or angle > _STRAIGHT_ON:
                continue
            for near, far in product((0.0, right.half_width), (0.0, left.half_width)):
                # The curve has its centre where the two lines, each moved out, would meet.
                gap = (
                    finish - start - 1j * (one * (near + KERB_RADIUS) + other * (far + KERB_RADIUS))
                )
                for end, across in ((right, other), (left, one)):
                    lacking[end] = max(lacking[end], -(gap / across).imag / math.sin(angle))
        if max(lacking.values()) < _NEAR_ENOUGH:
            return
        for end in ends:
            end.setback += lacking[end]
