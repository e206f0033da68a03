"""What a recording holds: blocks, each with the inputs and the pictures of a stretch of time."""

from dataclasses import fields
from functools import cache
from typing import Any, get_type_hints

import msgspec
from msgspec import Struct

from drivengine_core.records import Table, layout
from drivengine_core.runtime import (
    catalogue_inputs,
    city_inputs,
    dispatch_inputs,
    inputs,
    road_inputs,
    signal_inputs,
    weather_inputs,
)
from drivengine_core.runtime.inputs import Input
from drivengine_core.saving import restoring
from drivengine_core.saving.tables import Series
from drivengine_core.traffic.state import structs

_MODULES = (
    *(inputs, city_inputs, catalogue_inputs, weather_inputs),
    *(road_inputs, signal_inputs, dispatch_inputs, restoring),
)
# Inputs are stored by the names of their classes and fields, so those are part of the format.
INPUTS: dict[str, type[Input[Any]]] = {
    name: kind
    for module in _MODULES
    for name, kind in vars(module).items()
    if isinstance(kind, type) and issubclass(kind, Input) and kind is not Input
}
NEW_ROADS = "LoadNetwork"  # its one field, `roads`, counts in the block's list
TABLE_FIELDS = {
    "transforms": structs.TRANSFORM,
    "transform": structs.TRANSFORM,
    "obstacles": structs.OBSTACLE,
    "contacts": structs.CONTACT,
    "impacts": structs.IMPACT,
    "viewers": structs.VIEWER,
    "ground": structs.GROUND_TILE,
}

# The columns of CAR_STATE and SIGNAL_STATE that show.
SHOWN_CAR = layout(
    car="i8",
    position=("f8", 3),
    rotation=("f4", 4),
    **dict.fromkeys(("yaw", "speed", "length", "width", "steering", "throttle", "brake"), "f4"),
    **dict.fromkeys(("body", "vehicle_class", "indicator", "command_source"), "u1"),
    **dict.fromkeys(("service", "alarm"), "u1"),
    brake_lights="?",
)
SHOWN_SIGNAL = layout(
    lane="i8",
    brightness="f4",
    **dict.fromkeys(("colour", "phase_colour", "damage"), "u1"),
    **dict.fromkeys(("is_protected", "pedestrians"), "?"),
)

Entry = tuple[str, dict[str, Any]]


class Roads(Struct, frozen=True):
    document: bytes | None  # None for a manifest that was read from bytes
    manifest: bytes | None


class Label(Struct, frozen=True):
    """Times are the sum of the steps since the recording began."""

    seed: int
    number: int  # of the block, from 0
    pictures: list[float]  # when each was taken
    roads: list[float]  # from when each holds
    steps: int
    state_hash: str | None  # in the last block only


class Content(Struct, frozen=True):
    inputs: list[Entry]
    tables: dict[str, Series]  # by the name of the inputs' field, which counts in it
    digests: list[int]  # of the cars after each step
    roads: list[Roads]
    cars: Series | None = None  # a table for each picture
    signals: Series | None = None
    viewers: Series | None = None
    car_types: Series | None = None  # a recording of the first release has none


def entry_of(change: Input[Any], tables: dict[str, list[Table]]) -> Entry:
    """Its tables are added to those."""
    values = {it.name: getattr(change, it.name) for it in fields(change)}  # type: ignore[arg-type]
    for name, value in values.items():
        if name in TABLE_FIELDS and value is not None:
            values[name] = len(tables.setdefault(name, []))
            tables[name].append(value)
    return type(change).__name__, values


def input_of(entry: Entry, tables: dict[str, list[Table]]) -> Input[Any]:
    """Raises `ValueError`, `LookupError` or `TypeError`."""
    kind, values = INPUTS[entry[0]], dict(entry[1])
    for name, value in values.items():
        if name not in TABLE_FIELDS:
            values[name] = msgspec.convert(value, _types_of(kind)[name])
        elif value is not None:
            values[name] = tables[name][value].copy()
    return kind(**values)


@cache
def _types_of(kind: type) -> dict[str, Any]:
    return get_type_hints(kind)
