"""Keeps as many ambient cars on the road as the host has asked for: round the viewers, if any."""

import math

import numpy as np

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.lanes.places import pose_of
from drivengine_core.population import despawning, spawning
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.population.claims import is_expendable
from drivengine_core.population.districts import District, divide, in_turn
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.spawning import Entrance, Places
from drivengine_core.population.stretches import beginning_in
from drivengine_core.records import NONE, Flags, Row, Table
from drivengine_core.traffic.state.enums import NO_CAUSE, Role
from drivengine_core.traffic.state.facts import is_on_an_errand
from drivengine_core.traffic.state.structs import Cause
from drivengine_core.vehicles import VehicleSpec

_DEFAULT_BUDGET = 2000  # for a density, until the host gives one
_EASY_DENSITY = 0.011  # cars for each m of lane, over which a budget is spread at least
_RETRY = 0.25  # s
_SURVEY_EVERY = 1.0  # s
_SHORTEST_MEAN_LIFE = 60.0  # s, which limits how many are recycled just for being unseen
_MOST_UNSEEN = 4.0  # of those a second
_KEPT_CLEAR_SECONDS = 10.0  # s in which no car is put into an area that was cleared
_DRAWS = 8  # of places, if they lie in such an area
_MOST_RESERVED = 50_000  # cars, as a map may hold far fewer than are asked for
_SLACK = 1.1  # times what a density asks for, from which cars are surplus


