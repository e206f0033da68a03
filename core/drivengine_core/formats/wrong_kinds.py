"""Says what a file is, when it is no map that the engine reads."""

import re
from collections.abc import Container

_EXPECTED = "expected a DrivEngine road document (JSON), OpenDRIVE or a SUMO net"
_OSM = (
    "this is OpenStreetMap data, which the command line converts: "
    "run `drivengine import FILE -o map.json` and open the result"
)
_GEOJSON = (
    "this is GeoJSON, which does not say where roads join or how they are driven: download the "
    "area as OpenStreetMap data instead, with Export on openstreetmap.org, as raw OSM data from "
    "Overpass, or as an .osm.pbf extract"
)
_SIGNATURES = {
    re.compile(pattern, re.DOTALL): message
    for pattern, message in {
        rb"\0\0..\n\tOSMHeader": _OSM,
        rb"PK\x03\x04": "this is a zip archive, not a map: unpack it first",
        rb".{257}ustar": "this is a tar archive, not a map: unpack it first",
        rb"7z\xbc\xaf": "this is a 7z archive, not a map: unpack it first",
        rb"BZh[1-9]": "this is packed with bzip2, and only gzip is read: unpack it first",
        rb"\xfd7zXZ": "this is packed with xz, and only gzip is read: unpack it first",
        rb"\x28\xb5\x2f\xfd": "this is packed with zstd, and only gzip is read: unpack it first",
        rb"\x1f\x8b": "this is gzipped twice: unpack it first",
        rb"\x89PNG": f"this is a PNG image, not a map: {_EXPECTED}",
        rb"\xff\xd8\xff": f"this is a JPEG image, not a map: {_EXPECTED}",
        rb"DRIVBAKE": "this is a baked network, for `Network.from_bytes`: open its map instead",
        rb"glTF": f"this is a glTF model, not a map: {_EXPECTED}",
        rb"version https://git-lfs": "this is a Git LFS pointer, not a map: run `git lfs pull`",
    }.items()
}
_USE_THE_NET = "open the network, whose name usually ends in .net.xml"
_BUILD_THE_NET = "make a network of it with SUMO's netconvert"
_ROOTS = {
    "osm": _OSM,
    "osmChange": "this is an osmChange file, which lists edits and is not a map: "
    "export the area itself",
    "OpenSCENARIO": "this is an OpenSCENARIO file, not a map: open the OpenDRIVE file it names",
    "routes": f"this is a SUMO route file, not a map: {_USE_THE_NET}",
    "additional": f"this is a SUMO additional file, not a map: {_USE_THE_NET}",
    **dict.fromkeys(
        ("configuration", "sumoConfiguration", "netconvertConfiguration"),
        f"this is a SUMO configuration, not a map: {_USE_THE_NET}",
    ),
    "nodes": f"this is a SUMO node file, not a map: {_BUILD_THE_NET}",
    "edges": f"this is a SUMO edge file, not a map: {_BUILD_THE_NET}",
}


def why_not_these_bytes(data: bytes) -> str:
    """For what is neither JSON nor XML."""
    known = (message for signature, message in _SIGNATURES.items() if signature.match(data))
    return next(known, f"this is not a map: {_EXPECTED}")


def why_not_this_json(keys: Container[str]) -> str | None:
    """By the keys of its outermost object."""
    if "type" in keys and any(it in keys for it in ("features", "geometry", "coordinates")):
        return _GEOJSON
    return _OSM if "elements" in keys else None


def why_not_this_root(tag: str) -> str:
    return _ROOTS.get(tag, f"this XML has the root element <{tag}>: {_EXPECTED}")
