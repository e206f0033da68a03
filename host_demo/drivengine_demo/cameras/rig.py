"""The cameras that the player can choose from, and the one that is in use."""

from enum import StrEnum

from drivengine_demo.cameras.bonnet import BonnetCamera
from drivengine_demo.cameras.camera import CarCamera
from drivengine_demo.cameras.chase import ChaseCamera
from drivengine_demo.cameras.overhead import OverheadCamera
from drivengine_demo.level.level import Level
from drivengine_demo.player.player import Player


class Viewpoint(StrEnum):
    CHASE = "chase"
    BONNET = "bonnet"
    OVERHEAD = "overhead"

    @property
    def following(self) -> "Viewpoint":
        order = list(Viewpoint)
        return order[(order.index(self) + 1) % len(order)]


class CameraRig:
    def __init__(self, player: Player, level: Level, viewpoint: Viewpoint, aspect: float) -> None:
        self._player, self._level = player, level
        self.viewpoint = viewpoint
        self.camera = self._new_camera(aspect)

    def switch(self) -> None:
        self.viewpoint = self.viewpoint.following
        self.rebuild()

    def rebuild(self) -> None:
        """After a change of the level, which a camera has to keep out of."""
        self.camera = self._new_camera(self.camera.aspect)

    def _new_camera(self, aspect: float) -> CarCamera:
        if self.viewpoint == Viewpoint.CHASE:
            return ChaseCamera(self._player, self._level, aspect)
        kind = BonnetCamera if self.viewpoint == Viewpoint.BONNET else OverheadCamera
        return kind(self._player, aspect)
