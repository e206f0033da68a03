"""What a client tells the server: where its cameras are, and what of its own is in the way."""

import math
import struct

import numpy as np

from drivengine_core.errors import ArgumentError
from drivengine_core.quantities import LARGEST_COORDINATE
from drivengine_core.records import Table
from drivengine_core.replication.history import LONGEST_GUESS
from drivengine_core.replication.packets import Sender, malformed, opened, sealed
from drivengine_core.runtime.inputs import require, require_finite
from drivengine_core.traffic.state.structs import OBSTACLE, VIEWER

_HEADER = struct.Struct("<QB")  # its number, and how many of the rows are viewers
_MOST_ROWS = 4  # of each kind
_FASTEST = 200.0  # m/s
_SIZES = 0.01, 50.0  # m
_PATIENCE = 1.0  # s of silence, after which a report counts whatever its number


def report_of(number: int, viewers: Table, obstacles: Table) -> bytes:
    _check(viewers, obstacles)
    rows = viewers.tobytes() + obstacles.tobytes()
    return sealed(Sender.CLIENT, _HEADER.pack(number, len(viewers)) + rows)


class Player:
    """A client, as of its latest report."""

    def __init__(self) -> None:
        self._number, self._heard_at = -1, 0.0
        self._viewers, self._obstacles = np.zeros(0, VIEWER), np.zeros(0, OBSTACLE)

    def hear(self, packet: bytes, now: float) -> None:
        content = opened(Sender.CLIENT, packet)
        try:
            number, count = _HEADER.unpack_from(content)
            viewers = np.frombuffer(content, VIEWER, count, _HEADER.size)
            obstacles = np.frombuffer(content[_HEADER.size + viewers.nbytes :], OBSTACLE)
            _check(viewers, obstacles)
        except (struct.error, ValueError) as error:
            raise malformed(error) from None
        if number > self._number or abs(now - self._heard_at) > _PATIENCE:
            self._number, self._heard_at = number, now
            self._viewers, self._obstacles = viewers, obstacles

    def viewers(self, now: float) -> Table:
        return self._carried_on(self._viewers, now)

    def obstacles(self, now: float) -> Table:
        return self._carried_on(self._obstacles, now)

    def _carried_on(self, reported: Table, now: float) -> Table:
        """A client that has fallen silent stands where it was last thought to be."""
        rows, age = reported.copy(), max(now - self._heard_at, 0.0)
        rows["position"] += rows["velocity"] * min(age, LONGEST_GUESS)
        rows["velocity"] *= age <= LONGEST_GUESS
        return rows


def _check(viewers: Table, obstacles: Table) -> None:
    """Well within what a simulation takes, so that no client can have everybody's rows refused."""
    for rows, name in (viewers, "a viewer"), (obstacles, "an obstacle"):
        if len(rows) > _MOST_ROWS:
            raise ArgumentError(f"a report may have {_MOST_ROWS} rows of a kind, not {len(rows)}")
        require_finite(rows, name)
        require(_norms(rows["position"]) <= LARGEST_COORDINATE, name, "lies off every map")
        require(_norms(rows["velocity"]) <= _FASTEST, name, f"is faster than {_FASTEST:.0f} m/s")
    angles, distances = viewers["field_of_view"], viewers["view_distance"]
    require(_norms(viewers["direction"]) > 1e-6, "a viewer", "has a direction of zero")
    require((angles > 1e-6) & (angles <= math.tau + 1e-12), "a viewer", "has no field of view")
    require((distances >= 0) & (distances <= LARGEST_COORDINATE), "a viewer", "has no distance")
    for sizes in obstacles["length"], obstacles["width"]:
        fits = (sizes >= _SIZES[0]) & (sizes <= _SIZES[1])
        require(fits, "an obstacle", "must measure from {} to {:.0f} m".format(*_SIZES))
    is_unit = np.abs(_norms(obstacles["rotation"]) - 1) < 0.05
    require(is_unit, "an obstacle", "has a rotation that is not a unit quaternion")


def _norms(vectors: Table) -> Table:
    norms: Table = np.sqrt(np.square(vectors).sum(axis=1))
    return norms
