"""The net that netconvert has made, with its parts found by OpenStreetMap's nodes and ways."""

from collections import defaultdict
from collections.abc import Iterable

from lxml import etree
from lxml.etree import _Element as Element

from drivengine_cli.osm.streets import Segment, Streets

_FACING_AWAY = -0.3  # the cosine between an edge and a segment, below which they differ


class Net:
    def __init__(self, data: bytes, streets: Streets) -> None:
        self.root, self._streets = etree.fromstring(data), streets
        self.edges = {it.get("id", ""): it for it in self.root.iterfind("edge")}
        self.junction_at: dict[int, Element] = {}  # by node. Several may have been joined.
        for junction in self.root.iterfind("junction"):
            if junction.get("type") != "internal":
                self.junction_at |= dict.fromkeys(_origins(junction), junction)
        self._at_ends: dict[tuple[str, str | None], list[Element]] = defaultdict(list)
        for edge in self.edges.values():
            for end in ("from", "to"):
                self._at_ends[end, edge.get(end)].append(edge)
        self._connections: dict[str, list[Element]] = defaultdict(list)
        self._feeders: dict[str, set[str]] = defaultdict(set)
        for connection in self.root.iterfind("connection"):
            if not (origin := connection.get("from", "")).startswith(":"):
                self._connections[origin].append(connection)
                self._feeders[connection.get("to", "")].add(origin)

    def to_bytes(self) -> bytes:
        return etree.tostring(self.root, encoding="utf-8")

    def lone_junctions(self) -> dict[int, complex]:
        """By node, where those lie that were made of just one."""
        return {
            node: complex(float(it.get("x", 0)), float(it.get("y", 0)))
            for node, it in self.junction_at.items()
            if _origins(it) == [node] and node in self._streets.nodes
        }

    def edge_of(self, segment: Segment, end: str) -> str | None:
        """The edge along a segment that comes `from` a junction, or goes `to` one."""
        junction = self.junction_at.get(segment.start if end == "from" else segment.end)
        if junction is None:
            return None
        wanted = self._streets.vector_of(segment)
        fits = {
            edge.get("id", ""): (heading_at(edge, end) * wanted.conjugate()).real
            for edge in self._at_ends[end, junction.get("id")]
            if segment.way in ways_of(edge)
        }
        best = max(fits, key=fits.__getitem__, default=None)
        return best if best and fits[best] > _FACING_AWAY * abs(wanted) else None

    def connections_from(self, edge: str) -> list[Element]:
        return self._connections[edge]

    def successors(self, edge: str) -> set[str]:
        return {it.get("to", "") for it in self._connections[edge]}

    def feeders(self, edge: str) -> set[str]:
        return self._feeders[edge]

    def links_of(self, junction: Element) -> list[Element]:
        """Its connections, in the order of its requests."""
        lanes = (name.rpartition("_") for name in junction.get("incLanes", "").split())
        return [
            connection
            for edge, _, index in lanes
            for connection in self._connections[edge]
            if connection.get("fromLane") == index
        ]

    def internal_lane(self, connection: Element) -> Element:
        edge, _, index = connection.get("via", "").rpartition("_")
        return self.edges[edge].findall("lane")[int(index)]


def ways_of(edge: Element) -> set[int]:
    return {way for lane in edge.iterfind("lane") for way in _origins(lane)}


def heading_at(edge: Element, end: str) -> complex:
    """A unit vector, at the end that it comes `from` or goes `to`."""
    shape = edge.findall("lane")[0].get("shape", "").split()
    start, stop = (
        complex(*map(float, point.split(",")[:2]))
        for point in (shape[:2] if end == "from" else shape[-2:])
    )
    return (stop - start) / max(abs(stop - start), 1e-9)


def bar(lane: Element, classes: Iterable[str]) -> None:
    if allowed := lane.get("allow"):
        kept = sorted(set(allowed.split()).difference(classes))
        lane.set("allow", " ".join(kept) or "ignoring")  # an empty list would allow all
    else:
        lane.set("disallow", " ".join(sorted({*lane.get("disallow", "").split(), *classes})))


def _origins(element: Element) -> list[int]:
    """The ids of the ways that a lane was made from, or of the nodes of a junction."""
    names = next((it.get("value") for it in element.iterfind("param[@key='origId']")), None)
    words = (names or element.get("id", "")).split()
    return [int(word) for word in words if word.removeprefix("-").isdecimal()]
