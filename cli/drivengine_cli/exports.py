"""`drivengine export` and `drivengine plot`: a baked network as a table and as a picture."""

from typing import BinaryIO

import numpy as np

from drivengine import Material, Network

_SURFACE_COLOURS = {
    Material.ASPHALT: "#d4d4d4",
    Material.PAVEMENT: "#efe9dc",
    Material.MEDIAN: "#d5e6cb",
}
_LANE_STYLES = {"lane": "#1f5fa8", "connector": "#3aa17e", "closed": "#d62728"}


def write_lanes(network: Network, file: BinaryIO) -> None:
    lanes, points = network.lanes(), network.lane_points()
    is_open = lanes["classes"][np.searchsorted(lanes["lane"], points["lane"])] != 0
    columns = [points["lane"], *points["position"].T, points["width"], is_open]
    rows = zip(*(column.tolist() for column in columns), strict=True)
    file.write(b"lane,x,y,z,width,open\n")
    file.writelines(b"%d,%.4f,%.4f,%.4f,%.3f,%d\n" % row for row in rows)


def write_plot(network: Network, title: str, file: BinaryIO) -> None:
    from matplotlib.collections import LineCollection, PolyCollection
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 12), dpi=150, layout="constrained")
    axes = figure.add_subplot(aspect="equal", xlabel="x (m)", ylabel="y (m)")
    axes.set_title(title.encode(errors="replace").decode(), parse_math=False)
    surface = network.surface()
    for material, colour in _SURFACE_COLOURS.items():
        corners = surface["corners"][surface["material"] == material][..., :2]
        axes.add_collection(PolyCollection(corners, color=colour, linewidth=0.2))
    lanes, points = network.lanes(), network.lane_points()
    lines = np.split(points["position"][:, :2], np.searchsorted(points["lane"], lanes["lane"][1:]))
    kinds = np.select(
        [lanes["classes"] == 0, lanes["is_connector"]], ["closed", "connector"], "lane"
    )
    for kind, colour in _LANE_STYLES.items():
        if chosen := [lines[index] for index in np.flatnonzero(kinds == kind)]:
            axes.add_collection(LineCollection(chosen, color=colour, linewidth=0.6, label=kind))
    if len(lights := network.lights()):
        x, y, _ = lights["position"].T
        axes.scatter(x, y, s=5, color="#f0a000", zorder=3, label="light")
    if problems := network.problems():
        x, y, _ = zip(*(problem.point for problem in problems), strict=True)
        axes.scatter(x, y, s=80, marker="x", color="black", zorder=4, label="problem")
    axes.autoscale_view()
    if len(lanes):
        figure.legend(loc="outside lower center", ncols=5)
    figure.savefig(file, format="png", bbox_inches="tight")
