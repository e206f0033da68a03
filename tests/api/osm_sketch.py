"""Tiny OpenStreetMap files, with places in metres from a spot in the sea."""

import osmium

_DEGREE = 111_195  # m, near the equator


def _tags(tags):
    return "".join(f'<tag k="{key}" v="{value}"/>' for key, value in tags.items())


def node(number, x, y, marks="", **tags):
    place = f'lat="{1 + y / _DEGREE:.7f}" lon="{3 + x / _DEGREE:.7f}"'
    return f'<node id="{number}" {place} {marks}>{_tags(tags)}</node>'


def way(number, nodes, marks="", highway="residential", **tags):
    references = "".join(f'<nd ref="{it}"/>' for it in nodes)
    return f'<way id="{number}" {marks}>{references}{_tags({"highway": highway} | tags)}</way>'


def no_left_turn(origin, via, target):
    return f"""<relation id="1">
    <member type="way" ref="{origin}" role="from"/><member type="node" ref="{via}" role="via"/>
    <member type="way" ref="{target}" role="to"/>
    {_tags({"type": "restriction", "restriction": "no_left_turn"})}</relation>"""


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
