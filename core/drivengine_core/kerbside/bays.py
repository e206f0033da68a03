"""The bays of the loaded roads. Who holds each follows from the cars, and is stored nowhere."""

import numpy as np

from drivengine_core.kerbside.placement import is_bay_clear
from drivengine_core.lanes.graph import NO_SLOTS, Graph, Slots, slots_of
from drivengine_core.lanes.layouts import BAY, BayKind
from drivengine_core.lanes.places import Position
from drivengine_core.lanes.routes import route
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Flags, Row, Table
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.traffic.driver.berthing import make_for, stop_for
from drivengine_core.traffic.models.parking import fits_a_bay
from drivengine_core.traffic.state.facts import class_bit, position_of
from drivengine_kernels import portable

_TRIED = 12  # bays, the nearest first
_WAY_OUT = 13.0  # m from the middle of a bay to the nose of a van that has left it and stopped
_WALKING = 1.3  # m/s
_WARNING = 1.8, 12.0  # m/s² with which a car stops for a bay, and m on top


def warning_distance(car: Row) -> float:
    """A bay that is nearer than so many m comes too soon to stop for."""
    speed = max(float(car.motion.speed), 0.0)
    return speed * speed / (2 * _WARNING[0]) + _WARNING[1]


def _is_for_parking(graph: Graph, rows: Table, slots: Slots) -> Flags:
    """Not where a junction has set its line so far back that a car would pull out across it."""
    lanes = graph.lanes
    to_line, leads_on = lanes["length"][slots] - rows["s"], lanes["link_count"][slots] > 0
    to_line[leads_on] += lanes["stop_line"][graph.links[lanes["first_link"][slots[leads_on]]]]
    is_fit: Flags = (rows["kind"] == BayKind.PARKING.value) & (to_line >= _WAY_OUT)
    return is_fit


class Bays:
    def __init__(self, pool: VehiclePool, roads: LoadedRoads) -> None:
        self._pool, self._roads = pool, roads
        self._laid_for: int | None = None  # the roads' `edition`
        self._rows, self._ids, self._slots = np.zeros(0, BAY), NO_SLOTS, NO_SLOTS
        self._is_for_parking: Flags = np.zeros(0, np.bool)

    @property
    def rows(self) -> Table:
        """In order of id."""
        if self._laid_for != self._roads.edition:
            rows, graph = self._roads.bays(), self._pool.world.graph
            self._rows = rows[np.argsort(rows["id"])]
            self._ids = self._rows["id"].copy()
            self._slots = graph.lane_slots[slots_of(graph.lane_ids, self._rows["lane"].copy())]
            self._is_for_parking = _is_for_parking(graph, self._rows, self._slots)
            self._laid_for = self._roads.edition
        return self._rows

    @property
    def lanes(self) -> Slots:
        """The slot of each one's lane."""
        return self._slots[: len(self.rows)] if len(self.rows) else NO_SLOTS

    def rows_of(self, ids: Slots) -> Slots:
        """NONE for any that is not loaded."""
        return slots_of(self._ids if len(self.rows) else NO_SLOTS, ids)

    def free_for_parking(self) -> Flags:
        berths, count = self._pool.cars["berth"], len(self.rows)
        is_free = self._is_for_parking[:count].copy()
        for ids in (berths["bay"], berths["next_bay"]):
            rows = self.rows_of(ids[ids != 0])
            is_free[rows[rows != NONE]] = False
        return is_free

    def send(self, car: Row, row: int, *, is_casual: bool = False) -> None:
        make_for(car, self.rows[row], int(self.lanes[row]), is_casual=is_casual)

    def nearest_free(
        self, car: Row, start: tuple[int, float], point: Position, reach: float
    ) -> int | None:
        """The row of the bay from which its driver would be at a point soonest."""
        rows, world, found = self.rows, self._pool.world, []
        gaps = np.sqrt(
            sum(np.square(rows[axis] - it) for axis, it in zip("xyz", point, strict=True))
        )
        near = np.flatnonzero(self.free_for_parking() & (gaps <= reach) & fits_a_bay(car.spec))
        to_stop = warning_distance(car)
        for row in near[np.argsort(gaps[near], kind="stable")].tolist():
            bay, classes = rows[row], class_bit(car)
            is_too_near = portable.dist(position_of(car), (bay.x, bay.y, bay.z)) < to_stop
            if not is_too_near and is_bay_clear(world, rows[row : row + 1]):
                goal = int(self.lanes[row]), stop_for(car.spec, bay)
                count, seconds = route(world.graph, world.router, start, goal, classes)
                found += [(seconds + gaps[row] / _WALKING, row)] * (count > 0)
            if len(found) == _TRIED:
                break
        return min(found)[1] if found else None
