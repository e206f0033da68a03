"""Keeps track of a suspect: where it is, where to follow it to, and where to cut it off."""

from dataclasses import dataclass

from drivengine_core.dispatch import scenes
from drivengine_core.dispatch.cases import Wanted
from drivengine_core.dispatch.roadblocks import Roadblock, plan_roadblock
from drivengine_core.dispatch.scenes import Post
from drivengine_core.lanes.places import Place
from drivengine_core.population.pool import VehiclePool
from drivengine_core.streaming.loading import MOST_CLOSURES, LoadedRoads
from drivengine_core.traffic.state.facts import position_of
from drivengine_core.vehicles import RESPONDER_SPECS, Service
from drivengine_kernels import portable

_STANDING = 1.0  # m/s
_FLEEING = 5.0  # m/s from which a roadblock is set up
_REGROUP_SECONDS = 10.0  # s between roadblocks
_CLASSES = scenes.class_bit(RESPONDER_SPECS[Service.POLICE])


@dataclass(eq=False)
class Pursuit:
    case: Wanted
    pool: VehiclePool
    roads: LoadedRoads
    heading: float | None = None  # the last that is known
    moved_at: float = 0.0
    post: Post | None = None  # for the pursuers; where it was last near a lane
    roadblock: Roadblock | None = None
    blocks_at: float = 0.0  # not before

    def follow(self) -> None:
        case, graph = self.case, self.pool.world.graph
        east, north, _ = case.report.velocity
        if case.report.car is not None:
            car = self.pool.car(case.report.car)
            case.position = position_of(car)
            east, north = (
                car.motion.speed * portable.cos(car.motion.yaw),
                car.motion.speed * portable.sin(car.motion.yaw),
            )
            self.heading = float(car.motion.yaw)
        speed = portable.hypot(east, north)
        if speed > _STANDING:
            self.moved_at = float(self.pool.globals.time)
            self.heading, case.work_done = portable.atan2(north, east), 0.0
        place = scenes.place_of_suspect(graph, case.position, self.heading, _CLASSES)
        if place is not None:
            self.post = scenes.post_behind(graph, place)
        self._update_roadblock(place, speed)

    def lift_roadblock(self) -> None:
        if self.roadblock and self.roadblock.closure in self.roads.closures:
            self.roads.reopen(self.roadblock.closure)
        self.roadblock, self.blocks_at = None, self.pool.globals.time + _REGROUP_SECONDS

    def close_road(self) -> None:
        """Once a car has been found for the roadblock, so that the lanes drain before it comes."""
        roadblock = self.roadblock
        if roadblock and roadblock.closure is None and len(self.roads.closures) < MOST_CLOSURES:
            roadblock.closure = self.roads.close(roadblock.area)

    def _update_roadblock(self, place: Place | None, speed: float) -> None:
        now, is_wanted = float(self.pool.globals.time), self.case.wants_roadblock
        if self.roadblock and (not is_wanted or self.roadblock.is_spent(self.case.position, now)):
            self.lift_roadblock()
        elif (
            not self.roadblock
            and is_wanted
            and place
            and speed > _FLEEING
            and now >= self.blocks_at
        ):
            self.roadblock = plan_roadblock(self.pool.world.graph, place, speed, _CLASSES, now)
