"""The height and the bank of an OpenDRIVE road, with its spikes and cliffs taken out."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.opendrive.elements import Cubics
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.records import Floats

_STEP = 0.25  # m
_TOO_STEEP = 0.7  # grade, over one step
_RAMP = 0.2  # the grade at which a cliff is bridged, on top of the road's own
_CALM = 2.0  # m of sound road that end a fault
_SAME_SLOPE = 0.002
_CURVED_ACROSS = (
    "lateralProfile/*[self::crossfall or self::shape][@a != 0 or @b != 0 or @c != 0 or @d != 0]"
    " | lateralProfile/crossSectionSurface/*/strip/*[self::quadratic or self::cubic]"
)


class _Patch(NamedTuple):
    """A straight line in place of the file's heights."""

    start: float
    end: float
    height: float  # at its start
    grade: float


class Profile:
    """The surface along the reference line, and its tilt."""

    def __init__(self, road: Element, length: float, repairs: Repairs) -> None:
        self._heights = Cubics(road.findall("elevationProfile/elevation"))
        self._bank = Cubics(road.findall("lateralProfile/superelevation"))
        strips = road.findall("lateralProfile/crossSectionSurface/surfaceStrips/strip")
        inner = [strip for strip in strips if strip.get("id") in ("1", "-1")]
        self._lifts, self._tilts = (
            [Cubics(strip.findall(f"{term}/coefficients")) for strip in inner]
            for term in ("constant", "linear")
        )
        s = np.linspace(0.0, max(length - 1e-7, 0.0), 2 + int(length / _STEP))
        self._patches = list(_patches(s, self._heights.value(s)))
        for start, end, _, _ in self._patches:
            what = (
                f"its height jumps between s={start:.1f} and {end:.1f}, and is levelled out there"
            )
            repairs.add(road, start, what)
        tilts = [it.value(s) for it in self._tilts]
        is_crowned = bool(tilts) and np.ptp(tilts, axis=0).max() > _SAME_SLOPE
        if is_crowned or len(strips) > len(inner) or road.xpath(_CURVED_ACROSS):
            repairs.add(
                road, 0.0, "its cross section is not straight, and is laid out as if it were"
            )

    def height(self, s: Floats) -> Floats:
        heights = self._heights.value(s)
        for start, end, height, grade in self._patches:
            heights = np.where(
                (s >= start) & (s <= end + 1e-6), height + grade * (s - start), heights
            )
        return heights + sum(it.value(s) for it in self._lifts) / max(len(self._lifts), 1)

    def grade(self, s: Floats) -> Floats:
        grades = self._heights.slope(s)
        for start, end, _, grade in self._patches:
            grades = np.where((s >= start) & (s <= end + 1e-6), grade, grades)
        return grades + sum(it.slope(s) for it in self._lifts) / max(len(self._lifts), 1)

    def bank(self, s: Floats) -> Floats:
        """In radians. Positive lifts the left edge."""
        if not self._tilts:
            return self._bank.value(s)
        tilt: Floats = np.mean([it.value(s) for it in self._tilts], axis=0)
        return np.arctan(tilt)


def _patches(s: Floats, heights: Floats) -> Iterator[_Patch]:
    """At an end the sound road runs on. Elsewhere a ramp joins its two sides."""
    grades = np.diff(heights) / max(s[1] - s[0], _STEP / 2)
    steep, calm, last = np.flatnonzero(np.abs(grades) > _TOO_STEEP), int(_CALM / _STEP), len(s) - 1
    if not len(steep) or len(steep) > last / 2:  # a road that is mostly a cliff cannot be mended
        return
    faults = [
        (it[0], it[-1] + 1) for it in np.split(steep, 1 + np.flatnonzero(np.diff(steep) > calm))
    ]
    heights, done = heights.copy(), 0
    for index, (first, end) in enumerate(faults):
        limit = faults[index + 1][0] if index + 1 < len(faults) else last
        if first < calm and end < last:
            first, end = 0, min(end + calm // 2, limit - 1)
            grade = grades[end]
            heights[0] = heights[end] - grade * s[end]
        elif end > last - calm and first > 0:
            first, end = max(first - calm // 2, done, 1), last
            grade = grades[first - 1]
        else:
            reach = calm // 2 + int(abs(heights[end] - heights[first]) / _RAMP / _STEP / 2)
            first, end = max(first - reach, done), min(end + reach, limit)
            grade = (heights[end] - heights[first]) / (s[end] - s[first])
        done = end
        yield _Patch(float(s[first]), float(s[end]), float(heights[first]), float(grade))
