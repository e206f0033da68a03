"""Saving and quitting, with the questions that they ask."""

from collections.abc import Callable

from drivengine_demo.devices.keyboard import KeyEvent
from drivengine_demo.studio.document import Document, SaveError
from drivengine_demo.studio.widgets import PADDING, ROW, Box, Style, button, paragraph

_WIDTH = 520  # pixels
_LONGEST_NAME = 380  # characters


class Dialogs:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._is_quitting = False
        self._typed: str | None = None  # the name, while one is being asked for
        self._failure = ""
        self.notice = ""
        self.has_quit = False

    @property
    def is_open(self) -> bool:
        return self._is_quitting or self._typed is not None

    def quit(self) -> None:
        if self._document.is_unsaved:
            self._is_quitting = True
        else:
            self.has_quit = True

    def save(self) -> None:
        """If it fails, it says why and asks for another name."""
        name = self._document.name if self._typed is None else self._typed
        try:
            self._document.save(name)
        except SaveError as error:
            self._typed, self._failure = name, str(error)
        else:
            self.has_quit, self.notice = self._is_quitting, f"Saved {name}"
            self._cancel()

    def save_as(self) -> None:
        self._typed = self._document.name

    def hear(self, event: KeyEvent) -> None:
        if event.is_down and event.name == "escape":
            self._cancel()
        elif event.is_down and event.name == "enter":
            self.save()
        elif self._typed is not None and event.letter == "\b":
            self._typed = "" if event.has_control else self._typed[:-1]
        elif self._typed is not None and event.letter.isprintable():
            self._typed += event.letter if len(self._typed) < _LONGEST_NAME else ""

    def boxes(self, width: int, height: int) -> list[Box]:
        if not self.is_open:
            return []
        left, top = (width - _WIDTH) // 2, height // 3
        if self._typed is None:
            texts = [(Style.TEXT, f"Save the changes to {self._document.name} before you quit?")]
        else:
            texts = [(Style.TEXT, "Save as"), (Style.BUTTON, f"{self._typed}_")]
            texts += [(Style.ALARM, self._failure)] if self._failure else []
        boxes, y = [], float(top + PADDING)
        for style, text in texts:
            boxes.append(paragraph(left + PADDING, y, _WIDTH - 2 * PADDING, style, text))
            y += boxes[-1].height + PADDING
        answers: dict[str, Callable[[], None]] = {"Cancel": self._cancel}
        answers |= {"Discard": self._discard} if self._is_quitting else {}
        for place, (text, action) in enumerate((answers | {"Save": self.save}).items()):
            style = Style.CHOSEN if text == "Save" else Style.BUTTON
            boxes.append(button(left + _WIDTH - 110 * (place + 1), y, text, action, 100, style))
        card = Box(left, top, _WIDTH, y + ROW + PADDING - top, Style.BAR)
        return [Box(0, 0, width, height, Style.VEIL), card, *boxes]

    def _discard(self) -> None:
        self.has_quit = True

    def _cancel(self) -> None:
        self._is_quitting, self._typed, self._failure = False, None, ""
