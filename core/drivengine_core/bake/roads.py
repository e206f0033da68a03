"""Bakes one road: a lane for each driving slot of each stretch, and the relations between them."""

from collections.abc import Mapping
from functools import partial
from itertools import pairwise, takewhile
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from drivengine_core.bake.drafts import Draft, DraftLane
from drivengine_core.bake.kerbside import lay_bays
from drivengine_core.bake.lane_lines import lane_lines, speed_limit_of
from drivengine_core.bake.polylines import lane_points
from drivengine_core.bake.road_surface import add_road_surface
from drivengine_core.bake.stretches import STEP, Stretch, lay_stretches
from drivengine_core.bake.sweeps import nose_swing
from drivengine_core.bake.walkways.lines import Footing
from drivengine_core.bake.walkways.pavements import lay_pavements
from drivengine_core.lanes.layouts import LEFT, RIGHT, RoadType, Surface
from drivengine_core.lanes.network import Chunk, ProblemKind
from drivengine_core.records import NONE, Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import ClassName, Road, RoadEnd, Slot, label
from drivengine_core.roads.sections import NARROWEST_LANE
from drivengine_core.vehicles import (
    BAKED_CLASSES,
    TIGHTEST_RADIUS,
    VehicleClass,
)

_NARROWEST_FOR_LONG = 2.75  # m
_INHERITED = attrgetter("id", "classes", "speed_limit", "road_type", "is_one_way")
_GENTLE_STEP = 1.0  # m
_OVERHANG_ALLOWED = 0.25  # m by which a long vehicle's nose may swing out of its lane


class Mouth(NamedTuple):
    """What a junction needs of a road's end. Left and right are as seen from the junction."""

    incoming: dict[int, DraftLane]  # by slot key, from left to right
    outgoing: dict[int, DraftLane]
    edges: Floats  # (4, 3): left pavement's back, left kerb, right kerb, right pavement's back
    footing: Footing = Footing()

    def shape(self) -> tuple[object, ...]:
        """All that a junction's layout takes from it."""
        lanes = [
            (
                key,
                index,
                np.concatenate(lane.end if index else lane.start).tobytes(),
                lane.width_at(index),
                _INHERITED(lane.record),
            )
            for index, side in ((-1, self.incoming), (0, self.outgoing))
            for key, lane in side.items()
        ]
        return self.edges.tobytes(), lanes, self.footing.shape()


class Opening(NamedTuple):
    """Whether cars enter and leave the map at a road's end. A free end is open both ways."""

    is_entry: bool = True
    is_exit: bool = True
    setback: float = 0.0  # m before the end at which cars leave, clear of those that turn there
    is_at_ring: bool = False  # it meets a roundabout, whose zebra lies on the road


class BakedRoad(NamedTuple):
    chunk: Chunk
    mouths: dict[RoadEnd, Mouth]


def bake_road(road_id: int, road: Road, ends: Mapping[RoadEnd, Opening]) -> BakedRoad:
    draft = Draft(road_id, label("road", road_id, road.name))
    stretches = list(lay_stretches(draft, road, _spine(road)))
    lanes = [_lay_lanes(draft, road, stretch, index) for index, stretch in enumerate(stretches)]
    at_rings = [end for end, opening in ends.items() if opening.is_at_ring]
    widened = lay_bays(draft, road, stretches, lanes, at_rings)
    for stretch, whole, abreast in zip(stretches, widened, lanes, strict=True):
        _report_folds(draft, stretch, abreast)
        _relate_neighbours(stretch, abreast)
        _measure_room(stretch, abreast)
        add_road_surface(draft, whole)
        _outline_lanes(draft, whole)
    for (one, before), (other, after) in pairwise(zip(stretches, lanes, strict=True)):
        if one.last_node == other.first_node:
            _link(draft, one, before, after)
    mouths: dict[RoadEnd, Mouth] = {}
    if stretches and stretches[0].first_node == 0:
        mouths["start"] = _mouth(stretches[0], lanes[0], "start")
    if stretches and stretches[-1].last_node == len(road.nodes) - 1:
        mouths["end"] = _mouth(stretches[-1], lanes[-1], "end")
    for end, footing in lay_pavements(draft, road, widened, at_rings).items():
        mouths[end] = mouths[end]._replace(footing=footing)
    for end, mouth in mouths.items():
        for lane in mouth.incoming.values():
            record, opening = lane.record, ends[end]
            record.is_exit = opening.is_exit
            if opening.is_exit:
                edge = max(record.length - opening.setback, record.length / 2)
                record.usable_to = min(record.usable_to, edge)
        for lane in mouth.outgoing.values():
            lane.record.is_entry = ends[end].is_entry
    return BakedRoad(draft.finish(), mouths)


def _spine(road: Road) -> curves.Samples:
    tapers = any(node.section != road.nodes[0].section for node in road.nodes)
    return curves.sampled(road.nodes, STEP, STEP if tapers else _GENTLE_STEP)


