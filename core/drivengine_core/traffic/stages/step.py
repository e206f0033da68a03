"""The stages of one step. `runtime/frame.py` runs them in order.

In `locate`, `decide` and `publish` a car writes only itself, and reads nothing of another that the
same stage writes. So they work on any range of the cars, on any thread, with the same result.
`index` writes what the cars have in common, and goes through them in order of slot.
"""

from drivengine_core.lanes.geometry import edge_of
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.crossings import prefetch_crossings
from drivengine_core.traffic.driver.decide import choose, set_limits
from drivengine_core.traffic.driver.seating import has_left_lane, show
from drivengine_core.traffic.driver.style import adapt_style
from drivengine_core.traffic.junctions.approach import has_run_red_light
from drivengine_core.traffic.junctions.grants import show_all_notes
from drivengine_core.traffic.models.learning.handling import learn
from drivengine_core.traffic.perception.lane_lists import is_misfiled, link, may_have_passed, unlink
from drivengine_core.traffic.perception.occupancy import is_out_of_lane, refresh_occupancies
from drivengine_core.traffic.perception.place import follow_route
from drivengine_core.traffic.signals.actuation import actuate
from drivengine_core.traffic.stages.pacing import decision_holds
from drivengine_core.traffic.stages.players import heed_players
from drivengine_core.traffic.stages.tasks import brief, has_to_be_briefed
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.car import (
    BEAT_BYTES,
    CARS_AHEAD,
    HOT_BYTES,
    WARM_BYTES,
    bytes_before,
)
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode
from drivengine_core.traffic.state.facts import (
    has_siren,
    is_cycling,
    is_in_traffic,
    is_racing,
    nose_of,
    route_count,
)
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.reservations import reservation_of, reservation_slot
from drivengine_core.traffic.state.schedule import (
    book_next_beat,
    is_on_beat,
    is_to_move,
    scatter,
    wake,
)
from drivengine_core.traffic.state.spots import note_spot
from drivengine_core.traffic.state.structs import Body, Cause, EventKind
from drivengine_core.traffic.state.world import ANY_WORLD, RESERVATION, World, post_event, time_of
from drivengine_kernels import helper, kernel, prefetch

_OCCUPANCIES_EVERY = 0.045  # s
# Routes that are replaced in a second, and for each car of a large town.
_SEARCHES, _SEARCHES_A_CAR = 230, 0.1
_SCHEDULE_BYTES, _LOCATED_BYTES = bytes_before("motion"), bytes_before("driver")
_POSED_BYTES, _LANE_FLAGS_BYTES = bytes_before("place"), 128
_RESERVED_BYTES = RESERVATIONS_PER_CAR * RESERVATION.itemsize


@kernel(ANY_WORLD)
def sense(world: World) -> bool:
    """The first two stages, between steps. Returns what `index` does."""
    locate(world, 0, world.globals[0].slots_used)
    return index(world)


@helper
def locate(world: World, first: int, last: int) -> None:
    """For a range of slots: where each car is on its route, who decides, and in what style."""
    cars, listed, now, end = world.cars, world.listed, time_of(world), first
    for slot in range(first, last):
        prefetch(cars, slot + 8 * CARS_AHEAD, _SCHEDULE_BYTES)
        car = cars[slot]
        is_used, is_near = car.id != 0, not car.schedule.is_distant
        world.roll[slot] = (roll.ATTENDED | roll.NEAR) * (is_used & is_near)
        world.roll[slot] |= roll.OUT_OF_LANE * car.schedule.is_astride
        listed[end], end = slot, end + (is_used & (is_to_move(car, now) | is_on_beat(car, now)))
    for at in range(first, end):
        if at + 2 * CARS_AHEAD < end:
            coming = listed[at + 2 * CARS_AHEAD]
            prefetch(cars, coming, _LOCATED_BYTES)
            if is_on_beat(cars[coming], now):
                prefetch(cars, coming, BEAT_BYTES)
        if at + CARS_AHEAD < end:
            _prefetch_place(world, cars[listed[at + CARS_AHEAD]])
        world.roll[listed[at]] |= _locate_car(world, cars[listed[at]])


@helper
def _prefetch_place(world: World, car: Row) -> None:
    prefetch(world.graph.points, car.place.segment, 2 * world.graph.points.itemsize)
    prefetch(world.graph.lanes, car.place.lane, _LANE_FLAGS_BYTES)
    if is_on_beat(car, time_of(world)):
        prefetch(world.cars, car.place.ahead, _POSED_BYTES)
        prefetch(world.reservations, reservation_slot(car, 0), world.reservations.itemsize)


@helper
def _locate_car(world: World, car: Row) -> int:
    """Returns its bits of the roll."""
    now, bits, place = time_of(world), roll.ATTENDED, car.place
    if is_to_move(car, now):
        bits |= roll.MOVES
        bits |= roll.LOOSE * (not is_in_traffic(car))
        note_spot(world.spots, car)
        if place.lane != NONE and not car.motion.has_jumped:
            follow_route(world.graph, car)
        if place.lane != NONE and (
            place.lane != place.listed_lane
            or nose_of(car) > car.approach.line_s
            or _is_at_open_end(world, car)
        ):
            bits |= roll.NOTED
    is_due = is_on_beat(car, now) or car.motion.has_jumped
    if is_due and decision_holds(world, car):
        book_next_beat(car, now)
    elif is_due:
        adapt_style(world, car)
        is_special = car.body.kind == Body.PHYSICAL or car.driver.mode == Mode.LEAVING
        is_special = is_special or has_to_be_briefed(car)
        bits |= roll.DECIDES | roll.NOTED * (is_special or may_have_passed(world, car))
        is_stale = car.route.is_stale and car.goal.lane != NONE
        can_wait = route_count(car) > 1 and not (has_siren(car) or is_racing(car))
        bits |= roll.WANTS_ROUTE * (is_stale and can_wait)
    if now >= world.globals[0].occupancies_at and not car.schedule.is_distant:
        bits |= roll.OUT_OF_LANE * is_out_of_lane(world, car)
    return bits


