"""Which OpenDRIVE lane leads into which, gathered from lane links and junction connections."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

import numpy as np
from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import flaw, number, whole_number
from drivengine_core.formats.opendrive.repairs import Repairs
from drivengine_core.formats.opendrive.sections import LINK_NAMES, LaneSection, SourceLane
from drivengine_core.formats.opendrive.source import SHORTEST_SECTION, SourceRoad, stations
from drivengine_core.records import Floats
from drivengine_core.roads.document import RoadEnd
from drivengine_core.roads.sections import NARROWEST_LANE

_MEET_WITHIN = 0.5  # m between the middles of two lanes
_LONGEST_PASSAGE = 200  # lane sections between one road and the next


class Piece(NamedTuple):
    """One lane of one lane section, driven one way."""

    road: str
    section: int
    lane: int
    forward: bool

    @property
    def entering_end(self) -> RoadEnd:
        return "start" if self.forward else "end"

    @property
    def leaving_end(self) -> RoadEnd:
        return "end" if self.forward else "start"


class Passage(NamedTuple):
    """A way from the end of one road's lane to the start of another's."""

    origin: Piece
    via: tuple[Piece, ...]
    target: Piece


class _Face(NamedTuple):
    """One end of a lane section."""

    road: str
    section: int
    end: RoadEnd


class Topology:
    def __init__(
        self, roads: Mapping[str, SourceRoad], junctions: Mapping[str, Element], repairs: Repairs
    ) -> None:
        self.roads, self._junctions, self._repairs = roads, junctions, repairs
        # With the junction whose connection made the link, if one did.
        self._onward: dict[Piece, dict[Piece, str | None]] = defaultdict(dict)
        self._before: dict[Piece, set[Piece]] = defaultdict(set)
        self._meetings: list[tuple[_Face, _Face]] = []  # of the sections that the file links
        for road in roads.values():
            self._link_sections(road)
            for end, name in LINK_NAMES.items():
                s = self._s(self._road_end(road, end))
                with repairs.leaving_out(road.element, s, f"the link to its {name}"):
                    self._link_road(road, end)
        for name, junction in junctions.items():
            for connection in junction.findall("connection"):
                with repairs.leaving_out(junction, 0.0, f"connection {connection.get('id', '')}"):
                    self._connect(name, connection)
        for one, other in dict.fromkeys(self._meetings):
            self._join_lanes_that_meet(one, other)
            self._join_lanes_that_meet(other, one)

    def section(self, piece: Piece | _Face) -> LaneSection:
        return self.roads[piece.road].sections[piece.section]

    def lane(self, piece: Piece) -> SourceLane:
        return self.section(piece).lanes[piece.lane]

    def pieces(self) -> Iterator[Piece]:
        for road in self.roads.values():
            for index, section in enumerate(road.sections):
                for lane in section.lanes.values():
                    yield from (Piece(road.id, index, lane.id, way) for way in lane.ways)

    def upstream(self, piece: Piece) -> Piece | None:
        """The lane that leads into this one, if there is just one and it is in no junction."""
        before = self._before[piece]
        if len(before) != 1 or self.section(only := next(iter(before))).junction:
            return None
        return only

    def crossed_junctions(self, passage: Passage) -> list[str]:
        return [name for piece in passage.via if (name := self.section(piece).junction)]

    def junction_of(self, passage: Passage) -> str | None:
        """The junction that it crosses, or the direct one that links its ends."""
        linking = self._onward[passage.origin].get((*passage.via, passage.target)[0])
        return next(iter(self.crossed_junctions(passage)), linking)

    def passages(self) -> Iterator[Passage]:
        for origin in list(self._onward):
            if is_road(self.section(origin)):
                yield from self._passages_from(origin)

    def _passages_from(self, origin: Piece) -> Iterator[Passage]:
        seen: set[Piece] = set()
        trails: list[tuple[Piece, ...]] = [(origin,)]
        for trail in trails:
            for piece in self._onward[trail[-1]]:
                if is_road(self.section(piece)):
                    yield Passage(origin, trail[1:], piece)
                elif piece not in seen and len(trail) < _LONGEST_PASSAGE:
                    seen.add(piece)
                    trails.append((*trail, piece))

    def _s(self, face: _Face) -> float:
        return self.section(face).s_at(face.end)

    def _road_end(self, road: SourceRoad, end: RoadEnd) -> _Face:
        return _Face(road.id, 0 if end == "start" else len(road.sections) - 1, end)

    def _road(self, element: Element, attribute: str) -> SourceRoad:
        if (name := element.get(attribute)) is None:
            raise flaw(element, f"lacks the attribute {attribute}")
        if name not in self.roads:
            raise flaw(element, f"names road {name}, which is missing")
        return self.roads[name]

    def _nearest_ends(self, ones: list[_Face], others: list[_Face]) -> tuple[_Face, _Face]:
        def gap(pair: tuple[_Face, _Face]) -> float:
            one, other = (self.roads[face.road].point(self._s(face)) for face in pair)
            return np.inf if pair[0] == pair[1] else float(np.linalg.norm(one - other))

        pairs = list(product(ones, others))
        return pairs[0] if len(pairs) == 1 else min(pairs, key=gap)

    def _contacts(self, road: SourceRoad, link: Element) -> list[_Face]:
        """The end that a link names, or both if it names none."""
        ends = [end for end in LINK_NAMES if end == link.get("contactPoint")]
        return [self._road_end(road, end) for end in ends or LINK_NAMES]

    def _linked_faces(self, link: Element, near: list[_Face]) -> list[_Face]:
        """A road's end, or the two sections that meet at the link's `elementS`."""
        road = self._road(link, "elementId")
        if "elementS" not in link.attrib:
            return [self._nearest_ends(near, self._contacts(road, link))[1]]
        s = number(link, "elementS")
        faces = (_Face(road.id, *it) for it in product(range(len(road.sections)), LINK_NAMES))
        if found := [face for face in faces if abs(self._s(face) - s) <= SHORTEST_SECTION]:
            return found
        raise flaw(link, f"lies beyond the end of road {road.id}")

    def _join(
        self,
        ones: list[_Face],
        one_lane: int,
        others: list[_Face],
        other_lane: int,
        junction: str | None = None,
    ) -> None:
        """Link two lanes, whichever way they can be driven."""
        sides = [
            [(face, lane) for face in faces if (lane := self.section(face).lanes.get(lane_id))]
            for faces, lane_id in ((ones, one_lane), (others, other_lane))
        ]
        if not all(sides):
            if any(lane.ways for side in sides for _, lane in side):
                face, lane_id = (others[0], other_lane) if sides[0] else (ones[0], one_lane)
                what = f"a link to lane {lane_id}, which is missing at s={self._s(face):g},"
                owner = self.roads[face.road].element
                self._repairs.add(owner, self._s(face), f"{what} is left out")
            return
        for origins, targets in (sides, sides[::-1]):
            for (face, lane), (next_face, next_lane) in product(origins, targets):
                origin = Piece(face.road, face.section, lane.id, face.end == "end")
                target = Piece(*next_face[:2], next_lane.id, next_face.end == "start")
                if origin.forward in lane.ways and target.forward in next_lane.ways:
                    self._onward[origin][target] = junction
                    self._before[target].add(origin)

    def _join_lanes_that_meet(self, here: _Face, there: _Face) -> None:
        """Lead each lane that names no other into the one that begins where it ends.

        Only connections lead into a junction, as a turn that they lack is banned.
        """
        if self.section(there).junction and not self.section(here).junction:
            return
        for lane in self.section(here).lanes.values():
            piece = Piece(here.road, here.section, lane.id, here.end == "end")
            if piece.forward not in lane.ways or lane.links[here.end] or self._onward.get(piece):
                continue
            if (end := self._wide_lanes(here).get(lane.id)) is not None:
                for other, start in self._wide_lanes(there).items():
                    if np.linalg.norm(start - end) < _MEET_WITHIN:
                        self._join([here], lane.id, [there], other)

    def _wide_lanes(self, face: _Face) -> dict[int, Floats]:
        """The middle of each lane that has not tapered away."""
        road, section = self.roads[face.road], self.section(face)
        s = stations(section.start, section.end)[[0 if face.end == "start" else -1]]
        wide = (key for key, width in section.widths(s).items() if width[0] >= NARROWEST_LANE / 2)
        return {key: road.lane_centre(section, key, s)[0] for key in wide}

    def _link_sections(self, road: SourceRoad) -> None:
        for index in range(1, len(road.sections)):
            faces = _Face(road.id, index - 1, "end"), _Face(road.id, index, "start")
            self._meetings.append(faces)
            for here, there in (faces, faces[::-1]):
                for lane in self.section(here).lanes.values():
                    runs_on = self.section(there).lanes.get(lane.id) is lane
                    for linked in [lane.id] if runs_on else lane.links[here.end]:
                        self._join([here], lane.id, [there], linked)

    def _link_road(self, road: SourceRoad, end: RoadEnd) -> None:
        link = road.element.find(f"link/{LINK_NAMES[end]}")
        if link is None or link.get("elementId", "-1") in ("", "-1"):
            return
        if link.get("elementType") == "junction":
            if link.get("elementId") not in self._junctions:
                raise flaw(link, f"names junction {link.get('elementId')}, which is missing")
            return
        here = self._road_end(road, end)
        there = self._linked_faces(link, [here])
        self._meetings += product([here], there)
        for lane in self.section(here).lanes.values():
            for linked in lane.links[end]:
                self._join([here], lane.id, there, linked)

    def _connect(self, junction: str, connection: Element) -> None:
        before, after = connection.find("predecessor"), connection.find("successor")
        if before is not None and after is not None:  # a virtual one, which has no road of its own
            roads = self._road(after, "elementId"), self._road(before, "elementId")
            incoming = self._linked_faces(before, self._contacts(roads[0], after))
            onward = self._linked_faces(after, incoming)
        elif connection.get("incomingRoad") == "-1":
            return
        else:
            incoming, onward = self._connected_faces(junction, connection)
        self._meetings += product(incoming, onward)
        pairs = [
            (whole_number(it, "from"), whole_number(it, "to")) for it in connection.iter("laneLink")
        ]
        lanes = self.section(onward[0]).lanes
        if not pairs and not any(lane.links[onward[0].end] for lane in lanes.values()):
            sign = -1 if len(incoming) == 1 and incoming[0].end == onward[0].end else 1
            shared = (it for it in lanes if sign * it in self.section(incoming[0]).lanes)
            pairs = [(sign * lane_id, lane_id) for lane_id in shared]
        for from_lane, to_lane in pairs:
            self._join(incoming, from_lane, onward, to_lane, junction)

    def _connected_faces(
        self, junction: str, connection: Element
    ) -> tuple[list[_Face], list[_Face]]:
        incoming = self._road(connection, "incomingRoad")
        is_direct = "linkedRoad" in connection.attrib
        onward = self._road(connection, "linkedRoad" if is_direct else "connectingRoad")
        contacts = self._contacts(onward, connection)
        for contact in contacts:
            back = onward.element.find(f"link/{LINK_NAMES[contact.end]}[@elementS]")
            if back is not None and back.get("elementId") == incoming.id:
                return self._linked_faces(back, [contact]), [contact]
        ends = [
            end
            for end, name in LINK_NAMES.items()
            for link in incoming.element.findall(f"link/{name}[@elementType='junction']")
            if link.get("elementId") == junction
        ]
        mouths = [self._road_end(incoming, end) for end in ends or LINK_NAMES]
        mouth, contact = self._nearest_ends(mouths, contacts)
        return [mouth], [contact]


def is_road(section: LaneSection) -> bool:
    """Whether a section becomes a road of the document, rather than part of a movement."""
    is_long = section.end - section.start >= SHORTEST_SECTION
    return section.junction is None and is_long and bool(section.lanes)
