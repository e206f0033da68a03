"""The kernels' tables as columns, with public ids in place of slots and no linked lists."""

import numpy as np

from drivengine_core.lanes.graph import Slots
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Table
from drivengine_core.saving import schema
from drivengine_core.saving.tables import Columns, arrays_of, columns_of, stored
from drivengine_core.traffic.state.car import PASSAGES_PER_CAR, ROUTE_LANES
from drivengine_core.traffic.state.world import World

LANE_COLUMNS = "lane", "line_lane", "goal_lane", "route"
CAR_COLUMNS = (
    *("waits_for", "exit_blocker", "left_behind"),
    *("courtesy_for", "halts_for", "obstructed_by"),
)
_COUNTS = "slots_used", "obstacle_count", "happening_count", "speed_zone_count", "left_hand"


def traffic_of(pool: VehiclePool) -> schema.Traffic:
    world, common = pool.world, pool.common
    specs = {spec: index for index, spec in enumerate(dict.fromkeys(pool.specs.values()))}
    slots = np.flatnonzero(pool.cars["id"])
    slots = slots[np.argsort(pool.cars["id"][slots])]
    cars = _cars(world, slots)
    cars["spec"] = np.array([specs[pool.specs[it]] for it in cars["id"].tolist()], np.int32)
    zones = world.speed_zones[: common.speed_zone_count].tolist()
    random = pool.rng.bit_generator.state
    stream = (hex(random["state"][name]) for name in ("state", "inc"))
    return schema.Traffic(
        slots=int(common.slots_used),
        cars=columns_of(cars),
        specs=list(specs),
        passages=_passages(world, slots),
        marks=_marks(world),
        mark_room=len(world.marks),
        signals=_signals(world),
        obstacles=stored(world.obstacles[: common.obstacle_count]),
        speed_zones=[(zone, list(area), limit) for zone, area, limit in zones],
        common=columns_of(_without(arrays_of(world.common), *_COUNTS)),
        random=(next(stream), next(stream), bool(random["has_uint32"]), random["uinteger"]),
    )


def _cars(world: World, slots: Slots) -> dict[str, Table]:
    """What no longer counts is blanked, as it may be the slot of a lane that has gone."""
    cars = world.cars.take(slots)
    is_on_lane = cars["lane"] != NONE
    cars["route"][np.arange(ROUTE_LANES) >= cars["route_count"][:, None]] = NONE
    cars["line_lane"][~is_on_lane | np.isinf(cars["line_at"])] = NONE
    cars["segment"][is_on_lane] -= world.graph.lanes["first_point"][cars["lane"][is_on_lane]]
    cars["segment"][~is_on_lane] = 0
    columns = _without(arrays_of(cars), "slot", "ahead", "behind", "passage_count")
    columns |= {name: _lane_ids(world, cars[name]) for name in LANE_COLUMNS}
    columns |= {name: _car_ids(world, cars[name]) for name in CAR_COLUMNS}
    return columns | {"cars_ahead": _ranks(slots, cars["ahead"], len(world.cars))}


def _passages(world: World, slots: Slots) -> Columns:
    """Car by car, the nearest junction first."""
    firsts, counts = (world.cars[name][slots, None] for name in ("first_passage", "passage_count"))
    order = np.arange(PASSAGES_PER_CAR)
    used = (slots[:, None] * PASSAGES_PER_CAR + (firsts + order) % PASSAGES_PER_CAR)[order < counts]
    passages = world.passages.take(used)
    columns = _without(arrays_of(passages), "next") | {
        "car": _car_ids(world, passages["car"]),
        "lane": _lane_ids(world, passages["lane"]),
        "joined_after": _ranks(used, passages["next"], len(world.passages)),
    }
    return columns_of(columns)


def _marks(world: World) -> Columns:
    """Those of a lane that has gone are listed nowhere any more, and have no lane."""
    marks = world.marks[: world.common[0].mark_count].copy()
    is_listed = marks["lane"] < len(world.occupancy)
    is_listed[is_listed] = world.occupancy["first_mark"][marks["lane"][is_listed]] != NONE
    lanes = _lane_ids(world, np.where(is_listed, marks["lane"], NONE))
    columns = _without(arrays_of(marks), "next")
    return columns_of(columns | {"lane": lanes, "owner": _car_ids(world, marks["owner"])})


def _signals(world: World) -> Columns:
    ids = world.graph.plans["id"]
    slots = np.flatnonzero(ids)
    slots = slots[np.argsort(ids[slots])]
    return columns_of(arrays_of(world.signals.take(slots)) | {"plan": ids[slots]})


def _lane_ids(world: World, slots: Table) -> Slots:
    ids = np.full(slots.shape, NONE)
    ids[slots != NONE] = world.graph.lanes["id"][slots[slots != NONE]]
    return ids


def _car_ids(world: World, slots: Table) -> Slots:
    """A slot whose car has gone stays a slot, and what is below 0 means no car."""
    ids = slots.astype(np.int64)
    ids[slots >= 0] |= world.cars["id"][slots[slots >= 0]]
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
