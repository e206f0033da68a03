"""On another bake of the map, puts each car back on its lane if that still lies under it."""

import numpy as np

from drivengine_core.lanes.graph import NO_SLOTS, Slots
from drivengine_core.records import NONE, Floats
from drivengine_core.traffic.driver.modes import plan_shift
from drivengine_core.traffic.driver.seating import seat
from drivengine_core.traffic.models.lateral import shift_length
from drivengine_core.traffic.perception.place import abreast_on
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import kernel

_MOVED = 0.5  # m sideways, beyond which it is not the same lane
_ONE_STEP = 5.0  # m: a car's place is that of the start of the last step


@kernel(ANY_WORLD, NO_SLOTS, NO_SLOTS, np.zeros(0), np.zeros(0))
def reseat(world: World, cars: Slots, lanes: Slots, distances: Floats, offsets: Floats) -> None:
    """The others find a lane at their first decision."""
    for index in range(len(cars)):
        car, slot, saved = world.cars[cars[index]], lanes[index], distances[index]
        if slot != NONE:
            s, offset = abreast_on(world.graph, car, slot)
            if abs(s - saved) < _ONE_STEP and abs(offset - offsets[index]) < _MOVED:
                seat(world, car, slot, saved)
                plan_shift(car, 0.0, shift_length(car, offset))
