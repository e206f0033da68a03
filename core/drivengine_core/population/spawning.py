"""Where a new ambient car can be put: anywhere, at an open edge, or out of the viewers' sight."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.geometry import pose_on_lane
from drivengine_core.lanes.graph import Graph, Slots
from drivengine_core.population import placement
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.stretches import AHEAD, BEHIND, STRETCH, room_on
from drivengine_core.population.viewers import bulk, is_in_view, nearest_viewer
from drivengine_core.records import NONE, Floats, Table
from drivengine_core.traffic.driver.style import hardest_braking
from drivengine_core.traffic.models.longitudinal import EMERGENCY_BRAKING
from drivengine_core.traffic.state.structs import VIEWER
from drivengine_core.traffic.state.weather import weather_at
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_core.vehicles import FULL_BRAKE, Service, VehicleSpec, routing_class
from drivengine_kernels import helper, kernel, portable
from drivengine_kernels.portable import square

_ATTEMPTS = 200  # random places tried for one car before the road counts as full
_HEADING_AWAY = 0.2  # the chance that a place which leads away from the viewers is taken
_ROOM_EACH = 20.0  # m of lane for each car on it, below which a new one would only join a jam
_SLOWEST = 3.0  # m/s


class Entrance(NamedTuple):
    lane: int  # its slot
    s: float
    speed: float


@dataclass(frozen=True)
class Places:
    """Where one vehicle can be put on the whole map."""

    lanes: Slots
    cumulative: Floats  # m of room, summed over `lanes`
    entries: Slots


def places_for(graph: Graph, spec: VehicleSpec) -> Places:
    lanes = graph.lanes
    viable = (lanes["viable"] & ~lanes["avoided_by"]) >> routing_class(spec) & 1 == 1
    viable_links = np.concatenate([[0], np.cumsum(viable[graph.links])])
    leads_on = (
        viable_links[lanes["first_link"] + lanes["link_count"]] > viable_links[lanes["first_link"]]
    )
    usable = viable & ~lanes["is_connector"] & (leads_on | lanes["is_exit"])
    room = lanes["usable_to"] - lanes["usable_from"] - BEHIND - AHEAD - spec.overall_length
    by_id = np.argsort(lanes["id"])
    roomy = by_id[(usable & (room > 0))[by_id]]
    entries = by_id[
        (usable & lanes["is_entry"] & (lanes["length"] > spec.overall_length + 1))[by_id]
    ]
    return Places(roomy, np.cumsum(room[roomy]), entries)


def anywhere(pool: VehiclePool, places: Places, spec: VehicleSpec) -> Entrance | None:
    for _ in range(_ATTEMPTS if len(places.lanes) else 0):
        drawn = pool.rng.random() * places.cumulative[-1]
        index = int(np.searchsorted(places.cumulative, drawn))
        slot = int(places.lanes[index])
        last = pool.world.graph.lanes[slot].usable_to - AHEAD - spec.overall_length / 2
        s = float(last - (places.cumulative[index] - drawn))
        if placement.free_road_ahead(pool.world, slot, s, spec.overall_length, 0.0) >= 0:
            return Entrance(slot, s, 0.0)
    return None


def at_an_edge(pool: VehiclePool, entries: Slots, spec: VehicleSpec) -> Entrance | None:
    s = spec.overall_length / 2 + 0.5
    for slot in pool.rng.permutation(entries).tolist():
        if (free := placement.free_road_ahead(pool.world, slot, s, spec.overall_length, 0.0)) > 2.0:
            lane = pool.world.graph.lanes[slot]
            free = max(min(free, lane.usable_to - spec.overall_length - AHEAD), 0.0)
            speed = min(0.8 * lane.speed_limit, math.sqrt(2 * min(free, lane.tightest_radius)))
            return Entrance(slot, s, float(speed))
    return None


def round_viewers(
    pool: VehiclePool, stretches: Table, viewers: Table, near: float, spec: VehicleSpec
) -> Entrance | None:
    """On one of the stretches, unseen and no nearer than `near`. With no viewers, on any."""
    if len(stretches) == 0:
        return None
    draws, kind = pool.rng.random(3 * _ATTEMPTS), int(routing_class(spec))
    vehicle = spec.overall_length, spec.most_braking or FULL_BRAKE
    is_police = spec.service == Service.POLICE  # who may start on a road that they have blocked
    found = _draw_entrance(pool.world, stretches, viewers, draws, near, kind, *vehicle, is_police)
    return None if found[0] == NONE else Entrance(*found)


@kernel(ANY_WORLD, STRETCH, VIEWER, np.zeros(0), float, int, float, float, bool)
def _draw_entrance(
    world: World,
    stretches: Table,
    viewers: Table,
    draws: Floats,
    near: float,
    vehicle_class: int,
    length: float,
    most_braking: float,
    ignores_closures: bool,
) -> tuple[int, float, float]:
    graph = world.graph
    for attempt in range(0, len(draws), 3):
        stretch = stretches[int(draws[attempt] * len(stretches))]
        lane, s = graph.lanes[stretch.lane], stretch.s + (draws[attempt + 1] - 0.5) * stretch.length
        first, last = room_on(graph, lane, vehicle_class, length)
        is_closed = lane.avoided_by >> vehicle_class & 1 != 0 and not ignores_closures
        if is_closed or not first <= s <= last:
            continue
        x, y, z, heading = pose_on_lane(graph.points, lane, s)
        distance, east, north = nearest_viewer(viewers, x, y)
        heads_away = east * portable.cos(heading) + north * portable.sin(heading) < 0
        if distance < near or (heads_away and draws[attempt + 2] > _HEADING_AWAY):
            continue
        if is_in_view(viewers, x, y, z, bulk(length)) or _is_crowded(world, stretch.lane):
            continue
        speed = min(0.8 * lane.speed_limit, math.sqrt(2 * lane.tightest_radius))
        if not lane.is_exit:  # it can stop at the end in comfort
            speed = min(speed, math.sqrt(3 * (last - s) + square(_SLOWEST)))
        if placement.room_at(world, stretch.lane, s, length, speed) < 0:
            continue
        hardest = hardest_braking(most_braking, weather_at(world.weather, x, y, z)[0])
        slower = speed * math.sqrt(hardest / EMERGENCY_BRAKING)  # it stops in the same room
        if slower == speed or placement.room_at(world, stretch.lane, s, length, slower) >= 0:
            return int(stretch.lane), s, slower
    return NONE, 0.0, 0.0


@helper
def _is_crowded(world: World, slot: int) -> bool:
    car, room = world.lane_heads[slot].rear_car, world.graph.lanes[slot].length
    while car != NONE:
        car, room = world.cars[car].place.ahead, room - _ROOM_EACH
    return bool(room < min(_ROOM_EACH, world.graph.lanes[slot].length))
