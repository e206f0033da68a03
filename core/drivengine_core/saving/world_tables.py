"""The kernels' tables from a snapshot's columns. Kernels check no index, so this does."""

from dataclasses import replace

import numpy as np

from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.graph import Graph, Slots, slots_of
from drivengine_core.lanes.routes import router_for
from drivengine_core.population.personality import Personality
from drivengine_core.population.pool import MOST_CARS, vacant_car
from drivengine_core.records import NONE, Table, joined
from drivengine_core.saving import schema
from drivengine_core.saving.tables import filled
from drivengine_core.saving.world_columns import CAR_COLUMNS, LANE_COLUMNS
from drivengine_core.traffic.stages.step import HAPPENINGS_PER_CAR
from drivengine_core.traffic.state.car import CAR, LEGS_PER_CAR, PASSAGES_PER_CAR, ROUTE_LANES
from drivengine_core.traffic.state.structs import OBSTACLE, Body
from drivengine_core.traffic.state.world import (
    COMMON,
    HAPPENING,
    MARK,
    PASSAGE,
    SIGNAL,
    World,
    empty_world,
    vacant_lanes,
)
from drivengine_core.vehicles import VehicleClass

# What a car is, wherever it is restored. The other columns are its driver's memory.
_LASTING = (
    *("id", "body", "vehicle_class", "service", "route_class", "tier", "is_ambient", "random"),
    *("length", "width", "wheelbase", "rear_axle", "steering_lock", "steering_exponent"),
    *("added_at", "body_rule", "command_source", "has_driver", "is_dummy", "is_protected"),
    *("alarm", "recovery_cause", "seen_at", "viewer_distance", *Personality.__struct_fields__),
    *("x", "y", "z", "yaw", "speed", "yaw_rate", "grade", "rotation", "velocity", "is_grounded"),
    *("last_speed", "steering", "throttle", "brake", "is_holding", "still_since"),
    *("goal_lane", "goal_s", "stops_at_goal", "is_parked", "awaits_region"),
)
_LIMITS = {
    "body": (0, max(Body)),
    "route_class": (0, max(VehicleClass)),
    "tier": (0, 1),
    "route_count": (0, ROUTE_LANES),
    "first_passage": (0, PASSAGES_PER_CAR - 1),
    "passage_count": (0, PASSAGES_PER_CAR),
    "wish_side": (NONE, 1),
    "signalled_side": (NONE, 1),
    "leg": (0, LEGS_PER_CAR),
    "leg_count": (0, LEGS_PER_CAR),
    "wall_count": (0, 1 << 30),
    **dict.fromkeys(("x", "y", "z", "yaw", "speed", "s"), (-1e10, 1e10)),
}


def world_from(traffic: schema.Traffic, graph: Graph, left_hand: bool, remembers: bool) -> World:
    """Unless the drivers remember, no car has a lane. Raises `ValueError` or `LookupError`."""
    world = replace(
        empty_world(),
        graph=graph,
        router=router_for(graph),
        occupancy=vacant_lanes(len(graph.lanes)),
        signals=np.zeros(len(graph.plans), SIGNAL),
        cars=joined([vacant_car()] * traffic.slots, CAR),
        passages=np.zeros(traffic.slots * PASSAGES_PER_CAR, PASSAGE),
        happenings=np.zeros(traffic.slots * HAPPENINGS_PER_CAR, HAPPENING),
        obstacles=traffic.obstacles.table(OBSTACLE),
        marks=np.zeros(traffic.mark_room, MARK),
        common=traffic.common.table(COMMON),
    )
    _require(len(world.common) == 1, "it has no clock")
    common = world.common[0]
    common.slots_used, common.obstacle_count = traffic.slots, len(world.obstacles)
    common.happening_count, common.speed_zone_count = 0, len(traffic.speed_zones)
    common.left_hand = left_hand
    for row, (zone, area, limit) in enumerate(traffic.speed_zones):
        world.speed_zones[row] = zone, np.array(tuple(area), AREA), limit
    _set_signals(world, traffic.signals.arrays())
    _set_cars(world, traffic.cars.arrays(), remembers)
    if remembers:
        _set_passages(world, traffic.passages.arrays())
        _set_marks(world, traffic.marks.arrays())
    else:
        common.mark_count = common.marks_at = 0
    for name, (least, most) in _LIMITS.items():
        values = world.cars[name]
        _require(((values >= least) & (values <= most)).all(), f"a car's {name} is out of range")
    return world


