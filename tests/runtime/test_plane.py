"""The runtime's own geometry and searches, beside Shapely's and SciPy's."""

import numpy as np
import pytest
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from drivengine_core.lanes import plane
from drivengine_core.lanes.digraph import Digraph
from drivengine_core.lanes.layouts import BOUNDS

pytestmark = pytest.mark.parametrize("seed", range(5))


def test_points_within_an_outline_or_on_it(seed):
    rng, angles = np.random.default_rng(seed), np.linspace(0, 2 * np.pi, 9)[:-1]
    outline = np.rint(np.c_[np.cos(angles), np.sin(angles)] * rng.uniform(4, 12, (8, 1)))
    points = rng.integers(-13, 14, (2000, 2)).astype(float)
    expected = shapely.intersects_xy(shapely.Polygon(outline), *points.T)
    assert plane.are_inside(outline, points).tolist() == expected.tolist()


def test_gaps_between_boxes_and_capsules(seed):
    rng = np.random.default_rng(seed)
    bounds, capsules = np.zeros(300, BOUNDS), np.zeros(4, plane.CAPSULE)
    bounds["low"] = rng.uniform(0, 1000, (300, 3))
    bounds["high"] = bounds["low"] + rng.uniform(1, 100, (300, 3))
    capsules["start"], capsules["radius"] = rng.uniform(0, 1000, (4, 2)), rng.uniform(0, 200, 4)
    capsules["end"] = capsules["start"] + rng.normal(0, 200, (4, 2)) * [[0], [1], [1], [1]]
    boxes = shapely.box(*bounds["low"].T[:2], *bounds["high"].T[:2])
    lines = shapely.linestrings(np.stack([capsules["start"], capsules["end"]], axis=1))
    gaps = shapely.distance(boxes[:, None], lines)
    to_line, to_rim = plane.gaps_to(bounds, capsules)
    assert to_line == pytest.approx(gaps.min(axis=1))
    assert to_rim == pytest.approx((gaps - capsules["radius"]).min(axis=1))


def test_shortest_ways(seed):
    rng = np.random.default_rng(seed)
    origins, targets = np.nonzero(rng.random((80, 80)) < 0.03)
    lengths, start = rng.uniform(1, 9, len(origins)), int(origins[0])
    edges = csr_array((lengths, (origins, targets)), shape=(80, 80))
    distances, before = dijkstra(edges, indices=start, return_predecessors=True)
    ours = Digraph(80, origins, targets, lengths).search(start)
    assert ours[0] == pytest.approx(distances)
    assert ours[1].tolist() == before.clip(min=-1).tolist()
