"""The panel for the selected road or junction."""

import math
from functools import partial

from drivengine.roads import Junction, Road
from drivengine_demo.studio.edits import Edits, lane_counts
from drivengine_demo.studio.layout import Shape
from drivengine_demo.studio.widgets import PADDING, ROW, Box, Style, button, paragraph

WIDTH = 230  # pixels
_INNER = WIDTH - 2 * PADDING
_PITCH = ROW + 4
_MOST_LANES = 8  # each way, as in `SetLanes`
_LONGEST_NAME = 60
_BOUND = ("Eastbound", "Northbound", "Westbound", "Southbound")
_CONTROLS = {
    "priority": "Main road first",
    "priority_to_the_right": "Kerb side first",
    "all_way_stop": "All-way stop",
    "signals": "Signals",
    "roundabout": "Roundabout",
    "zipper": "Zipper",
    "merge": "Merge",
    "rail_crossing": "Rail crossing",
}


def inspector(edits: Edits, x: float, top: float) -> list[Box]:
    if (shape := edits.selected) is None:
        return []
    part = shape.part
    title = f"{'Road' if shape.is_road else 'Junction'} {shape.id}"
    title += f": {part.name[:_LONGEST_NAME]}" if part.name else ""
    heading = paragraph(x, top + 4, WIDTH, Style.TEXT, title)
    y = heading.y + heading.height + 4
    if isinstance(part, Road):
        rows, delete = _lanes(edits, shape, part, x + PADDING, y), "Delete"
    else:
        rows = _controls(edits, shape.id, part, x + PADDING, y)
        delete = "Delete with its roads" if part.arms else "Delete"
    last = button(x + PADDING, rows[-1].y + _PITCH + PADDING, delete, edits.delete_selected, _INNER)
    return [Box(x, top, WIDTH, last.y + ROW + PADDING - top, Style.BAR), heading, *rows, last]


def _lanes(edits: Edits, shape: Shape, road: Road, x: float, y: float) -> list[Box]:
    forward, backward = lane_counts(road)

    def change(*counts: int) -> partial[None] | None:
        is_possible = min(counts) >= 0 and 0 < max(counts) <= _MOST_LANES
        return partial(edits.set_lanes, shape.id, *counts) if is_possible else None

    east, north, _ = shape.line[-1] - shape.line[0]
    quarter, boxes = round(math.atan2(north, east) / (math.pi / 2)), []
    for turn, count, (ahead, back) in ((0, forward, (1, 0)), (2, backward, (0, 1))):
        right = x + _INNER - ROW
        boxes += [
            Box(x - PADDING, y, WIDTH, ROW, Style.BAR, _BOUND[(quarter + turn) % 4]),
            button(right - 2 * ROW, y, "-", change(forward - ahead, backward - back), ROW),
            Box(right - ROW, y, ROW, ROW, Style.TEXT, str(count), True),
            button(right, y, "+", change(forward + ahead, backward + back), ROW),
        ]
        y += _PITCH
    if forward and backward:
        ways = "One-way", change(forward, 0)
    else:
        ways = "Two-way", change(forward + backward, forward + backward)
    half, swap = _INNER / 2 - 2, change(backward, forward) if forward != backward else None
    return [*boxes, button(x, y, *ways, half), button(x + half + 4, y, "Reverse", swap, half)]


def _controls(edits: Edits, number: int, junction: Junction, x: float, y: float) -> list[Box]:
    return [
        button(
            x,
            y + row * _PITCH,
            name,
            partial(edits.set_control, number, control),
            _INNER,
            Style.CHOSEN if control == junction.control else Style.BUTTON,
        )
        for row, (control, name) in enumerate(_CONTROLS.items())
    ]
