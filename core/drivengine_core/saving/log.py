"""What a recording holds: blocks, each with the inputs and the pictures of a stretch of time."""

from collections.abc import Callable
from dataclasses import fields
from functools import cache
from typing import Any, Generic, TypeVar, get_type_hints

import msgspec
from msgspec import Struct

from drivengine_core.records import Layout, Table
from drivengine_core.runtime import (
    catalogue_inputs,
    city_inputs,
    dispatch_inputs,
    gate_inputs,
    inputs,
    kerbside_inputs,
    people_inputs,
    road_inputs,
    signal_inputs,
    task_inputs,
    weather_inputs,
)
from drivengine_core.runtime.inputs import Input
from drivengine_core.saving import restoring
from drivengine_core.saving.tables import Series
from drivengine_core.saving.tracks import Track
from drivengine_core.traffic.models.body import POSITION_GRAIN, SPEED_GRAIN, TURN_GRAIN
from drivengine_core.traffic.state import structs

_MODULES = (
    *(inputs, city_inputs, catalogue_inputs, weather_inputs),
    *(road_inputs, signal_inputs, dispatch_inputs, restoring),
    *(task_inputs, gate_inputs, people_inputs, kerbside_inputs),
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
    "trailers": structs.TRANSFORM,
    "transform": structs.TRANSFORM,
    "obstacles": structs.OBSTACLE,
    "contacts": structs.CONTACT,
    "impacts": structs.IMPACT,
    "viewers": structs.VIEWER,
    "ground": structs.GROUND_TILE,
}

# The parts of a unit to which floats are rounded, and what is left out. The rest is exact.
_LEFT_OUT = -1
TRANSFORM_GRAINS = {"position": POSITION_GRAIN, "rotation": TURN_GRAIN}
TRANSFORM_GRAINS |= dict.fromkeys(("velocity", "angular_velocity"), SPEED_GRAIN)
_CAR_GRAINS = dict.fromkeys(("position", "speed", "steering", "throttle", "brake"), 1 << 10)
_CAR_GRAINS |= {"rotation": 1 << 14, "length": 1 << 22, "width": 1 << 22}
_CAR_GRAINS |= dict.fromkeys(("yaw", "velocity", "lane", "distance", "has_lane"), _LEFT_OUT)
_PERSON_GRAINS = dict.fromkeys(("position", "yaw", "speed", "distance"), 1 << 8)
_PERSON_GRAINS |= {"velocity": _LEFT_OUT}
PICTURE_TABLES: tuple[tuple[Layout, dict[str, int]], ...] = (
    (structs.CAR_STATE, _CAR_GRAINS),
    (structs.SIGNAL_STATE, dict.fromkeys(("remaining", "has_remaining"), _LEFT_OUT)),
    (structs.VIEWER, {}),
    (structs.CAR_DETAIL, {}),
    (structs.PERSON_STATE, _PERSON_GRAINS),
    (structs.WALK_SIGNAL_STATE, {}),
    (structs.CAR_STATE, _CAR_GRAINS),
)

_Tables = TypeVar("_Tables", Series, Track)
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
    packed_size: int = 0  # of the tracks' bytes, which come before the `Content`


class Content(Struct, Generic[_Tables], frozen=True):
    inputs: list[Entry]
    tables: dict[str, _Tables]  # by the name of the inputs' field, which counts in it
    digests: list[int]  # of the cars after each step
    roads: list[Roads]
    cars: _Tables | None = None  # a table for each picture
    signals: _Tables | None = None
    viewers: _Tables | None = None
    car_details: _Tables | None = None  # a recording of the first release has none of these
    people: _Tables | None = None
    walk_signals: _Tables | None = None
    trailers: _Tables | None = None


def entry_of(change: Input[Any], keep: Callable[[str, Table], int]) -> Entry:
    """`keep` takes the name of a field and its table, and gives that a number."""
    values = {it.name: getattr(change, it.name) for it in fields(change)}  # type: ignore[arg-type]
    for name, value in values.items():
        if name in TABLE_FIELDS and value is not None:
            values[name] = keep(name, value)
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