def _lay_lanes(draft: Draft, road: Road, stretch: Stretch, index: int) -> dict[int, DraftLane]:
    is_whole_road = (stretch.first_node, stretch.last_node) == (0, len(road.nodes) - 1)
    if road.lane_curves and not is_whole_road:
        what = "lanes bring their own curves, so the slots must be the same at every node"
        draft.report(ProblemKind.UNRESOLVABLE_SLOTS, stretch.edges[0, 0], what)
        return {}
    lanes = {}
    is_one_way = len({slot.direction for slot in stretch.slots if slot.kind == "lane"}) == 1
    for line in lane_lines(road, stretch):
        slot, along = line.slot, curves.distances_along(line.driven)
        wide = along[line.widths >= NARROWEST_LANE]
        lane = lanes[slot.key] = draft.add_lane(
            index << 7 | slot.key,
            lane_points(line.driven, line.widths),
            speed_limit_of(road, slot),
            class_bits(slot.classes) if len(wide) else 0,
            f"the lane in slot {slot.key}",
        )
        draft.add_line(line.centre, lane)
        if line.centre is not line.driven:
            draft.add_centre(lane, line.centre)
        record = lane.record
        record.is_one_way, record.road_type = is_one_way, RoadType[road.kind.upper()]
        if len(wide):
            record.usable_from = wide[0]
            record.usable_to = record.roomy_to = min(wide[-1], record.length)
        if holds_long_vehicles(line.widths.max(), record.tightest_radius):
            record.roomy_to = min(along[line.widths >= _NARROWEST_FOR_LONG][-1], record.length)
        else:
            draft.bar_long_vehicles(lane, f"the lane in slot {slot.key}", "would not fit into it")
    return lanes


def class_bits(classes: tuple[ClassName, ...] | None) -> int:
    if classes is None:
        return BAKED_CLASSES
    return sum({1 << VehicleClass[name.upper()] for name in classes})


def holds_long_vehicles(width: Floats | float, radius: Floats | float) -> NDArray[np.bool]:
    """Whether the outer front corner of the large envelope stays near enough to its lane."""
    swing = nose_swing(radius)
    return np.logical_and(width >= _NARROWEST_FOR_LONG, swing <= width / 2 + _OVERHANG_ALLOWED)


def _outline_lanes(draft: Draft, stretch: Stretch) -> None:
    """The edges of the lanes, and those of the whole road."""
    lanes = [place for place, slot in enumerate(stretch.slots) if slot.kind == "lane"]
    for edge in sorted({0, *lanes, *(place + 1 for place in lanes), len(stretch.slots)}):
        draft.add_line(stretch.edges[edge])


def _report_folds(draft: Draft, stretch: Stretch, lanes: dict[int, DraftLane]) -> None:
    """A fold closes nothing by itself, but may be why a lane is too tight to steer."""
    for key, rows in stretch.folds().items():
        if key in lanes and lanes[key].record.tightest_radius < TIGHTEST_RADIUS[VehicleClass.CAR]:
            what = f"the lane in slot {key} reaches past the centre of a bend, and folds over"
            draft.report(ProblemKind.FOLDED_OFFSET, stretch.edges[:, rows[0]].mean(axis=0), what)


def _relate_neighbours(stretch: Stretch, lanes: dict[int, DraftLane]) -> None:
    present = [slot for slot, w in zip(stretch.slots, stretch.widths, strict=True) if w.max() > 0.3]
    for left, right in pairwise(present):
        if left.key not in lanes or right.key not in lanes:
            continue
        for slot, other, rightwards in ((left, right, True), (right, left, False)):
            record, beside = lanes[slot.key].record, lanes[other.key].record.id
            side = RIGHT if rightwards == (slot.direction == "forward") else LEFT
            if slot.direction != other.direction:
                record.oncoming = NONE if record.road_type == RoadType.MOTORWAY else beside
            elif slot.change_right if side == RIGHT else slot.change_left:
                record.change[side] = beside


def _measure_room(stretch: Stretch, lanes: dict[int, DraftLane]) -> None:
    """A median ends every surface."""
    widths = stretch.widths.min(axis=1).tolist()
    strips = list(zip(stretch.slots, widths, strict=True))
    for place, (slot, _) in enumerate(strips):
        if slot.key not in lanes:
            continue
        sides, room = (strips[:place][::-1], strips[place + 1 :]), []
        for beside in sides if slot.direction == "forward" else sides[::-1]:
            for surface in Surface:
                usable = takewhile(partial(_is_part_of, surface, slot), beside)
                room.append(stretch.widths[place].max() / 2 + sum(width for _, width in usable))
        lanes[slot.key].record.room = room


def _is_part_of(surface: Surface, own: Slot, strip: tuple[Slot, float]) -> bool:
    slot = strip[0]
    if slot.kind == "lane":
        return slot.direction == own.direction or surface >= Surface.CARRIAGEWAY
    return slot.kind == "shoulder" or (slot.kind == "pavement" and surface == Surface.PAVEMENT)


def _is_wide(lane: DraftLane, index: int) -> bool:
    return lane.width_at(index) >= NARROWEST_LANE


def _link(
    draft: Draft, stretch: Stretch, before: dict[int, DraftLane], after: dict[int, DraftLane]
) -> None:
    for slot in stretch.slots:
        if slot.key in before and slot.key in after:
            origin, target = before[slot.key], after[slot.key]
            if slot.direction == "backward":
                origin, target = target, origin
            if _is_wide(origin, -1) and _is_wide(target, 0):
                draft.links.append((origin.record.id, target.record.id))


def _mouth(stretch: Stretch, lanes: dict[int, DraftLane], end: RoadEnd) -> Mouth:
    slots, edges = stretch.slots, stretch.edges[:, 0]
    if end == "end":
        slots, edges = slots[::-1], stretch.edges[::-1, -1]
    incoming: dict[int, DraftLane] = {}
    outgoing: dict[int, DraftLane] = {}
    for slot in slots:
        arrives = (slot.direction == "forward") == (end == "end")
        if slot.key in lanes and _is_wide(lanes[slot.key], -1 if arrives else 0):
            (incoming if arrives else outgoing)[slot.key] = lanes[slot.key]
            tangent = stretch.tangents[0 if end == "start" else -1]
            sense = 1.0 if slot.direction == "forward" else -1.0
            lanes[slot.key].align(-1 if arrives else 0, sense * tangent)
    level = [place for place, slot in enumerate(slots) if slot.kind != "pavement"] or [0]
    return Mouth(incoming, outgoing, edges[[0, level[0], level[-1] + 1, -1]])
