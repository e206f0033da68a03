"""Crossings, bays, bus stops and bus lines.

The commands take these anywhere beside a road, and the bake leaves out what has no room. So each
is baked at once, and refused if nothing has come of it.
"""

import math
from typing import Any, Literal

import numpy as np

from drivengine import BayKind, CommandError, RoadEditor
from drivengine.roads import (
    AddBusStop,
    AddCrossing,
    AddParking,
    BusLine,
    RemoveBusLine,
    RemoveBusStop,
    RemoveCrossing,
    RemoveParking,
    SetBusLine,
)
from drivengine_demo.arrays import Rows
from drivengine_demo.studio.baked import Baked, kerbs_of
from drivengine_demo.studio.curves import Point, triple
from drivengine_demo.studio.layout import Shape

Side = Literal["left", "right"]

_ON_A_CROSSING = 7.0  # m
_SAME_STOP = 15.0  # m, which is a bus's length and a little


def add_crossing(editor: RoadEditor, road: Shape, point: Point, kind: Any) -> None:
    editor.apply(AddCrossing(road.id, middle := road.nearest(point), kind))
    if not _has_crossing(editor, middle):
        raise CommandError("people cannot cross here: a crossing needs a footway on both sides")


def remove_crossing(editor: RoadEditor, road: Shape, point: Point) -> None:
    """One that a junction has by itself is removed by listing it as none."""
    middle = road.nearest(point)
    if not _has_crossing(editor, middle):
        raise CommandError("there is no crossing here")
    if any(math.dist(it.point, middle) < _ON_A_CROSSING for it in editor.road(road.id).crossings):
        editor.apply(RemoveCrossing(road.id, middle))
    if _has_crossing(editor, middle):
        end = min(road.line[[0, -1]], key=lambda it: math.dist(it, middle))
        editor.apply(AddCrossing(road.id, triple(end), "none"))
    if _has_crossing(editor, middle):
        raise CommandError("this crossing belongs to another road: click on that")


def add_bays(editor: RoadEditor, road: Shape, side: Side, ends: tuple[Point, ...] = ()) -> None:
    """Between two points, or along the whole side."""
    before = _count_bays(editor)
    editor.apply(AddParking(road.id, side, *map(road.nearest, ends)))
    if _count_bays(editor) <= before:
        raise CommandError(
            "there is no room for another bay here: one is 6.5 m long, and keeps clear of "
            "junctions, crossings, bus stops, tight bends and motorways"
        )


def remove_bays(editor: RoadEditor, road: Shape, side: Side) -> None:
    if all(it.side != side for it in editor.road(road.id).parking):
        raise CommandError("this side of the road has no bays")
    editor.apply(RemoveParking(road.id, side))


def add_stop(editor: RoadEditor, road: Shape, point: Point, lay_by: bool) -> None:
    before = Baked(editor.bake()).stops
    editor.apply(AddBusStop(road.id, point, lay_by))
    after = Baked(editor.bake()).stops
    gaps = np.linalg.norm(kerbs_of(after)[:, None] - kerbs_of(before), axis=2)
    added = after[(gaps > 0.1).all(axis=1)]
    if not len(added):
        raise CommandError(
            "there is no room for another stop here: it needs 21 m of a lane that takes buses, "
            "clear of junctions and crossings"
        )
    if lay_by and (added["kind"] != BayKind.LAY_BY).all():
        raise CommandError("a lay-by needs about 80 m of nearly straight road with no cycle lane")
    same_way = after[np.cos(after["yaw"] - added["yaw"][0]) > 0.5]
    if (np.linalg.norm(same_way["position"] - added["position"][0], axis=1) < _SAME_STOP).sum() > 1:
        raise CommandError("there is a stop here already")


def stop_at(baked: Baked, point: Point) -> Rows:
    """Its `BAY` row, in a table of one."""
    gaps = np.linalg.norm(kerbs_of(baked.stops)[:, :2] - point[:2], axis=1)
    if not (gaps < _SAME_STOP).any():
        raise CommandError("there is no bus stop here")
    return baked.stops[[int(gaps.argmin())]]


def remove_stop(editor: RoadEditor, road: Shape, point: Point) -> None:
    kerb = kerbs_of(stop_at(Baked(editor.bake()), point))[0]
    editor.apply(RemoveBusStop(road.id, triple(kerb)))


def set_line(editor: RoadEditor, name: str, stops: list[Point]) -> None:
    """The way back from the last stop may be missing, as it is at the edge of an extract."""
    if len(stops) < 2:
        raise CommandError("a bus line needs two stops")
    editor.apply(SetBusLine(BusLine(name, tuple(stops))))
    baked = Baked(editor.bake())
    calls = baked.bus_lines[name]
    for number in range(1, len(calls)):
        if baked.bus_way(calls[number - 1], calls[number]) is None:
            raise CommandError(f"no bus can drive from stop {number} to stop {number + 1}")


def rename_line(editor: RoadEditor, name: str, new_name: str) -> None:
    lines = Baked(editor.bake()).bus_lines
    if new_name == name:
        return
    if new_name in lines:
        raise CommandError(f"there is already a bus line {new_name!r}")
    if len(lines.get(name, ())) < 2:
        raise CommandError(f"bus line {name!r} has lost its stops: choose them again first")
    stops = tuple(map(triple, kerbs_of(lines[name])))
    editor.apply(RemoveBusLine(name), SetBusLine(BusLine(new_name, stops)))


def _count_bays(editor: RoadEditor) -> int:
    return len(editor.bake().bays())


def _has_crossing(editor: RoadEditor, point: Point) -> bool:
    tables = Baked(editor.bake()).crossings.values()
    starts, ends = np.concatenate([it["ends"] for it in tables]).transpose(1, 0, 2)
    steps = ends - starts
    shares = ((point - starts) * steps).sum(axis=1) / (steps * steps).sum(axis=1).clip(min=1e-9)
    nearest = starts + shares.clip(0, 1)[:, None] * steps
    return bool((np.linalg.norm(nearest - point, axis=1) < _ON_A_CROSSING).any())
