"""The kernels' tables from a snapshot's columns. Kernels check no index, so this does."""

from dataclasses import replace

import numpy as np

from drivengine_core.lanes.areas import AREA
from drivengine_core.lanes.graph import Graph, Slots, slots_of
from drivengine_core.lanes.network import BakedNetwork
from drivengine_core.lanes.routes import router_for
from drivengine_core.population.pool import MOST_CARS
from drivengine_core.records import NONE, Table, bytes_of
from drivengine_core.saving import schema
from drivengine_core.saving.reseating import reseat
from drivengine_core.saving.tables import filled
from drivengine_core.saving.world_columns import LANE_COLUMNS, STORED_FIELDS, is_routed
from drivengine_core.traffic.state.car import BLANK, CAR, FIELDS
from drivengine_core.traffic.state.enums import GoalKind, Mode, PathState
from drivengine_core.traffic.state.fields import Saved, column
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR, ROUTE_LANES, ROUTE_RING
from drivengine_core.traffic.state.spots import ABREAST
from drivengine_core.traffic.state.structs import OBSTACLE
from drivengine_core.traffic.state.weather import WEATHER_ZONE
from drivengine_core.traffic.state.world import (
    GATE,
    GLOBALS,
    OCCUPANCY,
    RESERVATION,
    SIGNAL,
    World,
    empty_world,
    vacant_lanes,
)

_LASTING = [name for name, it in FIELDS.items() if it.saved == Saved.LASTING]


def world_from(
    traffic: schema.Traffic, graph: Graph, network: BakedNetwork, remembers: bool
) -> World:
    """Unless the drivers remember, no car has a route. Raises `ValueError` or `LookupError`."""
    world = replace(
        empty_world().with_room_for(traffic.slots),
        graph=graph,
        router=router_for(graph),
        lane_heads=vacant_lanes(len(graph.lanes)),
        signals=np.zeros(len(graph.plans), SIGNAL),
        obstacles=traffic.obstacles.table(OBSTACLE),
        occupancies=np.zeros(traffic.occupancy_room, OCCUPANCY),
        globals=traffic.globals.table(GLOBALS),
    )
    bytes_of(world.cars, range(traffic.slots)).reshape(-1, CAR.itemsize)[:] = BLANK.view(np.uint8)
    if traffic.weather:
        world = replace(world, weather=traffic.weather.table(WEATHER_ZONE))
    if traffic.gates:
        world = replace(world, gates=traffic.gates.table(GATE))
    _require(len(world.globals) == 1, "it has no clock")
    _require(len(world.weather) > 0, "it has no weather")
    own = world.globals[0]
    own.slots_used, own.obstacle_count = traffic.slots, len(world.obstacles)
    own.left_hand, own.keeps_to_kerb = network.left_hand, network.keeps_to_kerb
    own.speed_zone_count, own.event_count, own.due_count = len(traffic.speed_zones), 0, 0
    if traffic.lessons:
        filled(world.lessons[: traffic.lessons.rows], traffic.lessons.arrays())
    for row, (zone, area, limit) in enumerate(traffic.speed_zones):
        world.speed_zones[row] = zone, np.array(tuple(area), AREA), limit
    _set_signals(world, traffic.signals.arrays())
    _set_cars(world, traffic.cars.arrays(), remembers)
    if remembers:
        _set_reservations(world, traffic.reservations.arrays())
        _set_occupancies(world, traffic.occupancies.arrays())
    else:
        own.occupancy_count = own.occupancies_at = 0
    for name, field in FIELDS.items():
        if field.limits:
            values, (least, most) = column(world.cars, name), field.limits
            is_within = (values >= least) & (values <= most)
            _require(is_within.all(), f"a car's {name} is out of range")
    if not remembers:
        cars = traffic.cars.arrays()
        lanes = _lane_slots(graph, cars["place.lane"], False)
        places = (cars[it].astype(np.float64) for it in ("place.s", "place.offset"))
        reseat(world, (cars["id"] % MOST_CARS).astype(np.int64), lanes.astype(np.int64), *places)
    return world


