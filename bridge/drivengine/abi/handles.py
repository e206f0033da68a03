"""The objects behind C's opaque pointers. A pointer is a number that is given out only once."""

import itertools
import threading
from dataclasses import dataclass, field
from typing import Any

import drivengine
from drivengine import Manifest, Network, Recording, Replica, Replicator, Simulation
from drivengine._authoring import HAS_AUTHORING
from drivengine.abi.statuses import CallError, Status

CLASSES: dict[str, type] = {
    "de_sim": Simulation,
    **({"de_editor": drivengine.RoadEditor} if HAS_AUTHORING else {}),
    "de_network": Network,
    "de_manifest": Manifest,
    "de_recording": Recording,
    "de_replicator": Replicator,
    "de_replica": Replica,
}
_ALIGNMENT = 16  # so that a handle is a lawful pointer to any struct


@dataclass(slots=True)
class Entry:
    value: Any
    lock: "threading.Lock | None" = None  # None for what never changes
    lent: dict[tuple[str, int], list[Any]] = field(default_factory=dict)  # by call and thread


class Handles:
    def __init__(self) -> None:
        self._entries: dict[int, Entry] = {}
        self._numbers = itertools.count(_ALIGNMENT, _ALIGNMENT)

    def add(self, value: object, maker: Entry) -> int:
        """It takes turns with its maker if they share a document or a simulation."""
        entry = Entry(value)
        if not isinstance(value, Network | Manifest | Recording):
            shares = type(maker.value) is type(value) or isinstance(value, Replicator)
            entry.lock = maker.lock if shares else threading.Lock()
        number = next(self._numbers)
        self._entries[number] = entry
        return number

    def find(self, number: int, kind: str, name: str) -> Entry:
        entry = self._entries.get(number)
        if entry is None or type(entry.value) is not CLASSES[kind]:
            if number == 0:
                raise CallError(Status.NULL_POINTER, f"{name} is NULL")
            raise CallError(Status.STALE_HANDLE, f"{name} has been destroyed, or is no {kind}")
        return entry

    def remove(self, number: int) -> None:
        self._entries.pop(number, None)
