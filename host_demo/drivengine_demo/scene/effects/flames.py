"""Flames and smoke, as soft discs that face the camera. Where each is follows from the time."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath

from drivengine_demo.arrays import Floats
from drivengine_demo.cameras.camera import Camera
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import fading
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.geometry.scars import Blaze
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.nodes import glowing
from drivengine_demo.scene.effects.spills import laid_on

_TONGUES, _PUFFS = 36, 26
_TONGUE_LIFE, _PUFF_LIFE = 0.8, 7.0  # s
_BED, _FLAME_HEIGHT = 1.0, 1.9  # m: the radius that burns, and how far a tongue rises
_PLUME = np.array([5.0, 2.5, 17.0])  # m that smoke drifts and rises
_PLUME_REACH = 22.0  # m round a fire that hold all of its smoke
_TONGUE = np.array([(0, -0.6), (0.5, -0.2), (0.4, 0.5), (0, 1.7), (-0.4, 0.5), (-0.5, -0.2)])
_PUFF = meshes.fan((1, 0, 0), (0, 1, 0), 7)[:, 1, :2]
_YELLOW, _ORANGE, _RED = np.array([(255, 244, 150), (255, 170, 30), (250, 70, 10)])
_SOOT, _STEAM = 46, 215  # greys, in full daylight
_GLOW, _GLOW_RADIUS = (255, 140, 40), 7.0  # and m
_GLOW_ALPHAS = 150, 50  # in the dark, and by day
# For each disc: where it is in its life at the time 0, and two numbers from -1 to 1.
_SEEDS = np.random.default_rng(0).uniform(-1, 1, (_TONGUES, 3))


class Flames:
    def __init__(self, parent: NodePath) -> None:
        self._root = glowing(parent.attach_new_node("flames"))
        self._nodes: list[NodePath] = []
        self.brightness = 1.0  # of the light that falls on the smoke

    def show(self, blazes: Sequence[Blaze], camera: Camera, time: float) -> None:
        while self._nodes:
            self._nodes.pop().remove_node()
        if not blazes:
            return
        points = np.array([it.patch.point for it in blazes])
        right = np.cross(camera.direction, (0.0, 0.0, 1.0))
        right /= np.linalg.norm(right)
        axes = np.array([right, np.cross(right, camera.direction)])
        for blaze in compress(blazes, camera.sees(points, np.full(len(blazes), _PLUME_REACH))):
            parts = [self._smoke(blaze, axes, time)]
            if blaze.strength:
                parts = [self._glow(blaze, time), *parts, _tongues(blaze, axes, time)]
            self._nodes.append(attach(self._root, "fire", meshes.joined(parts)))

    def _glow(self, blaze: Blaze, time: float) -> Mesh:
        radius = _GLOW_RADIUS * blaze.strength * (1 + 0.06 * np.sin(17 * time) * np.sin(7 * time))
        disc = laid_on(blaze.patch, meshes.fan((radius, 0, 0.02), (0, radius, 0.02), 14))
        return fading(disc, _GLOW, round(np.interp(self.brightness, (0.2, 0.8), _GLOW_ALPHAS)))

    def _smoke(self, blaze: Blaze, axes: Floats, time: float) -> Mesh:
        """Black over flames, and white once they are out."""
        ages = (time / _PUFF_LIFE + np.arange(_PUFFS) / _PUFFS) % 1
        middles = _PLUME * ages[:, None] ** (1.6, 1.6, 1.0) * (0.4 + 0.6 * blaze.strength)
        middles += _SEEDS[:_PUFFS] * (0.5 + 1.6 * ages[:, None]) * (1, 1, 0)
        middles[:, 2] += 0.5 + 1.3 * blaze.strength
        grey = self.brightness * np.interp(blaze.strength, (0, 0.6), (_STEAM, _SOOT))
        greys = np.outer(grey + 30 * ages + 6 * _SEEDS[:_PUFFS, 0] + 6, np.ones(3)).clip(0, 255)
        alphas = 230 * np.minimum(12 * ages, 1) * (1 - ages) * (0.6 + 0.4 * blaze.strength)
        outlines = (1.1 + 3.4 * ages)[:, None, None] * _PUFF @ axes
        return _discs(middles + blaze.patch.point, outlines, (greys, alphas), (greys, 0))


def _tongues(blaze: Blaze, axes: Floats, time: float) -> Mesh:
    lives, ages = np.divmod(time / _TONGUE_LIFE + _SEEDS[:, 0], 1)
    places = _BED * _SEEDS[:, 1] * np.exp(1j * (9 * _SEEDS[:, 2] + 2.4 * lives)) * (1 - 0.6 * ages)
    middles = np.column_stack([places.real, places.imag, 0.3 + _FLAME_HEIGHT * ages**1.5])
    sizes = 0.85 * np.minimum(6 * ages + 0.4, 1) * (1 - 0.75 * ages) * blaze.strength
    hubs = _YELLOW + ages[:, None] ** 2 * (_RED - _YELLOW)
    rims = _ORANGE + ages[:, None] * (_RED - _ORANGE)
    middles = middles * blaze.strength + blaze.patch.point
    outlines = sizes[:, None, None] * _TONGUE @ axes
    return _discs(middles, outlines, (hubs, 255 * (1 - ages**3)), (rims, 110 * (1 - ages)))


def _discs(
    middles: Floats,
    outlines: Floats,
    hub: tuple[ArrayLike, ArrayLike],
    rim: tuple[ArrayLike, ArrayLike],
) -> Mesh:
    """Fans, with a colour and an alpha for each one's hub and for its rim."""
    mesh = np.zeros((*outlines.shape[:2], 3), meshes.VERTEX)
    fans = np.stack([0 * outlines, outlines, np.roll(outlines, -1, axis=1)], axis=2)
    mesh["position"] = middles[:, None, None] + fans
    for corners, (colours, alphas) in ((slice(0, 1), hub), (slice(1, 3), rim)):
        mesh["colour"][:, :, corners, :3] = np.reshape(colours, (-1, 1, 1, 3))
        mesh["colour"][:, :, corners, 3] = np.reshape(alphas, (-1, 1, 1))
    return mesh
