"""A dial of radius 1, with the gear, the revs and a sign of the speed limit."""

import cmath
import math

import numpy as np
from panda3d.core import NodePath

from drivengine import SpeedUnit
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.nodes import set_shown
from drivengine_demo.hud import drawing
from drivengine_demo.hud.drawing import BLACK, GLASS, GREY, ORANGE, RED, WHITE, add_label, ring
from drivengine_demo.level.speed_units import NAMES, PER_METRE_A_SECOND, signed
from drivengine_demo.player.gearbox import REVERSE, Gearbox

_TOP_SPEEDS = {SpeedUnit.KMH: 160, SpeedUnit.MPH: 100}
_ZERO, _SWEEP = math.radians(215.0), math.radians(250.0)  # the dial runs clockwise
_TOLERANCE = 3.0  # km/h or mph over the limit, from which the figures are red
_SIGN_PLACE, _SIGN_RADIUS = -1.02 + 0.86j, 0.3
_REV_LIGHTS, _RED_REV_LIGHTS = 10, 2
_REVS_FROM, _REVS_SWEEP = math.radians(234.0), math.radians(72.0)
_UNLIT, _SPEEDING = (70, 76, 90, 255), (255, 96, 84, 255)


class Speedometer:
    def __init__(self, parent: NodePath) -> None:
        self.root = root = drawing.add_panel(parent, "speedometer")
        self._face = root.attach_new_node("face")
        self._over_limit = root.attach_new_node("over the limit")
        self._rev_lights = [
            drawing.add_shapes(root, _rev_light(index, is_lit=True)) for index in range(_REV_LIGHTS)
        ]
        self.needle = drawing.add_shapes(
            root, drawing.quads((0.43 - 0.04j, 0.95 - 0.012j, 0.95 + 0.012j, 0.43 + 0.04j), ORANGE)
        )
        self.figures = add_label(root, "", 0.05j, 0.5, WHITE, large=True)
        self.gear = add_label(root, "", -0.6j, 0.27, ORANGE)
        self.sign = root.attach_new_node("sign")
        self.sign.set_pos(_SIGN_PLACE.real, 0.0, _SIGN_PLACE.imag)
        border = ring((0.76 * _SIGN_RADIUS, _SIGN_RADIUS), RED)
        drawing.add_shapes(self.sign, ring((0.0, 0.9 * _SIGN_RADIUS), WHITE), border)
        self.limit = add_label(self.sign, "", 0j, 0.28, BLACK)
        self.sign.hide()
        self._limit: int | None = None  # as on its sign
        self._lit, self._is_speeding = _REV_LIGHTS, False
        self.set_unit(SpeedUnit.KMH)

    def set_unit(self, unit: SpeedUnit) -> None:
        self._unit, self._top = unit, _TOP_SPEEDS[unit]
        self._face.node().remove_all_children()
        _add_face(self._face, unit)
        self.set_limit(None)

    def set_limit(self, limit: float | None) -> None:
        """In m/s; None off the road."""
        shown = None if limit is None else int(signed(limit, self._unit))
        if shown == self._limit:
            return
        self._limit = shown
        set_shown(self.sign, shown is not None)
        drawing.set_words(self.limit, str(shown or ""))
        self._over_limit.node().remove_all_children()
        if shown is not None and shown < self._top:
            arc = ring((0.955, 0.99), RED, (_angle_of(shown / self._top), _angle_of(1)))
            drawing.add_shapes(self._over_limit, arc)

    def show(self, speed: float, gearbox: Gearbox) -> None:
        speed = PER_METRE_A_SECOND[self._unit] * abs(speed)
        self.needle.set_r(-math.degrees(_angle_of(min(speed / self._top, 1))))
        drawing.set_words(self.figures, f"{speed:.0f}")
        drawing.set_words(self.gear, "R" if gearbox.gear == REVERSE else str(gearbox.gear))
        is_speeding = self._limit is not None and speed > self._limit + _TOLERANCE
        if is_speeding != self._is_speeding:
            self._is_speeding, colour = is_speeding, _SPEEDING if is_speeding else WHITE
            self.figures.node().text_color = tuple(channel / 255 for channel in colour)
        if (lit := round(_REV_LIGHTS * gearbox.revs)) != self._lit:
            for index in range(*sorted((lit, self._lit))):
                set_shown(self._rev_lights[index], index < lit)
            self._lit = lit


def _angle_of(share: float) -> float:
    """Of a share of the top speed."""
    return _ZERO - _SWEEP * share


def _rev_light(index: int, *, is_lit: bool) -> Mesh:
    start, end = (_REVS_FROM + _REVS_SWEEP * (index + it) / _REV_LIGHTS for it in (0.12, 0.88))
    colour = RED if index >= _REV_LIGHTS - _RED_REV_LIGHTS else ORANGE
    return ring((0.84, 0.92), colour if is_lit else _UNLIT, (start, end))


def _add_face(face: NodePath, unit: SpeedUnit) -> None:
    top = _TOP_SPEEDS[unit]
    speeds = np.arange(0, top + 1, 10)
    rays = np.exp(1j * np.array([_angle_of(speed / top) for speed in speeds.tolist()]))[:, None]
    tick = np.array((0.82 - 0.014j, 0.93 - 0.014j, 0.93 + 0.014j, 0.82 + 0.014j))
    drawing.add_shapes(
        face,
        ring((0.0, 1.0), GLASS),
        ring((0.965, 0.98), GREY, (_angle_of(0), _angle_of(1))),
        drawing.quads(rays[::2] * tick, WHITE),
        drawing.quads(rays[1::2] * np.add(tick, (0.05, 0, 0, 0.05)), GREY),
        *(_rev_light(index, is_lit=False) for index in range(_REV_LIGHTS)),
    )
    for speed in speeds[::2].tolist():
        add_label(face, str(speed), cmath.rect(0.66, _angle_of(speed / top)), 0.15, WHITE)
    add_label(face, NAMES[unit], -0.27j, 0.15, GREY)
