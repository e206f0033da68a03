"""Lights a scene for an hour of the day, with shaders if the renderer has them."""

from enum import IntEnum

import numpy as np
from panda3d.core import AmbientLight, DirectionalLight, Fog, PTA_LVecBase4f, Vec3

from drivengine_demo.arrays import Floats
from drivengine_demo.graphics.instancing import Copies
from drivengine_demo.graphics.screen import Quality, Screen
from drivengine_demo.scene.light.daylight import HAZE, Daylight
from drivengine_demo.scene.light.shaders import HEADLAMPS, shader
from drivengine_demo.scene.light.shadows import CASTER, SUN_MASK, open_shadows
from drivengine_demo.scene.light.sky import add_sky

# On a car. The place is ahead of its nose, or it would light its own bonnet.
_HEADLAMP_PLACE, _HEADLAMP_AIM = (2.5, 0.0, 0.7, 1.0), (0.995, 0.0, -0.1, 0.0)
_HEADLAMP_STRENGTH = 1.5
_HEADLAMP_FADE = 15.0  # m over which a car's light dies, before that of a nearer one replaces it
_HEADLAMP_REACH = 90.0  # m from the camera


class Layer(IntEnum):
    """In the order of drawing: what is likely to hide most comes first, which saves pixels."""

    CARS = 0
    WALLS = 1
    THINGS = 2
    GROUND = 3
    SKY = 4
    CAR_GLOWS = 5
    GLOWS = 6


_FEATURES = {
    Layer.CARS: ("INSTANCED",),
    Layer.WALLS: ("FACADE",),
    Layer.THINGS: (),
    Layer.GROUND: (),
}
_CASTERS = {Layer.CARS: "instanced", Layer.WALLS: "fixed", Layer.THINGS: "fixed"}


class Lighting:
    """Whatever is put under one of its `layers` is lit, and has to be in the scene's own axes."""

    def __init__(self, screen: Screen) -> None:
        scene, self.is_high = screen.scene, screen.quality == Quality.HIGH
        self.root = scene.attach_new_node("lit")
        self.layers = {it: self.root.attach_new_node(it.name.lower()) for it in Layer}
        for layer, node in self.layers.items():
            if layer <= Layer.SKY:
                node.set_bin("background", 10 * layer)
            if layer in _CASTERS:
                node.set_tag(CASTER, _CASTERS[layer])
            else:
                node.hide(SUN_MASK)
        screen.camera.node().camera_mask &= ~SUN_MASK
        self._haze = Fog("haze")
        self._ambient, self._sun = AmbientLight("sky"), DirectionalLight("sun")
        for light in (self._ambient, self._sun):
            scene.set_light(scene.attach_new_node(light))
        self._haze.set_linear_range(*HAZE)
        scene.set_fog(self._haze)
        self.has_shaders = _compiles_shaders(screen)
        self._shadows = (
            open_shadows(screen, self.root) if self.has_shaders and self.is_high else None
        )
        self._headlamps = PTA_LVecBase4f.empty_array(2 * HEADLAMPS)
        self.root.set_shader_input("headlamps", self._headlamps)
        self._is_night = False

    def show(self, light: Daylight) -> None:
        self._is_night = light.lamps > 0
        self._ambient.color, self._sun.color = (*light.ambient, 1.0), (*light.direct, 1.0)
        self._sun.direction, self._haze.color = tuple(-light.to_light), (*light.horizon, 1.0)
        self.layers[Layer.SKY].node().remove_all_children()
        add_sky(self.layers[Layer.SKY], light)
        if not self.has_shaders:
            return
        self.root.set_shader_inputs(
            to_light=Vec3(*light.to_light),
            direct=Vec3(*light.direct),
            ambient=Vec3(*light.ambient),
            haze=Vec3(*light.horizon),
            lamps=light.lamps,
            snow=light.snow,
        )
        extras = ("SHADOWS",) * (self._shadows is not None) + ("NIGHT",) * self._is_night
        for layer, features in _FEATURES.items():
            self.layers[layer].set_shader(shader(*features, *extras))
        self.layers[Layer.CAR_GLOWS].set_shader(shader("INSTANCED", "SHEER"))
        if self._shadows:
            self._shadows.shine_from(light.to_light)

    def follow(self, eye: Floats, direction: Floats, cars: Copies) -> None:
        """`cars` are nearest first."""
        self.layers[Layer.SKY].set_pos(*eye.tolist())
        if self._shadows:
            self._shadows.follow(eye, direction)
            if self._is_night:
                self._aim_headlamps(eye, cars[: HEADLAMPS + 1, :3])

    def _aim_headlamps(self, eye: Floats, cars: Copies) -> None:
        distances = np.linalg.norm(cars[:, :, 3] - eye, axis=1)
        reach = distances[HEADLAMPS:].min(initial=_HEADLAMP_REACH)
        strengths = np.clip((reach - distances[:HEADLAMPS]) / _HEADLAMP_FADE, 0.0, 1.0)
        lamps = np.frombuffer(memoryview(self._headlamps), np.float32).reshape(HEADLAMPS, 2, 4)
        lamps[:], lit = 0.0, lamps[: len(strengths)]
        lit[:, 0, :3], lit[:, 1, :3] = (
            cars[:HEADLAMPS] @ it for it in (_HEADLAMP_PLACE, _HEADLAMP_AIM)
        )
        lit[:, 0, 3] = _HEADLAMP_STRENGTH * strengths


def _compiles_shaders(screen: Screen) -> bool:
    """A driver may claim shaders and yet refuse ours, which shows only once it has tried."""
    driver = screen.output.get_gsg()
    if not (driver.supports_glsl and driver.supports_geometry_instancing):
        return False
    trials = [shader(it, "SHADOWS", "NIGHT") for it in ("INSTANCED", "FACADE")]
    for trial in trials:
        trial.prepare(driver.prepared_objects)
    screen.output.engine.render_frame()
    return not any(trial.get_error_flag() for trial in trials)
