"""How each car in the picture is drawn, for whoever asks about one."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import degrees

import numpy as np
from numpy.typing import NDArray
from panda3d.core import LMatrix4f, NodePath

from drivengine_demo.geometry.emission import Lamp
from drivengine_demo.graphics.instancing import Copies
from drivengine_demo.scene.vehicles.poses import Wheels


@dataclass(frozen=True)
class CarModel:
    """Its nodes are in no scene, and only tell where things were drawn."""

    design: int
    paint: tuple[float, ...]  # from 0 to 1
    lamps: set[Lamp]  # those that are lit
    root: NodePath
    wheels: list[NodePath]  # under `root`, front left first. A far car has none that move.


class CarModels(Mapping[int, CarModel]):
    """By car, for one picture. A model is made only when it is asked for."""

    def __init__(
        self, cars: NDArray[np.int64], designs: NDArray[np.intp], bodies: Copies, wheels: Wheels
    ) -> None:
        """The near cars come first, and have `wheels`. A trailer has the id 0."""
        self._cars, self._designs, self._bodies, self._wheels = cars, designs, bodies, wheels

    def __len__(self) -> int:
        return int(np.count_nonzero(self._cars))

    def __iter__(self) -> Iterator[int]:
        return map(int, self._cars[self._cars != 0])

    def __getitem__(self, car: int) -> CarModel:
        rows = np.flatnonzero(self._cars == car)
        if not len(rows):
            raise KeyError(car)
        row, root, wheels = rows[0], NodePath("car"), []
        body = self._bodies[row].copy()
        *paint, bits = body[3].tolist()
        body[3] = 0, 0, 0, 1
        root.set_mat(LMatrix4f(*body.T.ravel().tolist()))
        if row < len(self._wheels.rolls):
            hubs, angles, roll, travel = (it[row].tolist() for it in self._wheels)
            for (x, y, z), angle, rise in zip(hubs, angles, travel, strict=True):
                wheels.append(root.attach_new_node("wheel"))
                wheels[-1].set_pos_hpr(x, y, z + rise, degrees(angle), 0, degrees(roll) % 360)
        lamps = {lamp for lamp in Lamp if int(bits) & lamp}
        return CarModel(int(self._designs[row]), tuple(paint), lamps, root, wheels)
