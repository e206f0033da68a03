"""An OpenDRIVE road as its file describes it, evaluated at any distance `s` along it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.errors import MapError
from drivengine_core.records import Floats
from drivengine_core.roads.commands import LONGEST_CURVE
from drivengine_core.roads.curves import leftward

_SPEED_UNITS = {"m/s": 1.0, "km/h": 1 / 3.6, "mph": 0.44704}
_LARGEST_NUMBER = 1e12
_LENGTH_SLACK = 1.0  # m by which a road may claim to be longer than its geometry
_ADDITIONAL_DATA = ("userData", "include", "dataQuality")  # allowed within any element
MOST_LANES = 63  # on each side of the reference line
DRIVING_TYPES = {"driving", "entry", "exit", "onRamp", "offRamp", "connectingRamp", "slipLane"}


def fault(element: Element, what: str) -> MapError:
    return MapError(f"line {element.sourceline}: <{element.tag}> {what}")


def number(element: Element, name: str, default: float | None = None) -> float:
    text = element.get(name)
    if text is None:
        if default is None:
            raise fault(element, f"lacks the attribute {name}")
        return default
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise fault(element, f"has {name}={text!r}, which is not a finite number")
    return value


def whole_number(element: Element, name: str) -> int:
    if not (value := number(element, name)).is_integer():
        raise fault(element, f"has {name}={element.get(name)!r}, which is not a whole number")
    return int(value)


def _length(element: Element) -> float:
    length = number(element, "length")
    if not 0 <= length <= LONGEST_CURVE:
        raise fault(element, f"has length {length:g}; the limit is {LONGEST_CURVE / 1000:.0f} km")
    return length


def _speed(element: Element | None) -> float | None:
    if element is None or element.get("max") in (None, "no limit", "undefined"):
        return None
    unit = element.get("unit", "m/s")
    if unit not in _SPEED_UNITS:
        raise fault(element, f"has the unknown unit {unit!r}")
    speed = number(element, "max") * _SPEED_UNITS[unit]
    return min(speed, 100.0) if speed >= 0.5 else None


class Cubics:
    """A value given as successive cubic polynomials, and zero where there are none."""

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
        return a + u * (b + u * (c + u * d))

    def slope(self, s: Floats) -> Floats:
        u, _, b, c, d = self._pieces(s)
        return b + u * (2 * c + 3 * u * d)


def _local_shape(geometry: Element, length: float) -> tuple[Floats, Floats, Floats]:
    """Distances, positions (as complex numbers) and headings in the piece's own frame."""
    s = np.linspace(0.0, length, 2 + int(length / 0.1))
    shape = next((child for child in geometry if child.tag not in _ADDITIONAL_DATA), None)
    if shape is None:
        raise fault(geometry, "has no shape")
    if shape.tag in ("line", "arc", "spiral"):
        ends = ("curvStart", "curvEnd") if shape.tag == "spiral" else ("curvature", "curvature")
        first, last = (0.0 if shape.tag == "line" else number(shape, name) for name in ends)
        rate = (last - first) / length
        middles = (s[1:] + s[:-1]) / 2
        steps = np.diff(s) * np.exp(1j * middles * (first + rate * middles / 2))
        return s, np.concatenate([[0], np.cumsum(steps)]), s * (first + rate * s / 2)
    if shape.tag == "poly3":
        terms = [1j * number(shape, name) + (name == "b") for name in "abcd"]
        parameter = s
    elif shape.tag == "paramPoly3":
        terms = [number(shape, f"{n}U") + 1j * number(shape, f"{n}V") for n in "abcd"]
        parameter = s if shape.get("pRange") == "arcLength" else s / length
    else:
        raise fault(shape, "is not a kind of geometry")
    curve = np.polynomial.Polynomial(terms)
    points = curve(parameter)
    along = np.concatenate([[0.0], np.cumsum(np.abs(np.diff(points)))])
    if shape.tag == "paramPoly3":
        along *= length / max(along[-1], 1e-12)
    return along, points, np.unwrap(np.angle(curve.deriv()(parameter)))


def _reference_line(road: Element) -> Floats:
    """Rows of s, x, y and heading, a decimetre apart."""
    pieces = []
    geometries = sorted(road.findall("planView/geometry"), key=lambda piece: number(piece, "s"))
    if sum(map(_length, geometries)) > LONGEST_CURVE:
        raise fault(road, f"is longer than the limit of {LONGEST_CURVE / 1000:.0f} km")
    for geometry in geometries:
        if (length := _length(geometry)) < 1e-9:
            continue
        along, local, turned = _local_shape(geometry, length)
        heading = number(geometry, "hdg")
        points = number(geometry, "x") + 1j * number(geometry, "y") + local * np.exp(1j * heading)
        rows = np.column_stack([number(geometry, "s") + along, points.real, points.imag, turned])
        pieces.append(rows[along <= length + 0.1] + (0, 0, 0, heading))
    if not pieces:
        raise fault(road, "has no geometry")
    line = np.concatenate(pieces)
    line[:, 0] = np.maximum.accumulate(line[:, 0])
    line[:, 3] = np.unwrap(line[:, 3])
    return line


