"""Shows the people who are in the picture, in one draw call."""

import numpy as np
from panda3d.core import NodePath

from drivengine_demo.cameras.camera import PEOPLE_DISTANCE
from drivengine_demo.graphics.instancing import Instanced, Stamped
from drivengine_demo.scene.people import figures
from drivengine_demo.scene.source import SceneSource

_FADE = 20.0  # m before the distance at which people are drawn, over which one dwindles
_BULK = 2.5  # m round its feet, with its shadow


class Crowd:
    def __init__(self, parent: NodePath, source: SceneSource, *, has_shaders: bool) -> None:
        self._source = source
        self.limbs = (Instanced if has_shaders else Stamped)(parent, figures.limb())

    def update(self) -> None:
        people, camera = self._source.people(), self._source.camera
        positions = np.asfortranarray(people["position"])
        sizes = (PEOPLE_DISTANCE - np.linalg.norm((positions - camera.eye)[:, :2], axis=1)) / _FADE
        seen = np.flatnonzero(camera.sees(positions, np.full(len(people), _BULK)) & (sizes > 0))
        copies = figures.limbs_of(people.take(seen), np.minimum(sizes[seen], 1.0))
        self.limbs.show(copies.reshape(-1, 4, 4))
