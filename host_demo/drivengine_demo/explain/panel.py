"""The cards in the top right quarter of the picture."""

from panda3d.core import NodePath

from drivengine import Colour
from drivengine_demo.explain import car_card, frame_card, palette
from drivengine_demo.explain.widgets import PADDING, WIDTH, Box, Label, add_card
from drivengine_demo.scene.vehicles.fleet import KINEMATIC_TINT, PHYSICAL_TINT

_DOT = 2 / 720  # of the overlay, which is 2 high
_MARGIN, _GAP = 10, 4
_LEGEND_HEIGHT, _LEGEND_ROW, _LEGEND_COLUMN, _SWATCH = 92, 16, 162, 15
_BLOCK, _LINE = 9, 3  # the heights of swatches
_LIGHTS = [palette.SIGNALS[it] for it in (Colour.RED, Colour.AMBER, Colour.GREEN)]
_LEGEND = (
    (
        ("lane", _LINE, [palette.LANE]),
        ("connector, by its light", _LINE, _LIGHTS),
        ("connector with priority", _LINE, [palette.PRIORITY]),
        ("connector that yields", _LINE, [palette.YIELDING]),
        ("conflict", _BLOCK, [palette.CONFLICT]),
    ),
    (
        ("physical: PyBullet body", _BLOCK, [PHYSICAL_TINT]),
        ("kinematic: no body", _BLOCK, [KINEMATIC_TINT]),
        ("picked car, and its path", _BLOCK, [palette.PICKED]),
        ("what holds it up", _BLOCK, [palette.HOLDER]),
        ("where it gives way", _BLOCK, [palette.GIVEN_WAY]),
    ),
)


class Panel:
    """`overlay` has its origin at the middle of the picture's left edge."""

    def __init__(self, overlay: NodePath) -> None:
        self.root = overlay.attach_new_node("explaining panel")
        self.root.set_transparency(True)
        self.car = car_card.CarCard(self.root, 0)
        self.frame = frame_card.FrameCard(self.root, car_card.HEIGHT + _GAP)
        _add_legend(self.root, car_card.HEIGHT + frame_card.HEIGHT + 2 * _GAP)

    def fit(self, aspect: float) -> None:
        dot = min(_DOT, aspect / (WIDTH + _MARGIN))
        self.root.set_scale(dot)
        self.root.set_pos(2 * aspect - (WIDTH + _MARGIN) * dot, 0, 1 - _MARGIN * dot)


def _add_legend(parent: NodePath, top: float) -> None:
    card = add_card(parent, top, _LEGEND_HEIGHT)
    for column, entries in enumerate(_LEGEND):
        for row, (words, height, colours) in enumerate(entries):
            x, y = PADDING + column * _LEGEND_COLUMN, 18 + row * _LEGEND_ROW
            width = _SWATCH / len(colours)
            for index, colour in enumerate(colours):
                Box(card, x + index * width, y - 4 - height / 2, width, height, colour)
            Label(card, x + _SWATCH + 6, y, words, size=12)
