"""Turns clicked points into commands: a road, with a junction wherever it meets another."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely

from drivengine import CommandError, RoadEditor
from drivengine.roads import (
    AddJunction,
    AttachRoad,
    Command,
    ConnectJunctions,
    Junction,
    Port,
    SplitRoad,
)
from drivengine_demo.studio.curves import Point, plan_unit, smooth, triple
from drivengine_demo.studio.layout import Layout, Place, Shape

_HEADROOM = 4.5  # m: roads that are closer than this in height are on one level
_SAME_CROSSING = 3.0  # m beyond the reach of what the road meets, in which it meets nothing else
_CLEAR_OF_JUNCTION = 20.0  # m within which a clicked point would bend the road in the junction
_AT_THE_END = 10.0  # m from a road's free end within which it is joined there
_BEYOND_THE_END = 8.0  # m from that end to its new junction


def draw_road(editor: RoadEditor, layout: Layout, places: Sequence[Place]) -> int:
    """Call it within a transaction. Returns the last piece of the road."""
    line, knots = smooth(np.array([place.point for place in places]))
    course = shapely.LineString(line)
    if not course.is_simple:
        raise CommandError("a road cannot cross itself: draw it in two parts")
    along = np.append(0.0, np.hypot(*np.diff(line[:, :2], axis=0).T).cumsum())
    clicked = np.interp(np.arange(len(places)), knots, along).tolist()
    stops = _stops(layout, course, places[0], places[-1])
    junctions: dict[Point, int] = {}  # a loop ends where it began
    for _, place in stops:
        if place.point not in junctions:
            junctions[place.point] = junction_at(editor, layout, place)
    road = 0
    for (start, first), (end, last) in pairwise(stops):
        via = tuple(
            place.point
            for distance, place in zip(clicked, places, strict=True)
            if start + _CLEAR_OF_JUNCTION < distance < end - _CLEAR_OF_JUNCTION
        )
        road = _made(
            editor, ConnectJunctions(junctions[first.point], junctions[last.point], via=via)
        )
    return road


def junction_at(editor: RoadEditor, layout: Layout, place: Place) -> int:
    """The junction that is there, or else a new one: on open ground, in a road or at its end."""
    if place.shape is None:
        return _made(editor, AddJunction(Junction(place.point)))
    if not place.shape.is_road:
        return place.shape.id
    layout.refresh()  # an earlier split may have handed this place to another road
    roads = [it for it in layout.near(shapely.Point(place.point)) if it.is_road] or [place.shape]
    road = min(roads, key=lambda it: math.dist(it.nearest(place.point), place.point))
    for port, line in (
        (Port(road.id, "start"), road.line),
        (Port(road.id, "end"), road.line[::-1]),
    ):
        if math.dist(line[0], place.point) < _AT_THE_END and editor.junction_at(port) is None:
            point = triple(line[0] + _BEYOND_THE_END * plan_unit(line[0] - line[1]))
            junction = _made(editor, AddJunction(Junction(point)))
            editor.apply(AttachRoad(port, junction))
            return junction
    return _made(editor, SplitRoad(road.id, place.point))


def _stops(
    layout: Layout, course: shapely.LineString, first: Place, last: Place
) -> list[tuple[float, Place]]:
    """Where the road needs a junction, each with its distance from the start, in order."""
    stops = [(0.0, first), (course.length, last)]
    for shape in sorted(layout.near(course), key=lambda it: it.is_road):
        for place in _meetings(shape, course):
            distance = course.project(shapely.Point(place.point))
            is_level = abs(course.interpolate(distance).z - place.point[2]) < _HEADROOM
            if is_level and not any(_is_part_of(place, it) for _, it in stops):
                stops.append((distance, place))
    return sorted(stops, key=lambda stop: stop[0])


def _meetings(shape: Shape, course: shapely.LineString) -> list[Place]:
    met = shape.geometry.intersection(course) if shape.is_road else shape.geometry
    return [Place(shape.nearest(point), shape) for point in shapely.get_coordinates(met)]


def _is_part_of(place: Place, stop: Place) -> bool:
    reach = stop.shape.reach if stop.shape else 0.0
    return math.dist(place.point[:2], stop.point[:2]) < reach + _SAME_CROSSING


def _made(editor: RoadEditor, command: Command) -> int:
    (number,) = editor.apply(command)
    assert number is not None
    return number
