"""Keeps the people of a simulation. Until the host asks for any, it builds and costs nothing."""

import math
from dataclasses import replace

import numpy as np

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.people import orders
from drivengine_core.people.carrying import lifted, settle, with_people
from drivengine_core.people.population import top_up
from drivengine_core.people.step import step_people
from drivengine_core.people.walkways import with_walkways
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import Flags, Table
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.traffic.state.crowd import PERSON_BITS, Crowd
from drivengine_core.traffic.state.structs import Activity

MOST_PEOPLE = 1 << PERSON_BITS
USUAL_REACH = 150.0  # m

_TOPS_UP_EVERY = 0.25  # s
_TOPS_UP_BY = 8, 0.02  # people, and the share of those wanted on top
_SPARE_SLOTS = 32


class People:
    def __init__(self, pool: VehiclePool, roads: LoadedRoads, interest: InterestArea) -> None:
        self._pool, self._roads, self._interest = pool, roads, interest
        self._laid_for: int | None = None  # the roads' `edition`; None until somebody is wanted
        self.wanted, self.reach, self.tops_up_at = 0, USUAL_REACH, 0.0
        self.aboard = 0  # of those wanted: they are on buses

    @property
    def crowd(self) -> Crowd:
        return self._pool.world.crowd

    @property
    def slots(self) -> Table:
        """Those that have ever been used. A free one has the id 0."""
        return self.crowd.people[: self.crowd.tally[0].slots_used]

    @property
    def count(self) -> int:
        return int(self.crowd.tally[0].count)

    @property
    def most(self) -> int:
        """That there may be before the host asks for more."""
        return self.count + max(self._afoot - int(self.crowd.tally[0].ambient_count), 0)

    @property
    def is_in_use(self) -> bool:
        return self._laid_for is not None

    @property
    def _afoot(self) -> int:
        return max(self.wanted - self.aboard, 0)

    def slot_of(self, person: int) -> int:
        slot, people = person % MOST_PEOPLE, self.crowd.people
        if not (person > 0 and slot < len(people) and people["id"][slot] == person):
            raise UnknownIdError(f"there is no person {person}")
        return slot

    def populate(self, count: int, reach: float) -> None:
        """The first are put anywhere, in view too."""
        is_first = self.crowd.tally[0].ambient_count == 0
        if count or self.is_in_use:
            self.make_room(count - self.wanted)
        self.wanted, self.reach = count, reach
        if not self._interest.has_viewers:
            self._dismiss(self._ambient_slots()[count:])
        if count and (is_first or not self._interest.has_viewers):
            self._top_up(count, in_view=True)

    def start_afresh(self) -> None:
        if self.wanted:
            self._dismiss(self._ambient_slots())
            self._top_up(self.wanted, in_view=True)

    def make_room(self, more: int) -> None:
        """For so many more people, who need walkways too."""
        crowd, needed = self.crowd, self.most + more
        if needed > MOST_PEOPLE:
            raise ArgumentError(f"a simulation holds at most {MOST_PEOPLE} people")
        if not self.is_in_use:
            crowd.tally["random"] = self._pool.rng.integers(1 << 63)
            self.lay_walkways(lifted(crowd), crowd.strays, have_changed=True)
        if needed > len(self.crowd.people):
            capacity = min(needed + needed // 8 + _SPARE_SLOTS, MOST_PEOPLE)
            self._use(with_people(self.crowd, lifted(self.crowd), self.crowd.strays, capacity))
            settle(self._pool.world, False)

    def roads_changed(self) -> None:
        if self.is_in_use and self._laid_for != self._roads.edition:
            self.lay_walkways(lifted(self.crowd), self.crowd.strays, have_changed=True)

    def lay_walkways(self, people: Table, strays: Flags, *, have_changed: bool) -> None:
        """And put these on them."""
        crowd = with_walkways(
            self.crowd, *self._roads.walkways(), len(self._pool.world.graph.lanes)
        )
        self._use(with_people(crowd, people, strays, max(len(strays), self.most)))
        settle(self._pool.world, have_changed)
        self._laid_for = self._roads.edition

    def update(self, now: float) -> None:
        """After the cars' step."""
        if self._laid_for is None:
            return
        step_people(self._pool.world, self._interest.viewers, self.wanted, self.reach)
        if now >= self.tops_up_at and self.most > self.count:
            self.tops_up_at = now + _TOPS_UP_EVERY
            self._top_up(_TOPS_UP_BY[0] + math.ceil(_TOPS_UP_BY[1] * self.wanted), in_view=False)

    def _top_up(self, most: int, *, in_view: bool) -> None:
        self.make_room(0)  # the host may have made some of them its own
        top_up(self._pool.world, self._interest.viewers, self._afoot, self.reach, most, in_view)

    def _ambient_slots(self) -> list[int]:
        people = self.crowd.people
        is_free = people["activity"] != Activity.TAKEN_OVER.value
        return [*np.flatnonzero(people["is_ambient"] & is_free).tolist()]

    def _dismiss(self, slots: list[int]) -> None:
        for slot in slots:
            orders.dismiss(self._pool.world, slot)

    def _use(self, crowd: Crowd) -> None:
        self._pool.world = replace(self._pool.world, crowd=crowd)
