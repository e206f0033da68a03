"""The tables of a whole map, indexed so that any small part of it can be planned by itself."""

import numpy as np

from drivengine import Network, WalkwayKind
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.geometry.boxes import Box, BoxIndex
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.approaches import find_approaches
from drivengine_demo.level.centre_lines import CentreLines
from drivengine_demo.level.crossings import crossings_of
from drivengine_demo.level.footprints import Footprints
from drivengine_demo.level.sign_sites import find_sign_sites

_STRIP = np.dtype([("ends", "f8", (2, 3)), ("width", "f8")])


class _Sheet:
    """One table. `shapes` are the (n, corners, 3) points of its rows."""

    def __init__(self, rows: Rows, shapes: Floats) -> None:
        self.rows, self._index = rows, BoxIndex.of_shapes(shapes)

    def meeting(self, box: Box) -> Rows:
        return self.rows.take(self._index.meeting(box), axis=0)


class Atlas:
    def __init__(self, network: Network, terrain: Terrain, seed: int) -> None:
        self.network, self.terrain, self.seed = network, terrain, seed
        self.lines = lines = CentreLines(network)
        surface, markings = terrain.surface, network.markings()
        self.surface = _Sheet(surface, surface["corners"])
        self.markings = _Sheet(markings, np.stack([markings["start"], markings["end"]], axis=1))
        self.land = _Sheet(terrain.triangles, terrain.triangles)
        self.lights, self.bays = _of_points(network.lights()), _of_points(network.bays())
        self.approaches = _of_points(find_approaches(lines, markings))
        self.sign_sites = _of_points(
            find_sign_sites(lines, self.approaches.rows, network.speed_unit)
        )
        crossings = crossings_of(network, [WalkwayKind.ZEBRA, WalkwayKind.SIGNALLED])
        self.crossings = _Sheet(crossings, crossings["ends"])
        strips = _strips_of(network.walkways())
        self.walkways = _Sheet(strips, strips["ends"])
        self.footprints = Footprints(network.footprints())
        self._streets = {it.road: it.name for it in network.street_names()}

    def street_of(self, row: int) -> str:
        """The name of a lane's street, which is empty if it has none."""
        return self._streets.get(int(self.lines.lanes["source"][row]), "")


def _of_points(rows: Rows) -> _Sheet:
    return _Sheet(rows, rows["position"][:, None])


def _strips_of(points: Rows) -> Rows:
    """The straight pieces between `WALKWAY_POINT` rows."""
    firsts = np.flatnonzero(points["walkway"][:-1] == points["walkway"][1:])
    strips = np.zeros(len(firsts), _STRIP)
    strips["ends"] = points["position"][firsts[:, None] + np.arange(2)]
    strips["width"] = points["width"][firsts]
    return strips
