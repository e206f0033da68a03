"""Crossings, bays, bus stops and signs, as the bake has made them."""

from collections.abc import Collection

import numpy as np
from panda3d.core import NodePath

from drivengine import BayKind, LanePlace, Rule, WalkwayKind
from drivengine_demo.arrays import Floats, Rows, runs
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.batches import attach
from drivengine_demo.studio import strokes
from drivengine_demo.studio.baked import Baked

BUS = (255, 200, 30)
_BAY, _WHITE, _RED, _FAINT = (90, 170, 255), (255, 255, 255), (225, 40, 40), (185, 190, 196)
_PERIOD = 1.2  # m from one stripe to the next
_SIGN_BEFORE_LINE = 3.0  # m
_TRIANGLE = np.array([[(-1.9, 0.0, 0.0), (1.0, -1.65, 0.0), (1.0, 1.65, 0.0)]])  # m; x is onwards
_OCTAGON = meshes.placed(meshes.fan((1.7, 0, 0), (0, 1.7, 0), 8), np.zeros(3), np.pi / 8)


def draw_paint(
    node: NodePath, baked: Baked, box: Floats, junctions: Collection[int], pixel: float
) -> None:
    """All that lies in a box, which is its lowest and its highest corner."""

    def are_inside(points: Floats) -> Rows:
        return np.asarray(((points[:, :2] > box[0]) & (points[:, :2] < box[1])).all(axis=1))

    parts = [
        _stripes(crossings[are_inside(crossings["ends"][:, 0])], kind)
        for kind, crossings in baked.crossings.items()
    ]
    parts += [_sign(baked, way) for way in baked.signed_ways(junctions)]
    attach(node, "paint", meshes.joined(parts)).set_two_sided(True)
    bays = baked.bays[are_inside(baked.bays["position"])]
    sizes = np.column_stack([bays["length"], bays["width"], 0 * bays["width"]]) / 2
    corners = meshes.box_corners(bays["position"], sizes, bays["yaw"])[:, :4]
    edges = np.stack([corners, np.roll(corners, 1, axis=1)], axis=2)
    colours = np.where((bays["kind"] == BayKind.PARKING)[:, None], _BAY, BUS).repeat(4, axis=0)
    strokes.lines(node, "bays", edges, colours).set_render_mode_thickness(2 * pixel)


def _stripes(crossings: Rows, kind: WalkwayKind) -> Mesh:
    """An unmarked crossing is a dotted line."""
    starts, steps = crossings["ends"][:, 0], np.diff(crossings["ends"], axis=1)[:, 0]
    counts = (np.linalg.norm(steps, axis=1) / _PERIOD).astype(int)
    owners, numbers = runs(counts)
    middles = starts[owners] + steps[owners] * ((numbers + 0.5) / counts[owners])[:, None]
    is_marked = kind != WalkwayKind.UNMARKED
    size = _PERIOD / 4, 1.4 if is_marked else _PERIOD / 4, 0.0
    corners = meshes.box_corners(middles, size, np.arctan2(steps[owners, 1], steps[owners, 0]))
    return meshes.quads(corners[:, :4], _WHITE if is_marked else _FAINT)


def _sign(baked: Baked, way: Rows) -> Mesh:
    """In the lane, short of its line."""
    pose = baked.network.pose_of(LanePlace(int(way["lane"]), 0.0))
    if way["rule"] == Rule.STOP:
        parts = (_OCTAGON, _WHITE), (0.82 * _OCTAGON, _RED)
    else:
        parts = (_TRIANGLE, _RED), (0.55 * _TRIANGLE, _WHITE)
    back = np.array([-_SIGN_BEFORE_LINE, 0.0, 0.0])
    return meshes.joined(
        meshes.triangles(meshes.placed(shape + back, pose.position, pose.yaw), colour)
        for shape, colour in parts
    )
