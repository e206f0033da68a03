"""A window or an offscreen buffer, with a scene and an overlay that are drawn into it.

It uses Panda3D without ShowBase, which would open a sound device and fill `builtins`.
"""

import math
from enum import StrEnum

from panda3d.core import (
    AntialiasAttrib,
    Camera,
    GraphicsOutput,
    GraphicsWindow,
    Material,
    NodePath,
    OrthographicLens,
    PerspectiveLens,
    PNMImage,
    StringStream,
    WindowProperties,
)

from drivengine_demo.arrays import Floats

TITLE = "DrivEngine"
SIZE = (1280, 720)
SIGHT = 700.0  # m beyond which nothing is drawn
_NEAREST = 0.5  # m
_AIMED_AT = 100.0  # m: the way to a nearer point would jitter in float32
_BLACK = (0.0, 0.0, 0.0, 1.0)


class Quality(StrEnum):
    LOW = "low"  # for drawing in software
    HIGH = "high"


class Screen:
    """Several may share an output, which shows the one that was activated last."""

    def __init__(self, output: GraphicsOutput, quality: Quality = Quality.LOW) -> None:
        self.output, self.is_window = output, isinstance(output, GraphicsWindow)
        self.quality = quality
        # The output's pixels to one of `size`.
        self.pixel: int = 1 if self.is_window else output.get_x_size() // SIZE[0]
        self.buffers: list[GraphicsOutput] = []  # drawn before each picture of this screen
        self._title: str | None = None
        output.set_clear_color_active(True)
        self.scene, self.overlay = NodePath("scene"), NodePath("overlay")
        self.scene.set_antialias(AntialiasAttrib.M_multisample)
        if output.pipe.interface_name == "TinyPanda":
            # This renderer multiplies by the vertex colour after lighting, so it would count twice.
            white = Material()
            white.ambient = white.diffuse = (1.0, 1.0, 1.0, 1.0)
            self.scene.set_material(white)
        self.overlay.set_depth_test(False)
        self.overlay.set_depth_write(False)
        self.overlay.set_bin("unsorted", 0)  # sorted by distance, a card may cover its own text
        self._lens, self._flat_lens = PerspectiveLens(), OrthographicLens()
        self._lens.set_near_far(_NEAREST, SIGHT)
        self._flat_lens.set_near_far(-1.0, 1.0)
        self.camera = self.scene.attach_new_node(Camera("camera", self._lens))
        flat_camera = self.overlay.attach_new_node(Camera("overlay", self._flat_lens))
        self._regions = output.make_display_region(), output.make_display_region()
        for order, camera in enumerate((self.camera, flat_camera)):
            self._regions[order].camera, self._regions[order].sort = camera, order
        self.activate()

    def activate(self, background: tuple[float, float, float, float] = _BLACK) -> None:
        self.output.set_clear_color(background)
        for region in self.output.display_regions:
            if region.camera:  # the output has one of its own, for clearing
                region.active = region in self._regions
        self._title = None

    def set_title(self, title: str) -> None:
        if self.is_window and title != self._title:
            self._title = title
            self.output.request_properties(WindowProperties(title=title))

    def close(self) -> None:
        for output in (*self.buffers, self.output):
            output.engine.remove_window(output)

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.output.get_x_size(), self.output.get_y_size()
        return max(width // self.pixel, 1), max(height // self.pixel, 1)

    @property
    def aspect(self) -> float:
        width, height = self.size
        return width / height

    def aim(self, eye: Floats, direction: Floats, half_picture: tuple[float, float]) -> None:
        """`half_picture` is half the width and half the height of what is seen 1 m ahead."""
        self.camera.set_pos(*eye)
        self.camera.look_at(*(eye + _AIMED_AT * direction))
        self._lens.set_fov(*(2 * math.degrees(math.atan(half)) for half in half_picture))

    def set_headroom(self, metres: float) -> None:
        """Nothing is this near the camera. The more, the better far depths are told apart."""
        self._lens.set_near(max(metres, _NEAREST))

    def render(self) -> None:
        self._flat_lens.set_film_size(2 * self.aspect, 2.0)
        self._flat_lens.set_film_offset(self.aspect, 0.0)
        for buffer in self.buffers:
            buffer.active = True
        self.output.engine.render_frame()
        for buffer in self.buffers:
            buffer.active = False

    def png(self) -> bytes:
        """What was last drawn, at `SIZE`."""
        drawn, picture, stream = PNMImage(), PNMImage(*SIZE), StringStream()
        self.output.get_screenshot(drawn)
        drawn.remove_alpha()
        picture.quick_filter_from(drawn)
        picture.write(stream, "screenshot.png")
        return bytes(stream.data)
