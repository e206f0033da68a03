"""Reads OpenStreetMap's PBF through osmium, once it is known to be small enough."""

from collections.abc import Iterator
from typing import Any

import osmium

from drivengine import MapError
from drivengine_cli.osm import areas
from drivengine_cli.osm.extract import HIGHWAYS, Extract, Member
from drivengine_cli.packing import check_size

_BLOB_SIZE, _UNPACKED_SIZE = 3, 2  # field numbers in a BlobHeader and a Blob


def read_pbf(data: bytes) -> Extract:
    """Reads once for each kind of object, so that only the nodes that are needed are kept."""
    check_size(sum(_unpacked_sizes(memoryview(data))))
    extract, highways = Extract(), osmium.filter.TagFilter(*(("highway", it) for it in HIGHWAYS))
    try:
        for way in _objects(data, osmium.osm.WAY, highways):
            extract.add_way(way.id, [it.ref for it in way.nodes], dict(way.tags))
        for relation in _objects(
            data, osmium.osm.RELATION, osmium.filter.KeyFilter("type", "route")
        ):
            kind, route = (relation.tags.get(it, "") for it in ("type", "route"))
            if kind.startswith("restriction") or "bus" in route:
                members = [Member(it.type, it.ref, it.role) for it in relation.members]
                extract.add_relation(relation.id, members, dict(relation.tags))
            elif kind == "multipolygon":
                ways = [(it.role, it.ref) for it in relation.members if it.type == "w"]
                extract.add_multipolygon(relation.id, ways, dict(relation.tags))
        _read_lines(data, extract)
        wanted = {node for way in extract.ways.values() for node in way.nodes}
        wanted |= {it for line in extract.lines.values() for it in line if isinstance(it, int)}
        wanted |= {it.id for route in extract.routes.values() for it in route.members}
        # osmium's own filter by id takes no negative ones, which JOSM gives to new objects.
        for node in _objects(data, osmium.osm.NODE):
            if node.id in wanted and node.location.valid():
                extract.add_node(node.id, node.lon, node.lat, dict(node.tags))
    except (RuntimeError, ValueError, IndexError, osmium.InvalidLocationError) as error:
        raise MapError(f"the OpenStreetMap data is damaged: {error}") from None
    return extract


def _read_lines(data: bytes, extract: Extract) -> None:
    members = {way for it in extract.multipolygons.values() for way in it.ways}
    for way in _objects(data, osmium.osm.WAY):
        tags = dict(way.tags) if any(key in way.tags for key in areas.AREA_KEYS) else {}
        if way.id in members or areas.is_shown(tags):
            extract.add_line(way.id, [it.ref for it in way.nodes], tags)


def _objects(data: bytes, kind: osmium.osm.osm_entity_bits, *filters: Any) -> Iterator[Any]:
    reader: Any = osmium.FileProcessor(osmium.io.FileBuffer(data, "pbf"), kind)
    for chosen in filters:
        reader.with_filter(chosen)
    return (item for item in reader if item.visible)


def _unpacked_sizes(pbf: memoryview) -> Iterator[int]:
    """Each block says how large it unpacks, and osmium unpacks no more than that."""
    while pbf:
        blob_start = 4 + int.from_bytes(pbf[:4])
        size = _integer_field(pbf[4:blob_start], _BLOB_SIZE)
        if not size or blob_start + size > len(pbf):
            raise MapError("the PBF file is damaged or cut short")
        yield max(size, _integer_field(pbf[blob_start : blob_start + size], _UNPACKED_SIZE))
        pbf = pbf[blob_start + size :]


def _integer_field(message: memoryview, number: int) -> int:
    """Of a protocol buffer that holds only integers and strings; 0 if it is absent."""
    found = 0
    while message:
        key, message = _varint(message)
        value, message = _varint(message)
        if key & 7:  # a string, of that length
            message = message[value:]
        elif key >> 3 == number:
            found = value
    return found


def _varint(data: memoryview) -> tuple[int, memoryview]:
    value = 0
    for index, byte in enumerate(data[:10]):
        value |= (byte & 0x7F) << 7 * index
        if byte < 0x80:
            return value, data[index + 1 :]
    raise MapError("the PBF file is damaged or cut short")
