"""Boxes of text, some of which are buttons. Each frame lists those that it wants."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum
from functools import lru_cache

from panda3d.core import CardMaker, NodePath, TextNode, load_prc_file_data

from drivengine_demo.graphics.screen import Screen

PADDING = 10  # pixels beside a text
ROW = 30  # pixels: the height of a button, or of one line of text with its margins
_TEXT_SIZE = 15  # pixels
_LONGEST_TEXT = 400  # characters

# A map's names may have letters that the font lacks, which it shows as boxes.
load_prc_file_data("studio", "notify-level-text error")


class Style(Enum):
    """The colour of the box and that of its text."""

    BAR = (0.11, 0.13, 0.16, 1.0), (0.8, 0.83, 0.87, 1.0)
    TEXT = (0.0, 0.0, 0.0, 0.0), (1.0, 1.0, 1.0, 1.0)
    BUTTON = (0.22, 0.25, 0.3, 1.0), (0.96, 0.97, 0.98, 1.0)
    POINTED = (0.31, 0.35, 0.42, 1.0), (1.0, 1.0, 1.0, 1.0)
    CHOSEN = (0.13, 0.45, 0.85, 1.0), (1.0, 1.0, 1.0, 1.0)
    IDLE = (0.15, 0.17, 0.21, 1.0), (0.45, 0.48, 0.53, 1.0)
    ALARM = (0.66, 0.13, 0.13, 0.95), (1.0, 1.0, 1.0, 1.0)
    NOTE = (0.0, 0.0, 0.0, 0.0), (0.8, 0.83, 0.87, 1.0)
    FIELD = (0.04, 0.05, 0.07, 1.0), (1.0, 1.0, 1.0, 1.0)
    FOCUS = (0.96, 0.97, 0.98, 1.0), (0.04, 0.05, 0.07, 1.0)
    GREEN = (0.1, 0.62, 0.28, 1.0), (1.0, 1.0, 1.0, 1.0)
    AMBER = (0.96, 0.68, 0.1, 1.0), (0.04, 0.05, 0.07, 1.0)
    RED = (0.6, 0.15, 0.15, 1.0), (1.0, 1.0, 1.0, 1.0)
    VEIL = (0.0, 0.0, 0.0, 0.5), (1.0, 1.0, 1.0, 1.0)


@dataclass(frozen=True)
class Box:
    """In pixels from the top left corner. Later boxes lie over earlier ones."""

    x: float
    y: float
    width: float
    height: float
    style: Style
    text: str = ""
    is_centred: bool = False
    action: Callable[[], object] | None = field(default=None, compare=False)

    def holds(self, x: float, y: float) -> bool:
        return 0 <= x - self.x < self.width and 0 <= y - self.y < self.height


def button(
    x: float,
    y: float,
    text: str,
    action: Callable[[], object] | None,
    width: float | None = None,
    style: Style = Style.BUTTON,
) -> Box:
    """With no action it is greyed out."""
    width = width or measure(text)[0]
    return Box(x, y, width, ROW, style if action else Style.IDLE, text, True, action)


def paragraph(x: float, y: float, width: float, style: Style, text: str) -> Box:
    """As high as its text needs."""
    return Box(x, y, width, measure(text, width)[1], style, text)


def plain(text: str) -> str:
    """Panda3D would take control characters as orders, and cannot take a lone surrogate."""
    text = text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}..."
    return "".join(letter if letter.isprintable() else "?" for letter in text)


@lru_cache(maxsize=512)
def measure(text: str, widest: float = 1e6) -> tuple[int, int]:
    """The width and the height of the box that a text needs."""
    node = _text_node(text, widest)
    rows = max(node.get_num_rows() - 1, 0) * node.get_line_height()
    return int(node.get_width() * _TEXT_SIZE) + 2 * PADDING + 2, ROW + round(rows * _TEXT_SIZE)


class Widgets:
    """Only the boxes that are new are built."""

    def __init__(self, screen: Screen) -> None:
        self._screen, self._root = screen, screen.overlay.attach_new_node("widgets")
        self._root.set_z(1.0)
        self._root.set_transparency(True)
        self._nodes: dict[Box, NodePath] = {}
        self.boxes: list[Box] = []

    def box_at(self, x: float, y: float) -> Box | None:
        return next((box for box in reversed(self.boxes) if box.holds(x, y)), None)

    def show(self, boxes: list[Box]) -> None:
        self._root.set_scale(2 / self._screen.size[1])
        if boxes != self.boxes:
            self._root.node().remove_all_children()
            self._nodes = {box: self._nodes.get(box) or _build(box) for box in boxes}
            for node in self._nodes.values():
                node.reparent_to(self._root)
        self.boxes = boxes


def _build(box: Box) -> NodePath:
    node, card, (fill, ink) = NodePath("box"), CardMaker("card"), box.style.value
    node.set_pos(round(box.x), 0, -round(box.y))
    card.set_frame(0, box.width, -box.height, 0)
    card.set_color(fill)
    node.attach_new_node(card.generate())
    text = _text_node(box.text, 1e6 if box.is_centred else box.width)
    text.text_color, text.align = ink, TextNode.A_center if box.is_centred else TextNode.A_left
    words = node.attach_new_node(text.generate())
    words.set_scale(_TEXT_SIZE)
    words.set_pos(box.width // 2 if box.is_centred else PADDING, 0, -(ROW + 0.6 * _TEXT_SIZE) // 2)
    return node


def _text_node(text: str, width: float) -> TextNode:
    node = TextNode("text")
    node.set_wordwrap(max(width - 2 * PADDING, _TEXT_SIZE) / _TEXT_SIZE)
    node.text = plain(text)
    return node
