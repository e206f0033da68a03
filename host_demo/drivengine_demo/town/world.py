"""Everything in the town that moves or can be hit. It needs no window."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from drivengine import NATIVE, EventKind, Frame, LanePlace, Network, Simulation
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.town import parking
from drivengine_demo.town.player import Intent, Player
from drivengine_demo.town.plots import plan_buildings
from drivengine_demo.town.streets import centre_lines
from drivengine_demo.town.walls import Walls

_CARS_PER_LANE_KM = 6
_FEWEST_CARS, _MOST_CARS = 5, 200
# Where cars are put for the first view, in m ahead of the player and to its left.
_FIRST_VIEW = ((17.0, 0.0), (12.0, 3.5), (8.0, -3.5))
_FIRST_VIEW_REACH = 1.5  # m from such a point within which there has to be a lane


def cars_that_suit(network: Network) -> int:
    lanes = network.lanes()
    lane_km = float(lanes["length"][lanes["classes"] != 0].sum()) / 1000
    return min(max(round(_CARS_PER_LANE_KM * lane_km), _FEWEST_CARS), _MOST_CARS)


def centred_frame(network: Network) -> Frame:
    """Panda3D's numbers are float32, which cannot hold a map's own coordinates."""
    points = network.in_frame(NATIVE).lane_points()["position"]
    x, y, z = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    return Frame(origin=(x, y, z))


class World:
    """The network needs a lane that takes cars."""

    def __init__(self, network: Network, *, cars: int | None, seed: int) -> None:
        self.simulation = Simulation(network, seed=seed, frame=centred_frame(network))
        self.traffic = PhysicalTraffic(self.simulation)
        self.time = 0.0  # s
        network, host = self.simulation.network, self.traffic.host
        lines = centre_lines(network)
        self.terrain, rng = host.terrain, np.random.default_rng(seed)
        self.buildings = plan_buildings(lines, network.surface(), self.terrain, rng)
        self._walls = Walls(host.client, self.buildings)
        self._spots = parking.lane_spots(lines)
        self.player = Player(host, self.simulation.standard_spec())
        start = parking.starting_spot(self._spots, lines, network.lights())
        self.player.set_down(start)
        self.traffic.players.append(self.player.body)
        self.traffic.frame(0.0)  # shows the player to the simulation, which then leaves it room
        self._wanted = cars_that_suit(network) if cars is None else cars
        self._first_cars: set[int] = set()
        self._fill_first_view(start)
        self._populate()
        self.traffic.mirror.sync()

    def close(self) -> None:
        self.traffic.host.close()

    def step(self, intent: Intent, dt: float) -> None:
        self._walls.harden_near(self.player.position)
        self.player.drive(intent, dt)
        for event in self.traffic.frame(dt):
            if event.kind == EventKind.CAR_REMOVED and event.car in self._first_cars:
                self._first_cars.remove(event.car)
                self._populate()
        self.time += dt

    def cars(self) -> NDArray[Any]:
        """The traffic, as `CAR_STATE` rows."""
        buffer = self.simulation.car_buffer()
        return buffer[: self.simulation.read_cars(buffer)]

    def fetch_player(self) -> None:
        """Put the player on the nearest free lane. If there is none, nothing happens."""
        spot = parking.nearest_free_spot(self._spots, self.player.position, self.cars())
        if spot is not None:
            self.player.set_down(spot)

    def _fill_first_view(self, start: Any) -> None:
        cos, sin = np.cos(start["yaw"]), np.sin(start["yaw"])
        for ahead, left in _FIRST_VIEW[: self._wanted]:
            offset = ahead * cos - left * sin, ahead * sin + left * cos, ahead * start["grade"]
            distances = np.linalg.norm(self._spots["position"] - start["position"] - offset, axis=1)
            if distances.min() < _FIRST_VIEW_REACH:
                spot = self._spots[distances.argmin()]
                place = LanePlace(int(spot["lane"]), float(spot["distance"]))
                if (car := self.simulation.spawn(place, physical=True)) is not None:
                    self._first_cars.add(car)

    def _populate(self) -> None:
        """Spawned cars are not replaced when they leave the map, so ambient ones take over."""
        ambient = self._wanted - len(self._first_cars)
        self.simulation.populate(ambient, physical=ambient)
