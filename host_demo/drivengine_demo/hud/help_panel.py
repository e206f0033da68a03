"""A table of keys and what they do, in as many columns as it needs. A line is 1 high."""

import math
from collections.abc import Sequence

from panda3d.core import NodePath, TextNode

from drivengine_demo.hud import drawing
from drivengine_demo.hud.drawing import GLASS, WHITE

_MOST_ROWS = 12
_KEY = (255, 190, 96, 255)
_PADDING, _AFTER_KEYS, _BETWEEN_COLUMNS = 0.6, 0.6, 1.3
_FIRST_BASELINE = 0.7


def fill_help(panel: NodePath, keys: Sequence[tuple[str, str]]) -> float:
    """To the right of the panel's origin, and below it. Returns the width."""
    panel.node().remove_all_children()
    card, left, bottom = panel.attach_new_node("card"), _PADDING, 0.0
    rows = math.ceil(len(keys) / math.ceil(len(keys) / _MOST_ROWS))
    for first in range(0, len(keys), rows):
        columns = zip(*keys[first : first + rows], strict=True)
        for lines, colour, gap in zip(
            columns, (_KEY, WHITE), (_AFTER_KEYS, _BETWEEN_COLUMNS), strict=True
        ):
            node = TextNode("column")
            node.text, node.text_color = "\n".join(lines), tuple(it / 255 for it in colour)
            panel.attach_new_node(node).set_pos(left, 0.0, -_PADDING - _FIRST_BASELINE)
            left += node.get_width() + gap
            bottom = min(bottom, -len(lines) * node.get_line_height() - 2 * _PADDING)
    width = left - _BETWEEN_COLUMNS + _PADDING
    drawing.add_shapes(card, drawing.quads((0, 1j * bottom, width + 1j * bottom, width), GLASS))
    return width
