"""The street plan as it grows. Places and directions are complex numbers: east + 1j * north."""

import cmath
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

Places = NDArray[np.complex128]

BLOCK = 130.0  # m: the side of a square as large as the usual block
STEP = 10.0  # m between the spots of a street, about
QUEUE = 32.0  # m of street that is kept between the reaches of two junctions
ROUNDABOUT_REACH = 32.0  # m from its middle to an arm: a bus gets round


class Rank(IntEnum):
    STREET = 0  # residential
    ROAD = 1
    ARTERIAL = 2

    @property
    def reach(self) -> float:
        """The metres that are set aside on each arm of a junction with such a street."""
        return (16.0, 18.0, 23.0)[self]


@dataclass(eq=False, slots=True)
class Spot:
    """A place on a street, where later streets may end: one from each side."""

    place: complex
    street: "Street"
    index: int  # in the street's spots
    room: float = np.inf  # the greatest reach that a new junction here may have
    reach: float = 0.0  # of the junction that is here
    branches: list["_Branch"] = field(default_factory=list)
    is_roundabout: bool = False
    is_bridged: bool = False  # its two branches are one street that passes overhead

    @property
    def heading(self) -> complex:
        """Of its own street."""
        spots = self.street.spots
        ahead = spots[(self.index + 1) % len(spots)].place - spots[self.index - 1].place
        return ahead / abs(ahead)

    def bend(self, distance: float) -> float:
        """The most radians by which its own street turns within a distance, to either side."""
        spots, steps = self.street.spots, round(distance / self.street.step)
        others = (spots[(self.index + it) % len(spots)] for it in (-steps, steps))
        return max(abs(cmath.phase(it.heading / self.heading)) for it in others)

    def reserve(self, reach: float) -> None:
        """Keep later junctions on its street far enough away."""
        self.reach = max(self.reach, reach)
        self.street.reserve(self.index, self.reach)


@dataclass(frozen=True, slots=True)
class _Branch:
    street: "Street"
    direction: complex  # away from the spot


Block = list[Spot]  # anticlockwise round a piece of land


@dataclass(eq=False, slots=True)
class Street:
    """Its first and last spots belong to the streets that it ends on, unless it is a loop."""

    rank: Rank
    step: float  # m between its spots
    spots: list[Spot] = field(default_factory=list)
    continues: "Street | None" = None  # across a junction, under the same name
    is_loop: bool = False
    is_close: bool = False  # a cul-de-sac, whose last spot is the middle of its turning circle

    @classmethod
    def loop(cls, rank: Rank, places: Places) -> "Street":
        street = cls(rank, abs(places[1] - places[0]), is_loop=True)
        street.spots = [Spot(place, street, index) for index, place in enumerate(places.tolist())]
        return street

    @classmethod
    def branching(cls, rank: Rank, places: Places, start: Spot, end: Spot | None) -> "Street":
        """Lay a street from one spot to another, or to a dead end."""
        street = cls(rank, abs(places[1] - places[0]), is_close=end is None)
        spots = [Spot(place, street, index) for index, place in enumerate(places.tolist())]
        street.spots = [start, *spots[1:-1], end or spots[-1]]
        for spot, index, inner in ((start, 0, 1), (end, len(spots) - 1, -2)):
            if spot:
                if spot.branches and spot.branches[0].street.rank == rank and end:
                    street.continues = spot.branches[0].street
                way = spots[inner].place - spot.place
                spot.branches.append(_Branch(street, way / abs(way)))
                spot.reserve(max(rank, spot.street.rank).reach)
                street.reserve(index, spot.reach)
        return street

    def reserve(self, index: int, reach: float) -> None:
        span = int((reach + QUEUE + 2 * ROUNDABOUT_REACH) / self.step) + 1
        for other in range(index - span, index + span + 1):
            if self.is_loop or 0 < other < len(self.spots) - 1:
                spot = self.spots[other % len(self.spots)]
                spot.room = min(spot.room, abs(other - index) * self.step - reach - QUEUE)


def places_of(spots: list[Spot]) -> Places:
    return np.array([spot.place for spot in spots])


def area_of(block: Block) -> float:
    """In usual blocks."""
    places = places_of([*block, block[0]])
    return float((places[:-1].conj() * places[1:]).imag.sum()) / (2 * BLOCK**2)
