"""A simulation's calls about its roads and the routes over them."""

from contextlib import AbstractContextManager, nullcontext

from drivengine._boundary import integer, take_bytes
from drivengine._calls import Calls
from drivengine._manifest import Manifest, RegionState
from drivengine._network import Network
from drivengine._queries import LaneQueries, ZoneQueries
from drivengine._startup import start_up
from drivengine._values import LanePlace
from drivengine_core.errors import ArgumentError
from drivengine_core.lanes.areas import Area
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.routes import Router
from drivengine_core.lanes.zones import Zoning
from drivengine_core.runtime import gate_inputs, road_inputs
from drivengine_core.runtime.gate_inputs import GateState
from drivengine_core.streaming import journeys
from drivengine_core.streaming.journeys import RouteState


class RoadCalls(Calls, LaneQueries, ZoneQueries):
    """Its queries about lanes see what is loaded, and mind the closed areas."""

    @property
    def network(self) -> Network:
        """The network being driven, in this simulation's frame.

        Raises `ArgumentError` in a streamed simulation, which has none.
        """
        if isinstance(self._roads, Manifest):
            raise ArgumentError("a streamed simulation has no whole network; ask it directly")
        return self._roads

    @property
    def manifest(self) -> Manifest | None:
        """A streamed simulation's manifest, in its frame. None on a whole network."""
        return self._roads if isinstance(self._roads, Manifest) else None

    @property
    def road_revision(self) -> int:
        """Goes up whenever lanes come, go, open or close, and with them the lights."""
        return self._runtime.roads.revision

    def set_network(self, network: Network | Manifest) -> None:
        """Carry on with another bake. Cars whose lane has changed find the nearest one.

        With a manifest, the simulation streams its roads, and starts with no region loaded.
        """
        if not isinstance(network, Network | Manifest):
            kind = type(network).__name__
            raise ArgumentError(f"network must be a Network or a Manifest, not a {kind}")
        start_up()
        self._submit(road_inputs.LoadNetwork(network._baked))
        self._hold(network)
        if self._recorder is not None:
            self._recorder.note_roads(network._recorded())

    def set_origin(self, origin: tuple[float, float, float]) -> None:
        """Move the frame's origin to this point of the map, in metres. No car notices.

        Shift your own bodies and obstacles with it before you next write them.
        """
        self._boundary = self._boundary.with_origin(origin)
        self._hold(self._roads)

    def _hold(self, roads: Network | Manifest) -> None:
        if isinstance(roads, Network):
            self._roads = roads.in_frame(self.frame)
        else:
            self._roads = Manifest(roads._baked, roads._document, self.frame)

    def load_region(self, data: bytes) -> int:
        """Load a region, wanted or not, and return its id.

        Raises `MapError` if the bytes are damaged, or from another bake or version.
        """
        return self._submit(road_inputs.LoadRegion(take_bytes(data, "a region")))

    def evict_region(self, region: int) -> None:
        """Drop a region, wanted or not. Ambient cars in it are removed, and the others wait."""
        self._submit(road_inputs.EvictRegion(integer(region, "region")))

    def region_state(self, region: int) -> RegionState:
        """Whether a region is wanted and loaded. Raises `ArgumentError` on a whole network."""
        region, streaming = integer(region, "region"), self._runtime.streaming
        streaming.manifest.check_region(region)
        return RegionState(region in streaming.wanted, region in self._runtime.roads.regions)

    def resident_bytes(self) -> int:
        """The memory that this simulation holds for its loaded roads, in bytes."""
        return self._runtime.roads.byte_count

    def close_area(self, area: Area) -> int:
        """Keep traffic off the lanes that pass through an area, and return the closure's id.

        Cars that are inside drive out, and one that is sent there still goes.
        """
        return self._submit(road_inputs.CloseArea(self._boundary.take(area, Area, "area")))

    def open_area(self, closure: int) -> None:
        """Undo `close_area`, by the id that it returned."""
        self._submit(road_inputs.OpenArea(integer(closure, "closure")))

    def add_gate(self, area: Area, *, is_open: bool = False) -> int:
        """Make an area that cars queue before while it is closed, and return its id."""
        return self._submit(
            gate_inputs.AddGate(self._boundary.take(area, Area, "area"), bool(is_open))
        )

    def set_gate_open(self, gate: int, is_open: bool) -> None:
        """Open or close a gate.

        Cars that are inside as it closes, or too near to stop, drive on.
        """
        self._submit(gate_inputs.SetGateOpen(integer(gate, "gate"), bool(is_open)))

    def remove_gate(self, gate: int) -> None:
        """Undo `add_gate`, by the id that it returned."""
        self._submit(gate_inputs.RemoveGate(integer(gate, "gate")))

    def gate_state(self, gate: int) -> GateState:
        """Whether a barrier may come down, and who waits for it to rise."""
        return gate_inputs.gate_state(self._runtime.pool.world, integer(gate, "gate"))

    def set_destination(self, car: int, place: LanePlace | None, *, stop: bool = True) -> None:
        """Send a car to a place, or with None let it wander again.

        An `ARRIVED` or a `NO_ROUTE` event follows. With `stop` the car then stays parked, and
        traffic goes round it, until this is called again. Raises `ArgumentError` if it is to stop
        inside a junction.
        """
        native: LanePlace | None = self._boundary.take(place, LanePlace | None, "place")
        goal = None if native is None else (native.lane, native.distance)
        self._submit(road_inputs.SetDestination(integer(car, "car"), goal, bool(stop)))

    def route_state(self, car: int) -> RouteState:
        """Whether a car wanders, waits for regions, is on its way to a place or is parked."""
        return journeys.route_state(self._car(car))

    def _lanes(self) -> AbstractContextManager[tuple[Graph, Router]]:
        world = self._runtime.pool.world
        return nullcontext((world.graph, world.router))

    def _zoning(self) -> Zoning:
        return self._runtime.roads.network.zoning
