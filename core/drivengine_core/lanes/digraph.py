"""Shortest ways through numbered nodes, such as regions or lanes."""

import math

import numpy as np

from drivengine_core.records import NO_FLAGS, NONE, Flags, Floats, Table, layout
from drivengine_kernels import kernel

_EDGE = layout(target="i8", length="f8")
_NODE = layout(first_edge="i8", distance="f8", before="i8", queued="i8")


class Digraph:
    def __init__(self, size: int, origins: Table, targets: Table, lengths: Floats) -> None:
        order = np.argsort(origins, kind="stable")
        self._firsts = np.searchsorted(origins[order], np.arange(size + 1))
        self._edges = np.zeros(len(order), _EDGE)
        self._edges["target"], self._edges["length"] = targets[order], lengths[order]

    def search(self, start: int) -> tuple[Floats, Table]:
        """For each node, its distance and the node before it; or infinity and NONE."""
        nodes = np.zeros(len(self._firsts), _NODE)
        nodes["first_edge"], nodes["distance"], nodes["before"] = self._firsts, math.inf, NONE
        _relax(nodes, self._edges, start, np.zeros(len(nodes), np.bool))
        return nodes["distance"][:-1], nodes["before"][:-1]


@kernel(_NODE, _EDGE, int, NO_FLAGS)
def _relax(nodes: Table, edges: Table, start: int, is_queued: Flags) -> None:
    """Bellman and Ford's, with a ring of the nodes that have come nearer in the `queued` column."""
    nodes[start].distance, nodes[0].queued, head, tail = 0.0, start, 0, 1
    while head < tail:
        origin, head = nodes[head % len(nodes)].queued, head + 1
        is_queued[origin] = False
        for edge in edges[nodes[origin].first_edge : nodes[origin + 1].first_edge]:
            target, distance = nodes[edge.target], nodes[origin].distance + edge.length
            if distance < target.distance:
                target.distance, target.before = distance, origin
                if not is_queued[edge.target]:
                    nodes[tail % len(nodes)].queued, tail = edge.target, tail + 1
                    is_queued[edge.target] = True
