"""Reads the JSON of Overpass, and of OpenStreetMap's own server."""

import json
import math

import msgspec

from drivengine import MapError
from drivengine_cli.osm.extract import Extract, Line, Member, Node, check_remark


class _Place(msgspec.Struct):
    lon: float = math.inf  # one with no place is cut out of its way later
    lat: float = math.inf


class _Member(msgspec.Struct):
    type: str
    ref: int
    role: str = ""
    geometry: list[_Place | None] = []


class _Element(_Place, kw_only=True):
    type: str
    id: int
    tags: dict[str, str | int | float] = {}
    visible: bool = True
    nodes: list[int] = []
    geometry: list[_Place | None] = []  # of a way's nodes, with `out geom`
    members: list[_Member] = []


class _File(msgspec.Struct):
    elements: list[_Element]
    remark: str = ""


def read_json(data: bytes) -> Extract:
    try:
        file = msgspec.convert(json.loads(data), _File, strict=False)
    except msgspec.ValidationError as error:
        raise MapError(f"the OpenStreetMap data is damaged: {error}") from None
    except (ValueError, RecursionError) as error:
        raise MapError(f"the JSON is malformed or cut short: {error}") from None
    check_remark(file.remark)
    extract = Extract()
    for element in (it for it in file.elements if it.visible):
        tags = {key: str(value) for key, value in element.tags.items()}
        if element.type == "node":
            extract.add_node(element.id, element.lon, element.lat, tags)
        elif element.type == "way":
            extract.add_way(element.id, _nodes_of(extract, element), tags)
            extract.add_line(element.id, _line(element.geometry) or [*element.nodes], tags)
        elif element.type == "relation":
            members = [Member(it.type[:1], it.ref, it.role) for it in element.members]
            extract.add_relation(element.id, members, tags)
            ways = [it for it in element.members if it.type == "way"]
            lines = [(it.role, _line(it.geometry) or it.ref) for it in ways]
            extract.add_multipolygon(element.id, lines, tags)
    return extract


def _line(places: list[_Place | None]) -> Line:
    return [Node(it.lon, it.lat, {}) for it in places if it]


def _nodes_of(extract: Extract, way: _Element) -> list[int]:
    places = [it or _Place() for it in way.geometry]
    if not way.nodes:
        return [extract.add_node(None, it.lon, it.lat, {}) for it in places]
    for number, place in zip(way.nodes, places, strict=False):
        extract.add_node(number, place.lon, place.lat, {})
    return way.nodes
