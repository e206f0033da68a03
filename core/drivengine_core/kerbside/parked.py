"""Keeps a share of the parking bays filled: round the viewers, if there are any.

Now and then an ambient car parks, and a parked one drives off in its place. So neither their
number nor that of the cars on the road changes by it.
"""

import math

import numpy as np

from drivengine_core.kerbside.bays import Bays
from drivengine_core.kerbside.placement import is_bay_clear, set_down_in_bay
from drivengine_core.lanes.graph import Slots
from drivengine_core.lanes.layouts import BayKind
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.population.claims import is_claimed, is_expendable
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.pool import VehiclePool, spec_record
from drivengine_core.population.ranges import LEAVING
from drivengine_core.population.viewers import bulk, is_out_of_sight
from drivengine_core.records import NONE, Flags, Floats, Row, Table
from drivengine_core.traffic.models.parking import fits_a_bay
from drivengine_core.traffic.routing.destinations import send
from drivengine_core.traffic.state.enums import Berthing, GoalKind, Role
from drivengine_core.traffic.state.facts import is_on_an_errand, is_on_lane, position_of
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.structs import Alarm, Body, Cause
from drivengine_kernels.portable import square

USUAL_REACH = 200.0  # m

_ROUND = 0.5  # s
_COMES_WITHIN = 1.15  # times the reach within which parked cars are seen
_MOST_IN_A_ROUND = 16  # that come, and that go
_MEAN_STAY, _MEAN_DRIVE = 600.0, 900.0  # s in a bay, and between two bays; at least
_MOST_TURNOVER = 4.0  # cars a second
_DRAWS = 8  # of a car to park, and of a vehicle that fits a bay
_NOTICE = 25.0, 3.0  # m and s ahead, together, from which a driver picks a bay
_UNTIDINESS = 0.2  # m


