"""A post with a light at either end of each crossing that has signals."""

import numpy as np
from panda3d.core import NodePath

from drivengine import Network, WalkSignal, WalkwayKind
from drivengine_demo.cameras.camera import PEOPLE_DISTANCE
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.instancing import Instanced, Stamped
from drivengine_demo.level.crossings import crossings_of
from drivengine_demo.scene.source import SceneSource

_RED, _GREEN, _DARK = (1.0, 0.16, 0.12), (0.12, 1.0, 0.43), (0.17, 0.18, 0.19)
_STEEL, _HOUSING = (96, 102, 108), (18, 20, 22)
_FLASH = 0.8  # s
_ASIDE = 0.3  # m from the crossing


class WalkLights:
    def __init__(
        self, parent: NodePath, source: SceneSource, network: Network, *, has_shaders: bool
    ) -> None:
        self._source, self.posts = source, (Instanced if has_shaders else Stamped)(parent, _post())
        crossings = crossings_of(network, [WalkwayKind.SIGNALLED])
        self._walkways, feet = crossings["walkway"].repeat(2), crossings["ends"].reshape(-1, 3)
        across = crossings["ends"][:, ::-1].reshape(-1, 3) - feet
        yaws, aside = (
            np.arctan2(across[:, 1], across[:, 0]),
            crossings["width"].repeat(2) / 2 + _ASIDE,
        )
        axes = meshes.placed(np.eye(3), np.zeros(3), yaws)
        self._copies = np.zeros((len(feet), 4, 4), np.float32)
        self._copies[:, :3, :3], self._copies[:, 3, 3] = axes.swapaxes(1, 2), Lamp.ALWAYS
        self._copies[:, :3, 3] = feet + axes[:, 1] * aside[:, None]
        self._places = feet[:, 0] + 1j * feet[:, 1]

    def update(self) -> None:
        """One that has no reading has no lights, or lies in a region that is not loaded."""
        source, readings = self._source, self._source.walk_signals()
        eye = complex(*source.camera.eye[:2])
        near = np.flatnonzero(np.abs(self._places - eye) < PEOPLE_DISTANCE * bool(len(readings)))
        rows = readings["walkway"].searchsorted(self._walkways[near]).clip(max=len(readings) - 1)
        has_reading = readings["walkway"][rows] == self._walkways[near]
        shown, signals = near[has_reading], readings["signal"][rows[has_reading]]
        paints = {WalkSignal.DONT_WALK: _RED, WalkSignal.WALK: _GREEN}
        flashing = _RED if source.time % _FLASH < _FLASH / 2 else _DARK
        copies = self._copies[shown]
        copies[:, 3, :3] = np.array([paints.get(it, flashing) for it in WalkSignal])[signals - 1]
        self.posts.show(copies)


def _post() -> Mesh:
    """It faces along x, over the road."""
    lamp = lit_by(Lamp.ALWAYS, meshes.box((0.1, 0.0, 2.3), (0.04, 0.11, 0.15), (255, 255, 255)))
    lamp["uv"][..., 0] = 1.0
    pole = meshes.box((0.0, 0.0, 1.0), (0.04, 0.04, 1.15), _STEEL)
    return meshes.joined([pole, meshes.box((0.0, 0.0, 2.3), (0.1, 0.15, 0.2), _HOUSING), lamp])
