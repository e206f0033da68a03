"""The measures in OpenDRIVE's elements, and the records that give a value along a road."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import Generic, TypeVar

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import flaw, number, refusal
from drivengine_core.quantities import HIGHEST_LIMIT, LOWEST_LIMIT
from drivengine_core.records import Floats
from drivengine_core.roads.storing import LONGEST_CURVE

_Value = TypeVar("_Value")

KMH = 1 / 3.6  # m/s
_SPEED_UNITS = {"m/s": 1.0, "km/h": KMH, "kmh": KMH, "kph": KMH, "mph": 0.44704}


def is_true(element: Element, name: str) -> bool:
    return element.get(name, "").lower() in ("true", "1", "yes")


def length_of(element: Element) -> float:
    length = number(element, "length")
    if not 0 <= length <= LONGEST_CURVE:
        raise refusal(element, f"has length {length:g}; the limit is {LONGEST_CURVE / 1000:.0f} km")
    return length


def speed_limit(element: Element, value: float, usual_unit: str) -> float | None:
    """In m/s, from a value in the element's unit. Exporters write 0 or -1 for none."""
    unit = element.get("unit") or usual_unit
    if unit.lower() not in _SPEED_UNITS:
        raise flaw(element, f"has the unknown unit {unit!r}")
    speed = value * _SPEED_UNITS[unit.lower()]
    return min(speed, HIGHEST_LIMIT) if speed >= LOWEST_LIMIT else None


def recorded_speed(record: Element) -> float | None:
    """The limit of a <speed>."""
    if record.get("max") in (None, "no limit", "undefined"):
        return None
    return speed_limit(record, number(record, "max"), "m/s")


class Steps(Generic[_Value]):
    """Values that each hold from their own `s` to that of the next."""

    def __init__(self, before: _Value, records: Iterable[tuple[float, _Value]]) -> None:
        ordered = sorted(records, key=lambda record: record[0])
        self.starts = [start for start, _ in ordered]
        self._values = [before, *(value for _, value in ordered)]

    def at(self, s: float) -> _Value:
        return self._values[bisect_right(self.starts, s)]


class Cubics:
    """Successive cubic polynomials. The value is level before the first, and zero with none."""

    def __init__(self, records: Iterable[Element], start: str = "s", base: float = 0.0) -> None:
        rows = [
            [base + number(it, start, 0.0), number(it, "a"), *(number(it, k, 0.0) for k in "bcd")]
            for it in records
        ]
        self._rows = np.array(sorted(rows, key=lambda row: row[0]) or [[0.0] * 5])

    def _pieces(self, s: Floats) -> tuple[Floats, ...]:
        index = np.searchsorted(self._rows[:, 0], s, side="right") - 1
        start, a, b, c, d = self._rows[index.clip(0)].T
        return s - start, a, b, c, d

    def value(self, s: Floats) -> Floats:
        u, a, b, c, d = self._pieces(s)
        u = u.clip(0.0)
        return a + u * (b + u * (c + u * d))

    def slope(self, s: Floats) -> Floats:
        u, _, b, c, d = self._pieces(s)
        return np.where(u < -1e-3, 0.0, b + u * (2 * c + 3 * u * d))
