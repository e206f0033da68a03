"""Keeps all that stands still in the scene: built round the camera, a little in each frame."""

import math
from collections import deque
from typing import NamedTuple

from drivengine_demo.arrays import Floats
from drivengine_demo.graphics.nodes import set_shown
from drivengine_demo.level.level import Level
from drivengine_demo.level.tile import SIDE, Key, Steps, distance_to, keys_within
from drivengine_demo.scene.light.daylight import HAZE
from drivengine_demo.scene.light.lighting import Layer, Lighting
from drivengine_demo.scene.light.pools import Pools
from drivengine_demo.scene.scenery.facades import facade_texture
from drivengine_demo.scene.scenery.lamps import pool_centres
from drivengine_demo.scene.scenery.tile_view import Shelves, TileView
from drivengine_demo.scene.scenery.traffic_lights import TrafficLights

_FURNITURE_REACH = 1.3  # times that of small things
_STRIDE = 20.0  # m that the camera moves between surveys of what is wanted
_AT_ONCE = 60.0  # m within which a gap in the scene is not left for a later frame
_STEPS_A_SECOND = 60  # simulated, and one in each frame at least
_LONGEST_FRAME = 0.1  # s that count while somebody watches, however far a replay jumps
_HURRY = 4  # times as many, while something that should be well in sight is missing
_WELL_IN_SIGHT = 0.7  # of its reach


class _Job(NamedTuple):
    key: Key
    is_furniture: bool


class Townscape:
    """Small things are drawn within about `reach` m. The first picture has all that is in sight."""

    def __init__(self, lighting: Lighting, reach: float, *, is_live: bool) -> None:
        self._lighting, self._reach = lighting, reach
        layers = Layer.WALLS, Layer.THINGS, Layer.GROUND, Layer.GLOWS
        self._shelves = Shelves(*(lighting.layers[it] for it in layers))
        self._pools = Pools(lighting.root) if lighting.has_shaders else None
        self._reaches = HAZE[1], _FURNITURE_REACH * reach  # by `is_furniture`
        self._shown: dict[_Job, TileView] = {}
        self._longest_frame, self._is_first = _LONGEST_FRAME if is_live else math.inf, True

    @property
    def is_complete(self) -> bool:
        return self._work is None and not self._waiting

    def start(self, level: Level, lights: TrafficLights) -> None:
        """On new roads. The scenery of the old ones stays, tile by tile, until it is replaced."""
        self._level, self._lights = level, lights
        self._waiting: deque[_Job] = deque()
        self._work: tuple[_Job, Steps] | None = None
        self._surveyed_at = math.inf, math.inf
        self._updated_at: float | None = None

    def update(self, eye: Floats, time: float) -> None:
        """The work goes by simulated `time`, so a run gives the same pictures on any machine."""
        x, y, _ = eye.tolist()
        if math.dist((x, y), self._surveyed_at) > _STRIDE:
            self._survey(x, y)
        elapsed = 0.0 if self._updated_at is None else abs(time - self._updated_at)
        steps_due = max(round(_STEPS_A_SECOND * min(elapsed, self._longest_frame)), 1)
        ration = math.inf if self._is_first else steps_due
        self._updated_at, self._is_first = time, False
        while not self.is_complete:
            job, steps = self._work = self._work or self._begin(self._waiting.popleft())
            away = distance_to(job.key, x, y)
            is_urgent = away < _AT_ONCE and not job.is_furniture
            if ration <= 0 and not is_urgent:
                return
            ration -= 1 / _HURRY if away < _WELL_IN_SIGHT * self._reaches[job.is_furniture] else 1
            if next(steps, self) is self:
                self._work = None

    def show(self, *, is_night: bool) -> None:
        set_shown(self._shelves.halos, is_night)
        is_smooth, is_lit = self._lighting.is_high, is_night and not self._lighting.has_shaders
        for facade, walls in self._shelves.walls.items():
            walls.set_texture(facade_texture(facade, is_smooth=is_smooth, is_lit_already=is_lit))
            walls.clear_light()
            if is_lit:
                walls.set_light_off()

    def _survey(self, x: float, y: float) -> None:
        self._surveyed_at = x, y
        for job in [*self._shown]:
            if distance_to(job.key, x, y) > self._reaches[job.is_furniture] + SIDE:
                self._shown.pop(job).remove()
                if self._pools and job.is_furniture:
                    self._pools.remove(job.key)
        wanted = [
            _Job(key, bool(is_furniture))
            for is_furniture, reach in enumerate(self._reaches)
            for key in keys_within(x, y, reach + _STRIDE)
        ]
        wanted.sort(key=lambda it: distance_to(it.key, x, y) + _AT_ONCE * it.is_furniture)
        missing = [it for it in wanted if not self._is_up_to_date(it)]
        if self._work and self._work[0] in missing and distance_to(missing[0].key, x, y) > _AT_ONCE:
            missing.remove(self._work[0])
        else:  # what has been planned for it is kept by its tile
            self._work = None
        self._waiting = deque(missing)

    def _is_up_to_date(self, job: _Job) -> bool:
        return job in self._shown and self._shown[job].tile.atlas is self._level.atlas

    def _begin(self, job: _Job) -> tuple[_Job, Steps]:
        return job, self._build(job)

    def _build(self, job: _Job) -> Steps:
        tile = self._level.tile(job.key)
        view = TileView(tile, self._shelves, self._reach)
        yield from view.build_furniture(self._lights) if job.is_furniture else view.build_masses()
        if job in self._shown:
            self._shown[job].remove()
        self._shown[job] = view
        view.show()
        if self._pools and job.is_furniture:
            if tile.has_roads:
                self._pools.add(job.key, pool_centres(tile.lamps))
            else:
                self._pools.remove(job.key)