@dataclass
class SourceLane:
    id: int
    type: str
    extent: Cubics  # its width, or with `by_border` the offset of its outer edge
    by_border: bool
    speed: float | None
    crossing: str  # which way its outer edge may be crossed: both, increase, decrease or none
    links: dict[str, list[int]]  # by "predecessor" and "successor"

    @classmethod
    def read(cls, lane: Element, start: float) -> "SourceLane":
        if abs(lane_id := whole_number(lane, "id")) > MOST_LANES:
            raise fault(lane, f"is past the limit of {MOST_LANES} lanes a side")
        widths, borders = lane.findall("width"), lane.findall("border")
        if lane_id and lane.get("type") in DRIVING_TYPES and not (widths or borders):
            raise fault(lane, "has no width and no border")
        ways = {mark.get("laneChange", "both") for mark in lane.findall("roadMark")}
        return cls(
            lane_id,
            lane.get("type", "none"),
            Cubics(widths or borders, "sOffset", start),
            bool(borders) and not widths,
            _speed(lane.find("speed")),
            "both" if not ways or "both" in ways else min(ways),
            {
                way: [whole_number(link, "id") for link in lane.findall(f"link/{way}")]
                for way in ("predecessor", "successor")
            },
        )


@dataclass
class LaneSection:
    start: float
    end: float
    lanes: dict[int, SourceLane]

    def side(self, sign: int) -> list[SourceLane]:
        """The lanes to the left (1) or right (-1), from the reference line outwards."""
        return [self.lanes[key] for key in sorted(self.lanes, key=abs) if key * sign > 0]

    def edges(self, s: Floats) -> dict[int, tuple[Floats, Floats]]:
        """The inner and outer edge of each lane, leftwards from the centre lane."""
        edges = {}
        for sign in (1, -1):
            inner = np.zeros_like(s)
            for lane in self.side(sign):
                extent = lane.extent.value(s)
                width = sign * (extent - inner) if lane.by_border else extent
                edges[lane.id] = inner, inner + sign * width.clip(0.0)
                inner = edges[lane.id][1]
        return edges


class SourceRoad:
    def __init__(self, element: Element) -> None:
        self.element = element
        self.id = element.get("id", "")
        if not self.id:
            raise fault(element, "lacks the attribute id")
        self.junction = element.get("junction", "-1")
        self.length = _length(element)
        self.left_hand = element.get("rule") == "LHT"
        self.offset = Cubics(element.findall("lanes/laneOffset"))
        self.bank = Cubics(element.findall("lateralProfile/superelevation"))
        self._height = Cubics(element.findall("elevationProfile/elevation"))
        self._line = _reference_line(element)
        if self.length > (drawn := float(self._line[-1, 0])) + _LENGTH_SLACK:
            raise fault(element, f"has length {self.length:g}, but its geometry ends at {drawn:g}")
        self.length = max(min(self.length, drawn), 0.0)
        records = sorted(element.findall("lanes/laneSection"), key=lambda part: number(part, "s"))
        if not records:
            raise fault(element, "has no lane section")
        starts = [min(max(number(record, "s"), 0.0), self.length) for record in records]
        self.sections = []
        for record, start, end in zip(records, starts, [*starts[1:], self.length], strict=True):
            lanes: dict[int, SourceLane] = {}
            for entry in record.findall("left/lane") + record.findall("right/lane"):
                lane = SourceLane.read(entry, start)
                if lane.id and lanes.setdefault(lane.id, lane) is not lane:
                    raise fault(entry, f"repeats the id {lane.id}")
            self.sections.append(LaneSection(start, end, lanes))

    def runs_forward(self, lane_id: int) -> bool:
        return (lane_id < 0) != self.left_hand

    def type_at(self, s: float) -> tuple[str, float | None]:
        """The kind of road and its speed limit."""
        records = [it for it in self.element.findall("type") if number(it, "s", 0.0) <= s + 1e-6]
        if not records:
            return "unknown", None
        return records[-1].get("type", "unknown"), _speed(records[-1].find("speed"))

    def spine(self, s: Floats) -> tuple[Floats, Floats]:
        """Points and plan-unit tangents of the reference line."""
        x, y, heading = (np.interp(s, self._line[:, 0], self._line[:, k]) for k in (1, 2, 3))
        points = np.column_stack([x, y, self._height.value(s)])
        if not np.abs(points).max() < _LARGEST_NUMBER:
            raise fault(self.element, "has geometry that runs out of range")
        return points, np.column_stack([np.cos(heading), np.sin(heading), self._height.slope(s)])

    def lane_centre(self, section: LaneSection, lane_id: int, s: Floats) -> Floats:
        points, tangents = self.spine(s)
        inner, outer = section.edges(s)[lane_id]
        across, bank = self.offset.value(s) + (inner + outer) / 2, self.bank.value(s)
        points += leftward(tangents) * (across * np.cos(bank))[:, None]
        points[:, 2] += across * np.sin(bank)
        return points


def stations(section: LaneSection) -> Floats:
    """Distances through a section, stopping just short of records that begin at its end."""
    end = max(section.start, section.end - 1e-7)
    return np.linspace(section.start, end, 2 + int((section.end - section.start) / 0.25))
