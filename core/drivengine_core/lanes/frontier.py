"""Which regions a route may need that cannot be found among the loaded ones."""

import math
from collections.abc import Mapping

import numpy as np

from drivengine_core.lanes.digraph import Digraph
from drivengine_core.lanes.graph import Graph, links_of, slots_of
from drivengine_core.lanes.layouts import BORDER
from drivengine_core.lanes.stored.regions import BakedManifest
from drivengine_core.records import NONE, Table, joined


def corridor(manifest: BakedManifest, start: int, goal: int) -> set[int]:
    """The goal's region, and the shortest chain of regions that leads there if there is one."""
    before = manifest.onward.search(start)[1]
    chain = [goal]
    while before[chain[-1]] > 0:
        chain.append(int(before[chain[-1]]))
    return set(chain)


def missing_regions(
    manifest: BakedManifest,
    graph: Graph,
    borders: Mapping[int, Table],
    ends: tuple[int, int],
    classes: int,
) -> list[int]:
    """The regions that could open a way between two slots, the most promising first.

    `borders` holds the loaded regions. A way that is not loaded has to leave them after the start
    and enter them before the goal. If it cannot do both, the list is empty: there is no such way.
    """
    lanes, (start, goal) = graph.lanes, ends
    first, last = (manifest.region_of(int(lanes[slot].id)) or 0 for slot in ends)
    from_start = manifest.onward.search(first)[0]
    if not lanes[goal].viable_in_map & classes or from_start[last] == math.inf:
        return []
    edges = joined(list(borders.values()), BORDER)
    edges = edges[~np.isin(edges["region"], list(borders))]
    slots = graph.lane_slots[slots_of(graph.lane_ids, edges["lane"])]
    if not lanes[goal].viable & classes:  # a connector whose far side is missing
        return sorted(set(edges["region"][(slots == goal) & edges["is_onward"]].tolist()))
    origins, targets = _ways(graph, start, classes)
    is_after = Digraph(len(lanes), origins, targets, np.zeros(len(origins))).search(start)[0] == 0
    is_before = Digraph(len(lanes), targets, origins, np.zeros(len(origins))).search(goal)[0] == 0
    leaving = set(edges["region"][edges["is_onward"] & is_after[slots]].tolist())
    entering = set(edges["region"][~edges["is_onward"] & is_before[slots]].tolist())
    detours = from_start + manifest.backward.search(last)[0]
    # The narrower side is the one that will run out first if there is no way at all.
    narrower = leaving if len(leaving) <= len(entering) else entering
    return sorted(narrower, key=lambda region: (detours[region], region))


def _ways(graph: Graph, start: int, classes: int) -> tuple[Table, Table]:
    """From and to, for links and lane changes, whether or not there is room for them."""
    lanes, (origins, targets) = graph.lanes, links_of(graph)
    beside, sides = np.nonzero(lanes["change"] != NONE)
    origins, targets = (
        np.append(origins, beside),
        np.append(targets, lanes["change"][beside, sides]),
    )
    is_open = lanes["viable_in_map"] & classes != 0
    kept = is_open[targets] & (is_open[origins] | (origins == start))
    return origins[kept], targets[kept]