class ParkedCars:
    def __init__(
        self, pool: VehiclePool, bays: Bays, interest: InterestArea, catalogue: Catalogue
    ) -> None:
        self._pool, self._bays, self._interest, self._catalogue = pool, bays, interest, catalogue
        self.share, self.reach, self.round_at = 0.0, USUAL_REACH, math.inf
        self.turnover = 0.0  # the cars that are due to park

    @property
    def room(self) -> int:
        """How many more there may be, on the roads that are loaded."""
        bays = (
            np.count_nonzero(self._bays.rows["kind"] == BayKind.PARKING.value) if self.share else 0
        )
        return max(int(bays) - self._pool.role_counts[Role.PARKED], 0)

    def populate(self, share: float, reach: float) -> None:
        """The first are put anywhere, in view too."""
        is_first = len(self._parked()) == 0
        self.share, self.reach, self.round_at = share, reach, 0.0
        self._settle(math.inf, in_view=is_first or not self._interest.has_viewers)

    def start_afresh(self) -> None:
        if self.share:
            self._settle(math.inf, in_view=True)

    def roads_changed(self) -> None:
        """A car whose bay has gone, or lies elsewhere, goes with it."""
        cars, bays = self._pool.cars, self._bays
        if not len(slots := self._parked()):
            return
        slots = slots[(cars["berth"]["bay"][slots] != 0) & is_expendable(cars)[slots]]
        rows = bays.rows_of(cars["berth"]["bay"][slots])
        for car, row in zip((cars[it] for it in slots), rows.tolist(), strict=True):
            bay = None if row == NONE else bays.rows[row]
            if bay is None or max(abs(bay.x - car.berth.x), abs(bay.y - car.berth.y)) > 1.0:
                self._pool.remove(car, Cause.REGION_EVICTED if bay is None else Cause.SURPLUS)

    def viewers_changed(self) -> None:
        """Nobody watches a dormant car while there are none."""
        cars = self._pool.cars
        for slot in np.flatnonzero(cars["berth"]["stage"] == Berthing.BERTHED.value):
            wake(cars[slot])

    def update(self, now: float) -> None:
        if now < self.round_at or self._pool.globals.is_disabled:
            return
        self.round_at = now + _ROUND * (1 if self._interest.has_viewers else 4)
        self._take_stock()
        parked = self._settle(_MOST_IN_A_ROUND, in_view=False)
        rate = min(parked / _MEAN_STAY, self._pool.ambient_count / _MEAN_DRIVE, _MOST_TURNOVER)
        self.turnover = min(self.turnover + rate * (self.round_at - now), 2 * _MOST_TURNOVER)
        if self.turnover >= 1:
            self._send_to_park()
        if not (self.share or parked):
            self.round_at = math.inf

    def _parked(self) -> Slots:
        return np.flatnonzero(self._pool.cars["presence"]["role"] == Role.PARKED.value)

    def _take_stock(self) -> None:
        """Of those that the host has driven off or claimed, and those that have just parked."""
        pool, cars = self._pool, self._pool.cars
        is_parked = cars["presence"]["role"] == Role.PARKED.value
        stays = cars["goal"]["kind"] == GoalKind.STAY.value
        for slot in np.flatnonzero(is_parked & ~stays):
            pool.cast(cars[slot], Role.TRAFFIC)
        slots = np.flatnonzero(stays & ~is_parked)
        for slot in slots[cars["berth"]["is_casual"][slots] & (cars["berth"]["bay"][slots] != 0)]:
            others = self._parked()
            pool.cast(cars[slot], Role.PARKED)
            if len(others) and not is_claimed(leaver := cars[pool.rng.choice(others)]):
                self.drive_off(leaver)

    def drive_off(self, car: Row) -> None:
        """If it is one of these, it is an ambient car like any other from now on."""
        if car.presence.role == Role.PARKED:
            self._pool.cast(car, Role.TRAFFIC)
            send(car, NONE, 0.0, stops=False)

    def _settle(self, most: float, *, in_view: bool) -> int:
        """Returns how many there are."""
        pool, rows, slots = self._pool, self._bays.rows, self._parked()
        is_in_play = (rows["kind"] == BayKind.PARKING.value) & self._is_within(rows, _COMES_WITHIN)
        is_near = self._is_within(pool.cars["motion"][["x", "y"]], _COMES_WITHIN, slots)
        missing = round(self.share * is_in_play.sum()) - int(is_near.sum())
        far = slots[~self._is_within(pool.cars["motion"][["x", "y"]], LEAVING, slots)]
        self._remove(far, len(far), Cause.FAR_AWAY, in_view=True)
        # A little too many is no reason to take one away while the viewers move about.
        if missing < -(0.3 * is_near.sum() if self.share and not in_view else 0):
            surplus = pool.rng.permutation(slots[is_near])
            self._remove(surplus, min(-missing, most), Cause.SURPLUS, in_view=in_view)
        elif missing > 0:
            free = np.flatnonzero(self._bays.free_for_parking() & is_in_play)
            self._fill(pool.rng.permutation(free), int(min(missing, most)), in_view)
        return len(slots) - len(far) + max(missing, 0)

    def _is_within(self, rows: Table, factor: float, among: Slots | slice = slice(None)) -> Flags:
        x, y = rows["x"][among], rows["y"][among]
        is_within = np.full(len(x), not self._interest.has_viewers)
        for east, north, _ in self._interest.viewers["position"].tolist():
            is_within |= np.square(x - east) + np.square(y - north) < square(factor * self.reach)
        return is_within

    def _is_unseen(self, point: tuple[float, float, float]) -> bool:
        around, seen = self._interest, self._interest.viewers.copy()
        seen["view_distance"] = seen["view_distance"].clip(max=self.reach - bulk(5.0))
        return bool(is_out_of_sight(seen, point, bulk(5.0), min(around.ranges.inner, self.reach)))

    def _remove(self, slots: Slots, most: float, cause: Cause, *, in_view: bool) -> None:
        for car in (self._pool.cars[it] for it in slots):
            if most <= 0:
                return
            if not is_claimed(car) and (in_view or self._is_unseen(position_of(car))):
                self._pool.remove(car, cause)
                most -= 1

    def _fill(self, rows: Slots, most: int, in_view: bool) -> None:
        pool, bays = self._pool, self._bays.rows
        pool.reserve(most)
        for row in rows.tolist():
            if most == 0:
                return
            bay, point = bays[row : row + 1], (bays[row].x, bays[row].y, bays[row].z)
            if (in_view or self._is_unseen(point)) and is_bay_clear(pool.world, bay):
                most -= 1
                self._add(bay, int(self._bays.lanes[row]))

    def _add(self, bay: Table, lane: int) -> None:
        pool, zones = self._pool, self._catalogue.zones_at(bay[0].x, bay[0].y, bay[0].z)
        for _ in range(_DRAWS):
            for spec in self._catalogue.deal_civilian(zones, pool.rng):
                if fits_a_bay(spec_record(spec)):
                    car = pool.add(spec, Body.KINEMATIC, is_ambient=True)
                    pool.cast(car, Role.PARKED)
                    ahead = _UNTIDINESS * (2 * pool.rng.random() - 1) * (spec.length < 5.0)
                    set_down_in_bay(pool.world, int(car.slot), bay, lane, ahead)
                    return

    def _send_to_park(self) -> None:
        """Cars that have a free bay ahead on their own lane."""
        pool, bays = self._pool, self._bays
        is_free = bays.free_for_parking() & self._is_within(bays.rows, 1.0)
        for slot in pool.rng.integers(pool.slots_used, size=_DRAWS * int(self.turnover)).tolist():
            car = pool.cars[slot]
            if self.turnover >= 1 and _may_park(car):
                found = np.flatnonzero(bays.lanes == int(car.place.lane))
                ahead: Floats = bays.rows["s"][found] - car.place.s - _NOTICE[1] * car.motion.speed
                found = found[is_free[found] & (ahead > _NOTICE[0])]
                if len(found):
                    bays.send(car, row := int(pool.rng.choice(found)), is_casual=True)
                    is_free[row], self.turnover = False, self.turnover - 1


def _may_park(car: Row) -> bool:
    is_idle = is_expendable(car) and not is_on_an_errand(car) and car.conduct.alarm == Alarm.OFF
    return bool(is_idle and is_on_lane(car) and not car.conduct.breaches and fits_a_bay(car.spec))
