"""The text over the picture: the keys, and a line of figures."""

from panda3d.core import NodePath, TextNode

_HELP = (
    ("W / Up", "accelerate"),
    ("S / Down", "brake, then reverse"),
    ("A D / Left Right", "steer"),
    ("Space", "full brake"),
    ("R", "back to the nearest free lane"),
    ("H / F1", "show or hide this help"),
    ("Esc", "quit"),
)
_TEXT_HEIGHT = 0.046  # the picture is 2 high
_MARGIN = 0.05


class Overlay:
    """`root` has its origin at the middle of the picture's left edge."""

    def __init__(self, root: NodePath) -> None:
        self.help = _add_text(root, 1 - _MARGIN - _TEXT_HEIGHT)
        self.help.node().text = "\n".join(f"{keys}\t{effect}" for keys, effect in _HELP)
        self.status = _add_text(root, _MARGIN - 1)

    def toggle_help(self) -> None:
        if self.help.is_hidden():
            self.help.show()
        else:
            self.help.hide()

    def show_status(self, speed: float, cars: int, frame_rate: float | None) -> None:
        """`speed` is in m/s. A single picture has no frame rate."""
        parts = [f"{abs(speed) * 3.6:.0f} km/h", f"{cars} car{'' if cars == 1 else 's'}"]
        if frame_rate is not None:
            parts.append(f"{frame_rate:.0f} fps")
        if (text := "     ".join(parts)) != self.status.node().text:  # laying text out is slow
            self.status.node().text = text


def _add_text(root: NodePath, baseline: float) -> NodePath:
    node = TextNode("text")
    node.tab_width = 8.0
    node.set_card_color(0.05, 0.06, 0.08, 0.6)
    node.set_card_as_margin(0.5, 0.5, 0.3, 0.3)
    text = root.attach_new_node(node)
    text.set_scale(_TEXT_HEIGHT)
    text.set_pos(_MARGIN, 0.0, baseline)
    return text
