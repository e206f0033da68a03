"""A Blueprint function, whether it is generated or written by hand."""

from typing import NamedTuple


class Pin(NamedTuple):
    type: str
    name: str
    meta: str | None = None
    default: str | None = None


class Node(NamedTuple):
    category: str  # it names the node's library and files too
    name: str
    returns: str
    pins: tuple[Pin, ...]
    tooltip: str
    calls: tuple[str, ...]  # those of the header that it makes
    body: str | None  # None if it is written by hand
