"""Lays out a panel's rows, and works them by the mouse, the arrow keys and typing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from drivengine_demo.devices.keyboard import KeyEvent
from drivengine_demo.studio.panels.rows import Cell, Row
from drivengine_demo.studio.widgets import PADDING, ROW, Box, Style, measure, paragraph

WIDTH = 310  # pixels
_INNER, _GAP = WIDTH - 2 * PADDING, 4
_LONGEST_ENTRY = 200  # characters
_MOVES = {"arrow_up": -1, "arrow_down": 1}
_SIDES = {"arrow_left": -1, "arrow_right": 1}


class Form:
    """A cell is named by its row and its column. Rows that do not fit are scrolled to."""

    def __init__(self) -> None:
        self._subject: object = None
        self._rows: Sequence[Row] = ()
        self._focus: tuple[int, int] | None = None
        self._typing: tuple[Callable[[str], object], str] | None = None  # for whom, and so far
        self._first = self._last = 0  # of the rows that show
        self._card: Box | None = None

    @property
    def is_typing(self) -> bool:
        return self._typing is not None

    def fill(self, subject: object, rows: Sequence[Row]) -> None:
        """With another `subject`, it starts from the top."""
        if subject != self._subject or not rows:
            self._subject, self._focus, self._typing, self._first = subject, None, None, 0
        self._rows = rows

    def holds(self, x: float, y: float) -> bool:
        return self._card is not None and self._card.holds(x, y)

    def scroll(self, rows: int) -> None:
        if rows < 0 or self._last < len(self._rows) - 1:
            self._first = max(self._first + rows, 0)

    def stop_typing(self) -> None:
        self._typing = None

    def hear(self, event: KeyEvent) -> bool:
        """Returns whether the key was for the form."""
        if self._typing:
            self._type(event, *self._typing)
            return True
        if not event.is_down or not self._rows:
            return False
        if event.name in _MOVES:
            self._move(_MOVES[event.name])
        elif self._focus is None or self._focus[0] >= len(self._rows):
            return False
        elif event.name in _SIDES:
            self._go_aside(*self._focus, _SIDES[event.name])
        elif event.name == "enter":
            self._press(*self._focus)
        else:
            return False
        return True

    def boxes(self, x: float, top: float, bottom: float) -> list[Box]:
        boxes, y = list[Box](), top + PADDING
        self._first = min(self._first, max(len(self._rows) - 1, 0))
        for index in range(self._first, len(self._rows)):
            own = self._row_boxes(index, x + PADDING, y)
            is_last = index == len(self._rows) - 1
            if boxes and y + own[-1].height + PADDING + ROW * (not is_last) > bottom:
                boxes.append(Box(x, y, WIDTH, ROW, Style.BAR, "Turn the wheel for more", True))
                y += ROW
                break
            boxes += own
            y, self._last = y + own[-1].height + _GAP, index
        self._card = Box(x, top, WIDTH, y + PADDING - _GAP - top, Style.BAR) if boxes else None
        return [self._card, *boxes] if self._card else []

    def _row_boxes(self, index: int, x: float, y: float) -> list[Box]:
        cells = self._rows[index].cells
        if len(cells) == 1 and cells[0].is_label:
            return [paragraph(x - PADDING, y, WIDTH, cells[0].style, cells[0].text)]
        fixed = sum(it.width for it in cells) + _GAP * (len(cells) - 1)
        shared, boxes = (_INNER - fixed) // max(sum(not it.width for it in cells), 1), []
        for column, cell in enumerate(cells):
            box = Box(x, y, cell.width or shared, ROW, cell.style, cell.text, not cell.is_label)
            x += box.width + _GAP
            if cell.is_label:  # its text lines up with the edge of the buttons
                box = replace(box, x=box.x - PADDING, width=box.width + 2 * PADDING)
            elif cell.action or cell.enter:
                box = replace(box, action=partial(self._press, index, column))
            elif cell.style == Style.BUTTON:
                box = replace(box, style=Style.IDLE)
            if self._focus == (index, column):
                boxes.append(Box(box.x - 2, y - 2, box.width + 4, ROW + 4, Style.FOCUS))
                if self._typing:
                    box = replace(box, style=Style.FOCUS, text=f"{self._typing[1]}_")
            boxes.append(_shortened(box))
        return boxes

    def _press(self, row: int, column: int) -> None:
        if column < len(cells := self._rows[row].cells):
            self._focus, cell = (row, column), cells[column]
            if cell.enter:
                self._typing = cell.enter, ""
            elif cell.action:
                cell.action()

    def _move(self, step: int) -> None:
        usable = [index for index, row in enumerate(self._rows) if _columns(row.cells)][::step]
        row, column = self._focus or (-1 if step > 0 else len(self._rows), 0)
        for index in [it for it in usable if step * (it - row) > 0][:1] or usable[:1]:
            cells = self._rows[index].cells
            fields = [it for it in _columns(cells) if cells[it].enter]
            self._focus = index, min(fields or _columns(cells), key=lambda it: abs(it - column))
            self._first = min(self._first + max(index - self._last, 0), index)

    def _go_aside(self, index: int, column: int, step: int) -> None:
        row = self._rows[index]
        if row.steps:
            if action := row.steps[step > 0]:
                action()
        elif beyond := [it for it in _columns(row.cells)[::step] if step * (it - column) > 0]:
            self._focus = index, beyond[0]

    def _type(self, event: KeyEvent, enter: Callable[[str], object], text: str) -> None:
        if event.is_down and event.name in ("enter", "escape"):
            self._typing = None
            if event.name == "enter":
                enter(text.strip())
        elif event.letter == "\b":
            self._typing = enter, "" if event.has_control else text[:-1]
        elif event.letter.isprintable():
            self._typing = enter, (text + event.letter)[:_LONGEST_ENTRY]


def _columns(cells: Sequence[Cell]) -> list[int]:
    """Of the cells that do something."""
    return [column for column, it in enumerate(cells) if it.action or it.enter]


def _shortened(box: Box) -> Box:
    """To one line. Of what is being typed, the end shows."""
    text, room = box.text, box.width + PADDING * box.is_centred * 2
    if measure(text)[0] <= room:
        return box
    is_typed = box.style == Style.FOCUS
    text = text[-40:] if is_typed else text[:40]
    while text and measure(f"{text}..")[0] > room:
        text = text[1:] if is_typed else text[:-1]
    return replace(box, text=f"..{text}" if is_typed else f"{text}..")
