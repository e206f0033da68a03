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
    slots: dict[int, Slot]  # by lane id, with no widths


class _Plane(NamedTuple):
    """The straight cross section that a document can hold, at each station."""

    lift: Floats  # m above the reference line
    bank: Floats
    offset: Floats
    widths: dict[int, Floats]


def slot_key(lane_id: int) -> int:
    return MOST_LANES + 1 - lane_id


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

    def slots(span: tuple[float, float]) -> dict[int, Slot]:
        middle = sum(span) / 2
        return {
            it.id: _slot(source, index, it, middle, speeds, marks) for it in section.lanes.values()
        }

    for alike, group in groupby(pairwise([*bounds, section.end]), slots):
        spans = list(group)
        yield _Run(spans[0][0], spans[-1][1], alike)


def _slot(
    source: SourceRoad, index: int, lane: SourceLane, s: float, speeds: Speeds, marks: LaneChanges
) -> Slot:
    if not lane.ways:
        return Slot(slot_key(lane.id), _RAISED_TYPES.get(lane.type, "shoulder"), 0.0)
    forward, classes = lane.ways[0], lane.classes.at(s)
    to_the_left = 1 if forward else -1
    return Slot(
        slot_key(lane.id),
        "lane",
        0.0,
        "forward" if forward else "backward",
        speeds.at(Piece(source.id, index, lane.id, forward), s) or source.types.at(s).usual_speed,
        None if classes == EVERYONE else tuple(sorted(classes)),
        change_left=marks.allows(lane.id, to_the_left, s),
        change_right=marks.allows(lane.id, -to_the_left, s),
    )


def _plane(source: SourceRoad, section: LaneSection, s: Floats) -> _Plane:
    """Where level lanes bend the cross section, the line through the edges of the carriageway."""
    bank, offset = source.bank.value(s), source.offset.value(s)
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
            tuple(replace(run.slots[key], width=round(float(widths[key][at]), 4)) for key in side)
            for side in sides
        )
        across = CrossSection(left, right, round(float(offset[at]), 4), round(float(bank[at]), 6))
        nodes.append(Node(rounded(points[at], 4), across, rounded(tangents[at], 6)))
    return nodes
