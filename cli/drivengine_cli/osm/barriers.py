"""Cuts ways at the barriers that stop cars, and marks the parts that only larger vehicles avoid."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, pairwise

from drivengine_cli.osm.access import CAR, Classes, barred_at_node
from drivengine_cli.osm.extract import Node, Way

_GAP = 6.0  # m either side of a barrier, so that cars at the two ends are clear of one another


class Barriers:
    def __init__(self, ways: Sequence[Way], nodes: dict[int, Node]) -> None:
        """The new ends of ways are added to `nodes`."""
        self._nodes, self._unused_ids = nodes, count(max(0, *nodes) + 1)
        self._uses = Counter(node for way in ways for pair in pairwise(way.nodes) for node in pair)
        self._barred: Mapping[int, Classes] = {
            node: barred
            for node in self._uses
            if nodes[node].tags and (barred := barred_at_node(nodes[node].tags))
        }

    def pieces(self, way: Way) -> Iterator[tuple[Way, Classes]]:
        """Each with the classes that its nodes keep out."""
        if self._barred.keys().isdisjoint(way.nodes):
            yield way, frozenset()
            return
        inner = range(1, len(way.nodes) - 1)
        cuts = [
            at for at in inner if self._uses[way.nodes[at]] > 2 or self._stops_cars(way.nodes[at])
        ]
        for first, last in pairwise([0, *cuts, len(way.nodes) - 1]):
            run = way.nodes[first : last + 1]
            run = self._stopped_short(self._stopped_short(run)[::-1])[::-1]
            if len(run) > 1:
                limits = (self._barred.get(node, frozenset()) for node in run)
                yield Way(run, way.tags), frozenset().union(*limits)

    def _stops_cars(self, node: int) -> bool:
        return CAR in self._barred.get(node, ())

    def _stopped_short(self, run: list[int]) -> list[int]:
        """Of its last node, if that is a barrier. Nothing is left of a run that is too short."""
        if not run or not self._stops_cars(run[-1]):
            return run
        lacking = _GAP
        for index in reversed(range(len(run) - 1)):
            near, far = self._nodes[run[index + 1]], self._nodes[run[index]]
            if (length := abs(near.towards(far))) > lacking + 1.0:
                share, end = max(lacking, 0.0) / length, next(self._unused_ids)
                self._nodes[end] = Node(
                    near.longitude + share * (far.longitude - near.longitude),
                    near.latitude + share * (far.latitude - near.latitude),
                    {},
                )
                return [*run[: index + 1], end]
            lacking -= length
        return []
