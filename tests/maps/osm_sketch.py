"""Tiny OpenStreetMap files, with places in metres from a spot in the sea."""

import math

import osmium

_DEGREE = 111_195  # m along a meridian


def tagged(tags):
    return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())


def node(number, x, y, marks="", near=(1, 3), **tags):
    """`near` is the latitude and longitude of another spot."""
    east = x / _DEGREE / math.cos(math.radians(near[0]))
    place = f'lat="{near[0] + y / _DEGREE:.7f}" lon="{near[1] + east:.7f}"'
    return f'<node id="{number}" {place} {marks}>{tagged(tags)}</node>'


def way(number, nodes, marks="", highway="residential", **tags):
    references = "".join(f'<nd ref="{it}"/>' for it in nodes)
    return f'<way id="{number}" {marks}>{references}{tagged({"highway": highway} | tags)}</way>'


def restriction(origin, via, target, **tags):
    """`via` is a node, or a list of ways."""
    vias = [("way", it, "via") for it in via] if isinstance(via, list) else [("node", via, "via")]
    members = "".join(
        f'<member type="{kind}" ref="{number}" role="{role}"/>'
        for kind, number, role in [("way", origin, "from"), *vias, ("way", target, "to")]
    )
    return f'<relation id="1">{members}{tagged({"type": "restriction"} | tags)}</relation>'


def no_left_turn(origin, via, target):
    return restriction(origin, via, target, restriction="no_left_turn")


def osm(*objects):
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', '<osm version="0.6">', *objects, "</osm>"]
    return "\n".join(lines)


def as_pbf(text, folder):
    path = folder / "written.osm.pbf"
    with osmium.SimpleWriter(path, overwrite=True) as writer:
        for item in osmium.FileProcessor(osmium.io.FileBuffer(text.encode(), "osm")):
            writer.add(item)
    return path.read_bytes()


# Ways 11 to 14 run east, north, west and south from node 5.
ENDS = [node(1, 150, 0), node(2, 0, 150), node(3, -150, 0), node(4, 0, -150)]
NODES = [*ENDS, node(5, 0, 0)]
WAYS = [way(11, [5, 1], name="Große Straße"), way(12, [5, 2]), way(13, [5, 3]), way(14, [5, 4])]
CROSSROADS = osm(*NODES, *WAYS)
