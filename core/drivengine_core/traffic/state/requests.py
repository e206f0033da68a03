"""How a driver asks for what it may not do itself. `resolve` answers, one car after another."""

from enum import IntEnum

from drivengine_core.records import Row
from drivengine_core.traffic.state.structs import Cause, EventKind
from drivengine_kernels import helper


class Ask(IntEnum):
    # The driver decides again once it has the answer to one of these.
    REJOIN = 0  # `lane` at `s`
    TAKE_TURN = 1  # at following a path off the lanes
    CHANGE_LANE = 2  # to `lane` at `s`, over `length`
    PASS = 3  # with `span` of the oncoming lane
    OVERTAKE = 4  # likewise
    MEMBERSHIP = 5  # of the junctions on its route, and of no others
    GO_LAST = 6  # this and the next four are about one `reservation`
    CLEARANCE = 7
    WAY_OUT = 8  # clearance whatever the others do, as it is inside already
    GO_FIRST = 9
    WITHDRAWAL = 10  # like GO_LAST, it covers the later reservations too
    BEARINGS = 11  # a lane to race by
    PULL_OUT = 12  # of its bay
    MOVE_OVER = 13  # a cyclist, to the kerb
    TAKE_LANE = 14  # and back
    # Appeals to other drivers, which get no answer.
    LET_ME_IN = 15  # to `other`, with `gap`
    HALT = 16  # to the cars ahead, up to `other`
    MAKE_WAY = 17  # to all who hear its siren


_ANSWERED = (1 << Ask.LET_ME_IN) - 1


class Tally(IntEnum):
    """What `stats()` counts of the drivers' doings."""

    REMATCHES = 0
    LANE_CHANGES = 1
    REROUTES = 2
    CREEPS = 3
    OTHER_EXITS = 4
    REVERSALS = 5


@helper
def request(car: Row, ask: Ask) -> None:
    car.requests.asks |= 1 << ask.value


@helper
def has_requested(car: Row, ask: Ask) -> bool:
    return bool(car.requests.asks >> ask.value & 1)


@helper
def awaits_answer(car: Row) -> bool:
    return bool(car.requests.asks & _ANSWERED)


@helper
def request_rejoining(car: Row, lane: int, s: float) -> None:
    request(car, Ask.REJOIN)
    car.requests.lane, car.requests.s = lane, s


@helper
def request_lane_change(car: Row, lane: int, s: float, length: float, is_needed: bool) -> None:
    request(car, Ask.CHANGE_LANE)
    asked = car.requests
    asked.lane, asked.s, asked.length, asked.is_needed = lane, s, length, is_needed


@helper
def request_oncoming_lane(
    car: Row, ask: Ask, plan: tuple[float, float, float], passed_s: float, span: float, pace: float
) -> None:
    """The plan is the offset to move to, and the lengths of the ways out and back."""
    request(car, ask)
    asked = car.requests
    asked.offset, asked.length, asked.return_length = plan
    asked.passed_s, asked.span, asked.pace = passed_s, span, pace


@helper
def request_of_junction(car: Row, ask: Ask, reservation: int) -> None:
    request(car, ask)
    car.requests.reservation = reservation


@helper
def appeal(car: Row, ask: Ask, other: int, gap: float) -> None:
    """A driver appeals to one car at a time."""
    car.requests.asks &= ~(1 << Ask.LET_ME_IN.value | 1 << Ask.HALT.value)
    request(car, ask)
    car.requests.other, car.requests.gap = other, gap


@helper
def report(car: Row, kind: EventKind) -> None:
    car.requests.events |= 1 << kind.value


@helper
def report_horn(car: Row, cause: Cause) -> None:
    report(car, EventKind.HORN)
    car.requests.horn_cause = cause


@helper
def tally(car: Row, what: Tally) -> None:
    car.requests.tallies |= 1 << what.value


@helper
def clear_requests(car: Row) -> None:
    car.requests.asks = car.requests.events = car.requests.tallies = 0
