"""One step of the simulation, as a list of stages.

In `locate`, `decide` and `act` a car writes only itself, and reads nothing of another that the
same stage writes. So they work on any share of the cars, in any order, with the same result.
`index` and `resolve` write what the cars have in common, and go through them in order of slot.
"""

from drivengine_core.lanes.geometry import edge_of
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.decide import choose, set_limits
from drivengine_core.traffic.driver.seating import show
from drivengine_core.traffic.driver.style import adapt_style
from drivengine_core.traffic.junctions.approach import has_run_red_light
from drivengine_core.traffic.models.body import drive_body
from drivengine_core.traffic.models.learning.handling import learn
from drivengine_core.traffic.perception.lane_lists import is_misfiled, link, unlink
from drivengine_core.traffic.perception.occupancy import refresh_occupancies
from drivengine_core.traffic.perception.place import follow_route
from drivengine_core.traffic.signals.actuation import actuate
from drivengine_core.traffic.stages.players import heed_players
from drivengine_core.traffic.stages.resolve import resolve
from drivengine_core.traffic.state.car import CARS_AHEAD, HOT_BYTES, WARM_BYTES, bytes_before
from drivengine_core.traffic.state.enums import NO_CAUSE, Mode
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.schedule import is_due, wake
from drivengine_core.traffic.state.structs import Cause, EventKind
from drivengine_core.traffic.state.world import ANY_WORLD, RESERVATION, World, post_event, time_of
from drivengine_kernels import helper, kernel, prefetch

SHARES = 1  # into which the cars are split
_ROUNDS = 6  # of requests in one step. A lane change just before a junction takes four.
_OCCUPANCIES_EVERY = 0.045  # s
_LOCATED_BYTES = bytes_before("driver")
_RESERVED_BYTES = RESERVATIONS_PER_CAR * RESERVATION.itemsize


@kernel(ANY_WORLD, int)
def sense(world: World, shares: int) -> bool:
    """Returns whether there are events, or too many occupancies for their table."""
    for share in range(shares):
        locate(world, share, shares)
    return index(world)


@kernel(ANY_WORLD, float, int)
def drive(world: World, dt: float, shares: int) -> tuple[float, bool]:
    """Returns the new time, and whether there are events."""
    for number in range(_ROUNDS):
        for share in range(shares):
            decide(world, share, shares, dt, number == 0)
        if not resolve(world):
            break
    for share in range(shares):
        act(world, share, shares, dt)
    return tick(world, dt)


@helper
def locate(world: World, share: int, shares: int) -> None:
    """Where each car is on its route, and what the weather there allows."""
    cars, points, now = world.cars, world.graph.points, time_of(world)
    first, last = _share_of(world.globals[0].slots_used, share, shares)
    for slot in range(first, last):
        prefetch(cars, slot + 2 * CARS_AHEAD, _LOCATED_BYTES)
        if slot + CARS_AHEAD < last:
            prefetch(points, cars[slot + CARS_AHEAD].place.segment, 2 * points.itemsize)
        car = cars[slot]
        if car.id != 0 and car.place.lane != NONE and not car.motion.has_jumped:
            follow_route(world.graph, car)
        if car.id != 0 and is_due(car, now):
            adapt_style(world, car)


@helper
def index(world: World) -> bool:
    """The lanes' lists, the lines that were crossed, the occupancies, the lights, who is due."""
    own, due, now = world.globals[0], world.due, time_of(world)
    own.due_count, misfiled = 0, 0
    for slot in range(own.slots_used):
        prefetch(world.cars, slot + 2 * CARS_AHEAD, _LOCATED_BYTES)
        car = world.cars[slot]
        if car.id == 0:
            continue
        if is_due(car, now):
            due[own.due_count], own.due_count = slot, own.due_count + 1
            learn(world, car)
            if car.driver.mode == Mode.LEAVING:
                post_event(world, slot, EventKind.CAR_REMOVED.value, Cause.OPEN_END.value)
        if car.place.lane != NONE:
            _check_lines(world, car)
            if is_misfiled(world, car):  # a list takes no car while it holds one of another lane
                unlink(world, car)
                world.misfiled[misfiled], misfiled = slot, misfiled + 1
    for slot in world.misfiled[:misfiled]:
        link(world, world.cars[slot])
        show(world.cars[slot])
    if now >= own.occupancies_at:
        refresh_occupancies(world)
        heed_players(world)
        own.occupancies_at = now + _OCCUPANCIES_EVERY
    actuate(world)
    return bool(own.event_count > 0 or lacks_occupancies(world))


@helper
def decide(world: World, share: int, shares: int, dt: float, is_afresh: bool) -> None:
    """For the cars that are due; or, if not afresh, for those whose requests were answered."""
    first, last = _share_of(world.globals[0].due_count, share, shares)
    for place in range(first, last):
        if place + 1 < last:
            coming = world.due[place + 1]
            prefetch(world.cars, coming, WARM_BYTES)
            prefetch(world.reservations, coming * RESERVATIONS_PER_CAR, _RESERVED_BYTES)
        car = world.cars[world.due[place]]
        if car.id != 0:
            if is_afresh:
                choose(world, car, dt)
            set_limits(world, car, is_afresh)


@helper
def act(world: World, share: int, shares: int, dt: float) -> None:
    """The wheel and the pedals of every car, and the motion of those that have no body."""
    first, last = _share_of(world.globals[0].slots_used, share, shares)
    for slot in range(first, last):
        prefetch(world.cars, slot + CARS_AHEAD, HOT_BYTES)
        if world.cars[slot].id != 0:
            drive_body(world.graph, world.cars[slot], dt)


@helper
def tick(world: World, dt: float) -> tuple[float, bool]:
    own = world.globals[0]
    for slot in world.due[: own.due_count]:  # they ran out of rounds
        wake(world.cars[slot])
    own.time, own.clock = own.time + dt, own.clock + dt
    return own.time, own.event_count > 0


@helper
def lacks_occupancies(world: World) -> bool:
    """Half of their table is kept free, for those that `resolve` adds."""
    return bool(2 * world.globals[0].occupancy_count + 32 > len(world.occupancies))


@helper
def _share_of(count: int, share: int, shares: int) -> tuple[int, int]:
    """They count from the end, so a result that depended on the order would show with two."""
    return count * (shares - share - 1) // shares, count * (shares - share) // shares


@helper
def _check_lines(world: World, car: Row) -> None:
    if has_run_red_light(world, car):
        post_event(world, car.slot, EventKind.RED_LIGHT_RUN.value, NO_CAUSE)
    lane = world.graph.lanes[car.place.lane]
    if lane.is_exit and car.place.s + car.spec.length / 2 >= edge_of(lane):
        post_event(world, car.slot, EventKind.CAR_REMOVED.value, Cause.OPEN_END.value)
