"""The crossings of a network, each as a straight line."""

from collections.abc import Sequence

import numpy as np

from drivengine import Network, WalkwayKind
from drivengine_demo.arrays import Rows

CROSSING = np.dtype([("walkway", "i8"), ("ends", "f8", (2, 3)), ("width", "f8")])


def crossings_of(network: Network, kinds: Sequence[WalkwayKind]) -> Rows:
    """`CROSSING` rows. Their ends lie on the pavements."""
    points = network.walkways()
    points = points[np.isin(points["kind"], [it.value for it in kinds])]
    walkways, firsts, counts = np.unique(points["walkway"], return_index=True, return_counts=True)
    crossings = np.zeros(len(walkways), CROSSING)
    crossings["walkway"], crossings["width"] = walkways, points["width"][firsts]
    crossings["ends"] = points["position"][np.column_stack([firsts, firsts + counts - 1])]
    return crossings
