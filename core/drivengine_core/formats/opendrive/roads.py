"""One lane section of an OpenDRIVE road as a road of the document."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

import msgspec
import numpy as np
from msgspec.structs import replace

from drivengine_core.errors import CommandError
from drivengine_core.formats.attributes import flaw, refusal
from drivengine_core.formats.fitting import fit, rounded
from drivengine_core.formats.opendrive.access import EVERYONE
from drivengine_core.formats.opendrive.lane_changes import LaneChanges
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.sections import MOST_LANES, LaneSection, SourceLane
from drivengine_core.formats.opendrive.source import SHORTEST_RUN, SourceRoad, stations
from drivengine_core.formats.opendrive.speeds import Speeds
from drivengine_core.formats.opendrive.topology import Piece
from drivengine_core.records import Floats
from drivengine_core.roads.document import (
    CrossSection,
    Node,
    Road,
    RoadDocument,
    Slot,
    SlotKind,
)
from drivengine_core.roads.road_commands import AddRoad

_RAISED_TYPES: dict[str, SlotKind] = {
    "sidewalk": "pavement",
    "walking": "pavement",
    "curb": "pavement",
    "median": "median",
}
_BANK_LEVER = 10.0  # m: turns an error of banking into one of height


class _Run(NamedTuple):
    """A part of a section over which no lane's rules change."""

    start: float
    end: float
    slots: dict[int, list[Slot]]  # by lane id and then outwards, with no widths


class _Plane(NamedTuple):
    """The straight cross section that a document can hold, at each station."""

    lift: Floats  # m above the reference line
    bank: Floats
    offset: Floats
    widths: dict[int, Floats]


def slot_key(lane: SourceLane, forward: bool | None = None) -> int:
    """The second direction of a two-way lane takes the key of the centre lane."""
    is_second = lane.ways[1:] == (forward,)
    return MOST_LANES + 1 - (0 if is_second else lane.id)


def section_as_road(source: SourceRoad, index: int, speeds: Speeds, repairs: Repairs) -> Road:
    section = source.sections[index]
    nodes: list[Node] = []
    for run in _runs(source, index, speeds, LaneChanges(source, section, repairs)):
        nodes[-1:] = _nodes(source, section, run)
    name = source.element.get("name") or f"Road {source.id}"
    kind = source.types.at((section.start + section.end) / 2).kind
    return checked(Road(tuple(nodes), name, kind, taper="linear"), source)


def checked(road: Road, source: SourceRoad) -> Road:
    """Finds what a document cannot hold, while it is still known which line it came from."""
    try:
        AddRoad(msgspec.convert(msgspec.to_builtins(road), Road)).run(RoadDocument())
    except msgspec.ValidationError as error:
        raise refusal(source.element, f"exceeds a limit: {error}") from None
    except CommandError as error:
        raise flaw(source.element, str(error).removeprefix("road 1 ")) from None
    return road


def _runs(source: SourceRoad, index: int, speeds: Speeds, marks: LaneChanges) -> Iterator[_Run]:
    section = source.sections[index]
    changes = set(section.centre_crossing.starts)
    for lane in section.lanes.values():
        changes.update(lane.crossing.starts, lane.classes.starts)
        for way in lane.ways:
            changes.update(speeds.changes(Piece(source.id, index, lane.id, way)))
    bounds = [section.start]
    for s in sorted(changes):
        if bounds[-1] + SHORTEST_RUN <= s <= section.end - SHORTEST_RUN:
            bounds.append(s)

    def slots(span: tuple[float, float]) -> dict[int, list[Slot]]:
        middle = sum(span) / 2
        return {
            it.id: _slots(source, index, it, middle, speeds, marks) for it in section.lanes.values()
        }

    for alike, group in groupby(pairwise([*bounds, section.end]), slots):
        spans = list(group)
        yield _Run(spans[0][0], spans[-1][1], alike)


def _slots(
    source: SourceRoad, index: int, lane: SourceLane, s: float, speeds: Speeds, marks: LaneChanges
) -> list[Slot]:
    """One for each way that a lane is driven, from the reference line outwards."""
    if not lane.ways:
        return [Slot(slot_key(lane), _RAISED_TYPES.get(lane.type, "shoulder"), 0.0)]
    classes, outer_way = lane.classes.at(s), (lane.id < 0) != source.left_hand
    return [
        Slot(
            slot_key(lane, forward),
            "lane",
            0.0,
            "forward" if forward else "backward",
            speeds.at(Piece(source.id, index, lane.id, forward), s)
            or source.types.at(s).usual.speed,
            None if classes == EVERYONE else tuple(sorted(classes)),
            change_left=marks.allows(lane.id, 1 if forward else -1, s),
            change_right=marks.allows(lane.id, -1 if forward else 1, s),
        )
        for forward in sorted(lane.ways, key=lambda way: way == outer_way)
    ]


def _plane(source: SourceRoad, section: LaneSection, s: Floats) -> _Plane:
    """Where level lanes bend the cross section, the line through the edges of the carriageway."""
    bank, offset = source.profile.bank(s), source.offset.value(s)
    if not (bank.any() and any(lane.is_level for lane in section.lanes.values())):
        return _Plane(np.zeros_like(s), bank, offset, section.widths(s))
    edges = source.edges(section, s)
    driven = [lane.id for lane in section.lanes.values() if lane.ways] or list(edges)
    left, right = edges[max(driven)][max(driven) > 0], edges[min(driven)][min(driven) < 0]
    tilt = np.where(np.abs(left - right) > 1e-6, np.angle(left - right), bank)
    stretch = 1 / np.cos(tilt)
    widths = {key: np.abs((outer - inner).real) * stretch for key, (inner, outer) in edges.items()}
    lift = left.imag - left.real * np.tan(tilt)
    return _Plane(lift, tilt, offset * np.cos(bank) * stretch, widths)


def _nodes(source: SourceRoad, section: LaneSection, run: _Run) -> list[Node]:
    s = stations(run.start, run.end)
    points, tangents = source.spine(s)
    lift, bank, offset, widths = _plane(source, section, s)
    points[:, 2] += lift
    tangents[:, 2] += np.gradient(lift, s)
    sides = [[lane.id for lane in section.side(sign)] for sign in (1, -1)]
    outer_edges = [
        offset + sign * reach
        for sign, side in zip((1, -1), sides, strict=True)
        for reach in np.cumsum([widths[key] for key in side], axis=0)
    ]
    nodes = []
    for at in fit(points, tangents, np.column_stack([offset, bank * _BANK_LEVER, *outer_edges])):
        left, right = (
            tuple(
                replace(slot, width=round(float(widths[key][at]) / len(run.slots[key]), 4))
                for key in side
                for slot in run.slots[key]
            )
            for side in sides
        )
        across = CrossSection(left, right, round(float(offset[at]), 4), round(float(bank[at]), 6))
        nodes.append(Node(rounded(points[at], 4), across, rounded(tangents[at], 6)))
    return nodes