def _set_cars(world: World, columns: dict[str, Table], remembers: bool) -> None:
    graph, cars, ids = world.graph, world.cars, columns.pop("id")
    slots, ranks = ids % MOST_CARS, columns.pop("cars_ahead")
    _require(len(set(slots.tolist())) == len(slots), "two cars have one slot")
    _require((ids >= MOST_CARS).all(), "a car has no id")
    del columns["spec"]
    unknown = sorted(columns.keys() - STORED_FIELDS.keys())
    _require(not unknown, f"its cars have unknown columns: {unknown}")
    if not remembers:
        columns = {name: values for name, values in columns.items() if name in _LASTING}
    for name in columns.keys() & LANE_COLUMNS:
        columns[name] = _lane_slots(graph, columns[name], remembers)
    rows = filled(cars.take(slots), columns | {"id": ids, "slot": slots})
    place, goal = rows["place"], rows["goal"]
    goal["kind"][(goal["lane"] == NONE) & (goal["kind"] != GoalKind.STAY)] = GoalKind.WANDER
    _check_places(graph, rows)

    on = np.flatnonzero(place["lane"] != NONE)
    place["segment"][on] += graph.lanes["first_point"][place["lane"][on]]
    on = np.flatnonzero(rows["driver"]["mode"] == Mode.ON_LANE)
    place["listed_lane"][on] = place["lane"][on]
    cars[slots] = rows
    for axis in "xy":
        world.spots[axis][np.divmod(slots, ABREAST)] = rows["motion"][axis]
    lists, heads = (slots[on], place["lane"][on]), world.lane_heads
    _link(*lists, ranks[on], cars["place"]["ahead"], heads["rear_car"])
    _link(*lists, -ranks[on], cars["place"]["behind"], heads["front_car"])


def _check_places(graph: Graph, cars: Table) -> None:
    place, route, path = cars["place"], cars["route"], cars["path"]
    has_lane = place["lane"] != NONE
    modes = cars["driver"]["mode"]
    is_placed = (has_lane == np.isin(modes, (Mode.ON_LANE, Mode.CYCLING))) | (modes == Mode.RACING)
    _require(is_placed.all(), "a car lacks its lane")
    segments, lanes = place["segment"][has_lane], graph.lanes.take(place["lane"][has_lane])
    _require(((segments >= 0) & (segments < lanes["point_count"] - 1)).all(), "a car is misplaced")
    counts = route["last_number"] - place["lanes_driven"] + 1
    firsts = route["lanes"][np.arange(len(cars)), place["lanes_driven"] % ROUTE_RING]
    is_whole = ((route["lanes"] != NONE) == is_routed(cars)).all(axis=1) & (firsts == place["lane"])
    _require((is_whole & (counts >= 0) & (counts <= ROUTE_LANES)).all(), "a route is broken")
    has_legs = path["leg"] < path["leg_count"]
    _require((has_legs | (path["state"] < PathState.PROPOSED)).all(), "a path is broken")


def _set_reservations(world: World, columns: dict[str, Table]) -> None:
    ids, ranks = columns["car"], columns.pop("joined_after")
    owners, lanes = ids % MOST_CARS, _lane_slots(world.graph, columns["lane"], True)
    is_whole = (world.cars["id"][owners] == ids) & (lanes != NONE)
    _require(is_whole.all(), "a reservation lacks its car or its lane")
    _require((np.diff(ids) >= 0).all(), "the reservations are out of order")
    rings, order = world.cars["membership"], np.arange(len(ids)) - np.searchsorted(ids, ids)
    used = owners * RESERVATIONS_PER_CAR + (rings["first"][owners] + order) % RESERVATIONS_PER_CAR
    rows = filled(np.zeros(len(used), RESERVATION), columns | {"car": owners, "lane": lanes})
    world.reservations[used] = rows
    rings["count"] = np.bincount(owners, minlength=len(world.cars))
    _link(used, lanes, ranks, world.reservations["next"], world.lane_heads["first_reservation"])


def _set_occupancies(world: World, columns: dict[str, Table]) -> None:
    lanes, table = _lane_slots(world.graph, columns["lane"], True), world.occupancies
    count, rows = min(world.globals[0].occupancy_count, len(table)), np.arange(len(lanes))
    _require(len(lanes) == count and (lanes != NONE).all(), "occupancies are missing")
    filled(table[:count], columns | {"lane": lanes})
    _require(np.isin(table["source"][:count], rows).all(), "an expectation lacks its player")
    for head, is_expected in (("first_occupancy", False), ("first_expectation", True)):
        own = rows[table["is_expected"][:count] == is_expected]
        _link(own, lanes[own], own, table["next"], world.lane_heads[head])


def _set_signals(world: World, columns: dict[str, Table]) -> None:
    plans = world.graph.plans
    by_id = np.argsort(plans["id"])
    places = slots_of(plans["id"][by_id], columns.pop("plan"))
    rows = filled(np.zeros(len(places), SIGNAL), columns)[places != NONE]
    slots = by_id[places[places != NONE]]
    fits = (rows["phase"] >= 0) & (rows["phase"] < plans["phase_count"][slots])
    world.signals["began"] = world.globals[0].time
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


def _require(holds: object, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)
