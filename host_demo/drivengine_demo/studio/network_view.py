"""The baked network on screen. Each batch is built once, and left alone until it changes."""

import time
from collections.abc import Iterator

import numpy as np
from panda3d.core import NodePath

from drivengine import LineKind, Network
from drivengine.host import BatchKeeper
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import attach
from drivengine_demo.scene.scenery.ground_plan import plan_meshes
from drivengine_demo.scene.scenery.surfaces import marking_mesh, surface_mesh
from drivengine_demo.studio import strokes
from drivengine_demo.studio.curves import plan_unit

_COLOURS = {
    LineKind.LANE: (104, 128, 156),
    LineKind.CONNECTOR: (104, 128, 156),
    LineKind.CLOSED: (255, 70, 70),
    LineKind.EDGE: (132, 134, 140),
}
_LINE_COLOURS = np.array([_COLOURS[kind] for kind in LineKind])
_ARROW = (200, 214, 230)
_ARROW_SHAPE = np.array([(1.3, 0.0, 0.0), (-1.0, 0.8, 0.0), (-1.0, -0.8, 0.0)])  # m; x is onwards
_LINE_LIFT, _PAINT_LIFT = 0.2, 0.25  # m: over a kerb, and over the lines
_PAINT_SCALE = 0.22  # m a pixel, beyond which paint is too thin to show


class NetworkView:
    """A batch that has changed stays as it was until its new geometry is ready."""

    def __init__(self, scene: NodePath) -> None:
        self._root, self._paint = (scene.attach_new_node(name) for name in ("network", "paint"))
        self._paint.set_z(_PAINT_LIFT)
        self._footprints = scene.attach_new_node("footprints")
        self._footprints.set_depth_write(False)
        self._undrawn: Iterator[meshes.Mesh] | None = None  # no tool changes a footprint
        self._keeper = BatchKeeper(self._want, self._drop)
        self._nodes: dict[int, list[NodePath]] = {}
        self._waiting: dict[int, Network | None] = {}  # None: the batch is gone
        self.built = 0  # batches, since the start

    @property
    def progress(self) -> float:
        return 1 - len(self._waiting) / len(self._waiting | self._nodes) if self._waiting else 1.0

    def update(self, network: Network, deadline: float) -> None:
        """Build at least one batch that is due, and more until `time.perf_counter` says so."""
        self._keeper.update(network)
        self._undrawn = self._undrawn or plan_meshes(network)
        for mesh in self._undrawn:
            order = self._footprints.get_num_children()
            attach(self._footprints, "footprints", mesh).set_bin("background", order)
            if time.perf_counter() >= deadline:
                break
        while self._waiting:
            batch, source = self._waiting.popitem()
            for node in self._nodes.pop(batch, ()):
                node.remove_node()
            if source is not None:
                self._nodes[batch] = self._build(source, batch)
                self.built += 1
                if time.perf_counter() >= deadline:
                    return

    def set_scale(self, scale: float) -> None:
        (self._paint.show if scale < _PAINT_SCALE else self._paint.hide)()

    def _want(self, network: Network, batch: int) -> None:
        self._waiting[batch] = network

    def _drop(self, batch: int) -> None:
        self._waiting[batch] = None

    def _build(self, network: Network, batch: int) -> list[NodePath]:
        lines = network.lines(batch)
        ends = np.stack([lines["start"], lines["end"]], axis=1)
        ends[..., 2] += _LINE_LIFT
        ground = [surface_mesh(network.surface(batch)), meshes.triangles(_arrows(lines), _ARROW)]
        return [
            attach(self._root, "surface", np.concatenate(ground)),
            strokes.lines(self._root, "lines", ends, _LINE_COLOURS[lines["kind"]]),
            attach(self._paint, "markings", marking_mesh(network.markings(batch))),
        ]


def _arrows(lines: Rows) -> Floats:
    """One for each lane, on its middle segment, that shows which way it runs."""
    lines = lines[lines["kind"] == LineKind.LANE]
    _, firsts, counts = np.unique(lines["lane"], return_index=True, return_counts=True)
    middles = lines[firsts + counts // 2]
    x, y, _ = plan_unit(middles["end"] - middles["start"]).T
    places = (middles["start"] + middles["end"]) / 2 + (0.0, 0.0, 2 * _PAINT_LIFT)
    return meshes.placed(_ARROW_SHAPE, places, np.arctan2(y, x))
