"""A map's own parks, water and buildings as flat shapes, to edit its roads over."""

from collections.abc import Iterator

import numpy as np

from drivengine import FootprintKind, Network
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.geometry.plans import at_heights, triangulated
from drivengine_demo.level.footprints import Footprints

_COLOURS = {  # in the order of drawing
    FootprintKind.PARK: (176, 206, 160),
    FootprintKind.WATER: (162, 196, 222),
    FootprintKind.BUILDING: (196, 186, 174),
}
_AT_A_TIME = 300  # footprints


def plan_meshes(network: Network) -> Iterator[Mesh]:
    """A few ms of work each. A later one is to be drawn over an earlier one."""
    points = network.footprints()
    footprints = Footprints(points)
    for kind, colour in _COLOURS.items():
        plans = footprints.plans[footprints.kinds == kind]
        for first in range(0, len(plans), _AT_A_TIME):
            corners, _ = triangulated(plans[first : first + _AT_A_TIME])
            heights = np.full(len(corners), points["position"][0, 2])
            yield meshes.triangles(at_heights(corners, heights), colour)
