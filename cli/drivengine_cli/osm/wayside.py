"""Writes crossings, parking, cycle lanes and bus lines into the net that netconvert has made."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
from lxml import etree
from scipy.spatial import KDTree

from drivengine_cli.osm.extract import Extract, Node, Relation, Tags
from drivengine_cli.osm.net import Net
from drivengine_cli.osm.streets import Streets

_MARKED = "zebra", "marked", "uncontrolled", "traffic_signals"
_PARKED = "parallel", "diagonal", "perpendicular", "marked", "lane", "street_side", "half_on_kerb"
_TO_THE_KERB = 5.0  # m from the middle of a way, for a stop that is mapped on that
_MOST_STOPS, _MOST_LINES = 500, 1000


class _Projection:
    """Places each node from the nearest junction, where a projection is as good as a rotation."""

    def __init__(self, nodes: list[Node], places: list[complex]) -> None:
        self._nodes, self._places = nodes, np.array(places)
        local = np.array([nodes[0].towards(it) for it in nodes])
        spread = local - local.mean()
        self.turn = (self._places - self._places.mean()) @ spread.conj() / (spread @ spread.conj())
        self._tree = KDTree(np.column_stack([local.real, local.imag]))

    def __call__(self, node: Node) -> complex:
        here = self._nodes[0].towards(node)
        nearest = self._tree.query((here.real, here.imag))[1]
        return complex(self._places[nearest] + self.turn * self._nodes[nearest].towards(node))


def add_wayside(net: Net, streets: Streets, extract: Extract, *, left_hand: bool) -> None:
    if len(known := net.lone_junctions()) < 2:
        return
    place_of = _Projection([streets.nodes[it] for it in known], [*known.values()])
    for key, node in sorted(streets.nodes.items()):
        if _is_crossing(node.tags):
            name, state = f":crossing{key}", "M" if _is_marked(node.tags) else "m"
            edge = etree.SubElement(net.root, "edge", id=name, function="crossing")
            etree.SubElement(edge, "lane", shape=_shape([place_of(node)]))
            etree.SubElement(net.root, "connection", to=name, state=state)
    for way in streets.ways.values():
        for side, step in (("right", 1), ("left", -1)):
            for tag in _strips_on(way.tags, side, is_kerb_side=(side == "left") == left_hand):
                places = (place_of(streets.nodes[it]) for it in way.nodes[::step])
                etree.SubElement(net.root, tag, shape=_shape(places))
    for name, stops in _distinct_lines(extract).items():
        kerbs = _kerbs_of(stops, extract.nodes, streets, place_of, 1j if left_hand else -1j)
        etree.SubElement(net.root, "busLine", name=name, shape=_shape(kerbs))


def _shape(places: Iterable[complex]) -> str:
    return " ".join(f"{it.real:.2f},{it.imag:.2f}" for it in places)


def _is_crossing(tags: Tags) -> bool:
    is_tagged = tags.get("highway") == "crossing" or tags.get("crossing") in _MARKED
    return is_tagged and tags.get("crossing") != "no" and "railway" not in tags


def _is_marked(tags: Tags) -> bool:
    if "crossing:markings" in tags and tags.get("crossing") != "traffic_signals":
        return tags["crossing:markings"] != "no"
    return tags.get("crossing") in _MARKED or tags.get("crossing_ref") == "zebra"


def _strips_on(tags: Tags, side: str, *, is_kerb_side: bool) -> Iterator[str]:
    def first(*keys: str) -> str | None:
        return next((tags[it] for it in keys if it in tags), None)

    if first(*(f"parking:{old}{it}" for old in ("", "lane:") for it in (side, "both"))) in _PARKED:
        yield "parking"
    plain = ["cycleway"] * (is_kerb_side or tags.get("oneway") != "yes")
    if first(f"cycleway:{side}", "cycleway:both", *plain) == "lane":
        yield "cycleLane"


def _distinct_lines(extract: Extract) -> dict[str, list[int]]:
    """The nodes of their stops, by name. One whose stops another has as well is left out."""
    routes = [(key, it, _stops_of(it, extract.nodes)) for key, it in sorted(extract.routes.items())]
    lines: dict[str, list[int]] = {}
    for key, route, stops in sorted(routes, key=lambda it: -len(it[2])):
        is_new = len({*stops}) > 1 and not any({*stops} <= {*it} for it in lines.values())
        if is_new and len(lines) < _MOST_LINES:
            name = "".join(filter(str.isprintable, route.tags.get("ref", "")))[:100]
            lines[f"{name} ({key})".strip() if name in lines or not name else name] = stops
    return lines


def _stops_of(route: Relation, nodes: Mapping[int, Node]) -> list[int]:
    """Its platforms if the file has them, as those show the side of the road."""
    members = [it for it in route.members if it.kind == "n" and it.id in nodes]
    platforms = [it.id for it in members if "platform" in it.role]
    others = [it.id for it in members if "platform" not in it.role]
    return (platforms if len(platforms) >= len(others) else others)[:_MOST_STOPS]


def _kerbs_of(
    stops: list[int],
    nodes: Mapping[int, Node],
    streets: Streets,
    place_of: _Projection,
    kerbwards: complex,
) -> Iterator[complex]:
    for index, stop in enumerate(stops):
        before, after = (
            nodes[stops[max(index - 1, 0)]],
            nodes[stops[min(index + 1, len(stops) - 1)]],
        )
        segments = (it for own in streets.leaving.get(stop, ()) for it in (own, own.reverse))
        ways = [streets.vector_of(it) for it in segments if streets.is_driven(it)]
        units, onward = [it / abs(it) for it in ways if it], before.towards(after)
        way = max(units, key=lambda it: (it * onward.conjugate()).real, default=0j)
        yield place_of(nodes[stop]) + _TO_THE_KERB * kerbwards * way * place_of.turn
