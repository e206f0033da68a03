"""Notes on what was left out of an OpenDRIVE file, or could not be read as it was meant."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import FlawError


class _Note(NamedTuple):
    owner: Element  # a <road> or a <junction>
    s: float  # m along a road
    message: str


class Repairs:
    def __init__(self) -> None:
        self.notes: dict[str, _Note] = {}  # by message, as a fault is often met from both sides

    def add(self, owner: Element, s: float, what: str) -> None:
        message = f"OpenDRIVE {owner.tag} {owner.get('id') or 'with no id'}: {what}"
        self.notes.setdefault(message, _Note(owner, s, message))

    @contextmanager
    def leaving_out(self, owner: Element, s: float, part: str) -> Iterator[None]:
        """Ends the block at a flaw, and notes that this part is missing."""
        try:
            yield
        except FlawError as error:
            self.add(owner, s, f"{part} is left out ({error})")
