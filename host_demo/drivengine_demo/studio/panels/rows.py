"""The kinds of row that a panel is made of."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.widgets import ROW, Style

Action = Callable[[], object] | None

_VALUE, _NAME = 86, 210  # pixels


class Cell(NamedTuple):
    text: str
    action: Action = None
    style: Style = Style.BUTTON
    width: int = 0  # pixels. Those with none share what is left.
    enter: Callable[[str], object] | None = None  # takes what is typed into it

    @property
    def is_label(self) -> bool:
        return self.style in (Style.TEXT, Style.NOTE)


class Row(NamedTuple):
    cells: Sequence[Cell]
    steps: tuple[Action, Action] | None = None  # for the left and the right arrow key


def heading(text: str) -> Row:
    return Row([Cell(text, style=Style.TEXT)])


def note(text: str) -> Row:
    return Row([label(text)])


def label(text: str, width: int = 0) -> Cell:
    return Cell(text, style=Style.NOTE, width=width)


def choice(text: str, is_chosen: bool, action: Action, width: int = 0) -> Cell:
    return Cell(text, action, Style.CHOSEN if is_chosen else Style.BUTTON, width)


def stepper(
    name: str, value: str, less: Action, more: Action, enter: Callable[[str], object] | None = None
) -> Row:
    shown = Cell(value, None, Style.FIELD, _VALUE, enter)
    cells = label(name), Cell("-", less, width=ROW), shown, Cell("+", more, width=ROW)
    return Row(cells, (less, more))


def number(
    edits: Edits,
    name: str,
    shown: str,
    value: float,
    step: float,
    change: Callable[[float], object],
    clear: Action = None,
) -> Row:
    """It steps to the next multiple of `step`, or is typed. Typing nothing calls `clear`."""

    def enter(text: str) -> None:
        try:
            typed = float(text.replace(",", "."))
        except ValueError:
            typed = math.nan
        if math.isfinite(typed):
            change(typed)
        elif text:
            edits.refusal = f"{text!r} is not a number"
        elif clear:
            clear()

    steps = round(value / step, 2)
    less, more = step * (math.ceil(steps) - 1), step * (math.floor(steps) + 1)
    return stepper(name, shown, partial(change, less), partial(change, more), enter)


def name_field(name: str, rename: Callable[[str], object]) -> Row:
    return Row([label("Name"), Cell(name, None, Style.FIELD, _NAME, rename)])


def height(edits: Edits, name: str, z: float, change: Callable[[float], object]) -> Row:
    """It shows the map's own heights, while `z` and `change` are in the editor's frame."""
    datum = edits.editor.frame.origin[2]
    return number(
        edits, name, edits.height_in_words(z), z + datum, 0.5, lambda it: change(it - datum)
    )
