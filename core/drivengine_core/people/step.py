"""The people's part of a step. It follows the cars', on one thread."""

import math

from drivengine_core.people.population import has_to_go, remove_person
from drivengine_core.people.walking import THINKS_EVERY, think
from drivengine_core.records import Table
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.crowd import PERSON
from drivengine_core.traffic.state.structs import VIEWER
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import kernel, prefetch

_TICKS = 12  # from one thought to the next. Each has the people of every twelfth slot.
_PERSON_BYTES = PERSON.itemsize


@kernel(ANY_WORLD, VIEWER, int, float)
def step_people(world: World, viewers: Table, wanted: int, reach: float) -> None:
    crowd, tally, count = world.crowd, world.crowd.tally[0], 0
    for slot in world.attended[: world.globals[0].attended_count]:
        world.listed[count], count = slot, count + (world.roll[slot] & roll.LOOSE != 0)
    last = math.floor(time_of(world) * _TICKS / THINKS_EVERY + 0.5)
    for tick in range(max(tally.tick, last - _TICKS) + 1, last + 1):
        for slot in range(tick % _TICKS, tally.slots_used, _TICKS):
            prefetch(crowd.people, slot + 2 * _TICKS, _PERSON_BYTES)
            person = crowd.people[slot]
            if person.id != 0 and has_to_go(crowd, person, viewers, wanted, reach):
                remove_person(crowd, person)
            elif person.id != 0:
                think(world, person, world.listed[:count])
    tally.tick = last
