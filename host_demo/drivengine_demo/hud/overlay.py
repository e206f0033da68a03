"""The text over the picture: the keys, the wanted level, a mission, notices and figures."""

from collections.abc import Sequence

from panda3d.core import NodePath, TextNode

from drivengine_demo.graphics.nodes import set_shown
from drivengine_demo.hud.drawing import add_panel
from drivengine_demo.hud.help_panel import fill_help

_TEXT_HEIGHT, _HELP_HEIGHT = 0.042, 0.037  # the picture is 2 high
_MARGIN, _CARD_MARGIN = 0.04, 0.5  # the second is in text heights
_GAP = "     "  # between the figures of a line


class Overlay:
    """`root` has its origin at the middle of the picture's left edge."""

    def __init__(self, root: NodePath, keys: Sequence[tuple[str, str]]) -> None:
        self.help = add_panel(root, "help")
        self.help.set_pos(_MARGIN, 0.0, 1 - _MARGIN)
        self.status, self.debug, self.wanted, self.notices = (_add_text(root) for _ in range(4))
        self.mission = _add_text(root)
        self.mission.node().text_color = (0.55, 0.8, 1.0, 1.0)
        self.status.set_z(_MARGIN + _CARD_MARGIN * _TEXT_HEIGHT / 2 - 1)
        self.notices.node().text_color = (1.0, 0.9, 0.45, 1.0)
        self.wanted.node().text_color = (1.0, 0.4, 0.35, 1.0)
        self._aspect, self._floor = 16 / 9, self.status.get_z() + _TEXT_HEIGHT
        self._stacked = self.debug, self.wanted, self.mission, self.notices
        self._shown: object = None
        self.set_keys(keys)

    def toggle_help(self) -> None:
        set_shown(self.help, self.help.is_hidden())

    def set_keys(self, keys: Sequence[tuple[str, str]]) -> None:
        self._help_width = fill_help(self.help, keys)
        self.fit(self._aspect, self._floor)

    def fit(self, aspect: float, floor: float) -> None:
        """The help keeps to the left half. All text but the status stands above `floor`."""
        self._aspect, self._floor, self._shown = aspect, floor, None
        self.help.set_scale(min(_HELP_HEIGHT, max(aspect - _MARGIN, _MARGIN) / self._help_width))
        for text in self._stacked:
            text.node().wordwrap = max(2 * aspect - 3 * _MARGIN, _MARGIN) / _TEXT_HEIGHT

    def show(
        self,
        status: list[str],
        debug: list[list[str]],
        wanted: list[str],
        mission: list[str],
        notices: list[str],
    ) -> None:
        """Stack them from the bottom up. All but the notices come as the figures of each line."""
        _write(self.status, _GAP.join(status))
        stack = (
            "\n".join(map(_GAP.join, debug)),
            _GAP.join(wanted),
            _GAP.join(mission),
            "\n".join(notices),
        )
        if stack == self._shown:
            return
        self._shown, floor = stack, self._floor + _TEXT_HEIGHT
        for text, words in zip(self._stacked, stack, strict=True):
            _write(text, words)
            if words:
                node = text.node()
                text.set_z(
                    floor + (node.get_num_rows() - 1) * node.get_line_height() * _TEXT_HEIGHT
                )
                floor = text.get_z() + 2 * _TEXT_HEIGHT


def _write(text: NodePath, words: str) -> None:
    if words != text.node().text:  # laying text out is slow
        text.node().text = words
        set_shown(text, bool(words))


def _add_text(root: NodePath) -> NodePath:
    node = TextNode("text")
    node.set_card_color(0.055, 0.065, 0.095, 0.75)
    node.set_card_as_margin(_CARD_MARGIN, _CARD_MARGIN, 0.3, 0.3)
    text = root.attach_new_node(node)
    text.set_scale(_TEXT_HEIGHT)
    text.set_x(_MARGIN + _CARD_MARGIN * _TEXT_HEIGHT)
    text.hide()
    return text
