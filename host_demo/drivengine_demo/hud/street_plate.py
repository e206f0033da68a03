"""The name of the street that the player is on, as a plate at the top of the picture."""

import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from panda3d.core import DynamicTextFont, Filename, NodePath, TextNode

from drivengine_demo.graphics.nodes import set_shown

_HEIGHT, _TOP = 0.052, 0.91  # the picture is 2 high
_LONGEST = 48  # characters
# Panda3D's own font has little but ASCII.
_SYSTEM_FONTS = (
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
    "/usr/share/fonts/TTF/DejaVuSans.ttf",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    "C:/Windows/Fonts/arial.ttf",
)


class StreetPlate:
    def __init__(self, parent: NodePath) -> None:
        node = TextNode("street")
        node.font, node.align = _font(), TextNode.A_right
        node.set_card_color(0.07, 0.2, 0.46, 0.92)
        node.set_card_as_margin(0.55, 0.55, 0.2, 0.15)
        self.root = parent.attach_new_node(node)
        self.root.set_scale(_HEIGHT)
        self.root.set_z(_TOP)
        self.root.hide()
        self._name = ""

    def show(self, name: str) -> None:
        if name != self._name:
            self._name, node = name, self.root.node()
            short = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 3]}..."
            node.text = "".join(_drawable(node, it) for it in unicodedata.normalize("NFC", short))
            set_shown(self.root, bool(name))


def _drawable(node: TextNode, character: str) -> str:
    """Panda3D would take control characters as markup, and warn of each that the font lacks."""
    if not character.isprintable() or character.isspace():
        return " "
    choices = character, unicodedata.normalize("NFKD", character)[0]
    return next((it for it in choices if ord(it) <= 0xFFFF and node.has_exact_character(it)), "?")


@cache
def _font() -> Any:
    for path in filter(Path.is_file, map(Path, _SYSTEM_FONTS)):
        if (font := DynamicTextFont(Filename.from_os_specific(str(path)))).is_valid():
            return font
    return TextNode.get_default_font()
