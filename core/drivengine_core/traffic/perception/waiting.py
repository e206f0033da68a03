"""What a car is really waiting for."""

from drivengine_core.jit import helper
from drivengine_core.lanes.layouts import Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.membership import nose_in, passage_slot
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.car import Reason
from drivengine_core.traffic.state.world import World

_LONGEST_QUEUE = 100  # cars


@helper
def holder_of(car: Row) -> int:
    """A car's slot, NONE, or less than that for a host's obstacle."""
    is_obstructed = car.reason == Reason.EXIT_FULL and car.waits_for == NONE
    return int(car.obstructed_by if is_obstructed else car.waits_for)


@helper
def head_of_queue(world: World, car: Row) -> tuple[int, bool]:
    """The last of the cars that wait for one another from this one on, and whether they do so in
    a circle. If this car is part of the circle, it is the last."""
    slot = int(car.slot)
    for _ in range(_LONGEST_QUEUE):
        holder = holder_of(world.cars[slot])
        if holder < 0 or world.cars[holder].id == 0:
            return slot, False
        slot = holder
        if slot == car.slot:
            break
    return slot, True


@helper
def faces_red_light(world: World, car: Row) -> bool:
    """Whether the next line that the car has to cross has a light that is not green."""
    for index in range(car.passage_count):
        passage = world.passages[passage_slot(car, index)]
        lane = world.graph.lanes[passage.lane]
        if nose_in(passage, car) < lane.stop_line:
            return bool(lane.rule == Rule.SIGNAL and aspect_of(world, lane)[0] < Aspect.PERMITTED)
    return False
