"""Joins opposite edges into streets, and gives each a smooth spine and a cross section."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely

from drivengine_core.bake.driving_line import EASY_RADIUS, driving_line
from drivengine_core.bake.polylines import needed
from drivengine_core.formats.sumo.source import MOST_LANES, Edge, Lane, Net
from drivengine_core.records import Floats
from drivengine_core.roads import curves
from drivengine_core.roads.document import (
    CLASS_NAMES,
    LONGEST_STREET_NAME,
    CrossSection,
    LaneCurve,
    Node,
    Road,
    RoadKind,
    Slot,
)

_SHORTEST = 0.05  # m: a shape may collapse to a point
_ABREAST_WITHIN = 0.3  # m by which two edges may miss lying side by side
_MOST_SKEW = 5.0  # m by which they may end apart
_STRAIGHT_WITHIN = 0.02  # m
_END_CHORD = 2.0  # m over which an end's direction is taken
_HEADING_TOLERANCE = 0.004  # radians, and the same for the grade
_MOTORWAY_SPEED = 27.0  # m/s, for one-way edges that have no type


@dataclass(eq=False)
class _Strip:
    """A lane within a street. Its shapes run as the street does."""

    lane: Lane
    slot: Slot
    before: Floats  # what sticks out past the street's start, which a junction takes over
    shape: Floats
    after: Floats


@dataclass(eq=False)
class Street:
    edge: Edge  # the one that runs forward
    strips: list[_Strip]  # from left to right
    spine: Floats  # two points if it is straight, else dense
    ends: Floats  # (2, 3): its plan-unit directions there
    left_edge: float  # m to the left of the spine

    @property
    def width(self) -> float:
        return sum(strip.slot.width for strip in self.strips)


def streets_of(net: Net) -> Iterator[Street]:
    between = defaultdict(list)
    for edge in net.edges:
        _give_length(edge, net)
        between[edge.origin, edge.target].append(edge)
    paired: set[Edge] = set()
    for edge in net.edges:
        if edge not in paired:
            paired.add(edge)
            others = (it for it in between[edge.target, edge.origin] if it not in paired)
            opposite = next((it for it in others if _lie_abreast(edge, it, net.left_hand)), None)
            paired.add(opposite or edge)
            yield _street(edge, opposite, net.left_hand)


def _give_length(edge: Edge, net: Net) -> None:
    for lane in edge.lanes:
        lane.shape = curves.without_repeats(lane.shape)
        if curves.distances_along(lane.shape)[-1] < _SHORTEST:
            ends = [net.places[it].point for it in (edge.origin, edge.target) if it in net.places]
            way = (ends[-1] - ends[0]) * (1.0, 1.0, 0.0) if ends else np.zeros(3)
            way = curves.plan_unit(way) if way.any() else np.array([1.0, 0.0, 0.0])
            lane.shape = lane.shape[0] + np.outer([0.0, _SHORTEST], way)


def _end_directions(shape: Floats) -> Floats:
    along = curves.distances_along(shape)
    reach = min(_END_CHORD, along[-1] / 2)
    near, far = curves.at_distances(shape, along, np.array([reach, along[-1] - reach]))
    return curves.plan_unit(np.array([near - shape[0], shape[-1] - far]))


def _overhangs(shapes: list[Floats], directions: Floats) -> Floats:
    """(shapes, 2): how far each reaches past the shortest of them, at the start and at the end."""
    ends = np.array([shape[[0, -1]] for shape in shapes])
    outward = ((ends - ends[0]) * directions)[..., :2].sum(axis=-1) * (-1.0, 1.0)
    overhangs: Floats = outward - outward.min(axis=0)
    return overhangs


def _lie_abreast(edge: Edge, other: Edge, left_hand: bool) -> bool:
    ours, theirs = edge.lanes[-1].shape, other.lanes[-1].shape[::-1]
    apart, directions = (edge.lanes[-1].width + other.lanes[-1].width) / 2, _end_directions(ours)
    aside = ((theirs[[0, -1]] - ours[[0, -1]]) * curves.leftward(directions)).sum(axis=1)
    skew = _overhangs([ours, theirs], directions).max(axis=0)
    along = curves.distances_along(ours)
    if skew.max() > _MOST_SKEW or skew.sum() > along[-1] / 2 or edge.layer != other.layer:
        return False
    inner = curves.at_distances(ours, along, np.linspace(skew[0], along[-1] - skew[1], 7))
    gaps = shapely.distance(shapely.points(inner), shapely.LineString(theirs))
    is_on_its_side = ((aside < 0) == left_hand).all()
    return bool(is_on_its_side and np.sort(np.abs(gaps - apart))[-2] < _ABREAST_WITHIN)


def _slot(lane: Lane, index: int, is_forward: bool) -> Slot:
    key, width = 1 + index + (0 if is_forward else MOST_LANES), min(lane.width, 100.0)
    if not lane.classes:
        return Slot(key, "pavement" if lane.is_pavement else "shoulder", width)
    classes = None if len(lane.classes) == len(CLASS_NAMES) else lane.classes
    return Slot(
        key,
        "lane",
        width,
        "forward" if is_forward else "backward",
        lane.speed,
        classes,
        lane.change_left,
        lane.change_right,
    )


def _street(edge: Edge, opposite: Edge | None, left_hand: bool) -> Street:
    nothing = np.zeros((0, 3))
    strips = [
        _Strip(lane, _slot(lane, index, step > 0), nothing, lane.shape[::step], nothing)
        for lanes, step in ((opposite.lanes if opposite else [], -1), (edge.lanes, 1))
        for index, lane in list(enumerate(lanes))[::-step]
    ][:: -1 if left_hand else 1]
    lanes = [strip for strip in strips if strip.lane.classes]
    middle = lanes[len(lanes) // 2]
    _square_off(lanes, _end_directions(middle.shape))
    left_edge = sum(it.slot.width for it in strips[: strips.index(middle)]) + middle.slot.width / 2
    spine, ends = middle.shape, _end_directions(middle.shape)
    if _is_straight(spine, spine[[0, -1]]):
        spine = spine[[0, -1]]
        ends = curves.plan_unit(np.diff(spine, axis=0)).repeat(2, axis=0)
    else:
        poses = (spine[0], ends[0]), (spine[-1], ends[1])
        radius = EASY_RADIUS + sum(strip.slot.width for strip in lanes) / 2
        spine = driving_line(spine, *poses, middle.lane.speed, radius)[0]
    return Street(edge, strips, spine, ends, left_edge)


def _square_off(lanes: list[_Strip], directions: Floats) -> None:
    overhangs = _overhangs([strip.shape for strip in lanes], directions)
    if overhangs.max() < _STRAIGHT_WITHIN:
        return
    lengths = np.array([curves.distances_along(strip.shape)[-1] for strip in lanes])
    if (lengths - overhangs.sum(axis=1)).min() > _SHORTEST:
        for strip, (first, last), length in zip(lanes, overhangs, lengths, strict=True):
            parts = (0.0, first), (first, length - last), (length - last, length)
            strip.before, strip.shape, strip.after = [
                curves.part_of(strip.shape, *it) for it in parts
            ]


def _is_straight(shape: Floats, ends: Floats) -> bool:
    """Whether it runs straight from one of these ends to the other."""
    along = curves.distances_along(shape)
    line = ends[0] + np.outer(along / along[-1], ends[1] - ends[0])
    return bool(np.abs(shape - line).max() < _STRAIGHT_WITHIN)


def street_as_road(street: Street) -> Road:
    """Lanes that do not run straight beside the spine keep their own shapes."""
    slots = tuple(strip.slot for strip in street.strips)
    half = len(slots) // 2
    offset = street.left_edge - sum(slot.width for slot in slots[:half])
    section = CrossSection(slots[:half][::-1], slots[half:], round(offset, 4))
    points, directions = _nodes(street)
    nodes = tuple(
        Node(curves.triple(point), section, curves.triple(direction))
        for point, direction in zip(points.round(4), directions.round(6), strict=True)
    )
    ends, left, own = street.spine[[0, -1]], curves.leftward(street.ends), []
    widths = np.array([slot.width for slot in slots])
    for strip, leftwards in zip(
        street.strips, street.left_edge - widths.cumsum() + widths / 2, strict=True
    ):
        beside = ends + left * leftwards
        beside[:, 2] = strip.shape[[0, -1], 2]
        is_bent = np.abs(left[0] - left[1]).max() > 1e-9 or not _is_straight(strip.shape, beside)
        if strip.lane.classes and is_bent:
            own.append(LaneCurve(strip.slot.key, curves.polyline(strip.shape)))
    edge = street.edge
    name = f"{edge.name} [{edge.id}]" if edge.name else edge.id
    called = edge.name[:LONGEST_STREET_NAME]
    return Road(nodes, name, _kind(street), "linear", tuple(own), street=called)


def _nodes(street: Street) -> tuple[Floats, Floats]:
    """Points and directions between which heading and grade change evenly."""
    spine = curves.without_repeats(street.spine)
    if len(spine) < 3:
        return street.spine[[0, -1]], street.ends
    along = curves.distances_along(spine)
    directions = curves.plan_unit(np.gradient(spine, along, axis=0))
    directions[[0, -1]] = street.ends
    directions[:, 2] = directions[:, 2].clip(-0.9, 0.9)
    channels = np.column_stack([np.unwrap(np.angle(curves.flat(directions))), directions[:, 2]])
    kept = needed(along, channels, _HEADING_TOLERANCE)
    kept[np.flatnonzero(np.diff(channels[:, 0] // 1.5))] = True  # a cubic draws a quarter turn
    return spine[kept], directions[kept]


def _kind(street: Street) -> RoadKind:
    edge = street.edge
    if "highway.track" in edge.type:
        return "off_road"
    is_one_way = len(street.strips) == len(edge.lanes)
    is_fast = is_one_way and min(lane.speed for lane in edge.lanes) > _MOTORWAY_SPEED
    return "motorway" if "motorway" in edge.type or (is_fast and not edge.type) else "street"