def _set_cars(world: World, columns: dict[str, Table], remembers: bool) -> None:
    graph, cars, slots = world.graph, world.cars, columns["id"] % MOST_CARS
    _require(len(set(slots.tolist())) == len(slots), "two cars have one slot")
    _require((columns["id"] >= MOST_CARS).all(), "a car has no id")
    rows = cars.take(slots)
    if remembers:
        columns |= {name: _lane_slots(graph, columns[name], True) for name in LANE_COLUMNS}
        columns |= {name: _car_slots(world, columns[name]) for name in CAR_COLUMNS}
        filled(rows, columns)
    else:
        columns["goal_lane"] = _lane_slots(graph, columns["goal_lane"], False)
        filled(rows, {name: columns[name] for name in _LASTING})
    rows["slot"], rows["passage_count"] = slots, 0
    on = np.flatnonzero(rows["lane"] != NONE)
    lanes, segments = graph.lanes.take(rows["lane"][on]), rows["segment"][on]
    _require(((segments >= 0) & (segments < lanes["point_count"] - 1)).all(), "a car is misplaced")
    is_routed = np.arange(ROUTE_LANES) < rows["route_count"][:, None]
    is_whole = ((rows["route"] != NONE) == is_routed).all()
    _require(is_whole and (rows["route"][:, 0] == rows["lane"]).all(), "a route is broken")
    rows["segment"][on] += lanes["first_point"]
    cars[slots] = rows
    if remembers:
        lists = slots[on], rows["lane"][on], columns["cars_ahead"][on]
        _link(*lists, cars["ahead"], world.occupancy["rear_car"])
        _link(*lists[:2], -lists[2], cars["behind"], world.occupancy["front_car"])


def _set_passages(world: World, columns: dict[str, Table]) -> None:
    owners, lanes = (
        _car_slots(world, columns["car"]),
        _lane_slots(world.graph, columns["lane"], True),
    )
    _require(((owners >= 0) & (lanes != NONE)).all(), "a passage lacks its car or its lane")
    _require((np.diff(columns["car"]) >= 0).all(), "the passages are out of order")
    order = np.arange(len(owners)) - np.searchsorted(columns["car"], columns["car"])
    ring = (world.cars["first_passage"][owners] + order) % PASSAGES_PER_CAR
    used = owners * PASSAGES_PER_CAR + ring
    rows = filled(np.zeros(len(used), PASSAGE), columns | {"car": owners, "lane": lanes})
    world.passages[used] = rows
    world.cars["passage_count"] = np.bincount(owners, minlength=len(world.cars))
    firsts = world.occupancy["first_passage"]
    _link(used, lanes, columns["joined_after"], world.passages["next"], firsts)


def _set_marks(world: World, columns: dict[str, Table]) -> None:
    lanes, common = _lane_slots(world.graph, columns["lane"], True), world.common[0]
    _require(len(lanes) == min(common.mark_count, len(world.marks)), "marks are missing")
    filled(world.marks[: len(lanes)], columns | {"owner": _car_slots(world, columns["owner"])})
    listed = np.flatnonzero(lanes != NONE)
    world.marks["lane"][: len(lanes)] = lanes
    _link(listed, lanes[listed], listed, world.marks["next"], world.occupancy["first_mark"])


def _set_signals(world: World, columns: dict[str, Table]) -> None:
    plans = world.graph.plans
    by_id = np.argsort(plans["id"])
    places = slots_of(plans["id"][by_id], columns["plan"])
    rows = filled(np.zeros(len(places), SIGNAL), columns)[places != NONE]
    slots = by_id[places[places != NONE]]
    fits = (rows["phase"] >= 0) & (rows["phase"] < plans["phase_count"][slots])
    world.signals["began"] = world.common[0].time
    world.signals[slots[fits]] = rows[fits]


def _link(rows: Slots, lanes: Table, ranks: Table, following: Table, firsts: Table) -> None:
    """List the rows of each lane, from the highest rank down."""
    order = np.lexsort([-ranks, lanes])
    rows, lanes = rows[order], lanes[order]
    is_first = np.diff(lanes, prepend=NONE) != 0
    firsts[lanes[is_first]] = rows[is_first]
    following[rows] = np.where(np.roll(is_first, -1), NONE, np.roll(rows, -1))


def _lane_slots(graph: Graph, ids: Table, must_exist: bool) -> Slots:
    places = slots_of(graph.lane_ids, ids)
    _require(not must_exist or ((places != NONE) | (ids == NONE)).all(), "it names an unknown lane")
    return np.append(graph.lane_slots, NONE)[places]


def _car_slots(world: World, ids: Table) -> Slots:
    slots: Slots = np.where(ids < 0, ids, ids % MOST_CARS)
    _require((slots < len(world.cars)).all(), "it names an unknown car")
    return slots


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)
