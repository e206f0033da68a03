"""Which regions a streamed simulation wants, and what becomes of cars when one comes or goes."""

import math

import numpy as np
import shapely

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.graph import Slots
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.lanes.regions import BakedManifest
from drivengine_core.population.claims import is_expendable
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Floats, Row, Table
from drivengine_core.streaming.journeys import Journeys
from drivengine_core.streaming.loading import LoadedRoads
from drivengine_core.streaming.replanning import RouteImpact
from drivengine_core.traffic.state.structs import Cause, EventKind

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
            under = (
                self.manifest.tree.query(shapely.Point(cars[slot].motion.x, cars[slot].motion.y))
                + 1
            )
            if region in under and self._roads.regions.keys().isdisjoint(under.tolist()):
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
        near = (
            self.manifest.tree.query(
                shapely.Point(car.motion.x, car.motion.y), "dwithin", _BESIDE_A_CAR
            )
            + 1
        )
        return not self._roads.regions.keys() >= set(near.tolist())

    def update(self, viewers: Table, reach: float) -> None:
        """After every step. Roads are needed within `reach` of each `VIEWER` row."""
        if self._roads.manifest is None:
            return
        now, positions = float(self._pool.globals.time), viewers["position"].tolist()
        if (
            now < self.looks_at
            and len(positions) == len(self.looked_from)
            and max(map(math.dist, positions, self.looked_from), default=0.0) < _JUMP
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
        for_routes.update(self.journeys.stranded.values())
        self._want([*self._regions_near(*self._foci(viewers)), *sorted(for_routes)])

    def _foci(self, viewers: Table) -> tuple[Floats, Floats, Floats]:
        """The position, the velocity and the reach of all that needs roads round it."""
        cars = self._pool.cars
        slots = np.flatnonzero((cars["id"] != 0) & ~is_expendable(cars))
        x, y, yaw, speed = (cars["motion"][name][slots] for name in ("x", "y", "yaw", "speed"))
        velocities = np.column_stack([speed * np.cos(yaw), speed * np.sin(yaw)])
        return (
            np.concatenate([viewers["position"][:, :2], np.column_stack([x, y])]),
            np.concatenate([viewers["velocity"][:, :2], velocities]),
            np.repeat([self.reach, _ROUND_A_CAR], [len(viewers), len(slots)]),
        )

    def _regions_near(self, positions: Floats, velocities: Floats, reaches: Floats) -> list[int]:
        """The nearest first."""
        tree, ahead = self.manifest.tree, velocities * _FORESIGHT
        ahead *= _FARTHEST_AHEAD / np.hypot(*ahead.T).clip(min=_FARTHEST_AHEAD)[:, None]
        ends = positions + ahead + 1e-3  # GEOS finds nothing near a line of no length
        paths = np.asarray(shapely.linestrings(np.stack([positions, ends], axis=1)))
        foci, found = tree.query(paths, "dwithin", reaches + _HYSTERESIS)
        distances = shapely.distance(paths[foci], tree.geometries[found])
        order = np.argsort(distances, kind="stable")
        pairs = zip((found + 1)[order].tolist(), (distances <= reaches[foci])[order], strict=True)
        return [region for region, is_near in pairs if is_near or region in self.wanted]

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
