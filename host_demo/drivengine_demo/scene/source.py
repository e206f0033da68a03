"""What the drawing needs to know. The live world and a replay both provide it."""

from collections.abc import Callable
from typing import Protocol

from drivengine import NATIVE, Colour, Frame, Network
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import Camera
from drivengine_demo.land.terrain import Terrain


class Director(Protocol):
    """Calls each light when its colour changes."""

    def add_light(self, lane: int, light: Callable[[Colour], None]) -> None: ...

    def update(self) -> None: ...


class SceneSource(Protocol):
    @property
    def time(self) -> float: ...

    @property
    def network(self) -> Network: ...

    @property
    def terrain(self) -> Terrain: ...

    @property
    def buildings(self) -> Rows: ...

    @property
    def camera(self) -> Camera: ...

    @property
    def players_car(self) -> int | None:
        """The one that has the player's paint."""

    def cars(self) -> Rows:
        """`CAR_STATE` rows."""

    def refine(self, cars: Rows, /) -> Floats:
        """Bring the rows of the cars in view up to date. Returns the travel of their wheels."""

    def new_director(self) -> Director: ...


def centred_frame(network: Network) -> Frame:
    """Panda3D's numbers are float32, which cannot hold a map's own coordinates."""
    points = network.in_frame(NATIVE).lane_points()["position"]
    x, y, z = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    return Frame(origin=(x, y, z))
