"""Writes OpenStreetMap's pedestrian crossings into the net, which netconvert makes without them."""

import numpy as np
from lxml import etree
from scipy.spatial import KDTree

from drivengine_cli.osm.extract import Tags
from drivengine_cli.osm.net import Net
from drivengine_cli.osm.streets import Streets

_MARKED = "zebra", "marked", "uncontrolled", "traffic_signals"


def add_crossings(net: Net, streets: Streets) -> None:
    """Each is placed from the nearest junction, where the projection is as good as a rotation."""
    crossings = {key: it for key, it in sorted(streets.nodes.items()) if _is_crossing(it.tags)}
    known = net.lone_junctions()
    nodes, places = [streets.nodes[it] for it in known], np.array([*known.values()])
    if not crossings or len(nodes) < 2:
        return
    local = np.array([nodes[0].towards(it) for it in nodes])
    spread = local - local.mean()
    turn = (places - places.mean()) @ spread.conj() / (spread @ spread.conj())
    tree = KDTree(np.column_stack([local.real, local.imag]))
    for key, node in crossings.items():
        here = nodes[0].towards(node)
        nearest = tree.query((here.real, here.imag))[1]
        place = places[nearest] + turn * nodes[nearest].towards(node)
        name, state = f":crossing{key}", "M" if _is_marked(node.tags) else "m"
        edge = etree.SubElement(net.root, "edge", id=name, function="crossing")
        etree.SubElement(edge, "lane", shape=f"{place.real:.2f},{place.imag:.2f}")
        etree.SubElement(net.root, "connection", to=name, state=state)


def _is_crossing(tags: Tags) -> bool:
    is_tagged = tags.get("highway") == "crossing" or tags.get("crossing") in _MARKED
    return is_tagged and tags.get("crossing") != "no" and "railway" not in tags


def _is_marked(tags: Tags) -> bool:
    if "crossing:markings" in tags and tags.get("crossing") != "traffic_signals":
        return tags["crossing:markings"] != "no"
    return tags.get("crossing") in _MARKED or tags.get("crossing_ref") == "zebra"
