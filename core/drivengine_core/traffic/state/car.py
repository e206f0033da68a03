"""The record of one car: an id and its parts, in the order in which the step needs them."""

import numpy as np

from drivengine_core.records import CACHE_LINE, NONE, Table
from drivengine_core.traffic.state import control_parts, driver_parts, parts, task_parts
from drivengine_core.traffic.state.fields import column, fields_of, offset_of, quick_layout
from drivengine_kernels import helper

SLOT_BITS = 20  # of a car's id; the rest counts the cars that were added before it

_EVERY_FRAME = {
    "schedule": driver_parts.SCHEDULE,
    "motion": parts.MOTION,
    "place": parts.PLACE,
    "spec": parts.SPEC,
    "approach": parts.APPROACH,
    "driver": driver_parts.DRIVER,
    "lateral": driver_parts.LATERAL,
    "controller": control_parts.CONTROLLER,
    "body": parts.BODY,
    "host": parts.HOST,
    "conduct": parts.CONDUCT,
    "decision": control_parts.DECISION,
    "style": driver_parts.STYLE,
    "handling": control_parts.HANDLING,
    "presence": parts.PRESENCE,
}
_EVERY_BEAT = {
    "membership": parts.MEMBERSHIP,
    "journey": parts.JOURNEY,
    "goal": parts.GOAL,
    "task": task_parts.TASK,
    "fright": task_parts.FRIGHT,
    "appeals": driver_parts.APPEALS,
    "manoeuvre": driver_parts.MANOEUVRE,
    "obstruction": driver_parts.OBSTRUCTION,
    "route": parts.ROUTE,
}
_EVERY_DECISION = {
    "personality": parts.PERSONALITY,
    "shown": driver_parts.SHOWN,
    "berth": task_parts.BERTH,
    "next_change": parts.NEXT_CHANGE,
    "history": driver_parts.HISTORY,
    "wait": driver_parts.WAIT,
    "reversal": driver_parts.REVERSAL,
    "horn": driver_parts.HORN,
    "trouble": driver_parts.TROUBLE,
    "requests": driver_parts.REQUESTS,
    "sample": parts.SAMPLE,
    "senses": driver_parts.SENSES,
}
_SELDOM = {
    "remainder": parts.REMAINDER,
    "feel": control_parts.FEEL,
    "search": driver_parts.SEARCH,
    "path": control_parts.PATH,
    "walls": driver_parts.WALLS,
    "target": task_parts.TARGET,
    "trail": task_parts.TRAIL,
    "waypoints": task_parts.WAYPOINTS,
    "race": task_parts.RACE,
    "rig": parts.RIG,
    "hitch": parts.HITCH,
}
PARTS = _EVERY_FRAME | _EVERY_BEAT | _EVERY_DECISION | _SELDOM
FIELDS = dict(fields_of(PARTS))

# The id is 0 while the slot is free. With whole cache lines, a prefetch gets all that it asks for.
CAR = quick_layout(
    CACHE_LINE, id="i8", slot="i4", **{name: part.layout() for name, part in PARTS.items()}
)


def _blank_car() -> Table:
    row = np.zeros(1, CAR)
    for name, field in FIELDS.items():
        column(row, name)[:] = field.default
    row.flags.writeable = False
    return row


BLANK = _blank_car()  # `car.walls = BLANK[0].walls` resets a part


def bytes_before(part: str) -> int:
    """How much of a row to prefetch, for a loop that reads only the parts before this one."""
    return offset_of(CAR, part)


HOT_BYTES, WATCHED_BYTES = bytes_before("presence"), bytes_before("membership")
BEAT_BYTES, WARM_BYTES = bytes_before("shown"), bytes_before("remainder")
CARS_AHEAD = 4  # of a loop, for which rows are fetched


@helper
def find_car(cars: Table, car_id: int) -> int:
    """Its slot; or NONE if it has gone, and for NONE and an obstacle."""
    slot = car_id & ((1 << SLOT_BITS) - 1)
    return slot if car_id > 0 and slot < len(cars) and cars[slot].id == car_id else NONE
