"""Keeps the speedometer, the minimap and the street's name in their corners, and up to date."""

import math

import numpy as np
from panda3d.core import NodePath

from drivengine_demo.arrays import Rows
from drivengine_demo.hud.minimap import Minimap
from drivengine_demo.hud.speedometer import Speedometer
from drivengine_demo.hud.street_plate import StreetPlate
from drivengine_demo.world.world import World

_DIAL_RADIUS, _HALF_MAP = 0.29, 0.26  # the picture is 2 high
_MARGIN, _OVER_THE_STATUS = 0.04, 0.125
_DIAL_WITH_SIGN = 2.2  # its height, in radii
_FULL_SIZE_FROM = 0.75  # the aspect below which both have to shrink
_READS_SIGNS_EVERY = 0.4  # s
_ON_A_LANE = 6.0  # m from its centre line


class Instruments:
    """`root` has its origin at the middle of the picture's left edge."""

    def __init__(self, root: NodePath, world: World) -> None:
        self._world = world
        self.speedometer, self.minimap = Speedometer(root), Minimap(root)
        self.street = StreetPlate(root)
        self.zone: str | None = None

    def rebuild(self) -> None:
        """Make all that depends on the roads."""
        level = self._world.level
        self.minimap.set_town(level)
        self.speedometer.set_unit(level.network.speed_unit)
        self.street.show("")
        self._surveyed: Rows | None = None
        self._read_at = -math.inf

    def fit(self, aspect: float) -> float:
        """Returns the height above which text is clear of them."""
        shrink = min(aspect / _FULL_SIZE_FROM, 1.0)
        radius, half, floor = shrink * _DIAL_RADIUS, shrink * _HALF_MAP, _OVER_THE_STATUS - 1
        dials_floor = floor if aspect < 1 else _MARGIN - 1  # the status line may reach under it
        self.speedometer.root.set_scale(radius)
        self.speedometer.root.set_pos(2 * aspect - _MARGIN - radius, 0.0, dials_floor + radius)
        self.street.root.set_x(2 * aspect - 2 * _MARGIN)
        self.minimap.root.set_scale(half)
        self.minimap.root.set_pos(_MARGIN + half, 0.0, floor + half)
        return floor + (_DIAL_WITH_SIGN * radius if aspect < 1 else 2 * half)

    def update(self) -> None:
        world, player, survey = self._world, self._world.player, self._world.survey
        (x, y, z), (east, north, _) = player.position.tolist(), world.camera.direction.tolist()
        if survey.near is not self._surveyed:
            self._surveyed = survey.near
            self.minimap.set_cars(survey.near, survey.responders, complex(x, y), world.time)
            mission = world.rules.missions.current
            self.minimap.set_guidance(mission.gps if mission else None, complex(x, y))
        if world.time - self._read_at >= _READS_SIGNS_EVERY:
            self._read_at, self.zone = world.time, world.player.zone
            self._read_signs((x, y, z))
            self.minimap.draw_town_round(complex(x, y))
        self.minimap.aim(complex(x, y), math.atan2(north, east), player.yaw)
        self.speedometer.show(player.speed, player.gearbox)

    def _read_signs(self, point: tuple[float, float, float]) -> None:
        simulation, atlas = self._world.simulation, self._world.level.atlas
        if (lanes := simulation.lane_pair(point, self._world.player.yaw, _ON_A_LANE)) is None:
            self.speedometer.set_limit(None)
            self.street.show("")
            return
        lane = atlas.lines.lanes[row := int(atlas.lines.rows_of(np.array(lanes.along.lane)))]
        in_zone = simulation.speed_zone_limit(point) or math.inf
        self.speedometer.set_limit(min(float(lane["speed_limit"]), in_zone))
        if not lane["is_connector"]:  # in a junction, the last name stays
            self.street.show(atlas.street_of(row))
