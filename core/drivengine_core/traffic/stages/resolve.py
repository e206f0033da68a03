"""Answers what the drivers have requested, one after another in order of slot."""

from drivengine_core.records import Row
from drivengine_core.traffic.driver.berthing import grant_pulling_out
from drivengine_core.traffic.driver.cycling import grant_moving_over, grant_taking_lane
from drivengine_core.traffic.driver.manoeuvres.lane_change import grant_lane_change
from drivengine_core.traffic.driver.manoeuvres.overtaking import grant_overtaking
from drivengine_core.traffic.driver.manoeuvres.passing import grant_passing
from drivengine_core.traffic.driver.off_lane.rejoining import grant_turn
from drivengine_core.traffic.driver.seating import grant_rejoining, has_left_lane, show, unseat
from drivengine_core.traffic.driver.style import adapt_style
from drivengine_core.traffic.junctions.grants import answer_member, pass_loops
from drivengine_core.traffic.junctions.membership import update_membership
from drivengine_core.traffic.perception.occupancy import occupy
from drivengine_core.traffic.stages.appeals import deliver_appeals
from drivengine_core.traffic.stages.tasks import brief
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.enums import NO_CAUSE
from drivengine_core.traffic.state.facts import is_on_lane
from drivengine_core.traffic.state.requests import (
    Ask,
    Tally,
    awaits_answer,
    clear_requests,
    has_requested,
)
from drivengine_core.traffic.state.structs import EventKind
from drivengine_core.traffic.state.world import World, post_event
from drivengine_kernels import helper

_EVENT_KINDS, _TALLIES = max(EventKind) + 1, len(Tally)


@helper
def resolve(world: World) -> int:
    """Leaves as due the cars that have to decide again, and returns how many they are."""
    own, asking, answered = world.globals[0], 0, 0
    for slot in world.due[: own.due_count]:
        world.due[asking], asking = slot, asking + (world.roll[slot] & roll.ASKS != 0)
    for slot in world.due[:asking]:  # all of them first, so that each answer sees them all
        car = world.cars[slot]
        if has_left_lane(car):
            unseat(world, car)
            occupy(world, car)  # so that it is never in no list at all
        pass_loops(world, car)
    for slot in world.due[:asking]:
        car = world.cars[slot]
        if awaits_answer(car):
            _answer(world, car)
            show(car)
            world.due[answered], answered = slot, answered + 1
        if car.requests.asks | car.requests.events | car.requests.tallies:
            deliver_appeals(world, car)
            _pass_on(world, car)
            clear_requests(car)
    own.due_count = answered
    return answered


@helper
def _answer(world: World, car: Row) -> None:
    if has_requested(car, Ask.REJOIN):
        grant_rejoining(world, car)
    elif has_requested(car, Ask.TAKE_TURN):
        grant_turn(world, car)
    elif has_requested(car, Ask.PULL_OUT):
        grant_pulling_out(world, car)
    elif has_requested(car, Ask.MOVE_OVER):
        grant_moving_over(world, car)
    elif has_requested(car, Ask.TAKE_LANE):
        grant_taking_lane(world, car)
    elif has_requested(car, Ask.BEARINGS):
        brief(world, car)
        adapt_style(world, car)
    elif is_on_lane(car):
        answer_member(world, car)
        if has_requested(car, Ask.CHANGE_LANE):
            grant_lane_change(world, car)
        elif has_requested(car, Ask.PASS):
            grant_passing(world, car)
        elif has_requested(car, Ask.OVERTAKE):
            grant_overtaking(world, car)
        elif has_requested(car, Ask.MEMBERSHIP):
            update_membership(world, car)


@helper
def _pass_on(world: World, car: Row) -> None:
    asked = car.requests
    for kind in range(_EVENT_KINDS if asked.events else 0):
        if asked.events >> kind & 1:
            cause = asked.horn_cause if kind == EventKind.HORN else NO_CAUSE
            cause = car.trouble.cause if kind == EventKind.RECOVERY_WANTED else cause
            post_event(world, car.slot, kind, cause)
    for what in range(_TALLIES):
        world.globals[0].tallies[what] += asked.tallies >> what & 1
