"""Keeps the simulation's lanes and the physics' solids in step with the level."""

from drivengine import Network
from drivengine_demo.level.level import Level
from drivengine_demo.physics.building_colliders import BuildingColliders
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.world.regions import Regions


class Loader:
    """The level is always the whole map. If it is streamed, the simulation has only `regions`."""

    def __init__(self, traffic: PhysicalTraffic, seed: int, *, stream: bool) -> None:
        self._simulation, self._host = traffic.simulation, traffic.host
        self.level = Level(self._simulation.network, self._host.terrain, seed)
        self.colliders = BuildingColliders(self._host.client, self.level.buildings)
        self.regions = Regions(self._simulation, self.level.network) if stream else None

    def load_whole(self) -> None:
        """Until `restart_streaming`."""
        self._simulation.set_network(self.level.network)

    def restart_streaming(self) -> None:
        """With no region loaded. A map that is not streamed stays whole."""
        if self.regions is not None:
            self.regions = Regions(self._simulation, self.level.network)

    def replace(self, network: Network) -> None:
        """The new map is loaded whole."""
        self._simulation.set_network(network)
        network = self._simulation.network  # in the simulation's frame
        self._host.lay_ground(network)
        self.level.load(network, self._host.terrain)
        self.colliders = BuildingColliders(self._host.client, self.level.buildings)
