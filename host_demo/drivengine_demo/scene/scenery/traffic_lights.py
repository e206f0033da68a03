"""The traffic lights: a head with three lamps and an arrow for each way on from a lane."""

from functools import partial

import numpy as np
from panda3d.core import NodePath

from drivengine import Colour, Network, Turn
from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.batches import attach, editable_mesh
from drivengine_demo.land.terrain import ROUGHNESS, Terrain
from drivengine_demo.level.gantries import Gantries
from drivengine_demo.scene.source import Director

LIT = {Colour.RED: (255, 40, 30), Colour.AMBER: (255, 190, 20), Colour.GREEN: (30, 255, 110)}
_UNLIT = (44, 46, 48)
_HOUSING, _STEEL, _ARROW = (18, 20, 22), (62, 68, 74), (240, 240, 240)

# A head's own axes are those of its traffic: x onwards and y to the left. Sizes are in m.
_HALF_HOUSING = (0.15, 0.3, 0.98)
_FACE = -0.2  # x of the lamps and the arrow
_LAMP_HEIGHTS = (0.7, 0.22, -0.26)  # in the order of `LIT`
_LAMP_RADIUS = 0.22
_LAMP_SIDES = 10
_ARROW_HEIGHT = -0.73
# Triangles of an arrow that points up, as the driver sees it: to the right, and up.
_ARROW_SHAPE = np.array([(0.2j, -0.17, 0.17), (-0.06, -0.06 - 0.18j, 0.06 - 0.18j)])
_ARROW_SHAPE = np.vstack([_ARROW_SHAPE, (-0.06, 0.06 - 0.18j, 0.06)])
_ARROW_TURNS = {Turn.STRAIGHT: 1, Turn.LEFT: 1j, Turn.RIGHT: -1j}


class TrafficLights:
    """The lamps of a tile are one batch, in which a change of colour repaints a few vertices."""

    def __init__(self, director: Director, network: Network) -> None:
        self.director = director
        self._colours: dict[int, Colour] = {}  # by connector
        self._heads: dict[int, tuple[NodePath, int]] = {}  # a batch, and a place in it
        for lane in network.lights()["lane"].tolist():
            director.add_light(lane, partial(self._show, lane))

    def hang(self, parent: NodePath, gantries: Gantries, terrain: Terrain) -> NodePath:
        """Returns the node that they are under."""
        root = attach(parent, "gantries", _hardware(gantries, terrain))
        disc = meshes.fan((0, -_LAMP_RADIUS, 0), (0, 0, _LAMP_RADIUS), _LAMP_SIDES)
        discs = np.concatenate([np.add(disc, (_FACE, 0, height)) for height in _LAMP_HEIGHTS])
        corners = meshes.placed(discs, gantries.heads[:, None], gantries.lights["yaw"][:, None])
        lamps = attach(root, "lamps", lit_by(Lamp.ALWAYS, meshes.triangles(corners, _UNLIT)))
        lamps.set_light_off()
        for head, lane in enumerate(gantries.lights["lane"].tolist()):
            self._heads[lane] = lamps, head
            self._show(lane, self._colours.get(lane, Colour.DARK))
        return root

    def _show(self, lane: int, colour: Colour) -> None:
        self._colours[lane] = colour
        if lane in self._heads:
            batch, head = self._heads[lane]
            lamps = editable_mesh(batch).reshape(-1, len(LIT), 3 * _LAMP_SIDES)[head]
            for lamp, (its_colour, lit) in zip(lamps, LIT.items(), strict=True):
                lamp["colour"][:, :3] = lit if its_colour == colour else _UNLIT


def _hardware(gantries: Gantries, terrain: Terrain) -> Mesh:
    lights = gantries.lights
    housings = meshes.box_corners(gantries.heads, _HALF_HOUSING, lights["yaw"])
    turns = np.array([_ARROW_TURNS[turn] for turn in lights["turn"]], complex)
    shapes = _ARROW_SHAPE * turns[:, None, None]
    arrows = np.stack(np.broadcast_arrays(_FACE, -shapes.real, _ARROW_HEIGHT + shapes.imag), -1)
    arrows = meshes.placed(arrows, gantries.heads[:, None], lights["yaw"][:, None])
    posts = meshes.box_corners(gantries.posts, (0.11, 0.11, 0.4))
    posts[:, :4, 2] = terrain.heights_at(posts[:, :4]) - ROUGHNESS
    return np.concatenate(
        [
            meshes.blocks(housings, _HOUSING),
            lit_by(Lamp.ALWAYS, meshes.triangles(arrows, _ARROW)),
            meshes.blocks(posts, _STEEL),
            meshes.blocks(_beams(gantries.arms), _STEEL),
        ]
    )


def _beams(ends: Floats) -> Floats:
    x, y, _ = (ends[:, 1] - ends[:, 0]).T
    half_sizes = np.column_stack(np.broadcast_arrays(np.hypot(x, y) / 2, 0.08, 0.11))
    return meshes.box_corners(ends.mean(axis=1), half_sizes, np.arctan2(y, x))
