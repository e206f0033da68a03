"""A camera that trails the player's car."""

import math

import numpy as np
import shapely
from panda3d.core import NodePath

from drivengine_demo.town.plots import footprints
from drivengine_demo.town.world import World

_DISTANCE = 8.5  # m behind the car
_SHORTEST = 0.5  # m, with a wall behind it
_HEIGHT = 3.4  # m above its centre of mass, which is over the roof of a truck that follows it
_AIM_AHEAD, _AIM_HEIGHT = 0.9, 0.15  # from the car to what is looked at, for each m of distance
_WALL_MARGIN = 0.9  # m, which keeps the corners of the near plane out of walls and banks
_LAG = 0.25  # s: the time constant of swinging round and of backing out


class ChaseCamera:
    """Only its direction, height and distance lag, so the car never shakes in the picture."""

    def __init__(self, camera: NodePath, world: World) -> None:
        self._camera, self._player, self._terrain = camera, world.player, world.terrain
        self._walls = shapely.STRtree(footprints(world.buildings, _WALL_MARGIN))
        self.eye = np.zeros(3)
        self.cut()

    def cut(self) -> None:
        """Jump to the place behind the car."""
        self._yaw, self._level = self._player.yaw, float(self._player.position[2])
        self._distance = _DISTANCE
        self.follow(0.0)

    def follow(self, dt: float) -> None:
        share, car = 1 - math.exp(-dt / _LAG), self._player.position
        self._yaw += share * math.remainder(self._player.yaw - self._yaw, math.tau)
        self._level += share * (car[2] - self._level)
        car[2] = self._level
        ahead = np.array([math.cos(self._yaw), math.sin(self._yaw), 0.0])
        room = self._room(shapely.LineString([car[:2], (car - _DISTANCE * ahead)[:2]]))
        self._distance = min(self._distance + share * (_DISTANCE - self._distance), room)
        self.eye = car - self._distance * ahead + (0.0, 0.0, _HEIGHT)
        self.eye[2] = max(self.eye[2], float(self._terrain.heights_at(self.eye)) + _WALL_MARGIN)
        self._camera.set_pos(*self.eye)
        self._camera.look_at(*(car + self._distance * (_AIM_AHEAD * ahead + (0, 0, _AIM_HEIGHT))))

    def _room(self, boom: shapely.LineString) -> float:
        """How far the line from the car runs before it meets a building."""
        walls = self._walls.geometries[self._walls.query(boom, "intersects")]
        if not len(walls):
            return _DISTANCE
        reach = shapely.distance(shapely.get_point(boom, 0), shapely.intersection(walls, boom))
        return max(float(reach.min()), _SHORTEST)
