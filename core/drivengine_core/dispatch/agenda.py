"""What is left of the dispatcher's round. A long one is spread over frames, to keep them even."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

_ROUND_EVERY = 0.5  # s
_LONGEST_ROUND = 2.0  # s that a round counts for
_EFFORT = 360  # a second, where any chore but `ASSIGN` takes one
_ASSIGNING = 6


class Chore(IntEnum):
    """In the order of a round. All let go before any takes, so that they can be sent at once."""

    REFRESH = 0  # a case's demand and progress
    KEEP = 1  # its responders on their way
    ASSIGN = 2  # to one of its needs
    TIDY = 3  # the fleet


class Item(NamedTuple):
    chore: Chore
    case: int = 0
    need: int = 0  # its index


class Agenda:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.round_at = 0.0  # the next one
        self.round_seconds = 0.0  # from the start of the last round to that of this one

    def is_round_due(self, now: float) -> bool:
        return not self.items and now >= self.round_at

    def begin_round(self, now: float, cases: list[int]) -> None:
        """The cases are in order of rank."""
        self.round_seconds = min(now - self.round_at + _ROUND_EVERY, _LONGEST_ROUND)
        self.round_at = now + _ROUND_EVERY
        self.items = [Item(chore, it) for chore in (Chore.REFRESH, Chore.KEEP) for it in cases]
        self.items.append(Item(Chore.TIDY))

    def add_assigning(self, case: int, need: int) -> None:
        self.items.insert(-1, Item(Chore.ASSIGN, case, need))

    def take(self, dt: float) -> Iterator[Item]:
        """Those of one frame."""
        effort = dt * _EFFORT - 0.5
        while self.items:
            yield (item := self.items.pop(0))
            effort -= _ASSIGNING if item.chore == Chore.ASSIGN else 1
            if effort <= 0:
                return