class Population:
    def __init__(self, pool: VehiclePool, interest: InterestArea, catalogue: Catalogue) -> None:
        self._pool, self._interest, self._catalogue = pool, interest, catalogue
        self._places: dict[VehicleSpec, Places] = {}
        self._districts: tuple[Table, list[District]] | None = None  # of those stretches
        self.budget: int | None = None
        self.density: float | None = None  # cars for each m of lane
        self.wanted = 0
        self.owed_anywhere = 0  # with no viewers, other missing cars come in where the map is open
        self.kept_clear: list[tuple[float, Table]] = []  # until when, and an `AREA` row
        self.retry_at = self.survey_at = self.unseen_at = 0.0

    @property
    def most(self) -> int:
        if self.budget is not None:
            return self.budget
        return 0 if self.density is None else _DEFAULT_BUDGET

    @property
    def shortfall(self) -> int:
        return max(self.wanted - self._pool.ambient_count, 0)

    def reconsider(self) -> None:
        """After a change of the roads, the ranges or the number of viewers."""
        self.forget_places()
        self.survey_at = 0.0
        self.owed_anywhere = self.most  # there may be room that there was not before

    def forget_places(self) -> None:
        self._places, self._districts = {}, None

    def settle(self, in_view: bool) -> None:
        """Go to a new budget or density: at once, unless viewers would see that."""
        self._survey()
        self._pool.reserve(min(self.shortfall, _MOST_RESERVED))
        self.owed_anywhere, self.retry_at = self.wanted, 0.0
        if in_view or not self._interest.has_viewers:
            self._drop_surplus()
            if not self._pool.globals.is_disabled:
                self._top_up(math.inf, in_view)

    def start_afresh(self) -> None:
        for car in self._idle():
            self._pool.remove(car, Cause.BY_THE_HOST)
        self._survey()
        self.owed_anywhere, self.retry_at = self.wanted, 0.0
        self._top_up(math.inf, in_view=True)

    def replace(self, car: Row, cause: Cause) -> None:
        """Remove a car. For an ambient one, another may be put anywhere."""
        self.owed_anywhere += bool(car.presence.is_ambient and car.presence.role == Role.TRAFFIC)
        self._pool.remove(car, cause)

    def clear(self, area: Table) -> int:
        pool, cars = self._pool, self._pool.cars
        x, y, z = (cars["motion"][axis] for axis in "xyz")
        inside = self._expendable(is_in_area(area[0], x, y, z, cars["spec"]["length"] / 2))
        for car in inside:
            self.replace(car, Cause.AREA_CLEARED)
        self.kept_clear.append((float(pool.globals.time) + _KEPT_CLEAR_SECONDS, area))
        return len(inside)

    def update(self, now: float, changes: int, one_must_go: bool) -> None:
        """After a step. Round viewers, at most so many cars go and so many come."""
        has_viewers = self._interest.has_viewers
        if now >= self.survey_at:
            self._survey()
            if not has_viewers:
                self._drop_surplus()
        if (now < self.retry_at and not has_viewers) or self._pool.globals.is_disabled:
            return
        if has_viewers:
            self._recycle(now, changes, one_must_go)
        self._top_up(changes if has_viewers else math.inf, in_view=False)

    def _survey(self) -> None:
        pool, interest = self._pool, self._interest
        self.survey_at = (
            float(pool.globals.time) + _SURVEY_EVERY if interest.has_viewers else math.inf
        )
        self.wanted = self.most
        if self.density is not None:
            length = interest.survey(0.0)
            if self._catalogue.densities:
                length = sum(it.weight for it in self._divided())
            wanted = round(self.density * length)
            if interest.has_viewers:  # those on their way out are not part of the density
                cars = pool.cars
                is_out = cars["presence"]["viewer_distance"] > interest.far
                wanted += int((is_out & cars["presence"]["is_ambient"] & (cars["id"] != 0)).sum())
            self.wanted = min(wanted, self.most)
        elif interest.has_viewers:
            interest.survey(self.most / _EASY_DENSITY)

    def _drop_surplus(self) -> None:
        if (surplus := self._pool.ambient_count - self.wanted) > 0:
            for car in self._idle()[-surplus:]:
                self._pool.remove(car, Cause.SURPLUS)

    def _recycle(self, now: float, changes: int, one_must_go: bool) -> None:
        pool, interest = self._pool, self._interest
        for _ in range(changes):
            by_choice: int = NO_CAUSE
            if pool.ambient_count > min(self.most, self.wanted * _SLACK):
                by_choice = Cause.SURPLUS
            elif now >= self.unseen_at and 0 < self.wanted <= pool.ambient_count:
                by_choice = Cause.UNSEEN
                self.unseen_at = now + max(_SHORTEST_MEAN_LIFE / self.wanted, 1 / _MOST_UNSEEN)
            elif not one_must_go:
                return
            slot, cause = despawning.next_to_go(
                pool.world, interest.ranges.inner, interest.far, int(by_choice)
            )
            if slot == NONE:
                return
            pool.remove(pool.world.cars[slot], Cause(cause))

    def _top_up(self, changes: float, in_view: bool) -> None:
        pool = self._pool
        if pool.globals.time < self.retry_at:
            return
        self.kept_clear = [it for it in self.kept_clear if it[0] > pool.globals.time]
        while self.shortfall and changes > 0 and self._add_one(in_view):
            self.owed_anywhere, changes = max(self.owed_anywhere - 1, 0), changes - 1
        is_full = self.shortfall and changes > 0
        if is_full or not self._interest.has_viewers:
            self.retry_at = float(pool.globals.time) + _RETRY
        if not self.kept_clear:
            self.owed_anywhere = 0

    def _add_one(self, in_view: bool) -> bool:
        pool, catalogue = self._pool, self._catalogue
        for district in in_turn(self._divided(), pool.rng) if catalogue.zones else [None]:
            for spec in catalogue.deal_civilian(district.zones if district else (), pool.rng):
                for _ in range(_DRAWS):
                    if (entrance := self._entrance_for(spec, district, in_view)) is None:
                        break
                    if not self._is_kept_clear(entrance, spec):
                        pool.add_at(spec, entrance, is_ambient=True)
                        return True
        return False

    def _divided(self) -> list[District]:
        around = self._interest
        stretches = around.in_play if around.has_viewers else around.stretches
        if self._districts is None or self._districts[0] is not stretches:
            self._districts = stretches, divide(stretches, self._catalogue)
        return self._districts[1]

    def _entrance_for(
        self, spec: VehicleSpec, district: District | None, in_view: bool
    ) -> Entrance | None:
        pool, around = self._pool, self._interest
        if around.has_viewers or (district and self.owed_anywhere):
            viewers = around.viewers[:0] if in_view else around.viewers
            stretches = district.stretches if district else around.in_play
            return spawning.round_viewers(pool, stretches, viewers, around.ranges.inner, spec)
        if spec not in self._places:
            self._places[spec] = spawning.places_for(pool.world.graph, spec)
        places = self._places[spec]
        if self.owed_anywhere:
            return spawning.anywhere(pool, places, spec)
        entries = beginning_in(district.stretches, places.entries) if district else places.entries
        return spawning.at_an_edge(pool, entries, spec)

    def _is_kept_clear(self, entrance: Entrance, spec: VehicleSpec) -> bool:
        if not self.kept_clear:
            return False
        x, y, z = pose_of(self._pool.world.graph, entrance.lane, entrance.s)[0]
        return any(
            is_in_area(area[0], x, y, z, spec.overall_length / 2) for _, area in self.kept_clear
        )

    def _idle(self) -> list[Row]:
        """Those of the expendable cars that have not been sent anywhere."""
        return [
            car
            for car in self._expendable()
            if not is_on_an_errand(car) and car.presence.role == Role.TRAFFIC
        ]

    def _expendable(self, among: Flags | bool = True) -> list[Row]:
        """The oldest first."""
        cars = self._pool.cars
        slots = np.flatnonzero(is_expendable(cars) & among)
        return [cars[slot] for slot in slots[np.argsort(cars["id"][slots])]]
