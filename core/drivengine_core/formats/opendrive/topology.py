"""Which OpenDRIVE lane leads into which, gathered from lane links and junction connections."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from lxml.etree import _Element as Element

from drivengine_core.formats.opendrive.source import DRIVING_TYPES, SourceRoad, whole_number
from drivengine_core.roads.document import RoadEnd

SHORTEST_SECTION = 0.05  # m: lanes are joined straight across anything shorter
LONGEST_PASSAGE = 200  # lane sections between one road and the next
_LINK_NAMES: dict[RoadEnd, str] = {"start": "predecessor", "end": "successor"}


class Piece(NamedTuple):
    """One lane of one lane section."""

    road: str
    section: int
    lane: int


class Passage(NamedTuple):
    """A way from the end of one road's lane to the start of another's."""

    origin: Piece
    via: tuple[Piece, ...]
    target: Piece


class Topology:
    def __init__(self, roads: dict[str, SourceRoad], junctions: list[Element]) -> None:
        self.roads = roads
        self._onward: dict[Piece, dict[Piece, None]] = defaultdict(dict)  # ordered sets
        for road in roads.values():
            self._read_lane_links(road)
        for junction in junctions:
            for connection in junction.findall("connection"):
                self._read_connection(junction.get("id", ""), connection)

    def is_road(self, road: str, section: int) -> bool:
        """Whether a section becomes a road of the document, rather than part of a movement."""
        source = self.roads[road]
        part = source.sections[section]
        return source.junction == "-1" and part.end - part.start >= SHORTEST_SECTION

    def leaving_end(self, piece: Piece) -> RoadEnd:
        return "end" if self.roads[piece.road].runs_forward(piece.lane) else "start"

    def entering_end(self, piece: Piece) -> RoadEnd:
        return "start" if self.leaving_end(piece) == "end" else "end"

    def passages(self) -> Iterator[Passage]:
        for origin in list(self._onward):
            if self.is_road(origin.road, origin.section):
                yield from self._passages_from(origin)

    def _passages_from(self, origin: Piece) -> Iterator[Passage]:
        seen: set[Piece] = set()
        trails: list[tuple[Piece, ...]] = [(origin,)]
        for trail in trails:
            for piece in self._onward[trail[-1]]:
                if self.is_road(piece.road, piece.section):
                    yield Passage(origin, trail[1:], piece)
                elif piece not in seen and len(trail) < LONGEST_PASSAGE:
                    seen.add(piece)
                    trails.append((*trail, piece))

    def _at_end(self, road: str, end: RoadEnd, lane: int) -> Piece:
        return Piece(road, 0 if end == "start" else len(self.roads[road].sections) - 1, lane)

    def _join(self, one: Piece, one_end: RoadEnd, other: Piece, other_end: RoadEnd) -> None:
        for piece in (one, other):
            lane = self.roads[piece.road].sections[piece.section].lanes.get(piece.lane)
            if lane is None or lane.type not in DRIVING_TYPES:
                return
        leaves, other_leaves = (
            self.leaving_end(one) == one_end,
            self.leaving_end(other) == other_end,
        )
        if leaves and not other_leaves:
            self._onward[one][other] = None
        elif other_leaves and not leaves:
            self._onward[other][one] = None

    def _read_lane_links(self, road: SourceRoad) -> None:
        for index, section in enumerate(road.sections):
            for end, name in _LINK_NAMES.items():
                if beyond := self._section_beyond(road, index, end):
                    for lane in section.lanes.values():
                        for linked in lane.links[name]:
                            other = Piece(beyond[0], beyond[1], linked)
                            self._join(Piece(road.id, index, lane.id), end, other, beyond[2])

    def _section_beyond(
        self, road: SourceRoad, index: int, end: RoadEnd
    ) -> tuple[str, int, RoadEnd] | None:
        neighbour = index + (1 if end == "end" else -1)
        if 0 <= neighbour < len(road.sections):
            return road.id, neighbour, "start" if end == "end" else "end"
        link = road.element.find(f"link/{_LINK_NAMES[end]}")
        if link is None or link.get("elementType") == "junction":
            return None
        if (other := link.get("elementId", "")) not in self.roads:
            return None
        return other, self._at_end(other, _contact(link), 0).section, _contact(link)

    def _read_connection(self, junction: str, connection: Element) -> None:
        incoming = connection.get("incomingRoad", "")
        onward = connection.get("connectingRoad") or connection.get("linkedRoad", "")
        if incoming not in self.roads or onward not in self.roads:
            return
        contact = _contact(connection)
        for end, name in _LINK_NAMES.items():
            link = self.roads[incoming].element.find(f"link/{name}")
            if link is None or link.get("elementType") != "junction":
                continue
            if link.get("elementId") == junction:
                for pair in connection.findall("laneLink"):
                    one = self._at_end(incoming, end, whole_number(pair, "from"))
                    other = self._at_end(onward, contact, whole_number(pair, "to"))
                    self._join(one, end, other, contact)


def _contact(link: Element) -> RoadEnd:
    return "end" if link.get("contactPoint") == "end" else "start"