@helper
def index(world: World) -> bool:
    """Who is due, the lanes' lists, the lines that were crossed, the occupancies and the lights.

    Returns whether there are events, or too many occupancies for their table.
    """
    own, now = world.globals[0], time_of(world)
    due, attended, noted = 0, 0, 0
    for slot in range(own.slots_used):  # with no branches, which would seldom be foreseen
        bits = world.roll[slot]
        world.due[due], due = slot, due + (bits & roll.DECIDES != 0)
        world.attended[attended], attended = slot, attended + (bits & roll.ATTENDED != 0)
        world.listed[noted], noted = slot, noted + (bits & roll.NOTED != 0)
    own.due_count, own.attended_count = due, attended
    for slot in world.listed[:noted]:
        _take_note(world, world.cars[slot])
    for slot in world.listed[:noted]:
        car = world.cars[slot]
        if car.place.listed_lane != car.place.lane and not (is_racing(car) or is_cycling(car)):
            link(world, car)
            show(car)
    for slot in world.listed[:noted]:
        if world.roll[slot] & roll.DECIDES and has_to_be_briefed(world.cars[slot]):
            brief(world, world.cars[slot])
    if now >= own.occupancies_at:
        refresh_occupancies(world)
        heed_players(world)
        own.occupancies_at = now + _OCCUPANCIES_EVERY
    actuate(world)
    return bool(own.event_count > 0 or lacks_occupancies(world))


@helper
def _take_note(world: World, car: Row) -> None:
    if world.roll[car.slot] & roll.DECIDES:
        learn(world, car)
        if car.driver.mode == Mode.LEAVING:
            post_event(world, car.slot, EventKind.CAR_REMOVED.value, Cause.OPEN_END.value)
    if car.place.lane == NONE:
        return
    if has_run_red_light(world, car):
        post_event(world, car.slot, EventKind.RED_LIGHT_RUN.value, NO_CAUSE)
    if _is_at_open_end(world, car):
        post_event(world, car.slot, EventKind.CAR_REMOVED.value, Cause.OPEN_END.value)
    if is_in_traffic(car) and is_misfiled(world, car):
        unlink(world, car)  # a list takes no car while it holds one of another lane


@helper
def _is_at_open_end(world: World, car: Row) -> bool:
    lane = world.graph.lanes[car.place.lane]
    return bool(lane.is_exit and car.place.s + car.spec.length / 2 >= edge_of(lane))


@helper
def ration_searches(world: World, dt: float) -> None:
    """So that a frame stays even when a host sends all its cars somewhere at once."""
    own = world.globals[0]
    left = dt * max(_SEARCHES, _SEARCHES_A_CAR * own.slots_used)
    start = int(scatter(own.time) * own.due_count)  # so that no car is always the last
    for at in range(start, start + own.due_count):
        slot = world.due[at - own.due_count * (at >= own.due_count)]
        if world.roll[slot] & roll.WANTS_ROUTE:
            world.roll[slot] |= roll.WAITS_FOR_ROUTE * (left <= 0)
            left -= 1


@helper
def decide(world: World, first: int, last: int, is_afresh: bool) -> None:
    """For a range of the cars that are due; or, if not afresh, of those that have had answers."""
    for at in range(first, last):
        if at + 2 < last:
            prefetch(world.cars, world.due[at + 2], WARM_BYTES)
            prefetch(world.reservations, world.due[at + 2] * RESERVATIONS_PER_CAR, _RESERVED_BYTES)
        if at + 1 < last:
            _prefetch_surroundings(world, world.cars[world.due[at + 1]])
        car = world.cars[world.due[at]]
        if car.id != 0:
            if is_afresh:
                prefetch_crossings(world.crowd, car, 1)
                choose(world, car)
                prefetch_crossings(world.crowd, car, 2)
            set_limits(world, car, is_afresh)


@helper
def _prefetch_surroundings(world: World, car: Row) -> None:
    lanes = world.graph.lanes
    prefetch(lanes, car.place.lane, lanes.itemsize)
    prefetch(world.lane_heads, car.place.lane, 1)
    prefetch(world.cars, car.place.ahead, HOT_BYTES)
    prefetch_crossings(world.crowd, car, 0)
    for index in range(car.membership.count):
        prefetch(lanes, reservation_of(world, car, index).lane, lanes.itemsize)
        prefetch(world.lane_heads, reservation_of(world, car, index).lane, 1)


@helper
def publish(world: World, first: int, last: int) -> None:
    """Shows a range of the drivers that have decided to the others, before any has its answer."""
    for slot in world.due[first:last]:
        car = world.cars[slot]
        if car.id == 0:
            continue
        asked = car.requests
        show(car)
        has_loops = show_all_notes(world, car)
        has_business = (
            has_loops or has_left_lane(car) or asked.asks | asked.events | asked.tallies != 0
        )
        world.roll[slot] = int(world.roll[slot]) & ~roll.ASKS | roll.ASKS * has_business


@helper
def tick(world: World, dt: float) -> None:
    own = world.globals[0]
    for slot in world.due[: own.due_count]:  # they ran out of rounds
        wake(world.cars[slot])
    own.time, own.clock = own.time + dt, own.clock + dt


@helper
def lacks_occupancies(world: World) -> bool:
    """Half of their table is kept free, for those that `resolve` adds."""
    return bool(2 * world.globals[0].occupancy_count + 32 > len(world.occupancies))
