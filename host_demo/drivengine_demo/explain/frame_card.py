"""The card of the frame's time, by stage."""

from collections.abc import Mapping

from panda3d.core import NodePath

from drivengine_demo.explain.widgets import BRIGHT, DIM, PADDING, RIGHT, Box, Label, add_card

HEIGHT = 78
# By the stopwatch's name for a stage: what the card calls it, and its colour.
_STAGES = {
    "traffic": ("DrivEngine", (60, 235, 120)),
    "physics": ("PyBullet", (255, 150, 40)),
    "game": ("game", (250, 220, 110)),
    "scene": ("scene", (120, 165, 255)),
    "overlay": ("overlay", (185, 130, 255)),
    "renderer": ("renderer", (140, 150, 168)),
}
_COLUMNS = (PADDING, 114), (134, 222), (238, RIGHT)  # the left and the right of each


class FrameCard:
    def __init__(self, parent: NodePath, top: float) -> None:
        card = add_card(parent, top, HEIGHT)
        Label(card, PADDING, 18, "A frame, in ms", BRIGHT)
        self._total = Label(card, RIGHT, 18, ends_at_x=True)
        self._parts: dict[str, tuple[Box, Label]] = {}
        for index, (stage, (name, colour)) in enumerate(_STAGES.items()):
            (left, right), y = _COLUMNS[index // 2], 53 + 16 * (index % 2)
            Box(card, left, y - 8, 4, 9, colour)
            Label(card, left + 8, y, name, size=12)
            bar = Box(card, PADDING, 26, RIGHT - PADDING, 11, colour)
            self._parts[stage] = bar, Label(card, right, y, size=12, ends_at_x=True)

    def write(self, seconds: Mapping[str, float]) -> None:
        """A stage that has not run, as the drawing has not before a screenshot, has no figure."""
        total, start = sum(seconds.values()), 0.0
        self._total.show(f"{1000 * total:.1f}", BRIGHT)
        for stage, (bar, label) in self._parts.items():
            end = start + seconds.get(stage, 0.0) / (total or 1.0)
            bar.span(start, end)
            start = end
            if stage in seconds:
                label.show(f"{1000 * seconds[stage]:.1f}", BRIGHT)
            else:
                label.show("-", DIM)
