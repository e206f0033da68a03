"""The panel of a junction: who goes first, its signs, its height and its name."""

from functools import partial
from typing import Any

from drivengine.roads import Junction, RenameJunction, SetSign
from drivengine_demo.studio import compass
from drivengine_demo.studio.changes import heights
from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.panels import rows
from drivengine_demo.studio.panels.rows import Action, Cell, Row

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
_HEEDS_SIGNS = "priority", "priority_to_the_right", "merge"
_SIGNS: dict[Any, tuple[str, int]] = {  # with the width of each button
    None: ("None", 56),
    "give_way": ("Give way", 80),
    "stop": ("Stop", 56),
}


def junction_rows(edits: Edits, number: int, junction: Junction, open_timings: Action) -> list[Row]:
    def rename(name: str) -> None:
        edits.apply("Rename junction", RenameJunction(number, name), number)

    controls = [
        rows.choice(name, control == junction.control, partial(edits.set_control, number, control))
        for control, name in _CONTROLS.items()
    ]
    lift = partial(edits.make, "Change height", number, heights.set_junction_height, number)
    return [
        rows.heading(f"Junction {number}"),
        rows.name_field(junction.name, rename),
        rows.height(edits, "Height", junction.point[2], lift),
        *(Row(controls[first : first + 2]) for first in range(0, len(controls), 2)),
        *(_signs(edits, number, junction) if junction.control in _HEEDS_SIGNS else []),
        *([Row([Cell("Timings", open_timings)])] if junction.control == "signals" else []),
        Row([Cell("Delete with its roads" if junction.arms else "Delete", edits.delete_selected)]),
    ]


def _signs(edits: Edits, number: int, junction: Junction) -> list[Row]:
    found = []
    for arm in junction.arms:
        cells = [rows.label(f"From {compass.eighth(arm.direction)}")]
        for sign, (name, width) in _SIGNS.items():
            put = partial(edits.apply, "Change sign", SetSign(number, arm.id, sign), number)
            cells.append(rows.choice(name, sign == arm.sign, put, width))
        found.append(Row(cells))
    is_usual = junction.control != "priority_to_the_right" and len(junction.arms) > 2
    if is_usual and not any(arm.sign for arm in junction.arms):
        found.append(rows.note("With no signs, the straightest road is the main one."))
    return found
