"""The wait-for graph. Each car has at most one edge, to the car or obstacle that holds it up."""

import math
from typing import NamedTuple

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import helper, kernel


class Queue(NamedTuple):
    """The cars that wait for one another, from one car on."""

    head: int  # the slot of the last of them. It is the first again if that is part of a cycle.
    is_cycle: bool
    follower: int  # the slot of the car that waits for the head, or NONE
    moved_at: float  # when any that is waited for last moved
    is_backing: bool  # whether any of those is backing up
    longest_exit_seconds: float  # that any of those has waited for room beyond a junction


@helper
def holder_of(car: Row) -> int:
    """A car's own edge: an id, NONE, or less than that for a host's obstacle."""
    decision = car.decision
    if decision.reason == Reason.LIGHT:  # it hides the full exit that the car really waits for
        return int(car.wait.exit_blocker)
    if decision.reason == Reason.EXIT_FULL and decision.waits_for == NONE:
        return int(car.obstruction.owner)
    if decision.reason == Reason.END_OF_LANE:
        return int(car.manoeuvre.gap_blocker)
    return int(decision.waits_for)


@helper
def is_mutual_wait(world: World, car: Row) -> bool:
    """Whether the car that holds this one up is held up by it in turn."""
    holder = find_car(world.cars, car.decision.waits_for)
    return bool(holder != NONE and world.cars[holder].shown.waits_for == car.id)


@helper
def queue_of(world: World, car: Row) -> Queue:
    """By the edges that the cars show. Cycles are found as Brent does, in one pass."""
    cars, head, follower, now = world.cars, int(car.slot), NONE, time_of(world)
    moved_at, is_backing, longest = -math.inf, False, 0.0
    marker, steps, is_cycle = head, 0, False
    while not is_cycle:
        holder = find_car(cars, cars[head].shown.waits_for)
        if holder == NONE:
            break
        follower, head, steps = head, holder, steps + 1
        shown = cars[head].shown
        moved_at = max(moved_at, shown.still_since)
        is_backing |= now < shown.backs_until
        if head != car.slot and not shown.may_block_junction:
            longest = max(longest, shown.exit_seconds)
        is_cycle = head == car.slot or head == marker
        if steps & (steps - 1) == 0:
            marker = head
    return Queue(head, is_cycle, follower, moved_at, is_backing, longest)


@kernel(ANY_WORLD, int)
def head_of_queue(world: World, slot: int) -> int:
    return queue_of(world, world.cars[slot]).head
