"""A SUMO net as its file describes it, less whatever no road vehicle uses or crosses."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import number, refusal, whole_number
from drivengine_core.quantities import HIGHEST_LIMIT, LARGEST_COORDINATE, LOWEST_LIMIT
from drivengine_core.records import Floats
from drivengine_core.roads.curves import distances_along
from drivengine_core.roads.document import ClassName
from drivengine_core.roads.storing import LONGEST_CURVE

MOST_LANES = 60  # of one edge
_USUAL_WIDTH = 3.2  # m
_CLASSES: dict[str, ClassName] = {
    "passenger": "car",
    "delivery": "van",
    "bus": "bus",
    "truck": "truck",
}
_FOR_PEDESTRIANS = ("crossing", "walkingarea")


@dataclass(eq=False)
class Lane:
    shape: Floats
    width: float
    speed: float
    classes: tuple[ClassName, ...]
    is_pavement: bool
    change_left: bool  # as its driver sees it, on either side of the road
    change_right: bool


@dataclass(eq=False)
class Edge:
    id: str
    name: str
    type: str
    origin: str
    target: str
    layer: int  # which of two edges that cross lies on top
    lanes: list[Lane]  # from the kerb


@dataclass(eq=False)
class Link:
    """A connection, with the internal lanes that it runs over."""

    origin: Lane
    target: Lane
    via: list[Lane]
    state: str  # SUMO's letter for its right of way
    light: tuple[str, int] | None  # the program, and the place in its states
    gives_way_to: list["Link"] = field(default_factory=list)


@dataclass(eq=False)
class Place:
    id: str
    type: str
    point: Floats
    links: list[Link]


def _text(element: Element, name: str) -> str:
    if (text := element.get(name)) is None:
        raise refusal(element, f"lacks the attribute {name}")
    return text


@cache
def _permitted(allow: str | None, disallow: str | None) -> tuple[ClassName, ...]:
    allowed, barred = (allow or "all").split(), ("" if allow else disallow or "").split()
    return tuple(
        ours
        for theirs, ours in _CLASSES.items()
        if {theirs, "all"}.intersection(allowed) and {theirs, "all"}.isdisjoint(barred)
    )


def _shape(lane: Element) -> Floats:
    try:
        rows = [[*map(float, it.split(",")), 0.0][:3] for it in _text(lane, "shape").split()]
        shape = np.array(rows).reshape(len(rows), 3)
    except ValueError:
        raise refusal(lane, "has a shape that is not a list of points") from None
    if not len(shape) or not np.abs(shape).max() < LARGEST_COORDINATE:
        raise refusal(lane, "has a shape that is empty, not finite or out of range")
    if distances_along(shape)[-1] > LONGEST_CURVE:
        raise refusal(lane, f"is longer than the limit of {LONGEST_CURVE / 1000:.0f} km")
    return shape


def _lane(lane: Element) -> Lane:
    width = number(lane, "width", _USUAL_WIDTH)
    return Lane(
        _shape(lane),
        width if width > 0 else _USUAL_WIDTH,
        min(max(number(lane, "speed"), LOWEST_LIMIT), HIGHEST_LIMIT),
        _permitted(lane.get("allow"), lane.get("disallow")),
        lane.get("allow") == "pedestrian",
        "car" in _permitted(lane.get("changeLeft"), None),
        "car" in _permitted(lane.get("changeRight"), None),
    )


class Net:
    def __init__(self, root: Element) -> None:
        self.left_hand = root.get("lefthand") in ("true", "1")
        self.edges: list[Edge] = []
        self.banned_routes: list[tuple[list[str], tuple[ClassName, ...]]] = []  # edges, to whom
        self._lanes: dict[str, Lane] = {}
        self._names: dict[tuple[str, str], str] = {}  # of the lanes, by edge and index
        self._footways: set[str] = set()
        self.crossings: dict[str, Floats] = {}  # their shapes, by edge
        self.zebras: set[str] = set()  # those on which people have priority, or lights
        # These three are not SUMO's own. The import of OpenStreetMap adds them.
        self.parking = [_shape(it) for it in root.iterfind("parking[@shape]")]
        self.cycle_lanes = [_shape(it) for it in root.iterfind("cycleLane[@shape]")]
        for lane in root.iterfind("edge/lane[@allow='bicycle'][@shape]"):
            if (edge := lane.getparent()) is not None and len(edge.findall("lane")) > 1:
                self.cycle_lanes.append(_shape(lane)[:: -1 if self.left_hand else 1])
        self.bus_lines = {_text(it, "name"): _shape(it) for it in root.iterfind("busLine[@shape]")}
        for edge in root.iterfind("edge"):
            self._read_edge(edge)
        self._connections: dict[str | None, list[Element]] = defaultdict(list)
        for connection in root.iterfind("connection"):
            if connection.get("to") not in self._footways:
                self._connections[self._name(connection, "from")].append(connection)
            elif connection.get("state") != "m":
                self.zebras.add(_text(connection, "to"))
        self.places = {
            place.id: place
            for junction in root.iterfind("junction")
            if junction.get("type") != "internal"
            for place in [self._read_place(junction)]
        }

    def _read_edge(self, edge: Element) -> None:
        edge_id, function = _text(edge, "id"), edge.get("function", "normal")
        if function in _FOR_PEDESTRIANS:
            self._footways.add(edge_id)
            if function == "crossing" and (walked := edge.find("lane[@shape]")) is not None:
                self.crossings[edge_id] = _shape(walked)
            return
        records = sorted(edge.findall("lane"), key=lambda lane: whole_number(lane, "index"))
        if len(records) > MOST_LANES:
            raise refusal(edge, f"is past the limit of {MOST_LANES} lanes")
        lanes = [_lane(record) for record in records]
        for index, (record, lane) in enumerate(zip(records, lanes, strict=True)):
            name = self._names[edge_id, str(index)] = _text(record, "id")
            if self._lanes.setdefault(name, lane) is not lane:
                raise refusal(record, f"repeats the id {name!r}")
        if function == "normal" and any(lane.classes for lane in lanes):
            layer = edge.find("param[@key='layer']")
            ends = _text(edge, "from"), _text(edge, "to")
            labels = edge_id, edge.get("name", ""), edge.get("type", "")
            self.edges.append(Edge(*labels, *ends, _layer(layer), lanes))
            for parameter in edge.iterfind("param"):
                if parameter.get("key", "").startswith("bannedRoute"):
                    onward, _, classes = parameter.get("value", "").partition(";")
                    route = [edge_id, *onward.split()]
                    self.banned_routes.append((route, _permitted(classes or None, None)))

    def _name(self, connection: Element, end: str) -> str | None:
        return self._names.get((_text(connection, end), _text(connection, f"{end}Lane")))

    def _read_place(self, junction: Element) -> Place:
        """Requests are numbered through the incoming lanes, and through each one's connections."""
        links = [
            self._read_link(name, connection)
            for name in junction.get("incLanes", "").split()
            for connection in self._connections.get(name, ())
        ]
        for request in junction.iterfind("request"):
            index = whole_number(request, "index")
            if 0 <= index < len(links) and (link := links[index]):
                pairs = zip(links, reversed(request.get("response", "")), strict=False)
                link.gives_way_to = [other for other, bit in pairs if other and bit == "1"]
        point = np.array([number(junction, "x"), number(junction, "y"), number(junction, "z", 0.0)])
        kind = junction.get("type", "priority")
        return Place(_text(junction, "id"), kind, point, list(filter(None, links)))

    def _read_link(self, origin: str, connection: Element) -> Link | None:
        if (target := self._name(connection, "to")) is None:
            return None
        via: list[Lane] = []
        name = connection.get("via")
        while name in self._lanes and self._lanes[name] not in via:
            via.append(self._lanes[name])
            name = next((it.get("via") for it in self._connections.get(name, ())), None)
        program = connection.get("tl", "")
        index = whole_number(connection, "linkIndex") if program else -1
        light = (program, index) if index >= 0 else None  # SUMO's -1 is for no light
        state = connection.get("state", "M")
        return Link(self._lanes[origin], self._lanes[target], via, state, light)


def _layer(parameter: Element | None) -> int:
    try:
        return 0 if parameter is None else int(parameter.get("value", "0"))
    except ValueError:  # parameters are free text
        return 0
