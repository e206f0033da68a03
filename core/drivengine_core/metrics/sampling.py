"""Adds what each car is doing to the sums of its lane, of its junction and of the whole."""

from drivengine_core.records import NONE, Row, Table, layout
from drivengine_core.traffic.models.lateral import lateral_error
from drivengine_core.traffic.state.facts import STANDING, cruise_on, route_count, route_lane
from drivengine_core.traffic.state.structs import CommandSource
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel

_LANES_AHEAD = 6  # that a car may leave between two samples and still have counted

SUMS = layout(
    id="i8",
    seconds="f8",  # for which it was loaded
    car_seconds="f8",
    distance="f8",
    passes="f8",  # a lane's: the distance, in lengths of it. A junction's: cars that left it.
    delay="f8",
    queue_seconds="f8",
    queue="i8",  # in the sample `queue_sample`
    queue_sample="i8",
    longest_queue="i8",
    near_misses="i8",
)

TOTALS = layout(
    sums=SUMS,
    samples="i8",
    moving_seconds="f8",
    error_seconds="f8",
    largest_error="f8",
    populated_seconds="f8",  # this and the next count only the cars on the lanes that are populated
    populated_distance="f8",
)

# For each lane's slot, its rows of sums. `junction` is NONE if it leads to none.
ACCOUNT = layout(lane="i8", junction="i8")

# For each car's slot, its route at the last sample.
TRACK = layout(car="i8", lanes_driven="i4", route=("i4", _LANES_AHEAD))


@kernel(ANY_WORLD, float, float, TRACK, ACCOUNT, SUMS, SUMS, TOTALS)
def sample(
    world: World,
    dt: float,
    far: float,
    tracks: Table,
    accounts: Table,
    lanes: Table,
    junctions: Table,
    totals: Table,
) -> None:
    """Each car is taken to have been as it is now for `dt`. Lanes are populated within `far`."""
    total = totals[0]
    total.samples += 1
    for slot in range(world.globals[0].slots_used):
        car, track = world.cars[slot], tracks[slot]
        is_driven = (
            car.host.has_driver
            and car.host.command_source == CommandSource.AI
            and not car.host.is_dummy
        )
        if car.id == 0 or car.place.lane == NONE or not is_driven:
            track.car = 0
            continue
        if track.car == car.id:
            for index in range(min(car.place.lanes_driven - track.lanes_driven, _LANES_AHEAD)):
                left = track.route[index]
                if left != NONE and world.graph.lanes[left].is_connector:
                    junctions[accounts[left].junction].passes += 1
        track.car, track.lanes_driven = car.id, car.place.lanes_driven
        for index in range(_LANES_AHEAD):
            track.route[index] = route_lane(car, index) if index < route_count(car) else NONE

        lane, account, speed = (
            world.graph.lanes[car.place.lane],
            accounts[car.place.lane],
            abs(car.motion.speed),
        )
        lost = max(1 - speed / cruise_on(car, lane), 0.0)
        _add(total.sums, total.samples, dt, speed, lost)
        if car.presence.viewer_distance < far:
            total.populated_seconds += dt
            total.populated_distance += speed * dt
        _add(lanes[account.lane], total.samples, dt, speed, lost)
        lanes[account.lane].passes += speed * dt / max(lane.length, 1e-3)
        if account.junction != NONE:
            _add(junctions[account.junction], total.samples, dt, speed, lost)
        if speed >= STANDING and not car.motion.has_jumped:
            error = abs(lateral_error(car))
            total.moving_seconds += dt
            total.error_seconds += error * dt
            total.largest_error = max(total.largest_error, error)


@helper
def _add(sums: Row, number: int, dt: float, speed: float, lost: float) -> None:
    sums.car_seconds += dt
    sums.distance += speed * dt
    sums.delay += lost * dt
    if speed < STANDING:
        sums.queue = sums.queue + 1 if sums.queue_sample == number else 1
        sums.queue_sample, sums.longest_queue = number, max(sums.longest_queue, sums.queue)
        sums.queue_seconds += dt
