"""Writes signs and mini-roundabouts into a net, as netconvert reads neither."""

import cmath
import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

from lxml.etree import _Element as Element

from drivengine_cli.osm.controls import Sign
from drivengine_cli.osm.net import Net, heading_at

_STATES = {"give_way": "m", "stop": "s"}  # of a connection
_SAME_ARM = 0.35  # radians between a way in and a way out
_UNSIGNALLED = ("priority", "right_before_left", "left_before_right", "zipper")

_GivesWay = Callable[[Element, Element, bool], bool]  # one link, to another; and whether it did


def put_up_signs(net: Net, signs: Iterable[Sign]) -> None:
    """An arm with a sign gives way to those without. Among equals, netconvert's order stays."""
    by_junction = defaultdict(list)
    for sign in signs:
        junction = net.junction_at.get(sign.junction)
        if junction is not None and junction.get("type") in _UNSIGNALLED:
            by_junction[junction].append(sign)
    for junction, own in by_junction.items():
        arms = {it.get("from", "") for it in net.links_of(junction)}
        signed = {arm: sign.kind for sign in own for arm in _arms_under(net, sign, junction)}
        if len(arms) > 1 and all(signed.get(arm) == "stop" for arm in arms):
            junction.set("type", "allway_stop")
        elif signed:
            _rank(net, junction, signed)


def make_mini_roundabouts(net: Net, nodes: Iterable[int], left_hand: bool) -> None:
    """Everyone gives way to those who come round the middle past their own arm."""
    sense = -1 if left_hand else 1

    def bearing(link: Element, end: str) -> float:
        """Of the arm that it comes `from` or goes `to`, in the direction of the traffic."""
        edge = net.edges[link.get(end, "")]
        outward = -heading_at(edge, "to") if end == "from" else heading_at(edge, "from")
        return sense * cmath.phase(outward)

    def is_passed_by(link: Element, other: Element) -> bool:
        start = bearing(other, "from")
        entry = (bearing(link, "from") - start) % math.tau
        return 0 < entry < (bearing(other, "to") - start) % math.tau - _SAME_ARM

    def gives_way(link: Element, other: Element, _before: bool) -> bool:
        return is_passed_by(link, other) and not is_passed_by(other, link)

    for junction in (net.junction_at.get(node) for node in nodes):
        if junction is not None and junction.get("type") in _UNSIGNALLED:
            for link in net.links_of(junction):
                link.set("state", _STATES["give_way"])
            _reorder(net, junction, gives_way)


def _arms_under(net: Net, sign: Sign, junction: Element) -> set[str]:
    links = net.links_of(junction)
    arms = {it.get("from", "") for it in links}
    if sign.is_for_all:
        return arms
    if sign.approach:
        return arms & {net.edge_of(sign.approach, "to")}
    main = {it.get("from", "") for it in links if it.get("state") == "M"}
    if junction.get("type") == "priority" or len(arms) < 2:
        return arms - main
    # Among streets of one rank, the main road is the one that runs straightest through.
    headings = {arm: heading_at(net.edges[arm], "to") for arm in sorted(arms)}
    pairs = ((a, b) for a in headings for b in headings if a < b)
    return arms - set(min(pairs, key=lambda it: abs(headings[it[0]] + headings[it[1]])))


def _rank(net: Net, junction: Element, signed: Mapping[str, str]) -> None:
    links = net.links_of(junction)
    main = {it.get("from", "") for it in links if it.get("state") == "M"}
    # Where the signs agree with netconvert, a side road that lacks its own is still one.
    agree = junction.get("type") == "priority" and main.isdisjoint(signed)
    for link in links:
        if (arm := link.get("from", "")) in signed:
            link.set("state", _STATES[signed[arm]])
        elif not agree:
            link.set("state", "M")

    def gives_way(link: Element, other: Element, before: bool) -> bool:
        is_minor, is_other_minor = (it.get("from") in signed for it in (link, other))
        return before if is_minor == is_other_minor else is_minor

    if not agree:
        _reorder(net, junction, gives_way)


def _reorder(net: Net, junction: Element, gives_way: _GivesWay) -> None:
    """A request lists the links that it gives way to, and its foes, from the last to the first."""
    junction.set("type", "priority")
    links = net.links_of(junction)
    for link, request in zip(links, junction.iterfind("request"), strict=False):
        bits = zip(links[::-1], request.get("foes", ""), request.get("response", ""), strict=False)
        response = (foe == "1" and gives_way(link, it, old == "1") for it, foe, old in bits)
        request.set("response", "".join("01"[bit] for bit in response))
