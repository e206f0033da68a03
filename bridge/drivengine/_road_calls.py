"""A simulation's calls about its roads and the routes over them."""

from drivengine._boundary import instance, integer
from drivengine._calls import Calls
from drivengine._network import Network
from drivengine._values import LanePlace
from drivengine_core.traffic import road_inputs


class RoadCalls(Calls):
    _network: Network

    @property
    def network(self) -> Network:
        """The network being driven, in this simulation's frame."""
        return self._network

    def set_network(self, network: Network) -> None:
        """Carry on with another bake. Cars whose way has changed find the nearest lane."""
        self._submit(road_inputs.LoadNetwork(instance(network, Network, "network")._baked))
        self._network = network.in_frame(self.frame)

    def set_destination(self, car: int, place: LanePlace | None, *, stop: bool = True) -> None:
        """Send a car to a place, or with None let it wander again.

        An `ARRIVED` or a `NO_ROUTE` event follows. With `stop` the car then stays parked, and
        traffic goes round it, until this is called again.
        """
        native: LanePlace | None = self._boundary.take(place, LanePlace | None, "place")
        goal = None if native is None else (native.lane, native.distance)
        self._submit(road_inputs.SetDestination(integer(car, "car"), goal, bool(stop)))
