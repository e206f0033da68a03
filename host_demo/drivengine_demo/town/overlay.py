"""The text over the picture: the keys, the wanted level, notices, and lines of figures."""

from collections.abc import Iterable

from panda3d.core import NodePath, TextNode

_TEXT_HEIGHT = 0.042  # the picture is 2 high
_MARGIN = 0.05
_GAP = "     "  # between the figures of a line


class Overlay:
    """`root` has its origin at the middle of the picture's left edge."""

    def __init__(self, root: NodePath, keys: Iterable[tuple[str, str]]) -> None:
        self.help, self.status, self.debug, self.notices = (_add_text(root) for _ in range(4))
        self.help.node().text = "\n".join(f"{key}\t{effect}" for key, effect in keys)
        self.help.set_z(1 - _MARGIN - _TEXT_HEIGHT)
        self.notices.node().text_color = (1.0, 0.9, 0.45, 1.0)
        self.wanted = _add_text(root)
        self.wanted.node().text_color = (1.0, 0.4, 0.35, 1.0)

    def toggle_help(self) -> None:
        if self.help.is_hidden():
            self.help.show()
        else:
            self.help.hide()

    def show(
        self, status: list[str], debug: list[list[str]], wanted: list[str], notices: list[str]
    ) -> None:
        """Stack them from the bottom up. The first three come as the figures of each line."""
        floor = _MARGIN - 1
        for text, lines in (
            (self.status, [_GAP.join(status)]),
            (self.debug, [_GAP.join(line) for line in debug]),
            (self.wanted, [_GAP.join(wanted)] if wanted else []),
            (self.notices, notices),
        ):
            node = text.node()
            if (words := "\n".join(lines)) != node.text:  # laying text out is slow
                node.text = words
            if lines:
                text.show()
                text.set_z(floor + (len(lines) - 1) * node.get_line_height() * _TEXT_HEIGHT)
                floor = text.get_z() + 2 * _TEXT_HEIGHT
            else:
                text.hide()


def _add_text(root: NodePath) -> NodePath:
    node = TextNode("text")
    node.tab_width = 8.0
    node.set_card_color(0.05, 0.06, 0.08, 0.6)
    node.set_card_as_margin(0.5, 0.5, 0.3, 0.3)
    text = root.attach_new_node(node)
    text.set_scale(_TEXT_HEIGHT)
    text.set_x(_MARGIN)
    return text
