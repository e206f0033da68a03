"""Keeps the simulation's lanes and the physics' solids in step with the level."""

from drivengine import Network
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.level.level import Level
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.world.colliders import Colliders
from drivengine_demo.world.regions import Regions


class Loader:
    """The level is always the whole map. If it is streamed, the simulation has only `regions`."""

    def __init__(self, traffic: PhysicalTraffic, seed: int, *, stream: bool) -> None:
        self._simulation, self._host, self._seed = traffic.simulation, traffic.host, seed
        self.level = Level(Atlas(self._simulation.network, self._host.terrain, seed))
        self.colliders = Colliders(self._host.client, self.level)
        self.regions = Regions(self._simulation, self.level.network) if stream else None

    def load_whole(self) -> None:
        """Until `restart_streaming`."""
        self._simulation.set_network(self.level.network)

    def restart_streaming(self) -> None:
        """With no region loaded. A map that is not streamed stays whole."""
        if self.regions is not None:
            self.regions = Regions(self._simulation, self.level.network)

    def prepare(self, network: Network) -> Atlas:
        """All the work on a new map that grows with its size. Any thread may do it."""
        network = network.in_frame(self.level.network.frame)
        return Atlas(network, Terrain(network.surface()), self._seed)

    def replace(self, atlas: Atlas) -> None:
        """The new map is loaded whole."""
        self._simulation.set_network(atlas.network)
        self._host.lay_ground(atlas.terrain)
        self.level.load(atlas)
        self.colliders = Colliders(self._host.client, self.level)
