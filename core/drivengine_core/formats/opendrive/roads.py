"""One lane section of an OpenDRIVE road as a road of the document."""

import numpy as np

from drivengine_core.formats.fitting import fit, rounded
from drivengine_core.formats.opendrive.source import (
    DRIVING_TYPES,
    MOST_LANES,
    LaneSection,
    SourceLane,
    SourceRoad,
    stations,
)
from drivengine_core.roads.document import CrossSection, Node, Road, Slot, SlotKind

_RAISED_TYPES: dict[str, SlotKind] = {
    "sidewalk": "pavement",
    "walking": "pavement",
    "curb": "pavement",
    "median": "median",
}
_BANK_LEVER = 10.0  # m: turns an error of banking into one of height


def slot_key(lane_id: int) -> int:
    return MOST_LANES + 1 - lane_id


def section_as_road(source: SourceRoad, section: LaneSection) -> Road:
    s = stations(section)
    points, tangents = source.spine(s)
    offset, bank, edges = source.offset.value(s), source.bank.value(s), section.edges(s)
    outer_edges = [offset + outer for _, outer in edges.values()]
    channels = np.column_stack([offset, bank * _BANK_LEVER, *outer_edges])
    road_type, speed = source.type_at(section.start)

    def slots(sign: int, index: int) -> tuple[Slot, ...]:
        return tuple(
            _slot(source, section, lane, abs(outer[index] - inner[index]), speed)
            for lane in section.side(sign)
            for inner, outer in [edges[lane.id]]
        )

    nodes = tuple(
        Node(
            rounded(points[index], 4),
            CrossSection(
                slots(1, index),
                slots(-1, index),
                round(float(offset[index]), 4),
                round(float(bank[index]), 6),
            ),
            rounded(tangents[index], 6),
        )
        for index in fit(points, tangents, channels)
    )
    name = source.element.get("name") or f"Road {source.id}"
    return Road(nodes, name, "motorway" if road_type == "motorway" else "street", taper="linear")


def _slot(
    source: SourceRoad, section: LaneSection, lane: SourceLane, width: float, speed: float | None
) -> Slot:
    key, width = slot_key(lane.id), round(float(width), 4)
    if lane.type not in DRIVING_TYPES:
        return Slot(key, _RAISED_TYPES.get(lane.type, "shoulder"), width)
    forward = source.runs_forward(lane.id)
    # A lane owns the mark on its outer edge. Lane ids increase leftwards, seen along the road.
    left_owner, right_owner = (lane.id, lane.id - 1) if lane.id > 0 else (lane.id + 1, lane.id)
    leftwards, rightwards = (
        owner not in section.lanes or section.lanes[owner].crossing in ("both", way)
        for owner, way in ((left_owner, "increase"), (right_owner, "decrease"))
    )
    return Slot(
        key,
        "lane",
        width,
        "forward" if forward else "backward",
        lane.speed or speed,
        change_left=leftwards if forward else rightwards,
        change_right=rightwards if forward else leftwards,
    )
