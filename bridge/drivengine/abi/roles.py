"""What each parameter of a C call is for, which its type tells. Every binding goes by this."""

from collections.abc import Container, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from drivengine.abi.declarations import Parameter


class Role(Enum):
    HANDLE = auto()  # de_sim *sim
    VALUE = auto()  # double dt
    POINTED_TO = auto()  # const de_area *area
    TEXT = auto()  # const char *label
    BYTES = auto()  # const void *data, size_t length
    ROWS = auto()  # const de_viewer *viewers, size_t count
    BUFFER = auto()  # de_event *buffer, size_t capacity, size_t *count
    RESULT = auto()  # de_pose *pose, or const char **json
    LENT_ARRAY = auto()  # const de_lane **lanes, size_t *count
    NEW_HANDLE = auto()  # de_network **network


class Slot(NamedTuple):
    """A parameter, together with the sizes and counts that follow it."""

    role: Role
    at: int  # its place among the parameters
    name: str
    base: str  # its type without `const` and stars


def slots(parameters: Sequence[Parameter], handles: Container[str]) -> Iterator[Slot]:
    """`handles` holds the types that are handles, such as "de_sim"."""
    for at, (kind, name) in enumerate(parameters):
        base = base_of(kind)
        following = parameters[at + 1].type if at + 1 < len(parameters) else ""
        if base in handles:
            yield Slot(Role.NEW_HANDLE if kind.endswith("**") else Role.HANDLE, at, name, base)
        elif base != "size_t":
            yield Slot(_role(kind, following), at, name, base)


def base_of(kind: str) -> str:
    return kind.removeprefix("const ").split()[0]


def _role(kind: str, following: str) -> Role:
    if kind.endswith("**"):
        return Role.LENT_ARRAY if following == "size_t *" else Role.RESULT
    if not kind.endswith("*"):
        return Role.VALUE
    if not kind.startswith("const"):
        return Role.BUFFER if following == "size_t" else Role.RESULT
    if following == "size_t":
        return Role.BYTES if kind == "const void *" else Role.ROWS
    return Role.TEXT if kind == "const char *" else Role.POINTED_TO
