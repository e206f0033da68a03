"""The lanes, the connectors in the colours of their lights, and the conflicts between them."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from panda3d.core import LODNode, NodePath

from drivengine import Colour, Network, Rule, Simulation
from drivengine.host import SignalDirector
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.explain import palette, shapes
from drivengine_demo.explain.conflicts import Conflicts
from drivengine_demo.explain.lanes import Lanes, divided
from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import attach, editable_mesh

_LINE_WIDTH, _ARROW_SIZE, _PYRAMID_SIZE = 0.16, 0.95, 0.8  # m
_ARROW_SPACING, _FENCE_HEIGHT = 9.0, 0.14  # m
_ALPHA = 225
_TILE = 100.0  # m: the side of a batch
_SHOWN_WITHIN = 280.0  # m from a batch's middle, beyond which its lines are thinner than a pixel
_LINES, _CONFLICTS = 10, 11  # the order of drawing


class RoadLayer:
    """Built once for a network. A change of a light repaints a few vertices of one batch."""

    def __init__(self, scene: NodePath, network: Network, simulation: Simulation) -> None:
        self.network, self.lanes = network, Lanes(network)
        self.conflicts = Conflicts(network, self.lanes)
        self.root = shapes.add_layer(scene, "explained roads", _LINES)
        self.is_red = np.zeros(len(self.lanes.table), bool)
        self._director = SignalDirector(simulation)
        self._add_lines(np.isin(self.lanes.table["lane"], network.lights()["lane"]))
        pyramids = shapes.pyramids(self.conflicts.points(), _PYRAMID_SIZE)
        mesh = shapes.painted(pyramids, palette.CONFLICT)
        for part in _tiles(mesh["position"][:, 0]):
            self._add_batch("conflicts", mesh[part]).set_bin("fixed", _CONFLICTS)

    def update(self) -> None:
        self._director.update()

    def _add_lines(self, has_light: Rows) -> None:
        table = self.lanes.table
        colours = np.where(
            (table["rule"] == Rule.FREE)[:, None], palette.PRIORITY, palette.YIELDING
        )
        colours[self.conflicts.yielding] = palette.YIELDING
        colours[~table["is_connector"]] = palette.LANE
        colours[has_light] = palette.SIGNALS[Colour.DARK]
        owners, corners = _lines_and_arrows(self.lanes)
        mesh = shapes.painted(corners, colours[owners], _ALPHA)
        owners = np.repeat(owners, corners.shape[1])
        steady, changing = mesh[~has_light[owners]], np.flatnonzero(has_light[owners])
        for part in _tiles(steady["position"][:, 0]):
            self._add_batch("lanes", steady[part])
        for part in _tiles(self.lanes.points(owners[changing], np.zeros(len(changing)))):
            batch = self._add_batch("signalled", mesh[changing[part]])
            rows = owners[changing[part]]
            for row in np.unique(rows).tolist():
                light = partial(self._repaint, row, batch, np.flatnonzero(rows == row))
                self._director.add_light(int(table["lane"][row]), light)

    def _repaint(self, row: int, batch: NodePath, triangles: Rows, colour: Colour) -> None:
        self.is_red[row] = colour == Colour.RED
        editable_mesh(batch)["colour"][triangles, :, :3] = palette.SIGNALS[colour]

    def _add_batch(self, name: str, mesh: meshes.Mesh) -> NodePath:
        switch = LODNode("near")
        switch.center = tuple(mesh["position"][:, 0].mean(axis=0).tolist())
        switch.add_switch(_SHOWN_WITHIN, 0.0)
        return attach(self.root.attach_new_node(switch), name, mesh)


def _lines_and_arrows(lanes: Lanes) -> tuple[Rows, Floats]:
    """The lane of each shape, and its corners. A lane that no vehicle can drive has none."""
    lengths = lanes.table["length"]
    rows, ends = lanes.straight_pieces()
    points, forward = lanes.poses(rows[:, None], ends)
    in_junction = lanes.table["is_connector"][rows]
    marked, shares = divided(np.ceil(lengths / _ARROW_SPACING))
    owners = np.concatenate([rows, rows[in_junction], marked])
    corners = np.concatenate(
        [
            shapes.bands(points, forward, _LINE_WIDTH),
            shapes.fences(points[in_junction], _FENCE_HEIGHT),
            shapes.arrows(*lanes.poses(marked, shares.mean(axis=1) * lengths[marked]), _ARROW_SIZE),
        ]
    )
    is_open = lanes.table["classes"][owners] != 0
    return owners[is_open], corners[is_open]


def _tiles(points: Floats) -> Iterator[Rows]:
    """The indices of the points in each square that has any."""
    squares = points[:, :2] // _TILE
    order = np.lexsort(squares.T)
    breaks = np.flatnonzero(np.diff(squares[order], axis=0).any(axis=1)) + 1
    return (part for part in np.split(order, breaks) if len(part))
