"""Finds the nearest place on a lane where the player's vehicle is in nobody's way."""

from typing import Any

import numpy as np

from drivengine import VehicleSpec
from drivengine_demo.arrays import Floats, Rows
from drivengine_demo.physics.chassis import kingpin_of

_ENDS, _SIDES = 1.0, 0.15  # m kept free before and behind, and on either side
_HEADWAY, _BRAKING = 1.0, 4.0  # s and m/s², in which a moving car gets to a stop on a dry road
_ONE_LEVEL = 3.0  # m of height within which two vehicles can meet
_CLIMB = 4.0  # m along the ground that one of height counts for, so a bridge is far from its road
_AT_ONCE = 64  # spots


def nearest_free_spot(
    spots: Rows, point: Floats, spec: VehicleSpec, others: Rows, grip: float
) -> Any | None:
    """Of the `SPOT` rows, if any is free of the `CAR_STATE` rows and of their way to a stop."""
    speeds = others["speed"]
    stops = speeds * (_HEADWAY + np.abs(speeds) / (2 * _BRAKING * grip))
    ways = np.exp(1j * others["yaw"])
    centres = _plan(others) + ways * stops / 2
    halves = (others["length"] + np.abs(stops)) / 2, others["width"] / 2
    behind = trailer_offset(spec) + spec.trailer_length / 2 if spec.trailer_length else 0.0
    nose, tail = spec.length / 2, max(spec.length / 2, behind)
    own_halves = (nose + tail) / 2 + _ENDS, spec.width / 2 + _SIDES
    order = np.argsort(np.linalg.norm((spots["position"] - point) * (1, 1, _CLIMB), axis=1))
    for first in range(0, len(order), _AT_ONCE):
        some = spots[order[first : first + _AT_ONCE]]
        own_ways = np.exp(1j * some["yaw"])[:, None]
        offsets = centres - _plan(some)[:, None] - own_ways * (nose - tail) / 2
        turns = ways / own_ways
        is_apart = _is_beyond(offsets / own_ways, own_halves, halves, turns)
        is_apart |= _is_beyond(offsets / ways, halves, own_halves, turns)
        is_apart |= np.abs(others["position"][:, 2] - some["position"][:, 2:]) > _ONE_LEVEL
        if len(free := some[is_apart.all(axis=1)]):
            return free[0]
    return None


def trailer_offset(lorry: VehicleSpec) -> float:
    """In m from a tractor's centre back to its trailer's, when they stand in line."""
    return (lorry.hitch or 0.0) + kingpin_of(lorry)


def _plan(rows: Rows) -> Rows:
    return np.asarray(rows["position"][:, 0] + 1j * rows["position"][:, 1])


def _is_beyond(offsets: Rows, own: tuple[Any, Any], other: tuple[Any, Any], turns: Rows) -> Rows:
    """Whether an edge of one rectangle parts it from another. `offsets` are in its own axes."""
    cos, sin = np.abs(turns.real), np.abs(turns.imag)
    is_ahead = np.abs(offsets.real) > own[0] + other[0] * cos + other[1] * sin
    return np.asarray(is_ahead | (np.abs(offsets.imag) > own[1] + other[0] * sin + other[1] * cos))
