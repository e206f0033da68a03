"""The inputs that concern the roads and the routes over them."""

from dataclasses import dataclass

from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.state.facts import has_task
from drivengine_core.traffic.state.structs import Cause


@dataclass(slots=True)
class LoadNetwork(Input[None]):
    network: BakedNetwork | BakedManifest

    def apply(self, runtime: Runtime) -> None:
        runtime.streaming.switch_to(self.network)
        runtime.roads_changed()


@dataclass(slots=True)
class LoadRegion(Input[int]):
    data: bytes

    def apply(self, runtime: Runtime) -> int:
        region = runtime.streaming.load(self.data)
        runtime.roads_changed()
        return region


@dataclass(slots=True)
class EvictRegion(Input[None]):
    region: int

    def apply(self, runtime: Runtime) -> None:
        runtime.streaming.evict(self.region)
        runtime.roads_changed()


@dataclass(slots=True)
class CloseArea(Input[int]):
    area: Area

    def apply(self, runtime: Runtime) -> int:
        closure = runtime.roads.close(self.area)
        runtime.roads_changed()
        return closure


@dataclass(slots=True)
class OpenArea(Input[None]):
    closure: int

    def apply(self, runtime: Runtime) -> None:
        runtime.roads.reopen(self.closure)
        runtime.roads_changed()


@dataclass(slots=True)
class SetDestination(Input[None]):
    car: int
    place: tuple[int, float] | None  # a lane's id and a distance along it
    stop: bool

    def apply(self, runtime: Runtime) -> None:
        car, journeys = runtime.pool.car(self.car), runtime.streaming.journeys
        if has_task(car):
            journeys.send(car, self.place, self.stop)  # refuses a bad place, with the task intact
            runtime.tasks.end(car, Cause.REPLACED)
        journeys.send(car, self.place, self.stop)
        runtime.streaming.looks_at = 0.0
