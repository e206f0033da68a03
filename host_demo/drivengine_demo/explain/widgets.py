"""What the panel is made of. It is laid out in dots: pixels, in a picture that is 720 high."""

from panda3d.core import CardMaker, NodePath, TextNode

from drivengine_demo.geometry.meshes import Rgb

WIDTH, PADDING = 340, 10
RIGHT = WIDTH - PADDING
BRIGHT, DIM = (245, 247, 250), (170, 180, 196)
_BACKGROUND, _TRACK = (12, 16, 24), (58, 66, 82)
_TEXT_SIZE = 13.0


class Label:
    """`y` is that of its first baseline, down from the top of its parent."""

    def __init__(
        self,
        parent: NodePath,
        x: float,
        y: float,
        words: str = "",
        colour: Rgb = DIM,
        *,
        size: float = _TEXT_SIZE,
        ends_at_x: bool = False,
    ) -> None:
        self._node = TextNode("label")
        self._node.align = TextNode.A_right if ends_at_x else TextNode.A_left
        self._path = parent.attach_new_node(self._node)
        self._path.set_pos(x, 0, -y)
        self._size, self._room = size, (x - PADDING if ends_at_x else RIGHT - x)
        self._shown: tuple[str, Rgb] | None = None
        self.show(words, colour)

    def show(self, words: str, colour: Rgb = DIM) -> None:
        """Words that are too long for the card are set smaller."""
        if (words, colour) != self._shown:  # laying text out is slow
            self._shown = words, colour
            self._node.text, self._node.text_color = words, _fractions(colour)
            self._path.set_scale(min(self._size, self._room / max(self._node.calc_width(words), 1)))


class Box:
    def __init__(
        self,
        parent: NodePath,
        x: float,
        y: float,
        width: float,
        height: float,
        colour: Rgb = _TRACK,
        opacity: float = 1.0,
    ) -> None:
        maker = CardMaker("box")
        maker.set_frame(0, 1, -height, 0)
        self.path = parent.attach_new_node(maker.generate())
        self.path.set_color(_fractions(colour, opacity))
        self.path.set_z(-y)
        self._x, self._width = x, width
        self.span(0.0, 1.0)

    def span(self, first: float, second: float) -> None:
        """Cover only what lies between two shares of the full width."""
        self.path.set_x(self._x + min(first, second) * self._width)
        self.path.set_sx(max(abs(second - first) * self._width, 1e-3))  # 0 cannot be inverted


def add_card(parent: NodePath, top: float, height: float) -> NodePath:
    card = parent.attach_new_node("card")
    card.set_z(-top)
    Box(card, 0, 0, WIDTH, height, _BACKGROUND, 0.88)
    return card


def _fractions(colour: Rgb, opacity: float = 1.0) -> tuple[float, ...]:
    return (*(part / 255 for part in colour), opacity)
