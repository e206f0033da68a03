"""Words on the map, which keep their size in pixels."""

from collections.abc import Iterable
from typing import NamedTuple

from panda3d.core import NodePath, TextNode

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry.meshes import Rgb
from drivengine_demo.studio.curves import Point
from drivengine_demo.studio.widgets import plain

_SIZE = 13  # pixels
_MOST = 200
_LONGEST = 30  # characters
_DARK, _LIGHT = (0.08, 0.08, 0.1, 1.0), (1.0, 1.0, 1.0, 1.0)


class Label(NamedTuple):
    point: Floats | Point
    text: str
    fill: Rgb
    below: float = 0.0  # lines under its point
    edge: Rgb | None = None


def draw_labels(node: NodePath, labels: Iterable[Label], scale: float) -> None:
    """`scale` is in m a pixel. Of too many, the first are drawn."""
    for _, label in zip(range(_MOST), labels, strict=False):
        text = TextNode("label")
        text.text, text.align = plain(label.text[:_LONGEST]), TextNode.A_center
        text.text_color = _DARK if sum(label.fill) > 450 else _LIGHT
        text.card_color = (*(it / 255 for it in label.fill), 1.0)
        text.set_card_as_margin(0.25, 0.25, 0.05, 0.0)
        if label.edge:
            text.frame_color = (*(it / 255 for it in label.edge), 1.0)
            text.set_frame_as_margin(0.25, 0.25, 0.05, 0.0)
            text.set_frame_line_width(2)
        words, size = node.attach_new_node(text.generate()), _SIZE * scale
        x, y, z = map(float, label.point)
        words.set_pos_hpr_scale(x, y - (0.3 + 1.4 * label.below) * size, z, 0, -90, 0, *[size] * 3)
