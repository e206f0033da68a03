"""The people of a snapshot. Kernels check no index, so this does."""

import numpy as np

from drivengine_core.lanes.graph import slots_of
from drivengine_core.people.carrying import lifted
from drivengine_core.people.service import MOST_PEOPLE, People
from drivengine_core.quantities import LARGEST_COORDINATE
from drivengine_core.records import NONE, Flags, Table
from drivengine_core.saving import schema
from drivengine_core.saving.tables import arrays_of, columns_of, filled, stored
from drivengine_core.traffic.state.crowd import PERSON, TALLY


def saved_people(people: People, now: float) -> schema.People | None:
    if not people.is_in_use:
        return None
    crowd, slots = people.crowd, lifted(people.crowd)
    columns = arrays_of(slots) | {"is_stray": crowd.strays[: len(slots)]}
    turns = crowd.ways[crowd.ways["cars_turn_until"] > now][["id", "cars_turn_until"]].tolist()
    tables = columns_of(columns), stored(crowd.tally)
    return schema.People(people.wanted, people.reach, people.tops_up_at, *tables, dict(turns))


def checked_people(saved: schema.People) -> tuple[Table, Flags, Table]:
    """The slots, the strays and the tally. Raises `ValueError` or `LookupError`."""
    columns = saved.slots.arrays()
    strays = columns.pop("is_stray").astype(np.bool).reshape(saved.slots.rows)
    slots, tally = filled(np.zeros(saved.slots.rows, PERSON), columns), saved.tally.table(TALLY)
    used = np.flatnonzero(slots["id"])
    if len(slots) > MOST_PEOPLE or (slots["id"][used] % MOST_PEOPLE != used).any():
        raise ValueError("a person's id does not name its slot")
    if not all(
        (np.abs(slots[it]) <= 2 * LARGEST_COORDINATE).all() for it in ("x", "y", "vx", "vy")
    ):
        raise ValueError("a person is out of range")
    counts = len(slots), len(used), slots["is_ambient"][used].sum()
    if tally[["slots_used", "count", "ambient_count"]].tolist() != [counts]:
        raise ValueError("the people do not add up")
    if not 0 <= tally[0].first_free <= len(slots) or not slots["id"][: tally[0].first_free].all():
        raise ValueError("the people's free slots are wrong")
    return slots, strays & (slots["id"] != 0), tally


def restore_people(people: People, saved: schema.People, *, is_same_bake: bool) -> None:
    """Into a simulation that has its roads, and has had no people."""
    slots, strays, people.crowd.tally[:] = checked_people(saved)
    people.wanted, people.reach, people.tops_up_at = saved.wanted, saved.reach, saved.tops_up_at
    people.lay_walkways(slots, strays, have_changed=not is_same_bake)
    ways = people.crowd.ways
    rows = slots_of(ways["id"], np.array([*saved.cars_turns], np.int64))
    ways["cars_turn_until"][rows[rows != NONE]] = np.array([*saved.cars_turns.values()])[
        rows != NONE
    ]
