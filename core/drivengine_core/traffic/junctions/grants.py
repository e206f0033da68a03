"""The junctions' answers to their members. They are given to one car at a time."""

from drivengine_core.lanes.layouts import Rule
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.right_of_way import Verdict, judge, may_go_first
from drivengine_core.traffic.signals.actuation import detect
from drivengine_core.traffic.state.requests import Ask, Tally, has_requested, tally
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Clearance
from drivengine_core.traffic.state.world import (
    FIRST_IN_SEQUENCE,
    NOT_IN_SEQUENCE,
    SEQUENCE_STEP,
    World,
    time_of,
)
from drivengine_kernels import helper


@helper
def show_notes(reservation: Row) -> None:
    notes = reservation.notes
    reservation.waiting_since, reservation.refusal = notes.waiting_since, notes.refusal
    reservation.is_urgent, reservation.keeps_back = notes.is_urgent, notes.keeps_back


@helper
def show_all_notes(world: World, car: Row) -> bool:
    """Returns whether any of the junctions has loops in the road."""
    graph, has_loops = world.graph, False
    are_any = len(graph.actuated) > 0 and graph.actuated[0] != NONE
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        show_notes(reservation)
        if are_any and graph.lanes[reservation.lane].rule == Rule.SIGNAL:
            has_loops |= graph.plans[graph.lanes[reservation.lane].plan].is_actuated
    return has_loops


@helper
def pass_loops(world: World, car: Row) -> None:
    """What the loops of actuated lights learn of a member that has decided."""
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        lane = world.graph.lanes[reservation.lane]
        if lane.rule == Rule.SIGNAL:
            to_line, is_held = lane.stop_line - nose_in(reservation, car), car.wait.exit_seconds > 0
            detect(world, lane, to_line, car.spec.length, car.motion.speed, is_held)


@helper
def answer_member(world: World, car: Row) -> None:
    index = car.requests.reservation
    if has_requested(car, Ask.GO_LAST):
        _go_last(world, car, index)
    elif has_requested(car, Ask.WITHDRAWAL):
        for later in range(index, car.membership.count):
            withdraw(reservation_of(world, car, later))
    elif has_requested(car, Ask.CLEARANCE):
        _clear(world, car, index, judge(world, car, index))
    elif has_requested(car, Ask.WAY_OUT):
        _issue(world, reservation_of(world, car, index), Clearance.THROUGH)
        if car.history.unsettled_at == time_of(world):  # others may be queueing behind its body
            _put_first(reservation_of(world, car, index))
    elif has_requested(car, Ask.GO_FIRST):
        reservation = reservation_of(world, car, index)
        if may_go_first(world, car, reservation):
            _put_first(reservation)
            if car.wait.is_stalled:
                tally(car, Tally.CREEPS)


@helper
def withdraw(reservation: Row) -> None:
    reservation.clearance = Clearance.NOT_YET
    reservation.is_bridging = reservation.notes.is_excused = False
    reservation.entry_sequence = reservation.sequence = NOT_IN_SEQUENCE


@helper
def _clear(world: World, car: Row, index: int, verdict: Verdict) -> None:
    first = reservation_of(world, car, index)
    if verdict.clearance.value <= first.clearance:
        return
    for place in range(index, verdict.last + 1):
        reservation = reservation_of(world, car, place)
        _issue(world, reservation, verdict.clearance)
        reservation.is_bridging = verdict.last > index
    first.sequence = min(first.sequence, verdict.sequence)
    first.entry_sequence = min(first.entry_sequence, verdict.sequence)
    if verdict.clearance == Clearance.THROUGH:
        car.approach.may_block_junction = False


@helper
def _issue(world: World, reservation: Row, clearance: Clearance) -> None:
    world.globals[0].last_sequence += SEQUENCE_STEP
    sequence = world.globals[0].last_sequence
    reservation.clearance = clearance
    reservation.entry_sequence = min(reservation.entry_sequence, sequence)
    if clearance == Clearance.THROUGH:
        reservation.sequence = sequence


@helper
def _put_first(reservation: Row) -> None:
    reservation.entry_sequence = reservation.sequence = FIRST_IN_SEQUENCE


@helper
def _go_last(world: World, car: Row, first: int) -> None:
    """Keep the car's clearances, but from this one on let every other cleared car go before it."""
    for index in range(first, car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.clearance == Clearance.THROUGH:
            reservation.entry_sequence = NOT_IN_SEQUENCE
            _issue(world, reservation, Clearance.THROUGH)
