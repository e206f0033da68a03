"""Raises or lowers a junction or a place on a road. The roads ramp to it along their length."""

import numpy as np

from drivengine import CommandError, RoadEditor
from drivengine.roads import InsertNode, MoveJunction, MoveNode, Port, Road, TurnNode
from drivengine_demo.arrays import Floats
from drivengine_demo.studio.curves import SAME_NODE, Point, plan_unit, spine_of, triple

_STEEPEST = 0.2  # rise over run


def set_junction_height(editor: RoadEditor, number: int, height: float) -> None:
    junction = editor.junction(number)
    (x, y, z), ports = junction.point, [arm.port for arm in junction.arms]
    grades = {port.road: _steepest(editor.road(port.road)) for port in ports}
    for road in grades:
        ends = [(Port(road, end) in ports) * (height - z) for end in ("start", "end")]
        along = _distances(editor.road(road))
        _lift(editor, road, along[[0, -1]], ends, range(1, len(along) - 1))
    editor.apply(MoveJunction(number, (x, y, height)))
    for road, before in grades.items():
        _check_grade(editor, road, before)


def held_point(road: Road, point: Point) -> Point:
    """The point of a road's spine whose height counts for a place on the road."""
    return _hold(road, point)[1]


def set_road_height(editor: RoadEditor, number: int, point: Point, height: float) -> None:
    """Its ends stay, unless one that is free is held."""
    road = editor.road(number)
    (held, place, direction), before = _hold(road, point), _steepest(road)
    if height == place[2]:
        return
    for port, node in ((Port(number, "start"), 0), (Port(number, "end"), len(road.nodes) - 1)):
        if held == node and (junction := editor.junction_at(port)):
            raise CommandError(f"here the road has the height of junction {junction}: change that")
    if held is None:
        (held,) = editor.apply(InsertNode(number, place))
        assert held is not None
        editor.apply(TurnNode(number, held, direction))
    along = _distances(editor.road(number))
    lifts = {0: 0.0, len(along) - 1: 0.0} | {held: height - place[2]}
    knots = sorted(lifts)
    nodes = range(held != 0, len(along) - (held != len(along) - 1))
    _lift(editor, number, along[knots], [lifts[it] for it in knots], nodes)
    _check_grade(editor, number, before)


def _hold(road: Road, point: Point) -> tuple[int | None, Point, Point]:
    """The node for a place if the road has one there, its point, and the road's direction."""
    spine = spine_of(road)
    row = int(np.linalg.norm(spine[:, :2] - point[:2], axis=1).argmin())
    direction = triple(plan_unit(np.gradient(spine, axis=0)[row]))
    gaps = np.linalg.norm([np.subtract(it.point, spine[row])[:2] for it in road.nodes], axis=1)
    if gaps[node := int(gaps.argmin())] < SAME_NODE:
        return node, road.nodes[node].point, direction
    return None, triple(spine[row]), direction


def _lift(editor: RoadEditor, number: int, knots: Floats, lifts: list[float], nodes: range) -> None:
    """By half a cosine wave from each knot's lift to the next, so no slope changes at a knot."""
    road = editor.road(number)
    along = _distances(road)
    spans = np.minimum(np.searchsorted(knots, along, "right"), len(knots) - 1) - 1
    runs, rises = np.diff(knots)[spans], np.diff(lifts)[spans]
    angles = np.pi * (along - knots[spans]) / runs
    heights = np.array(lifts)[spans] + rises * (1 - np.cos(angles)) / 2
    slopes = rises / runs * np.pi / 2 * np.sin(angles)
    commands: list[MoveNode | TurnNode] = []
    for index in nodes:
        node = road.nodes[index]
        commands.append(MoveNode(number, index, triple(np.add(node.point, (0, 0, heights[index])))))
        if node.direction:
            x, y, z = plan_unit(np.array(node.direction)) + np.array([0, 0, slopes[index]])
            z = np.clip(z, -0.99, 0.99)  # for `_check_grade` to refuse, in plainer words
            commands.append(TurnNode(number, index, triple((x, y, z))))
    editor.apply(*commands)


def _distances(road: Road) -> Floats:
    """Of each node from the start, seen from above."""
    steps = np.diff([node.point[:2] for node in road.nodes], axis=0)
    return np.append(0.0, np.linalg.norm(steps, axis=1).cumsum())


def _steepest(road: Road) -> float:
    x, y, z = np.diff(spine_of(road), axis=0).T
    return float((np.abs(z) / np.maximum(np.hypot(x, y), 1e-6)).max())


def _check_grade(editor: RoadEditor, road: int, before: float) -> None:
    """A road that was too steep already may stay so."""
    if (grade := _steepest(editor.road(road))) > max(_STEEPEST, before + 1e-6):
        raise CommandError(
            f"road {road} would climb at {grade:.1%}, and the studio's limit is {_STEEPEST:.0%}"
        )
