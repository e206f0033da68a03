"""The panel of a road: its lanes, its limit, its height, its kerbs and its name."""

from functools import partial

from drivengine.roads import Road, SetCycleLanes, SetStreetName
from drivengine_demo.studio import compass
from drivengine_demo.studio.changes import heights, limits, street_life
from drivengine_demo.studio.changes.street_life import Side
from drivengine_demo.studio.edits import Edits, lane_counts
from drivengine_demo.studio.layout import Shape
from drivengine_demo.studio.panels import rows
from drivengine_demo.studio.panels.rows import Action, Cell, Row

_MOST_LANES = 8  # each way, as in `SetLanes`
_LONGEST_NAME = 60  # characters
_SIDES: dict[Side, int] = {"left": 1, "right": -1}  # in quarter turns to the left


def road_rows(edits: Edits, shape: Shape, road: Road) -> list[Row]:
    def rename(name: str) -> None:
        edits.apply("Rename road", SetStreetName(shape.id, name), shape.id)

    point = edits.held_at(shape)
    lift = partial(edits.make, "Change height", shape.id, heights.set_road_height, shape.id, point)
    return [
        rows.heading(f"Road {shape.id}" + (f": {road.name[:_LONGEST_NAME]}" if road.name else "")),
        rows.name_field(road.street, rename),
        *_lanes(edits, shape, road),
        *_limit(edits, shape.id, road),
        rows.height(edits, "Height at the dot", heights.held_point(road, point)[2], lift),
        *_kerbs(edits, shape, road),
        Row([Cell("Delete", edits.delete_selected)]),
    ]


def _lanes(edits: Edits, shape: Shape, road: Road) -> list[Row]:
    forward, backward = lane_counts(road)

    def change(*counts: int) -> Action:
        is_possible = min(counts) >= 0 and 0 < max(counts) <= _MOST_LANES
        return partial(edits.set_lanes, shape.id, *counts) if is_possible else None

    steppers = [
        rows.stepper(
            f"Lanes going {compass.quarter(shape.line[-1] - shape.line[0], turns)}",
            str(count),
            change(forward - ahead, backward - back),
            change(forward + ahead, backward + back),
        )
        for turns, count, (ahead, back) in ((0, forward, (1, 0)), (2, backward, (0, 1)))
    ]
    if forward and backward:
        ways = Cell("One-way", change(forward, 0))
    else:
        ways = Cell("Two-way", change(forward + backward, forward + backward))
    swap = Cell("Reverse", change(backward, forward) if forward != backward else None)
    return [*steppers, Row([ways, swap])]


def _limit(edits: Edits, number: int, road: Road) -> list[Row]:
    unit, own = edits.speed_unit, limits.own_limits(road)
    if not (speeds := own or edits.baked.limits_of(number)):
        return []

    def change(limit: float | None) -> None:
        edits.make("Change speed limit", number, limits.set_limit, number, limit, unit)

    name = "Limit" if own else "Usual limit"
    shown, value = f"{limits.in_words(speeds, unit)} {unit.name}", round(speeds[-1] / unit.size)
    return [rows.number(edits, name, shown, value, unit.step, change, partial(change, None))]


def _kerbs(edits: Edits, shape: Shape, road: Road) -> list[Row]:
    bays, cycling = [rows.label("Bays")], [rows.label("Cycle lane")]
    for side, turns in _SIDES.items():
        name = compass.quarter(shape.line[-1] - shape.line[0], turns).title()
        has_bays = any(it.side == side for it in road.parking)
        change = street_life.remove_bays if has_bays else street_life.add_bays
        toggle = partial(edits.make, "Change bays", shape.id, change, shape, side)
        bays.append(rows.choice(name, has_bays, toggle))
        command = SetCycleLanes(shape.id, tuple({*road.cycle_lanes} ^ {side}))
        toggle = partial(edits.apply, "Change cycle lanes", command, shape.id)
        cycling.append(rows.choice(name, side in road.cycle_lanes, toggle))
    return [Row(bays), Row(cycling)]
