"""What is replicated, and how finely: the rows that hosts read, as columns of numbers and back."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from drivengine_core.records import Floats, Layout, Table
from drivengine_core.traffic.state import structs

Integers = NDArray[np.int64]

# The first columns of every subject. Angles are yaw, pitch and roll, applied in that order.
POSITION, ANGLES, VELOCITY = slice(0, 3), slice(3, 6), slice(6, 9)
POSE, YAW = slice(0, 6), 3
_MOTION_GRAINS = [64.0] * 3 + [2048 / math.tau] + [1024 / math.tau] * 2 + [8.0] * 3


@dataclass(frozen=True, eq=False)
class Subject:
    """A kind of thing. A column is sent in so many parts of 1, which is its grain."""

    layouts: tuple[Layout, ...]  # of the rows that tell about one. Each begins with its id.
    held: Mapping[str, float]  # columns that keep their value until the next update
    blended: Mapping[str, float] = field(default_factory=dict)
    every: int = 1  # updates

    @cached_property
    def columns(self) -> dict[str, int]:
        return {it: at for at, it in enumerate([*self.blended, *self.held], len(_MOTION_GRAINS))}

    @cached_property
    def grains(self) -> Floats:
        return np.array([*_MOTION_GRAINS, *self.blended.values(), *self.held.values()])

    def check(self, numbers: Integers) -> None:
        """Raises ValueError for a whole number that 32 bits or its field cannot hold."""
        for layout in self.layouts:
            for name in self.columns.keys() & (layout.names or ()):
                column = numbers[:, self.columns[name]]
                is_whole = layout[name].kind != "f"
                if is_whole and (column.astype(np.int32).astype(layout[name]) != column).any():
                    raise ValueError(f"its {name} is out of range")

    @property
    def smooth(self) -> slice:
        """The columns that change gradually."""
        return slice(len(_MOTION_GRAINS) + len(self.blended))

    def quantised(self, tables: Sequence[Table], time: float) -> tuple[Integers, Integers]:
        """The ids in order, and a row of numbers for each. There is a table for each layout."""
        given = {name: table[name] for table in tables for name in table.dtype.names or ()}
        ids = next(iter(given.values()))
        values = np.zeros((len(ids), len(self.grains)))
        if "position" in given:
            values[:, POSITION], values[:, VELOCITY] = given["position"], given["velocity"]
            values[:, YAW] = given["yaw"]
        if "rotation" in given:
            values[:, ANGLES] = _angles_of(given["rotation"])
        if "remaining" in given:  # the moment at which a countdown ends stays the same
            given["remaining"] = (given["remaining"] + time) * given["has_remaining"]
        for name, column in self.columns.items():
            values[:, column] = given[name]
        order = np.argsort(ids)
        return ids[order], np.rint(values[order] * self.grains).astype(np.int64)

    def rows(self, layout: Layout, ids: Integers, values: Floats, time: float) -> Table:
        """What is not replicated is zero."""
        rows, names = np.zeros(len(ids), layout), layout.names or ()
        rows[names[0]] = ids
        for name in self.columns.keys() & names:
            rows[name] = values[:, self.columns[name]]
        if "position" in names:
            rows["position"], rows["velocity"] = values[:, POSITION], values[:, VELOCITY]
            rows["yaw"] = yaw = wrapped(values[:, YAW])
            vx, vy, _ = values[:, VELOCITY].T
            is_car = "rotation" in names
            rows["speed"] = vx * np.cos(yaw) + vy * np.sin(yaw) if is_car else np.hypot(vx, vy)
            if is_car:
                rows["rotation"] = _rotations_of(values[:, ANGLES])
        if "remaining" in names:
            rows["remaining"] = np.maximum(rows["remaining"] - time, 0.0) * rows["has_remaining"]
        return rows


def wrapped(angles: Floats) -> Floats:
    return (angles + math.pi) % math.tau - math.pi


def _angles_of(rotations: Floats) -> Floats:
    x, y, z, w = rotations.T
    yaw = np.arctan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))
    pitch = np.arcsin(np.clip(2 * (w * y - z * x), -1, 1))
    roll = np.arctan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y))
    return np.column_stack([yaw, pitch, roll])


def _rotations_of(angles: Floats) -> Floats:
    (cy, cp, cr), (sy, sp, sr) = np.cos(angles / 2).T, np.sin(angles / 2).T
    x, y = sr * cp * cy - cr * sp * sy, cr * sp * cy + sr * cp * sy
    z, w = cr * cp * sy - sr * sp * cy, cr * cp * cy + sr * sp * sy
    return np.column_stack([x, y, z, w])


def _whole(*names: str) -> dict[str, float]:
    return dict.fromkeys(names, 1.0)


_LOOK = {"length": 20.0, "width": 50.0} | _whole(
    "vehicle_class", "indicator", "brake_lights", "command_source", "service", "alarm"
)
CARS = Subject(
    (structs.CAR_STATE, structs.CAR_DETAIL),
    _LOOK | _whole("vehicle_type", "has_vehicle_type", "is_parked"),
    blended={"steering": 16.0, "throttle": 4.0, "brake": 4.0},
)
TRAILERS = Subject((structs.CAR_STATE,), _LOOK)
PEOPLE = Subject(
    (structs.PERSON_STATE,),
    _whole("look", "activity", "is_ambient"),
    blended={"distance": 32.0},
    every=2,
)
SIGNALS = Subject(
    (structs.SIGNAL_STATE,),
    {"remaining": 10.0, "brightness": 64.0}
    | _whole("has_remaining", "colour", "phase_colour", "damage", "is_protected", "pedestrians"),
)
WALK_SIGNALS = Subject((structs.WALK_SIGNAL_STATE,), _whole("signal"))
SUBJECTS = CARS, TRAILERS, PEOPLE, SIGNALS, WALK_SIGNALS
