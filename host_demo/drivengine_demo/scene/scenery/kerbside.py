"""What shows a parking bay or a bus stop: paint, and a pole with a sign."""

import numpy as np

from drivengine import BayKind
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp, lit_by
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.level.roadside import Roadside
from drivengine_demo.scene.scenery.surfaces import PAINT_LIFT, WHITE_PAINT

_YELLOW, _POLE, _SIGN = (240, 200, 60), (120, 124, 130), (30, 110, 200)
_LINE = 0.06  # m, half its width
_STOP_WIDTH = 2.8  # m


def paint_mesh(roadside: Roadside) -> Mesh:
    """A line across either end of each bay, and a dashed box round each stop."""
    bays = roadside.atlas.bays.meeting(roadside.box)
    if not len(bays := bays[roadside.box.holds(bays["position"])]):
        return meshes.joined([])
    is_stop = bays["kind"] != BayKind.PARKING.value
    parking, stops = bays[~is_stop], bays[is_stop]
    parts = [
        _patches(roadside, parking, (x * parking["length"] / 2, 0.0), (_LINE, 1.1), WHITE_PAINT)
        for x in (1, -1)
    ]
    for end in (1, -1) if len(stops) else ():
        across = end * stops["length"] / 2, 0.0
        parts.append(_patches(roadside, stops, across, (_LINE, _STOP_WIDTH / 2), _YELLOW))
        for share in np.linspace(-0.45, 0.45, 7):
            middle = share * stops["length"], end * _STOP_WIDTH / 2
            parts.append(_patches(roadside, stops, middle, (0.6, _LINE), _YELLOW))
    return meshes.joined(parts)


def stop_mesh(stops: Rows) -> Mesh:
    """From `POST` rows."""

    def boxes(height: float, half_size: tuple[float, float, float], colour: meshes.Rgb) -> Mesh:
        centres = stops["position"] + np.array([0.0, 0.0, height])
        return meshes.blocks(meshes.box_corners(centres, half_size, stops["yaw"]), colour)

    return meshes.joined(
        [
            boxes(1.5, (0.04, 0.04, 1.5), _POLE),
            boxes(2.8, (0.05, 0.3, 0.3), _SIGN),
            lit_by(Lamp.NIGHT, boxes(2.82, (0.06, 0.2, 0.11), WHITE_PAINT)),
        ]
    )


def _placed(bays: Rows, middle: tuple[Floats | float, Floats | float]) -> Floats:
    """Of a point that lies so far ahead of each, and to its left."""
    local = np.column_stack(np.broadcast_arrays(*middle, np.zeros(len(bays))))
    return np.asarray(meshes.placed(local[:, None], bays["position"], bays["yaw"])[:, 0])


def _patches(
    roadside: Roadside,
    bays: Rows,
    middle: tuple[Floats | float, Floats | float],
    half_size: tuple[float, float],
    colour: meshes.Rgb,
) -> Mesh:
    corners = meshes.box_corners(_placed(bays, middle), (*half_size, 0.0), bays["yaw"])[:, :4]
    corners[..., 2] = roadside.paving.heights_at(corners, only_asphalt=True) + PAINT_LIFT
    return meshes.quads(corners[~np.isnan(corners).any(axis=(1, 2))], colour)
