"""How far the drawn lines stray from a dense reference, and how few segments they take."""

import sys
from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from benchmarks.towns import mixed_town
from drivengine import RoadEditor
from drivengine.roads import AddRoad, CrossSection, Node, Road, Slot

_DENSE = 0.005  # m between the points of a reference
_SECTION = CrossSection((Slot(2, "lane", 3.5, "backward"),), (Slot(1, "lane", 3.5),))


def bends(rng):
    """Ramps on circles of 12 m to 2 km, and points of their lanes and edges from the formula."""
    editor, references = RoadEditor(), []
    for number, radius in enumerate(np.geomspace(12, 2000, 6) * rng.uniform(1, 1.3, 6)):
        first, turned, grade = rng.uniform(0, 6), min(3.0, 120 / radius), rng.uniform(-0.1, 0.1)

        def ramp(angles, offset, *, shape=(number, radius, first, grade)):
            number, radius, first, grade = shape
            place = 6000 * number + (radius + offset) * np.exp(1j * (first + angles))
            return np.column_stack([place.real, place.imag, grade * radius * angles])

        angles = np.linspace(0, turned, 13)
        nodes = (
            Node(tuple(point), _SECTION, (-np.sin(first + angle), np.cos(first + angle), grade))
            for point, angle in zip(ramp(angles, 0), angles, strict=True)
        )
        editor.apply(AddRoad(Road(tuple(nodes))))
        dense = np.linspace(0, turned, int(turned * (radius + 3.5) / _DENSE))
        references += [ramp(dense, offset) for offset in (-3.5, -1.75, 0, 1.75, 3.5)]
    return editor, np.concatenate(references)


def _points_along(starts, ends, step):
    counts = 1 + (np.linalg.norm(ends - starts, axis=1) / step).astype(int)
    rows = np.repeat(np.arange(len(counts)), counts + 1)
    shares = np.concatenate([np.linspace(0, 1, count + 1) for count in counts])
    return starts[rows] + shares[:, None] * (ends - starts)[rows]


def stray_of(lines, references):
    """The Hausdorff distance in space."""
    drawn = _points_along(lines["start"], lines["end"], _DENSE)
    return max(
        KDTree(a).query(b[::5])[0].max() for a, b in [(drawn, references), (references, drawn)]
    )


def _stray_from_lane_points(network):
    """The most that a lane's or a connector's line lies from its own, finer, centre line."""
    lines, points, worst = network.lines(), network.lane_points(), 0.0
    for lane in network.lanes()["lane"]:
        own = points["position"][points["lane"] == lane]
        reference = _points_along(own[:-1], own[1:], _DENSE)
        worst = max(worst, stray_of(lines[lines["lane"] == lane], reference))
    return worst


def main():
    strays = []
    for seed in range(20):
        editor, references = bends(np.random.default_rng(seed))
        strays.append(stray_of(editor.bake().lines(), references))
    print(f"120 ramps, against their formula: at most {100 * max(strays):.2f} cm")
    networks = {"grid": RoadEditor.grid_town(5).bake(), "mixed": mixed_town().bake()}
    networks["organic"] = RoadEditor.organic_town(5).bake()
    networks |= {it: RoadEditor.from_bytes(Path(it).read_bytes()).bake() for it in sys.argv[1:]}
    for name, network in networks.items():
        lines = network.lines()
        metres = np.linalg.norm(lines["end"] - lines["start"], axis=1).sum()
        print(
            f"{name}: {len(lines)} segments, {metres / len(lines):.1f} times fewer than at one a "
            f"metre, and at most {100 * _stray_from_lane_points(network):.2f} cm from the lanes"
        )


if __name__ == "__main__":
    main()
