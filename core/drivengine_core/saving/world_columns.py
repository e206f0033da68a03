"""The kernels' tables as columns, with public ids in place of slots and no linked lists."""

import numpy as np

from drivengine_core.lanes.graph import Slots
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Table
from drivengine_core.saving import schema
from drivengine_core.saving.tables import Columns, arrays_of, columns_of, stored
from drivengine_core.traffic.state.car import FIELDS
from drivengine_core.traffic.state.fields import LANE_SLOT, Saved, column
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR, ROUTE_RING
from drivengine_core.traffic.state.world import World

STORED_FIELDS = {name: it for name, it in FIELDS.items() if it.saved != Saved.DERIVED}
LANE_COLUMNS = [name for name, it in STORED_FIELDS.items() if it.unit == LANE_SLOT]
_OF_THE_MAP = "left_hand", "keeps_to_kerb"
_COUNTS = (
    "slots_used",
    *(f"{it}_count" for it in ("due", "attended", "obstacle", "event", "speed_zone")),
)


def traffic_of(pool: VehiclePool) -> schema.Traffic:
    world = pool.world
    specs = {spec: index for index, spec in enumerate(dict.fromkeys(pool.specs.values()))}
    slots = np.flatnonzero(pool.cars["id"])
    slots = slots[np.argsort(pool.cars["id"][slots])]
    cars = _cars(world, slots)
    cars["spec"] = np.array([specs[pool.specs[it]] for it in cars["id"].tolist()], np.int32)
    zones = world.speed_zones[: pool.globals.speed_zone_count].tolist()
    random = pool.rng.bit_generator.state
    stream = (hex(random["state"][name]) for name in ("state", "inc"))
    return schema.Traffic(
        slots=int(pool.globals.slots_used),
        cars=columns_of(cars),
        specs=list(specs),
        reservations=_reservations(world, slots),
        occupancies=_occupancies(world),
        occupancy_room=len(world.occupancies),
        signals=_signals(world),
        obstacles=stored(world.obstacles[: pool.globals.obstacle_count]),
        speed_zones=[(zone, list(area), limit) for zone, area, limit in zones],
        globals=columns_of(_without(arrays_of(world.globals), *_COUNTS, *_OF_THE_MAP)),
        random=(next(stream), next(stream), bool(random["has_uint32"]), random["uinteger"]),
        gates=stored(world.gates),
        weather=stored(world.weather),
        lessons=stored(world.lessons[world.lessons["model"] != 0]),
    )


def is_routed(cars: Table) -> Table:
    """Which places of each car's ring of lanes hold its route."""
    first = cars["place"]["lanes_driven"][:, None]
    indices = (np.arange(ROUTE_RING) - first) % ROUTE_RING
    routed: Table = indices <= cars["route"]["last_number"][:, None] - first
    return routed


def _cars(world: World, slots: Slots) -> dict[str, Table]:
    """What no longer counts is blanked, as it may be the slot of a lane that has gone."""
    cars = world.cars.take(slots)
    place, is_on_lane = cars["place"], cars["place"]["lane"] != NONE
    cars["route"]["lanes"][~is_routed(cars)] = NONE
    place["segment"][is_on_lane] -= world.graph.lanes["first_point"][place["lane"][is_on_lane]]
    place["segment"][~is_on_lane] = 0
    columns = {name: column(cars, name) for name in ("id", *STORED_FIELDS)}
    columns |= {name: _lane_ids(world, columns[name]) for name in LANE_COLUMNS}
    return columns | {"cars_ahead": _ranks(slots, place["ahead"], len(world.cars))}


def _reservations(world: World, slots: Slots) -> Columns:
    """Car by car, the nearest junction first."""
    rings, order = world.cars["membership"][slots, None], np.arange(RESERVATIONS_PER_CAR)
    places = (rings["first"] + order) % RESERVATIONS_PER_CAR
    used = (slots[:, None] * RESERVATIONS_PER_CAR + places)[order < rings["count"]]
    reservations = world.reservations.take(used)
    columns = _without(arrays_of(reservations), "next") | {
        "car": world.cars["id"][reservations["car"]],
        "lane": _lane_ids(world, reservations["lane"]),
        "joined_after": _ranks(used, reservations["next"], len(world.reservations)),
    }
    return columns_of(columns)


def _occupancies(world: World) -> Columns:
    rows = world.occupancies[: world.globals[0].occupancy_count]
    return columns_of(_without(arrays_of(rows), "next") | {"lane": _lane_ids(world, rows["lane"])})


def _signals(world: World) -> Columns:
    ids = world.graph.plans["id"]
    slots = np.flatnonzero(ids)
    slots = slots[np.argsort(ids[slots])]
    return columns_of(arrays_of(world.signals.take(slots)) | {"plan": ids[slots]})


def _lane_ids(world: World, slots: Table) -> Slots:
    ids = np.full(slots.shape, NONE)
    ids[slots != NONE] = world.graph.lanes["id"][slots[slots != NONE]]
    return ids


def _ranks(rows: Slots, following: Table, size: int) -> Table:
    """How many rows follow each in its linked list. Each round doubles every jump."""
    jumps, ranks = np.full(size + 1, NONE), np.zeros(size + 1, np.int32)  # NONE is the last
    jumps[rows], ranks[rows] = following, following != NONE
    while (jumps[rows] != NONE).any():
        ranks[rows], jumps[rows] = ranks[rows] + ranks[jumps[rows]], jumps[jumps[rows]]
    return ranks[rows]


def _without(columns: dict[str, Table], *names: str) -> dict[str, Table]:
    return {name: values for name, values in columns.items() if name not in names}
