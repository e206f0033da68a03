"""The cameras that the player can choose from."""

from enum import StrEnum

from drivengine_demo.cameras.bonnet import BonnetCamera
from drivengine_demo.cameras.camera import CarCamera
from drivengine_demo.cameras.chase import ChaseCamera
from drivengine_demo.cameras.overhead import OverheadCamera
from drivengine_demo.level.level import Site
from drivengine_demo.player.player import Player


class Viewpoint(StrEnum):
    CHASE = "chase"
    BONNET = "bonnet"
    OVERHEAD = "overhead"

    @property
    def following(self) -> "Viewpoint":
        order = list(Viewpoint)
        return order[(order.index(self) + 1) % len(order)]


def new_camera(viewpoint: Viewpoint, player: Player, site: Site, aspect: float) -> CarCamera:
    if viewpoint == Viewpoint.CHASE:
        return ChaseCamera(player, site.terrain, site.buildings, aspect)
    return (BonnetCamera if viewpoint == Viewpoint.BONNET else OverheadCamera)(player, aspect)
