"""Which regions a streamed simulation wants, and what becomes of cars when one comes or goes."""

import numpy as np

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes import plane
from drivengine_core.lanes.graph import Slots
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.population.claims import is_expendable
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Row, Table
from drivengine_core.streaming.journeys import Journeys
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.streaming.replanning import RouteImpact
from drivengine_core.traffic.state.structs import Cause, EventKind
from drivengine_kernels import portable

_PERIOD = 0.25  # s between looks
_JUMP = 30.0  # m that a viewer may move before it is looked at out of turn
_FORESIGHT = 6.0  # s of travel for which roads are wanted in advance
_FARTHEST_AHEAD = 1000.0  # m
_ROUND_A_CAR = 150.0  # m
_BESIDE_A_CAR = 30.0  # m
_HYSTERESIS = 80.0  # m farther out at which a region is no longer wanted
_WIDENING = 100.0  # m by which the reach may grow from one look to the next
_WIDENING_WHILE_OWED = 5.0


class Streaming:
    def __init__(self, pool: VehiclePool, roads: LoadedRoads) -> None:
        self._pool, self._roads = pool, roads
        self.journeys = Journeys(pool, roads)
        self.wanted: set[int] = set()
        self.looks_at = self.reach = 0.0
        self.looked_from: list[list[float]] = []  # where the viewers were

    @property
    def manifest(self) -> BakedManifest:
        if self._roads.manifest is None:
            raise ArgumentError("this simulation has a whole network, and so no regions")
        return self._roads.manifest

    def switch_to(self, roads: BakedNetwork | BakedManifest) -> None:
        if isinstance(roads, BakedNetwork) and self._roads.manifest is None:
            self._roads.load(roads)
            return
        self._want([])
        self.journeys.note_goals()
        self._roads.load(roads)
        if self._roads.manifest is not None:
            self._remove(np.flatnonzero(is_expendable(self._pool.cars)))
        self.journeys.start_over()
        self.looks_at = 0.0

    def load(self, data: bytes) -> int:
        region = self.manifest.read_region(data)
        if region.id not in self._roads.regions:
            self._roads.add_region(region)
            self.journeys.resume()
            if self.wanted <= self._roads.regions.keys():
                self.looks_at = 0.0  # behind a loading screen, no time passes
        return region.id

    def evict(self, region: int) -> None:
        self.manifest.check_region(region)
        if region not in self._roads.regions:
            return
        impacts, cars = self._roads.drop_region(region), self._pool.cars
        may_go = is_expendable(cars)
        is_adrift = may_go & (cars["place"]["lane"] == NONE) & (impacts == RouteImpact.UNTOUCHED)
        for slot in np.flatnonzero(is_adrift):
            under = self.manifest.regions_within(0.0, cars[slot].motion.x, cars[slot].motion.y)
            if region in under and self._roads.regions.keys().isdisjoint(under):
                impacts[slot] = RouteImpact.LIFTED
        self._remove(np.flatnonzero(may_go & (impacts >= RouteImpact.OVERRUNS)))
        for slot in np.flatnonzero(~may_go & (impacts == RouteImpact.LIFTED)):
            self.journeys.strand(cars[slot], region)
        if region in self.wanted:
            self._pool.announce(EventKind.REGION_WANTED, region=region)

    def defers_route(self, car: Row) -> bool:
        """Whether a car that has found no route will wait for regions instead of giving up."""
        self.looks_at = 0.0
        return self.journeys.defers(car)

    def lacks_roads_at(self, car: Row) -> bool:
        """Whether a lane that the car could take may lie in a region that is not loaded."""
        if self._roads.manifest is None:
            return False
        near = self.manifest.regions_within(_BESIDE_A_CAR, car.motion.x, car.motion.y)
        return not self._roads.regions.keys() >= near

    def update(self, viewers: Table, reach: float, awaited: dict[int, list[int]]) -> None:
        """After every step. Roads are needed within `reach` of each `VIEWER` row, and
        cars' tasks have `awaited` some."""
        if self._roads.manifest is None:
            return
        now, positions = float(self._pool.globals.time), viewers["position"].tolist()
        if (
            now < self.looks_at
            and len(positions) == len(self.looked_from)
            and max(map(portable.dist, positions, self.looked_from), default=0.0) < _JUMP
        ):
            return
        # The population reaches for its roads however far off they are, as the old ones are just
        # after a viewer has jumped. So the reach widens little while the host still owes regions.
        is_owed = not self.wanted <= self._roads.regions.keys()
        widest = self.reach + (_WIDENING_WHILE_OWED if is_owed else _WIDENING)
        self.reach = min(reach, widest) if self.looked_from else reach
        self.looks_at, self.looked_from = now + _PERIOD, positions
        self.journeys.forget_finished()
        for_routes = {it for journey in self.journeys.by_car.values() for it in journey.regions}
        for_routes.update(self.journeys.stranded.values(), *awaited.values())
        self._want([*self._regions_near(self._foci(viewers)), *sorted(for_routes)])

    def _foci(self, viewers: Table) -> Table:
        """A `CAPSULE` for each thing that needs roads round it, from its place to a coming one."""
        cars = self._pool.cars
        slots = np.flatnonzero((cars["id"] != 0) & ~is_expendable(cars))
        x, y, yaw, speed = (cars["motion"][name][slots] for name in ("x", "y", "yaw", "speed"))
        velocities = (
            np.array([*map(portable.cos_sin, yaw.tolist())]).reshape(-1, 2) * speed[:, None]
        )
        ahead = np.concatenate([viewers["velocity"][:, :2], velocities]) * _FORESIGHT
        ahead *= (
            _FARTHEST_AHEAD
            / np.sqrt(np.square(ahead).sum(axis=1)).clip(min=_FARTHEST_AHEAD)[:, None]
        )
        foci = np.zeros(len(ahead), plane.CAPSULE)
        foci["start"] = np.concatenate([viewers["position"][:, :2], np.column_stack([x, y])])
        foci["end"] = foci["start"] + ahead
        foci["radius"] = np.repeat([self.reach, _ROUND_A_CAR], [len(viewers), len(slots)])
        return foci

    def _regions_near(self, foci: Table) -> list[int]:
        """The nearest first."""
        distances, beyond = plane.gaps_to(self.manifest.bounds, foci)
        near = np.flatnonzero(beyond <= _HYSTERESIS)
        order = near[np.argsort(distances[near], kind="stable")].tolist()
        return [it + 1 for it in order if beyond[it] <= 0 or it + 1 in self.wanted]

    def _want(self, regions: list[int]) -> None:
        before, self.wanted = self.wanted, set(regions)
        for region in sorted(before - self.wanted):
            self._pool.announce(EventKind.REGION_UNWANTED, region=region)
        for region in dict.fromkeys(regions):
            if region not in before:
                self._pool.announce(EventKind.REGION_WANTED, region=region)

    def _remove(self, slots: Slots) -> None:
        for slot in slots:
            self._pool.remove(self._pool.cars[slot], Cause.REGION_EVICTED)
