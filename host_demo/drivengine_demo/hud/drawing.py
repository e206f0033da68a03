"""Flat shapes and text. A place is a complex number: to the right, and upwards."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import NodePath, SamplerState, TextNode, TransparencyAttrib

from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import attach

_Rgba = tuple[int, int, int, int]

GLASS, WHITE, GREY = (14, 17, 24, 205), (244, 246, 250, 255), (150, 158, 172, 255)
ORANGE, RED, BLACK = (255, 140, 36, 255), (232, 44, 44, 255), (16, 16, 18, 255)
_STEP = np.radians(5.0)  # of an arc
_FEATHER = 0.012  # over which a ring's edges fade, since a window may have no multisampling
_LARGE_GLYPHS = 96  # pixels


def flat(corners: ArrayLike, colours: ArrayLike) -> meshes.Mesh:
    """Triangles from (..., 3) places, and colours that broadcast to (..., 3, 4)."""
    places = np.asarray(corners)
    mesh = np.zeros(places.shape, meshes.VERTEX)
    mesh["position"][..., 0], mesh["position"][..., 2] = places.real, places.imag
    mesh["colour"] = colours
    return mesh.reshape(-1, 3)


def quads(corners: ArrayLike, colour: _Rgba) -> meshes.Mesh:
    return flat(np.asarray(corners)[..., meshes.QUAD_HALVES], colour)


def ring(
    radii: tuple[float, float], colour: _Rgba, angles: tuple[float, float] = (0.0, 2 * np.pi)
) -> meshes.Mesh:
    """Or with `angles`, anticlockwise from the right, a part of one."""
    (inner, outer), count = radii, int(np.ceil(abs(angles[1] - angles[0]) / _STEP))
    rays = np.exp(1j * np.linspace(*angles, count + 1))
    places = np.outer(rays, (max(inner - _FEATHER, 0.0), inner, outer, outer + _FEATHER))
    colours = np.array([(*colour[:3], 0), colour, colour, (*colour[:3], 0)])
    along, across = np.array([(0, 0, 1), (0, 1, 1)]), np.array([(0, 1, 1), (0, 1, 0)])
    ray, circle = np.arange(count)[:, None, None, None], np.arange(3)[:, None, None]
    return flat(places[ray + along, circle + across], colours[circle + across])


def add_panel(parent: NodePath, name: str) -> NodePath:
    panel = parent.attach_new_node(name)
    panel.set_transparency(TransparencyAttrib.M_alpha)
    panel.set_two_sided(True)
    return panel


def add_shapes(parent: NodePath, *shapes: meshes.Mesh) -> NodePath:
    return attach(parent, "shapes", np.concatenate(shapes))


def add_label(
    parent: NodePath,
    words: str,
    middle: complex,
    size: float,
    colour: _Rgba,
    *,
    large: bool = False,
) -> NodePath:
    node = TextNode("label")
    node.text, node.align = words, TextNode.A_center
    node.text_color = tuple(channel / 255 for channel in colour)
    if large:
        node.font = _large_font()
    label = parent.attach_new_node(node)
    label.set_scale(size)
    label.set_pos(middle.real, 0.0, middle.imag - 0.3 * size)
    return label


def set_words(label: NodePath, words: str) -> None:
    if label.node().text != words:  # laying text out is slow
        label.node().text = words


@cache
def _large_font() -> Any:
    font = TextNode.get_default_font().make_copy()
    font.clear()
    font.pixels_per_unit, font.minfilter = _LARGE_GLYPHS, SamplerState.FT_linear_mipmap_linear
    return font
