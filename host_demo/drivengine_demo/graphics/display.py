"""Opens a window or an offscreen buffer, with the best renderer that works."""

import os
import sys

from panda3d.core import (
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsOutput,
    GraphicsPipe,
    GraphicsPipeSelection,
    WindowProperties,
    load_prc_file_data,
)

from drivengine_demo.graphics.screen import SIZE, TITLE, Quality, Screen

_SUPERSAMPLING = 2  # a picture is drawn this many times as large, which smooths it on any renderer
_SOFTWARE_OPENGL = ("llvmpipe", "softpipe", "GDI Generic", "Apple Software")
_NO_DISPLAY = (
    "cannot open a window, because there is no display. Run this on a desktop (on Linux, DISPLAY "
    "must name a running X server), or add --screenshot town.png to get a picture without one"
)
_NO_RENDERER = "Panda3D has no offscreen renderer that works; reinstall the panda3d package"

# A renderer that is missing is an expected case, for which we have our own message.
load_prc_file_data("drivengine", "notify-level-display fatal\nprint-pipe-types false")


class DemoError(Exception):
    """The demo cannot run here. The message says what to do."""


def open_screen(*, offscreen: bool, quality: Quality | None = None) -> Screen:
    """With no `quality`, it is low in a window that is drawn in software, and else high."""
    screen = open_offscreen(quality) if offscreen else open_window(quality)
    if screen is None:
        raise DemoError(_NO_RENDERER if offscreen else _NO_DISPLAY)
    return screen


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
