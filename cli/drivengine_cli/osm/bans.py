"""Writes into a net whom its edges are closed to, and the restrictions that netconvert lacks."""

from collections.abc import Iterable, Mapping
from itertools import groupby, pairwise

from lxml import etree

from drivengine_cli.osm.access import Classes
from drivengine_cli.osm.net import Net, bar, ways_of
from drivengine_cli.osm.restrictions import Restriction


def bar_classes(net: Net, barred: Mapping[int, Classes]) -> None:
    """`barred` is by way."""
    for edge in net.edges.values() if barred else ():
        if classes := [name for way in ways_of(edge) for name in barred.get(way, ())]:
            for lane in edge.iterfind("lane"):
                bar(lane, classes)


def ban_turns(net: Net, restrictions: Iterable[Restriction]) -> None:
    for restriction in restrictions:
        route = _route_of(net, restriction)
        if route and restriction.value.startswith("no_"):
            _ban(net, route, restriction.classes)
        elif route:
            for count, (edge, wanted) in enumerate(pairwise(route), 1):
                for other in sorted(net.successors(edge) - {wanted}):
                    _ban(net, [*route[:count], other], restriction.classes)


def _route_of(net: Net, restriction: Restriction) -> list[str]:
    """Its edges, or none if the net has no such route."""
    turns = [it for it in pairwise(restriction.path) if it[0].end in net.junction_at]
    visits = [list(own) for _, own in groupby(turns, lambda it: net.junction_at[it[0].end])]
    found = [net.edge_of(visit[0][0], "to") for visit in visits]
    found += [net.edge_of(visit[-1][1], "from") for visit in visits[-1:]]
    route = [edge for edge in found if edge]
    return (
        route if route == found and all(b in net.successors(a) for a, b in pairwise(route)) else []
    )


def _ban(net: Net, route: list[str], classes: Classes) -> None:
    """Where a route can be entered or left in only one way, less of it has to be remembered."""
    while len(route) > 2 and len(net.feeders(route[1])) == 1:
        route = route[1:]
    while len(route) > 2 and len(net.successors(route[-2])) == 1:
        route = route[:-1]
    if len(route) == 2:
        for connection in net.connections_from(route[0]):
            if connection.get("to") == route[1]:
                bar(net.internal_lane(connection), classes)
    else:
        edge = net.edges[route[0]]
        value = f"{' '.join(route[1:])};{' '.join(sorted(classes))}"
        etree.SubElement(edge, "param", key=f"bannedRoute{len(edge)}", value=value)
