"""Kernels that copy from the crowd to a host's buffers."""

import numpy as np

from drivengine_core.lanes.geometry import wrapped
from drivengine_core.lanes.layouts import WalkwayKind
from drivengine_core.people.survey import surveyed
from drivengine_core.people.walk_signals import signal_of
from drivengine_core.records import NONE, Table
from drivengine_core.traffic.state.crowd import position_at
from drivengine_core.traffic.state.structs import PERSON_STATE, WALK_SIGNAL_STATE
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import kernel, portable, prefetch

_SHOWN_BYTES = 128  # of a person


@kernel(ANY_WORLD, PERSON_STATE)
def write_people(world: World, out: Table) -> int:
    people, now, count = world.crowd.people, time_of(world), 0
    for slot in range(world.crowd.tally[0].slots_used):
        prefetch(people, slot + 8, _SHOWN_BYTES)
        person = people[slot]
        if person.id != 0:
            row, since, count = out[count], now - person.thought_at, count + 1
            row.person, row.look, row.activity = person.id, person.look, person.activity
            row.position[0], row.position[1] = position_at(person, now)
            row.position[2], row.is_ambient = person.z + since * person.vz, person.is_ambient
            row.velocity[0], row.velocity[1], row.velocity[2] = person.vx, person.vy, person.vz
            row.yaw = wrapped(person.yaw + since * person.yaw_rate)
            row.speed = portable.hypot(person.vx, person.vy)
            row.distance = person.walked + since * row.speed
    return count


@kernel(ANY_WORLD, WALK_SIGNAL_STATE)
def write_walk_signals(world: World, out: Table) -> int:
    """As many as fit. Returns how many there are."""
    ways, count = world.crowd.ways, 0
    for row in range(len(ways)):
        if ways[row].kind == WalkwayKind.SIGNALLED and surveyed(world, row).plan != NONE:
            if count < len(out):
                out[count].walkway, out[count].signal = ways[row].id, signal_of(world, ways[row])
            count += 1
    return count


def walk_signals(world: World) -> Table:
    out = np.zeros(write_walk_signals(world, np.zeros(0, WALK_SIGNAL_STATE)), WALK_SIGNAL_STATE)
    write_walk_signals(world, out)
    return out
