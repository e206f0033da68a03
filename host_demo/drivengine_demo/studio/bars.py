"""The toolbar, the tools, the hint line, the progress bar and the problems' messages."""

from collections.abc import Callable, Sequence

import numpy as np

from drivengine import Problem
from drivengine_demo.studio.plan import Plan
from drivengine_demo.studio.tools import Pixel, Tool, Tools
from drivengine_demo.studio.widgets import PADDING, ROW, Box, Style, button, measure

TOOLBAR = ROW + 14  # pixels
_GROUP_GAP, _GAP = 16, 4
_PROGRESS_WIDTH = 360
_PALETTE = 150
_LABEL_WIDTH, _MOST_LABELS = 340, 5
_HINTS = {  # before the first click, and during a sketch
    Tool.SELECT: ("Click a road or a junction to change it. Drag to bend or move it.",),
    Tool.ROAD: (
        "Click where the road begins: on a junction, on a road or on open ground.",
        "Click to add a point. End on a road or a junction, or with a double click or Enter.",
    ),
    Tool.JUNCTION: ("Click on open ground or on a road to put a junction there.",),
    Tool.CROSSING: ("Click a road where people are to cross. A right click removes a crossing.",),
    Tool.BAYS: (
        "Click the kerb where the bays begin. A right click removes those of that side.",
        "Click where the bays end. Enter or a double click takes the whole side.",
    ),
    Tool.STOP: ("Click the kerb where buses are to stop. A right click removes a stop.",),
    Tool.LINE: (
        "Click the first stop of a line.",
        "Click the stops in the order in which buses call. End with a double click or Enter.",
    ),
    Tool.ZONE: (
        "Click the first corner of a new zone, or drag a corner of the chosen one.",
        "Click the next corner. End with a double click or Enter.",
    ),
}

Entry = tuple[str, Callable[[], object] | None, Style]


def toolbar(width: int, groups: Sequence[Sequence[Entry]], status: str) -> list[Box]:
    boxes, x, y = [Box(0, 0, width, TOOLBAR, Style.BAR)], float(PADDING), (TOOLBAR - ROW) // 2
    for group in groups:
        for text, action, style in group:
            boxes.append(button(x, y, text, action, style=style))
            x += boxes[-1].width + _GAP
        x += _GROUP_GAP if group else 0
    if (needed := measure(status)[0]) <= width - x:  # otherwise the window's title has to do
        boxes.append(Box(width - needed, y, needed, ROW, Style.TEXT, status))
    return boxes


def palette(groups: Sequence[Sequence[Entry]]) -> list[Box]:
    """Down the left side."""
    boxes, y = [], TOOLBAR + PADDING + _GAP
    for group in groups:
        for text, action, style in group:
            boxes.append(button(PADDING + _GAP, y, text, action, _PALETTE - 2 * _GAP, style))
            y += ROW + _GAP
        y += _GROUP_GAP
    top = TOOLBAR + PADDING
    return [Box(PADDING, top, _PALETTE, y - _GROUP_GAP - top, Style.BAR), *boxes]


def hint(tools: Tools, *, is_typing: bool) -> str:
    if is_typing:
        return "Type it, and press Enter. Esc leaves it as it was."
    if tools.drag:
        return "Let go to drop it here. Esc puts it back."
    if tools.sketch:
        return f"{_HINTS[tools.tool][1]} Backspace takes a point back, and Esc gives up."
    return f"{_HINTS[tools.tool][0]} Drag the ground to pan, and turn the wheel to zoom."


def footer(width: int, height: int, hint: str, message: str, style: Style) -> list[Box]:
    rows = measure(hint, width)[1]
    boxes = [Box(0, height - rows, width, rows, Style.BAR, hint)]
    if message:
        across, down = measure(message, width - 2 * PADDING)
        boxes.append(Box(PADDING, height - rows - down - PADDING, across, down, style, message))
    return boxes


def progress_bar(width: int, height: int, words: str, share: float) -> list[Box]:
    x, y, track = (width - _PROGRESS_WIDTH) // 2, height - 4 * ROW, _PROGRESS_WIDTH - 2 * PADDING
    return [
        Box(x, y, _PROGRESS_WIDTH, ROW + 20, Style.BAR, f"{words}: {share:.0%}"),
        Box(x + PADDING, y + ROW, track, 8, Style.BUTTON),
        Box(x + PADDING, y + ROW, round(track * share), 8, Style.CHOSEN),
    ]


def problem_labels(
    problems: Sequence[Problem], plan: Plan, size: tuple[int, int], pointer: Pixel
) -> list[Box]:
    """For the marks in view that are nearest the pointer, as far as they leave each other room."""
    if not problems:
        return []
    pixels = plan.pixels_of(np.array([it.point for it in problems]))
    in_view = np.flatnonzero(((pixels > 0) & (pixels < size)).all(axis=1))
    nearest = in_view[np.argsort(np.linalg.norm(pixels[in_view] - pointer, axis=1), kind="stable")]
    labels: list[Box] = []
    for index in nearest[:_MOST_LABELS].tolist():
        (x, y), message = pixels[index].round().tolist(), problems[index].message
        width, height = measure(message, _LABEL_WIDTH)
        x = x + PADDING if x + PADDING + width < size[0] else x - PADDING - width
        label = Box(x, y + PADDING, width, height, Style.ALARM, message)
        if not any(_overlap(label, other) for other in labels):
            labels.append(label)
    return labels


def _overlap(one: Box, other: Box) -> bool:
    return (
        -one.width < one.x - other.x < other.width and -one.height < one.y - other.y < other.height
    )
