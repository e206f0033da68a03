"""Keeps buses on the lines: sends each from stop to stop, and lets people on and off."""

import math

import numpy as np
from msgspec import Struct

from drivengine_core.kerbside.bays import Bays
from drivengine_core.lanes.bays import BusRoute
from drivengine_core.lanes.places import Position, pose_of
from drivengine_core.lanes.routes import route
from drivengine_core.people import riders
from drivengine_core.people.service import People
from drivengine_core.population import placement
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.viewers import bulk, is_out_of_sight
from drivengine_core.records import NONE, Row
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.tasks.places import start_of
from drivengine_core.traffic.perception.readiness import ReadinessStage, readiness_of
from drivengine_core.traffic.routing.destinations import send
from drivengine_core.traffic.state.enums import NO_TASK, Berthing, Role
from drivengine_core.traffic.state.structs import EventKind
from drivengine_core.vehicles import VehicleClass
from drivengine_kernels import portable

MOST_BUSES = 10_000

_ROUND = 0.5  # s
_DWELL, _EACH_RIDER, _LONGEST_DWELL = 10.0, 2.0, 40.0  # s
_HEADWAY, _LONGEST_HOLD = 60.0, 20.0  # s between two buses of a line; and that one waits for that
_ALIGHTING = 0.4  # of the riders, at each stop
_SEATS, _MOST_WAITING = 40, 4
_DOORS = 0.4, -0.1  # of its length, ahead of its middle: in, and out
_STARTS_BEFORE = 45.0  # m from its first stop, where there is room
_CALLS_EVERY = 20.0  # s, at each stop
_BUS = 1 << VehicleClass.BUS


class BusState(Struct, frozen=True):
    """Where a bus is on its line."""

    line: int  # its index in `Network.bus_lines()`
    stop: int  # the id of the bay that it is at, or on its way to
    is_at_stop: bool
    riders: int


class Run(Struct):
    """One bus in service."""

    line: str
    stop: int  # the id of its bay
    index: int  # of that, in the line
    riders: list[int] = []  # their looks
    alighting: int = 0  # of those
    arrived_at: float | None = None
    leaves_at: float = 0.0


