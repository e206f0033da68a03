"""How the fields of a car are declared, and what follows from the declarations."""

import math
import operator
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, IntEnum
from typing import Any

import numpy as np

from drivengine_core.records import NONE, Layout, Table, layout


class Saved(Enum):
    """What a snapshot does with a field."""

    LASTING = "lasting"  # restored on any bake of the map
    MEMORY = "memory"  # restored on the very same bake, and blank on any other
    DERIVED = "derived"  # not stored


LASTING, DERIVED = Saved.LASTING, Saved.DERIVED

# Units that are more than a dimension. The ending of a field's name tells which it has.
ODOMETER = "m on the car's odometer"  # _s
INSTANT = "s on the simulation's clock"  # _at, _since, _until
SECONDS = "s"  # _seconds
CAR_ID = "a car's id, NONE, or less for an obstacle"  # _for, if the name has an ending
CAR_SLOT = "a car's slot, or NONE"  # only in lists that a car leaves when it goes
LANE_SLOT = "a lane's slot, or NONE"  # it is saved as the lane's id

NEVER, NOWHERE = -math.inf, math.inf  # an instant long past, and a place far ahead


@dataclass(frozen=True)
class Field:
    type: str
    unit: str = ""
    default: float = 0
    saved: Saved = Saved.MEMORY
    limits: tuple[float, float] | None = None  # that a snapshot has to keep to
    count: int | None = None  # for an array


def real(unit: str, default: float = 0.0, **more: Any) -> Field:
    return Field("f8", unit, default, **more)


def whole(default: int = 0, **more: Any) -> Field:
    return Field("i4", "", default, **more)


def flag(default: bool = False, **more: Any) -> Field:
    return Field("?", "", default, **more)


def one_of(kind: type[IntEnum], **more: Any) -> Field:
    """It is 0 at first, whether or not the enum has a name for that."""
    return Field("u1", kind.__name__, limits=(0, max(kind)), **more)


def car_ref(**more: Any) -> Field:
    """A whole id, so that it never comes to mean a later car in the same slot."""
    return Field("i8", CAR_ID, NONE, **more)


def lane_ref(**more: Any) -> Field:
    return Field("i4", LANE_SLOT, NONE, **more)


def side() -> Field:
    return Field("i4", "LEFT, RIGHT or NONE", NONE, limits=(NONE, 1))


class Part:
    """Fields that one package writes. Other drivers may read them unless the part is private."""

    def __init__(self, owner: str, /, *, is_private: bool = False, **fields: Field) -> None:
        self.owner, self.is_private, self.fields = owner, is_private, fields

    def layout(self) -> Layout:
        """Without padding, and with the arrays last."""
        order = sorted(
            self.fields.items(), key=lambda it: (bool(it[1].count), -np.dtype(it[1].type).itemsize)
        )
        return quick_layout(
            **{name: (it.type, it.count) if it.count else it.type for name, it in order}
        )


def quick_layout(multiple: int = 1, /, **fields: Any) -> Layout:
    """Like `layout`, but Python gets at its rows' attributes about seven times as fast.

    A row is padded to a `multiple` of bytes.
    """
    getters = {name: property(operator.itemgetter(name)) for name in fields}
    row = type("Row", (np.void,), {**getters, "__setattr__": np.void.__setitem__, "__slots__": ()})
    # A record with a class of its own counts as unaligned, so a plain one stands in for it here.
    kinds = {name: np.dtype(it) for name, it in fields.items()}
    plain = layout(**{name: _plain(it) for name, it in kinds.items()})
    offsets = [offset_of(plain, name) for name in kinds]
    places = {"names": [*kinds], "formats": [*kinds.values()], "offsets": offsets}
    size = plain.itemsize + -plain.itemsize % multiple
    return np.dtype((row, np.dtype({**places, "itemsize": size}, align=True)))  # type: ignore[call-overload]


def offset_of(record: Layout, name: str) -> int:
    """In bytes."""
    fields: Any = record.fields
    return int(fields[name][1])


def _plain(kind: Layout) -> Layout:
    return np.dtype([(it, kind[it]) for it in kind.names], align=True) if kind.names else kind


def fields_of(parts: dict[str, Part]) -> Iterator[tuple[str, Field]]:
    """Each by the name of its column, such as `motion.speed`."""
    for part_name, part in parts.items():
        for name, field in part.fields.items():
            yield f"{part_name}.{name}", field


def column(table: Table, name: str) -> Table:
    """A view of one field of every row."""
    for step in name.split("."):
        table = table[step]
    return table
