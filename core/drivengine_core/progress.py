"""How long work reports how far it has got."""

from collections.abc import Callable, Collection, Iterator
from typing import TypeVar

_Item = TypeVar("_Item")

Progress = Callable[[float], None]  # takes the share that is done, from 0 to 1


def ignore(_share: float) -> None:
    pass


def portion(progress: Progress, first: float, last: float) -> Progress:
    """For a stage that makes up this part of the whole."""
    return lambda share: progress(first + share * (last - first))


def tracked(items: Collection[_Item], progress: Progress) -> Iterator[_Item]:
    for done, item in enumerate(items):
        progress(done / len(items))
        yield item
    progress(1.0)