class Buses:
    def __init__(
        self,
        pool: VehiclePool,
        roads: LoadedRoads,
        bays: Bays,
        interest: InterestArea,
        catalogue: Catalogue,
        people: People,
    ) -> None:
        self._pool, self._roads, self._bays, self._people = pool, roads, bays, people
        self._interest, self._catalogue = interest, catalogue
        self.wanted, self.round_at, self.rounds = 0, math.inf, 0
        self.runs: dict[int, Run] = {}  # by car
        self.departures: dict[str, dict[int, float]] = {}  # the last, by line and stop

    @property
    def room(self) -> int:
        """How many more there may be."""
        return max(self.wanted - self._pool.role_counts[Role.LINE_BUS], 0)

    def populate(self, count: int) -> None:
        """The first are put anywhere, in view too."""
        is_first, self.wanted, self.round_at = not self.runs, count, 0.0
        for car in [*self.runs][count:]:
            self._retire(car, Role.TRAFFIC)
        for _ in range(4 * count if is_first else 0):
            self._add_one(in_view=True)

    def state_of(self, car: int) -> BusState | None:
        names = [it.name for it in self._roads.network.bus_lines]
        if (run := self.runs.get(car)) is None or run.line not in names:
            return None
        return BusState(
            names.index(run.line), run.stop, run.arrived_at is not None, len(run.riders)
        )

    def update(self, now: float) -> None:
        if now < self.round_at or self._pool.globals.is_disabled:
            return
        self.round_at, self.rounds = now + _ROUND if self.wanted else math.inf, self.rounds + 1
        lines = {it.name: it for it in self._roads.network.bus_lines}
        for car, run in [*self.runs.items()]:
            if not (run.line in lines and self._is_ours(car)):
                self._retire(car, Role.TRAFFIC)
            elif not self._tend(car, lines[run.line], now):
                self._retire(car, Role.LINE_BUS)  # no other comes until it has gone
        self._add_one(in_view=False)
        self._people.aboard = sum(len(it.riders) for it in self.runs.values())
        if self._people.count:
            self._call_people({stop for it in self.runs.values() for stop in lines[it.line].stops})

    def _is_ours(self, car_id: int) -> bool:
        """The host may have removed it, taken the wheel, or given it something else to do."""
        if car_id not in self._pool.specs:
            return False
        car = self._pool.car(car_id)
        is_sent_away = car.goal.lane != NONE and car.berth.next_bay != self.runs[car_id].stop
        is_fit = readiness_of(self._pool.world, int(car.slot)).stage != ReadinessStage.VEHICLE
        return is_fit and car.task.kind == NO_TASK and not is_sent_away

    def _retire(self, car_id: int, role: Role) -> None:
        """It wanders from now on, unless the host has sent it somewhere."""
        run = self.runs.pop(car_id)
        self._people.aboard -= min(len(run.riders), self._people.aboard)
        if run.arrived_at is not None and self._people.is_in_use:
            riders.close_doors(self._pool.world, run.stop)
        if car_id in self._pool.specs:
            self._pool.cast(car := self._pool.car(car_id), role)
            if run.stop in (car.berth.bay, car.berth.next_bay) and car.task.kind == NO_TASK:
                send(car, NONE, 0.0, stops=False)

    def _tend(self, car_id: int, line: BusRoute, now: float) -> bool:
        """Returns whether it is still in service."""
        car, run = self._pool.car(car_id), self.runs[car_id]
        if car.berth.stage == Berthing.BERTHED and car.berth.bay == run.stop:
            if run.arrived_at is None:
                self._arrive(car, run, now)
            if self._dwells(car, run, now):
                return True
            self.departures.setdefault(run.line, {})[run.stop] = now
        elif car.berth.next_bay == run.stop:
            return True
        if run.arrived_at is not None:
            self._pool.announce(EventKind.BUS_DEPARTED, car)
            run.arrived_at = None
            if self._people.is_in_use:
                riders.close_doors(self._pool.world, run.stop)
        return self._send_on(car, run, line)

    def _arrive(self, car: Row, run: Run, now: float) -> None:
        before = self.departures.get(run.line, {}).get(run.stop, -math.inf)
        run.alighting = int((self._pool.rng.random(len(run.riders)) < _ALIGHTING).sum())
        run.arrived_at = now
        run.leaves_at = min(max(now + _DWELL, before + _HEADWAY), now + _DWELL + _LONGEST_HOLD)
        self._pool.announce(EventKind.BUS_ARRIVED, car)

    def _dwells(self, car: Row, run: Run, now: float) -> bool:
        """People pass each door one at a time."""
        world, people, coming = self._pool.world, self._people, 0
        if people.is_in_use and self.rounds % round(_EACH_RIDER / _ROUND) == 0:
            if run.alighting:
                people.make_room(1)
                world, run.alighting = self._pool.world, run.alighting - 1
                if riders.alight(world, _door(car, _DOORS[1]), run.riders[0]):
                    run.riders.pop(0)
            if len(run.riders) < _SEATS:
                look, coming = riders.board(world, run.stop, _door(car, _DOORS[0]))
                run.riders += [look] * (look != NONE)
            if coming or run.alighting:
                run.leaves_at = max(run.leaves_at, now + 2 * _EACH_RIDER)
        return now < min(run.leaves_at, (run.arrived_at or 0.0) + _LONGEST_DWELL)

    def _send_on(self, car: Row, run: Run, line: BusRoute) -> bool:
        """To the next stop that is loaded, and that a bus can get to."""
        world, bays = self._pool.world, self._bays
        if (start := start_of(world.graph, car)) is None:
            return True  # it has yet to find its way back to a lane
        rows = bays.rows_of(np.array(line.stops, np.int64)).tolist()
        for step in range(1, len(rows) + 1):
            index = (run.index + step) % len(rows)
            if (row := rows[index]) != NONE and line.stops[index] != run.stop:
                goal = int(bays.lanes[row]), float(bays.rows[row].s)
                if route(world.graph, world.router, start, goal, _BUS)[0]:
                    run.stop, run.index = line.stops[index], index
                    bays.send(car, row)
                    return True
        return False

    def _add_one(self, *, in_view: bool) -> None:
        """To one of the lines that have fewest, before any of its stops."""
        pool, bays = self._pool, self._bays
        if not self.room:
            return
        counts = [it.line for it in self.runs.values()].count
        rows = {
            it: bays.rows_of(np.array(it.stops, np.int64)) for it in self._roads.network.bus_lines
        }
        if not (lines := [it for it, own in rows.items() if len({*own[own != NONE]}) > 1]):
            return
        line = min(lines, key=lambda it: counts(it.name) + 1.5 * pool.rng.random())
        index = int(pool.rng.choice(np.flatnonzero(rows[line] != NONE)))
        row, spec = int(rows[line][index]), self._catalogue.deal_bus()
        slot, lane = int(bays.lanes[row]), pool.world.graph.lanes[bays.lanes[row]]
        s = max(float(bays.rows[row].s) - _STARTS_BEFORE, lane.usable_from + spec.length / 2 + 2.0)
        point, around = pose_of(pool.world.graph, slot, s)[0], self._interest
        is_unseen = is_out_of_sight(around.viewers, point, bulk(spec.length), around.ranges.inner)
        has_room = placement.free_road_ahead(pool.world, slot, s, spec.length, 0.0) >= 0
        if lane.viable & _BUS and has_room and (in_view or is_unseen):
            car = pool.add_at(spec, (slot, s, 0.0), is_ambient=True)
            pool.cast(car, Role.LINE_BUS)
            self.runs[int(car.id)] = Run(line.name, line.stops[index], index)
            bays.send(car, row)

    def _call_people(self, stops: set[int]) -> None:
        every = round(_CALLS_EVERY / _ROUND)
        due = np.array(sorted(stops)[self.rounds % every :: every], np.int64)
        for row in (it for it in self._bays.rows_of(due).tolist() if it != NONE):
            bay = self._bays.rows[row]
            x, y, z = pose_of(self._pool.world.graph, int(self._bays.lanes[row]), bay.s)[0]
            cos, sin = portable.cos_sin(bay.yaw)
            kerb = x - bay.kerb * sin, y + bay.kerb * cos, z
            riders.call_to_stop(self._pool.world, int(bay.id), kerb, float(bay.yaw), _MOST_WAITING)


def _door(car: Row, share: float) -> Position:
    """Just outside it."""
    (cos, sin), ahead = portable.cos_sin(car.motion.yaw), share * car.spec.length
    aside = math.copysign(car.spec.width / 2 + 0.5, car.berth.kerb)
    x, y = car.motion.x + ahead * cos - aside * sin, car.motion.y + ahead * sin + aside * cos
    return float(x), float(y), float(car.motion.z)
