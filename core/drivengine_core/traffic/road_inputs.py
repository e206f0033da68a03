"""The inputs that concern the roads and the routes over them."""

from dataclasses import dataclass

from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.graph import checked_place
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.records import NONE
from drivengine_core.traffic.inputs import Input
from drivengine_core.traffic.runtime import Runtime


@dataclass(slots=True)
class LoadNetwork(Input[None]):
    network: BakedNetwork

    def apply(self, runtime: Runtime) -> None:
        runtime.roads.load(self.network)
        runtime.roads_changed()


@dataclass(slots=True)
class SetDestination(Input[None]):
    car: int
    place: tuple[int, float] | None  # a lane's id and a distance along it
    stop: bool

    def apply(self, runtime: Runtime) -> None:
        car, graph = runtime.roster.car(self.car), runtime.roster.world.graph
        slot, s = (NONE, 0.0) if self.place is None else checked_place(graph, *self.place)
        if self.stop and slot != NONE and graph.lanes[slot].is_connector:
            raise ArgumentError("a car cannot be sent to stop inside a junction")
        if slot != NONE and graph.lanes[slot].is_exit:  # it leaves the map when its nose gets there
            s = min(s, max(graph.lanes[slot].length - car.length / 2 - 5.0, 0.0))
        car.goal_lane, car.goal_s, car.goal_number = slot, s, NONE
        car.stops_at_goal, car.has_new_goal, car.is_parked = self.stop, True, False
