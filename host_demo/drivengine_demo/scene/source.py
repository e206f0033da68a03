"""What the drawing needs to know. The live world and a replay both provide it."""

from collections.abc import Callable
from typing import Protocol

from drivengine import Colour
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.cameras.camera import Camera
from drivengine_demo.level.level import Level


class Director(Protocol):
    """Calls each light when its colour changes."""

    def add_light(self, lane: int, light: Callable[[Colour], None]) -> None: ...

    def update(self) -> None: ...


class SceneSource(Protocol):
    @property
    def time(self) -> float: ...

    @property
    def level(self) -> Level: ...

    @property
    def camera(self) -> Camera: ...

    @property
    def players_car(self) -> int | None:
        """The one that has the player's paint."""

    def cars(self) -> Rows:
        """`CAR_STATE` rows."""

    def car_details(self) -> Rows:
        """`CAR_DETAIL` rows, in the same order."""

    def trailers(self) -> Rows:
        """`CAR_STATE` rows."""

    def people(self) -> Rows:
        """`PERSON_STATE` rows."""

    def walk_signals(self) -> Rows:
        """`WALK_SIGNAL_STATE` rows."""

    def refine(self, cars: Rows, is_towed: Rows, /) -> Floats:
        """Bring the rows of the cars in view up to date. Returns the travel of their wheels."""

    def new_director(self) -> Director: ...
