"""The events that the host has yet to read. A host that never reads them does not grow."""

from collections import deque
from collections.abc import Iterator
from itertools import chain

from drivengine_core.traffic.state.car import SLOT_BITS
from drivengine_core.traffic.state.structs import EVENT, EventKind

Event = tuple[float | int, ...]  # as an `EVENT` row

_LEAST_ROOM, _ROOM_PER_CAR = 4096, 8
_CAR, _REGION, _KIND = (list(EVENT.names or ()).index(it) for it in ("car", "region", "kind"))
_OF_BODIES = EventKind.BODY_WANTED, EventKind.BODY_RELEASED, EventKind.RECOVERY_WANTED
_OF_REGIONS = EventKind.REGION_WANTED, EventKind.REGION_UNWANTED


class EventQueue:
    """When it is full the oldest event goes, unless the host has to act on that.

    Such an event stays until a later one about the same slot or region has outdated it.
    """

    def __init__(self) -> None:
        self._overdue: dict[tuple[int, int], Event] = {}
        self._recent: deque[Event] = deque()
        self.dropped = 0

    def __len__(self) -> int:
        return len(self._overdue) + len(self._recent)

    def __iter__(self) -> Iterator[Event]:
        return chain(self._overdue.values(), self._recent)

    def put(self, event: Event, car_slots: int) -> None:
        self._recent.append(event)
        if len(self._recent) > _LEAST_ROOM + _ROOM_PER_CAR * car_slots:
            oldest = self._recent.popleft()
            if (subject := _subject_of(oldest)) is None:
                self.dropped += 1
            else:
                self.dropped += self._overdue.pop(subject, None) is not None
                self._overdue[subject] = oldest

    def take(self) -> Event:
        if self._overdue:
            return self._overdue.pop(next(iter(self._overdue)))
        return self._recent.popleft()


def _subject_of(event: Event) -> tuple[int, int] | None:
    if event[_KIND] in _OF_BODIES:
        return int(event[_KIND]), int(event[_CAR]) % (1 << SLOT_BITS)
    return (0, int(event[_REGION])) if event[_KIND] in _OF_REGIONS else None
