"""The congestion map: one SVG path for each colour, with no more points than can be seen."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray

from drivengine import Network
from drivengine_cli.pages.markup import asset, element

# The fewest cars that stood on each 100 m, a label, a colour and a width in pixels.
_BANDS = (
    (-np.inf, "not driven", "#d3d8dd", 0.8),
    (0.0, "under 0.25", "#7fb0d4", 1.0),
    (0.25, "0.25 to 1", "#e6b92e", 1.6),
    (1.0, "1 to 4", "#ee7424", 2.2),
    (4.0, "over 4", "#a5122a", 3.0),
)
_SHORTEST = 50.0  # m that a lane counts as, or one car on a short one would look like a jam
_GRID = 40_000  # whole units across the map
_SMALLEST_UNIT = 0.05  # m


def congestion_map(
    network: Network, measured: NDArray[Any], pins: Sequence[tuple[float, float]]
) -> str:
    """`measured` are `LANE_METRICS` rows. `pins` are numbered from 1."""
    points = network.lane_points()
    ids, owners = np.unique(points["lane"], return_inverse=True)
    flat = points["position"][:, :2] * (1, -1)  # SVG's y points down
    corner, extent = flat.min(axis=0), np.ptp(flat, axis=0)
    unit = max(float(extent.max()) / _GRID, _SMALLEST_UNIT)
    lines = np.asarray(shapely.linestrings((flat - corner) / unit, indices=owners))
    lines = shapely.simplify(lines, 2.0, preserve_topology=False)

    driven, queues = measured[measured["car_seconds"] > 0], np.full(len(ids), -1.0)
    rows = np.searchsorted(ids, driven["lane"])
    queues[rows] = 100 * driven["mean_queue"] / network.lanes()["length"][rows].clip(min=_SHORTEST)
    bands = np.searchsorted([it[0] for it in _BANDS], queues, side="right") - 1
    shapes = [
        f'<path stroke="{colour}" stroke-width="{width}" d="{_path(lines[bands == index])}"/>'
        for index, (_, _, colour, width) in enumerate(_BANDS)
    ]
    for number, (x, y) in reversed(list(enumerate(pins, 1))):  # the worst is on top
        left, top = ((x, -y) - corner) / unit
        shapes.append(
            f'<g transform="translate({left:.0f} {top:.0f})"><g><line x2="10" y2="-10"/>'
            f'<circle cx="16" cy="-16" r="9"/><text x="16" y="-12">{number}</text></g></g>'
        )
    margin = 0.05 * extent.max() / unit
    box = " ".join(f"{it:.0f}" for it in (-margin, -margin, *(extent / unit + 2 * margin)))
    keys = "".join(
        f'<span class="key"><i style="background:{colour}"></i>{label}</span> '
        for _, label, colour, _ in _BANDS
    )
    return (
        f"<p>Cars standing on each 100 m of lane, on average: {keys}</p>"
        f'<svg id="map" role="img" viewBox="{box}">{"".join(shapes)}</svg>'
        + element(
            "p",
            f"{extent[0]:,.0f} by {extent[1]:,.0f} m, with north up. "
            "Drag to pan, turn the wheel to zoom, and double-click to see it all.",
        )
        + f"<script>{asset('map.js')}</script>"
    )


def _path(lines: NDArray[Any]) -> str:
    """In steps from point to point, which take fewer digits than places."""
    points, owners = shapely.get_coordinates(lines, return_index=True)
    steps = np.diff(np.rint(points).astype(np.int64), axis=0, prepend=0).tolist()
    begins = (np.diff(owners, prepend=-1) != 0).tolist()
    each = (f"{'m' if it else ' '}{x} {y}" for it, (x, y) in zip(begins, steps, strict=True))
    return "".join(each).replace(" -", "-")
