"""The lane sections of an OpenDRIVE road, and their lanes."""

from dataclasses import dataclass, replace

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import flaw, number, refusal, whole_number
from drivengine_core.formats.opendrive.access import DRIVEN_TYPES, Classes, read_access
from drivengine_core.formats.opendrive.elements import Cubics, Steps, is_true, recorded_speed
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.records import Floats
from drivengine_core.roads.document import RoadEnd

MOST_LANES = 63  # on each side of the reference line
LINK_NAMES: dict[RoadEnd, str] = {"start": "predecessor", "end": "successor"}
_SIDES = {"left": 1, "right": -1}


@dataclass(frozen=True, eq=False)
class SourceLane:
    """Its records are by the road's `s`, so successive sections can share one lane."""

    id: int
    type: str  # in lower case
    extent: Cubics  # its width, or with `by_border` the offset of its outer edge
    by_border: bool
    is_level: bool  # kept out of the road's banking
    ways: tuple[bool, ...]  # True for along the road, False for against it; none if not driven
    speed: Steps[float | None]
    classes: Steps[Classes]
    crossing: Steps[str]  # which way its outer edge may be crossed
    links: dict[RoadEnd, list[int]]


@dataclass
class LaneSection:
    start: float
    end: float
    lanes: dict[int, SourceLane]
    centre_crossing: Steps[str]
    junction: str | None  # the one that it lies in

    def side(self, sign: int) -> list[SourceLane]:
        """The lanes to the left (1) or right (-1), from the reference line outwards."""
        return [self.lanes[key] for key in sorted(self.lanes, key=abs) if key * sign > 0]

    def s_at(self, end: RoadEnd) -> float:
        return self.start if end == "start" else self.end

    def widths(self, s: Floats) -> dict[int, Floats]:
        """Of each lane, with each side listed outwards."""
        widths = {}
        for sign in _SIDES.values():
            inner = np.zeros_like(s)
            for lane in self.side(sign):
                extent = lane.extent.value(s)
                # Exporters disagree on the sign of a border on the right.
                widths[lane.id] = (np.abs(extent) - inner if lane.by_border else extent).clip(0.0)
                inner = inner + widths[lane.id]
        return widths


def read_sections(
    road: Element, length: float, junction: str | None, repairs: Repairs
) -> list[LaneSection]:
    records = sorted(road.findall("lanes/laneSection"), key=lambda it: number(it, "s", 0.0))
    if not records:
        raise flaw(road, "has no lane section")
    starts = [min(max(number(record, "s", 0.0), 0.0), length) for record in records]
    sections: list[LaneSection] = []
    for record, start, end in zip(records, starts, [*starts[1:], length], strict=True):
        lanes = _read_lanes(road, record, start, repairs)
        centre = _crossing(record.findall("center/lane/roadMark"), start)
        if sections and is_true(record, "singleSide"):
            for name, sign in _SIDES.items():
                if record.find(f"{name}/lane") is None:
                    lanes |= {lane.id: lane for lane in sections[-1].side(sign)}
            if record.find("center/lane") is None:
                centre = sections[-1].centre_crossing
        if junction is None:
            _settle_two_way_lanes(road, start, lanes, repairs)
        sections.append(LaneSection(start, end, lanes, centre, junction))
    return sections


def _read_lanes(
    road: Element, section: Element, start: float, repairs: Repairs
) -> dict[int, SourceLane]:
    lanes: dict[int, SourceLane] = {}
    for entry in section.findall("left/lane") + section.findall("right/lane"):
        with repairs.leaving_out(road, start, f"lane {entry.get('id', 'with no id')}"):
            if (lane_id := whole_number(entry, "id")) in lanes:
                raise flaw(entry, f"repeats the id {lane_id}")
            if abs(lane_id) > MOST_LANES:
                raise refusal(entry, f"is past the limit of {MOST_LANES} lanes a side")
            if lane_id:
                lanes[lane_id] = _read_lane(road, entry, lane_id, start, repairs)
    return lanes


def _read_lane(
    road: Element, lane: Element, lane_id: int, start: float, repairs: Repairs
) -> SourceLane:
    kind = lane.get("type", "none").lower()
    widths, borders = lane.findall("width"), lane.findall("border")
    if kind in DRIVEN_TYPES and not (widths or borders):
        raise flaw(lane, "has no width and no border")
    forward = (lane_id < 0) != (road.get("rule") == "LHT")
    direction = lane.get("direction", "both" if kind == "bidirectional" else "standard")
    ways = {"reversed": (not forward,), "both": (forward, not forward)}.get(direction, (forward,))
    speeds = []
    for record in lane.findall("speed"):
        with repairs.leaving_out(road, start, f"a speed limit of lane {lane_id}"):
            speeds.append((start + number(record, "sOffset", 0.0), recorded_speed(record)))
    links: dict[RoadEnd, list[int]] = {end: [] for end in LINK_NAMES}
    for end, name in LINK_NAMES.items():
        for link in lane.findall(f"link/{name}"):
            with repairs.leaving_out(road, start, f"a link of lane {lane_id}"):
                links[end].append(whole_number(link, "id"))
    return SourceLane(
        lane_id,
        kind,
        Cubics(widths or borders, "sOffset", start),
        bool(borders) and not widths,
        is_true(lane, "level"),
        ways if kind in DRIVEN_TYPES else (),
        Steps(None, speeds),
        read_access(lane, DRIVEN_TYPES.get(kind, frozenset()), start),
        _crossing(lane.findall("roadMark"), start),
        links,
    )


def _crossing(marks: list[Element], start: float) -> Steps[str]:
    return Steps(
        "both", ((start + number(it, "sOffset", 0.0), it.get("laneChange", "both")) for it in marks)
    )


def _settle_two_way_lanes(
    road: Element, start: float, lanes: dict[int, SourceLane], repairs: Repairs
) -> None:
    """A slot runs one way, so a two-way lane takes a direction that the road still lacks.

    If it is the only lane it keeps both, and becomes two slots.
    """
    if sum(bool(lane.ways) for lane in lanes.values()) < 2:
        return
    served = {lane.ways[0] for lane in lanes.values() if len(lane.ways) == 1}
    for lane in [lane for lane in lanes.values() if len(lane.ways) == 2]:
        ways = tuple(way for way in lane.ways if way not in served)[:1]
        lanes[lane.id] = replace(lane, ways=ways)
        if len(served) < 2:
            outcome = f"is driven only {'along' if ways[0] else 'against'} the road"
        else:
            outcome = "gets no traffic, as each way has a lane of its own"
        repairs.add(road, start, f"the two-way lane {lane.id} {outcome}")
        served.update(ways)
