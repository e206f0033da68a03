"""Kernels that put a car into a parking bay."""

from drivengine_core.lanes.bays import BAY_DEPTH
from drivengine_core.lanes.geometry import SAME_DECK, segment_at
from drivengine_core.lanes.layouts import BAY
from drivengine_core.records import Table
from drivengine_core.traffic.driver.berthing import stand_in_bay
from drivengine_core.traffic.driver.seating import show, start_afresh
from drivengine_core.traffic.models.body import pose_on, shift_body
from drivengine_core.traffic.models.footprint import attitude, gap_between, outline
from drivengine_core.traffic.models.parking import offset_in_bay
from drivengine_core.traffic.state.spots import next_near, note_spot
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import helper, kernel, portable

_LEEWAY = 0.25  # m by which a neighbour or a passing bus may reach into a bay


@kernel(ANY_WORLD, BAY)
def is_bay_clear(world: World, bays: Table) -> bool:
    """Whether nothing stands in the first of them."""
    bay, end = bays[0], world.globals[0].slots_used
    cos, sin = portable.cos_sin(bay.yaw)
    inside = bay.x, bay.y, cos, sin, bay.length / 2 - _LEEWAY, BAY_DEPTH / 2 - _LEEWAY
    for it in world.obstacles[: world.globals[0].obstacle_count]:
        cos, sin = portable.cos_sin(attitude(it.rotation)[0])
        body = it.position[0], it.position[1], cos, sin, it.length / 2, it.width / 2
        if _is_level(bay.z, it.position[2]) and gap_between(inside, body) < 0:
            return False
    slot = next_near(world.spots, 0, end, bay.x, bay.y, 0.0)
    while slot < end:
        car = world.cars[slot]
        is_there = car.id != 0 and _is_level(bay.z, car.motion.z)
        if is_there and gap_between(inside, outline(car, 0.0)) < 0:
            return False
        slot = next_near(world.spots, slot + 1, end, bay.x, bay.y, 0.0)
    return True


@helper
def _is_level(z: float, other: float) -> bool:
    return abs(z - other) < SAME_DECK


@kernel(ANY_WORLD, int, BAY, int, float)
def set_down_in_bay(world: World, car_slot: int, bays: Table, lane: int, ahead: float) -> None:
    """A new car, so many metres from the middle of the first of them."""
    car, bay, points = world.cars[car_slot], bays[0], world.graph.points
    s, offset = bay.s + ahead, offset_in_bay(car.spec, bay.kerb)
    pose_on(car, points[segment_at(points, world.graph.lanes[lane], s)], s, 0.0)
    shift_body(car, bay.yaw, offset, offset * bay.bank)
    note_spot(world.spots, car)
    start_afresh(car, time_of(world))
    stand_in_bay(car, bay, time_of(world))
    show(car)
