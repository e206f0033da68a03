"""Makes room for virtual junctions, which meet a main road part of the way along it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import number
from drivengine_core.formats.opendrive.source import SHORTEST_SECTION, SourceRoad


def cut_main_roads(roads: Mapping[str, SourceRoad], junctions: Mapping[str, Element]) -> None:
    """End a section wherever a link meets it, and give each junction its span of the main road.

    Through traffic then has movements too, whose conflicts with the branch are baked.
    """
    meetings: dict[tuple[str | None, str], list[float]] = defaultdict(list)
    for junction, link in _links(roads, junctions):
        if "elementS" in link.attrib and (main := link.get("elementId", "")) in roads:
            meetings[junction, main].append(number(link, "elementS"))
    for (junction, main), places in meetings.items():
        record = junctions.get(junction or "")
        if record is not None and record.get("mainRoad") == main:
            places += [number(record, name, places[0]) for name in ("sStart", "sEnd")]
        for s in places:
            roads[main].cut(s, SHORTEST_SECTION)
        for section in roads[main].sections:
            if min(places) < (section.start + section.end) / 2 < max(places):
                section.junction = section.junction or junction


def _links(
    roads: Mapping[str, SourceRoad], junctions: Mapping[str, Element]
) -> Iterator[tuple[str | None, Element]]:
    for road in roads.values():
        yield from ((road.junction, link) for link in road.element.iterfind("link/*"))
    for name, junction in junctions.items():
        yield from ((name, link) for link in junction.iterfind("connection/*"))
