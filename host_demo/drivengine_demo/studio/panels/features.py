"""The panels of the tools for crossings, bus stops, bus lines and zones."""

from collections.abc import Callable, Collection
from functools import partial

from drivengine_demo.studio.edits import Edits
from drivengine_demo.studio.features import Features
from drivengine_demo.studio.panels import rows
from drivengine_demo.studio.panels.rows import Cell, Row

_CROSSINGS = {"zebra": "Zebra", "unmarked": "Unmarked"}
_STOPS = {False: "In the lane", True: "In a lay-by"}
_ONE_LEVEL = 4.0  # m: a zone's height, from which its first step goes


def crossing_rows(features: Features) -> list[Row]:
    kinds = [
        rows.choice(
            name, kind == features.crossing_kind, partial(setattr, features, "crossing_kind", kind)
        )
        for kind, name in _CROSSINGS.items()
    ]
    words = "Drivers give way at a zebra. At an unmarked one, people wait for a gap."
    return [rows.heading("The next crossing"), Row(kinds), rows.note(words)]


def stop_rows(features: Features) -> list[Row]:
    kinds = [
        rows.choice(name, it == features.has_lay_by, partial(setattr, features, "has_lay_by", it))
        for it, name in _STOPS.items()
    ]
    return [rows.heading("The next bus stop"), Row(kinds)]


def line_rows(edits: Edits, features: Features) -> list[Row]:
    lines = edits.baked.bus_lines
    if (name := features.line) is None:
        return [rows.heading("There is no bus line yet")]
    reroute = partial(setattr, features, "is_rerouting", not features.is_rerouting)
    return [
        _chooser("Bus line", name, lines, partial(setattr, features, "line_name")),
        rows.name_field(name, partial(features.rename_line, name)),
        rows.note(f"It calls at {len(lines[name])} stops, and then begins again."),
        Row([rows.choice("Choose its stops again", features.is_rerouting, reroute)]),
        Row([Cell("Delete", features.remove_line)]),
    ]


def zone_rows(edits: Edits, features: Features) -> list[Row]:
    if (zone := features.zone) is None:
        return [rows.heading("There is no zone yet")]
    change = partial(features.set_zone_height, zone)
    shown = "every level" if zone.height is None else f"{zone.height:g} m"
    height = _ONE_LEVEL if zone.height is None else zone.height
    return [
        _chooser("Zone", zone.name, edits.baked.zones, partial(setattr, features, "zone_name")),
        rows.name_field(zone.name, partial(features.rename_zone, zone)),
        rows.number(edits, "Height", shown, height, 1, change, partial(change, None)),
        Row([Cell("Delete", features.remove_zone)]),
    ]


def _chooser(kind: str, name: str, among: Collection[str], choose: Callable[[str], None]) -> Row:
    names = [*among]
    index = names.index(name)
    before, after = (partial(choose, names[(index + step) % len(names)]) for step in (-1, 1))
    return rows.stepper(kind, f"{index + 1} of {len(names)}", before, after)
