"""Rain and snow round the camera, and the grey sky that they fall from.

The drops are a fixed pattern that repeats in all directions. A frame only moves it, by less than
one period from the camera, so the drops seem to stay in the world however fast that travels.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from panda3d.core import GeomLines, GeomPoints, NodePath

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.nodes import glowing
from drivengine_demo.scene.light.daylight import Daylight

_TILES = np.mgrid[-2:2, -2:2, -2:2].reshape(3, -1).T
_STREAK = 0.05  # s of its fall that a raindrop is long
_DIMMEST = 0.55  # of a drop's colour, by the lamps of a town at night


class _Sheet(NamedTuple):
    """Drops that fall together."""

    period: float  # m
    drops: int  # in one period
    velocity: tuple[float, float, float]  # m/s
    size: float  # pixels
    sway: float = 0.0  # m


class Fall(NamedTuple):
    sheets: tuple[_Sheet, ...]
    colour: tuple[int, int, int, int]
    is_snow: bool


RAIN = Fall(
    (_Sheet(5.0, 70, (1.4, 0.6, -10.0), 1), _Sheet(14.0, 150, (1.0, 0.8, -12.0), 1)),
    (206, 218, 232, 170),
    False,
)
SNOW = Fall(
    (
        _Sheet(3.5, 12, (0.5, 0.2, -1.3), 4, 0.2),
        _Sheet(7.0, 50, (0.3, 0.4, -1.1), 3, 0.3),
        _Sheet(15.0, 120, (0.6, 0.1, -1.5), 2, 0.4),
    ),
    (255, 255, 255, 235),
    True,
)


class Precipitation:
    def __init__(self, parent: NodePath, pixel: float) -> None:
        self._root, self._pixel = glowing(parent.attach_new_node("precipitation")), pixel
        self._root.set_bin("fixed", 0)
        self._sheets: list[tuple[_Sheet, NodePath]] = []

    def show(self, fall: Fall | None, brightness: float) -> None:
        self._root.node().remove_all_children()
        self._sheets = []
        if fall is None:
            return
        rng, colour = np.random.default_rng(0), np.array(fall.colour, float)
        colour[:3] *= max(brightness, _DIMMEST)
        for sheet in fall.sheets:
            drops = sheet.period * (rng.random((sheet.drops, 1, 3)) + _TILES).reshape(-1, 1, 3)
            tails = [0.0] if fall.is_snow else [0.0, -_STREAK]
            vertices = np.zeros((len(drops), len(tails)), meshes.VERTEX)
            vertices["position"], vertices["colour"] = (
                drops + np.outer(tails, sheet.velocity),
                colour,
            )
            node = attach(self._root, "drops", vertices, GeomPoints if fall.is_snow else GeomLines)
            node.set_render_mode_thickness(sheet.size * self._pixel)
            self._sheets.append((sheet, node))

    def follow(self, eye: Floats, time: float) -> None:
        for number, (sheet, node) in enumerate(self._sheets):
            fallen = np.multiply(sheet.velocity, time)
            fallen[:2] += sheet.sway * np.sin(np.array([1.1, 0.8]) * time + 2 * number)
            node.set_pos(
                *(eye + (fallen - eye + sheet.period / 2) % sheet.period - sheet.period / 2)
            )


def overcast(light: Daylight, fall: Fall) -> Daylight:
    """With the sun, the moon and the stars behind cloud. Snow lies on whatever faces up."""

    def grey(colour: Floats, share: float) -> Floats:
        return np.asarray(share * (0.15 * colour + 0.85 * colour.mean()))

    shade = 0.98 if fall.is_snow else 0.78
    hidden = np.append(light.orb[:2] / np.linalg.norm(light.orb[:2]), -1.0)
    return replace(
        light,
        zenith=grey(light.horizon, 0.8 * shade),
        horizon=grey(light.horizon, shade),
        ambient=grey(light.ambient + 0.3 * light.direct, shade),
        direct=grey(light.direct, 0.15),
        orb=hidden / np.linalg.norm(hidden),
        has_moon=False,
        snow=float(fall.is_snow),
    )
