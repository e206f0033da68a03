"""An OpenDRIVE road as its file describes it, evaluated at any distance `s` along it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from lxml.etree import _Element as Element
from numpy.typing import NDArray

from drivengine_core.formats.attributes import flaw, number, refusal
from drivengine_core.formats.opendrive.elements import Cubics, Steps, length_of, recorded_speed
from drivengine_core.formats.opendrive.header import Regulation
from drivengine_core.formats.opendrive.profiles import Profile
from drivengine_core.formats.opendrive.reference_line import reference_line
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.sections import LaneSection, read_sections
from drivengine_core.quantities import LARGEST_COORDINATE
from drivengine_core.records import Floats
from drivengine_core.roads.curves import leftward
from drivengine_core.roads.document import RoadKind

# A place in a cross section, in m: leftwards of the reference line, plus 1j times above it.
_Across = NDArray[np.complex128]

SHORTEST_SECTION = 0.05  # m: lanes are joined straight across anything shorter
SHORTEST_RUN = 5.0  # m: a rule that holds for less is not worth a lane of its own
_LENGTH_SLACK = 1.0  # m by which a road may claim to be longer than its geometry
_KINDS: dict[str, RoadKind] = {
    "motorway": "motorway",
    "townPrivate": "off_road",
    "pedestrian": "off_road",
    "bicycle": "off_road",
}


class RoadType(NamedTuple):
    kind: RoadKind = "street"
    speed: float | None = None
    usual: Regulation = Regulation()


class SourceRoad:
    def __init__(self, element: Element, usual: Mapping[str, Regulation], repairs: Repairs) -> None:
        self.element = element
        self.id = element.get("id", "")
        if not self.id:
            raise flaw(element, "lacks the attribute id")
        junction = element.get("junction") or "-1"
        self.junction = None if junction == "-1" else junction
        self.left_hand = element.get("rule") == "LHT"
        self.offset = Cubics(element.findall("lanes/laneOffset"))
        claimed = length_of(element) if "length" in element.attrib else None
        self._line = reference_line(element)
        drawn = max(float(self._line[-1, 0]), 0.0)
        self.length = drawn if claimed is None else min(claimed, drawn)
        if claimed is not None and claimed > drawn + _LENGTH_SLACK:
            what = f"its length is {claimed:g} m, but it is cut where its geometry ends, at"
            repairs.add(element, drawn, f"{what} {drawn:g} m")
        self.profile = Profile(element, self.length, repairs)
        types = (self._type(it, usual, repairs) for it in element.findall("type"))
        self.types = Steps(RoadType(), types)
        self.sections = read_sections(element, self.length, self.junction, repairs)
        for s in self.types.starts:  # a road of the document is of one kind
            if self.types.at(s - 1e-6).kind != self.types.at(s).kind:
                self.cut(s, SHORTEST_RUN)

    def _type(
        self, record: Element, usual: Mapping[str, Regulation], repairs: Repairs
    ) -> tuple[float, RoadType]:
        s, name, speed = number(record, "s", 0.0), record.get("type", ""), None
        for limit in record.findall("speed"):
            with repairs.leaving_out(self.element, s, "a speed limit"):
                speed = recorded_speed(limit)
        rules = usual.get(name) or usual.get("town" if name.startswith("town") else "")
        return s, RoadType(_KINDS.get(name, "street"), speed, rules or Regulation())

    def cut(self, s: float, margin: float) -> None:
        """End a section at `s`, unless one ends within `margin`. Both parts share its lanes."""
        for index, section in enumerate(self.sections):
            if section.start + margin <= s <= section.end - margin:
                parts = replace(section, end=s), replace(section, start=s)
                self.sections[index : index + 1] = parts
                return

    def spine(self, s: Floats) -> tuple[Floats, Floats]:
        """Points and plan-unit tangents of the reference line."""
        x, y, heading = (np.interp(s, self._line[:, 0], self._line[:, k]) for k in (1, 2, 3))
        points = np.column_stack([x, y, self.profile.height(s)])
        if not np.abs(points).max() < LARGEST_COORDINATE:
            raise refusal(self.element, "has geometry that runs out of range")
        return points, np.column_stack([np.cos(heading), np.sin(heading), self.profile.grade(s)])

    def point(self, s: float) -> Floats:
        point: Floats = self.spine(np.array([min(max(s, 0.0), self.length)]))[0][0]
        return point

    def edges(self, section: LaneSection, s: Floats) -> dict[int, tuple[_Across, _Across]]:
        """The inner and the outer edge of each lane."""
        banked = np.exp(1j * self.profile.bank(s))
        reached = dict.fromkeys((1, -1), self.offset.value(s) * banked)
        edges = {}
        for lane_id, width in section.widths(s).items():
            sign = 1 if lane_id > 0 else -1
            outer = reached[sign] + sign * width * (
                1 if section.lanes[lane_id].is_level else banked
            )
            edges[lane_id] = reached[sign], outer
            reached[sign] = outer
        return edges

    def lane_centre(self, section: LaneSection, lane_id: int, s: Floats) -> Floats:
        points, tangents = self.spine(s)
        centre = np.mean(self.edges(section, s)[lane_id], axis=0)
        points += leftward(tangents) * centre.real[:, None]
        points[:, 2] += centre.imag
        return points


def stations(start: float, end: float) -> Floats:
    """Distances 25 cm apart at most, which stop just short of records that begin at the end."""
    return np.linspace(start, max(start, end - 1e-7), 2 + int((end - start) / 0.25))


def read_road(
    element: Element,
    known: dict[str, SourceRoad],
    usual: Mapping[str, Regulation],
    repairs: Repairs,
) -> None:
    """Add a road to those known, if it can be used."""
    with repairs.leaving_out(element, 0.0, "the road"):
        if element.get("id") in known:
            raise flaw(element, "repeats the id of another road")
        road = SourceRoad(element, usual, repairs)
        known[road.id] = road
