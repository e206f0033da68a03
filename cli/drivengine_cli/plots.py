"""`drivengine plot`: a baked network as a picture."""

from collections.abc import Sequence
from typing import BinaryIO

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure

from drivengine import Material, Network, Problem

_SURFACE_COLOURS = {
    Material.ASPHALT: "#d4d4d4",
    Material.PAVEMENT: "#efe9dc",
    Material.MEDIAN: "#d5e6cb",
}
_LANE_COLOURS = {"lane": "#1f5fa8", "connector": "#3aa17e", "closed": "#d62728"}
_REPAIR_COLOUR = "#b030c8"
_INCHES = 12
_DOTS_PER_INCH = (150, 400)  # for a small map, and at most
_METRES_PER_DOT = 1.0  # between those, so that neighbouring lanes stay apart
_FEW_MARKS = 30  # more are drawn smaller, or they would hide the map


def write_plot(network: Network, repairs: Sequence[Problem], title: str, file: BinaryIO) -> None:
    positions = network.lane_points()["position"][:, :2]
    extent = float(np.ptp(positions, axis=0).max()) if len(positions) else 0.0
    resolution = float(np.clip(extent / _METRES_PER_DOT / _INCHES, *_DOTS_PER_INCH))
    fineness = _DOTS_PER_INCH[0] / resolution  # keeps lines as many dots wide
    figure = Figure(figsize=(_INCHES, _INCHES), dpi=resolution, layout="constrained")
    axes = figure.add_subplot(aspect="equal", xlabel="x (m)", ylabel="y (m)")
    axes.set_title(title.encode(errors="replace").decode(), parse_math=False)
    axes.ticklabel_format(style="plain", useOffset=False)  # as `check` prints places
    _draw_roads(axes, network, fineness)
    if len(lights := network.lights()):
        x, y, _ = lights["position"].T
        axes.plot(x, y, "o", color="#f0a000", markersize=3 * fineness, mew=0, label="light")
    _mark(axes, repairs, "repair", "o", _REPAIR_COLOUR, 6.0)
    _mark(axes, network.problems(), "problem", "x", "black", 9.0)
    axes.autoscale_view()
    if axes.get_legend_handles_labels()[0]:
        legend = figure.legend(loc="outside lower center", ncols=6)
        for sample in legend.get_lines():
            sample.set(linewidth=2.0, markersize=7.0, markeredgewidth=1.2)
    figure.savefig(file, format="png", bbox_inches="tight")


def _draw_roads(axes: Axes, network: Network, fineness: float) -> None:
    surface = network.surface()
    for material, colour in _SURFACE_COLOURS.items():
        corners = surface["corners"][surface["material"] == material][..., :2]
        axes.add_collection(
            PolyCollection(corners, color=colour, linewidth=0.2 * fineness, zorder=0)
        )
    lanes, points = network.lanes(), network.lane_points()
    lines = np.split(points["position"][:, :2], np.searchsorted(points["lane"], lanes["lane"][1:]))
    kinds = np.select(
        [lanes["classes"] == 0, lanes["is_connector"]], ["closed", "connector"], "lane"
    )
    for kind, colour in _LANE_COLOURS.items():
        if chosen := [lines[index] for index in np.flatnonzero(kinds == kind)]:
            width = 0.6 if kind == "closed" else 0.6 * fineness
            axes.add_collection(
                LineCollection(chosen, color=colour, linewidth=width, label=kind, zorder=1)
            )


def _mark(
    axes: Axes, places: Sequence[Problem], noun: str, marker: str, colour: str, size: float
) -> None:
    """`size` is in points, for a map with few marks."""
    if not places:
        return
    size *= max(min(_FEW_MARKS / len(places), 1.0) ** 0.25, 0.3)
    x, y, _ = zip(*(place.point for place in places), strict=True)
    axes.plot(
        x,
        y,
        marker,
        color=colour,
        fillstyle="none",
        markersize=size,
        markeredgewidth=size / 6,
        label=f"{noun} ({len(places):,})",
    )
