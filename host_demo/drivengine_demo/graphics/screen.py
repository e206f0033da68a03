"""A window or an offscreen buffer, with a scene and an overlay that are drawn into it.

It uses Panda3D without ShowBase, which would open a sound device and fill `builtins`.
"""

import math
import os
import sys
from enum import StrEnum

from panda3d.core import (
    AntialiasAttrib,
    Camera,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    GraphicsWindow,
    Material,
    NodePath,
    OrthographicLens,
    PerspectiveLens,
    PNMImage,
    StringStream,
    WindowProperties,
    load_prc_file_data,
)

from drivengine_demo.geometry.meshes import Floats
from drivengine_demo.scene.light.daylight import SIGHT

TITLE = "DrivEngine"
SIZE = (1280, 720)
_SUPERSAMPLING = 2  # a picture is drawn this many times as large, which smooths it on any renderer
_NEAREST = 0.5  # m
_AIMED_AT = 100.0  # m: the way to a nearer point would jitter in float32
_BLACK = (0.0, 0.0, 0.0, 1.0)
_SOFTWARE_OPENGL = ("llvmpipe", "softpipe", "GDI Generic", "Apple Software")

# A renderer that is missing is an expected case, for which we have our own message.
load_prc_file_data("drivengine", "notify-level-display fatal\nprint-pipe-types false")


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


def open_window(quality: Quality | None = None) -> Screen | None:
    """With OpenGL if possible, or else Panda3D's own renderer. None if there is no display."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        return None  # Panda3D would try :0, which may be someone else's screen
    window = WindowProperties(size=SIZE, title=TITLE)
    for module in ("pandagl", "p3tinydisplay"):
        pipe = GraphicsPipeSelection.get_global_ptr().make_module_pipe(module)
        if pipe is not None and not pipe.is_valid():
            break  # the renderer is there but the display is not, so no other would do better
        samples = 0 if quality == Quality.LOW else 4
        output = _open(pipe, window, GraphicsPipe.BF_require_window, samples)
        if output and samples and not quality and _is_software(output):
            output.engine.remove_window(output)  # smooth edges would halve its frame rate
            output, samples = _open(pipe, window, GraphicsPipe.BF_require_window, samples=0), 0
        if output:
            return Screen(output, Quality.HIGH if samples else Quality.LOW)
    return None


def open_offscreen(quality: Quality | None = None) -> Screen | None:
    """The same with no display. None if neither renderer works."""
    pixel = 1 if quality == Quality.LOW else _SUPERSAMPLING
    size = WindowProperties(size=tuple(pixel * side for side in SIZE))
    kinds = ("eglGraphicsPipe", "p3headlessgl"), ("TinyOffscreenGraphicsPipe", "p3tinydisplay")
    for kind, module in kinds:
        pipe = GraphicsPipeSelection.get_global_ptr().make_pipe(kind, module)
        if output := _open(pipe, size, GraphicsPipe.BF_refuse_window, samples=0):
            return Screen(output, quality or Quality.HIGH)
    return None


def _is_software(output: GraphicsOutput) -> bool:
    renderer = output.get_gsg().driver_renderer
    return bool(output.pipe.interface_name == "TinyPanda" or renderer.startswith(_SOFTWARE_OPENGL))


def _open(
    pipe: GraphicsPipe | None, window: WindowProperties, flags: int, samples: int
) -> GraphicsOutput | None:
    if pipe is None or not pipe.is_valid():
        return None
    buffer = FrameBufferProperties()
    buffer.rgb_color, buffer.depth_bits, buffer.multisamples = True, 24, samples
    buffer.set_rgba_bits(8, 8, 8, 0)
    buffer.back_buffers = int(flags == GraphicsPipe.BF_require_window)
    engine = GraphicsEngine.get_global_ptr()
    output = engine.make_output(
        pipe, TITLE, 0, buffer, window, flags | GraphicsPipe.BF_fb_props_optional
    )
    engine.open_windows()
    return output if output is not None and output.is_valid() else None
