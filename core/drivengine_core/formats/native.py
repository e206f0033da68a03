"""Our own format: the road document as versioned JSON."""

from collections import deque
from collections.abc import Iterator, Mapping
from itertools import starmap
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import UNSET, Raw, UnsetType

from drivengine_core.errors import CommandError, MapError
from drivengine_core.formats.strict_json import json_text, read_json
from drivengine_core.formats.wrong_kinds import why_not_this_json
from drivengine_core.lanes.zones import Name, Zone
from drivengine_core.roads.commands import Command, run_commands
from drivengine_core.roads.document import (
    ID_LIMIT,
    BusLine,
    DrivingSide,
    Junction,
    ObjectId,
    Part,
    Road,
    RoadDocument,
    SignalPlan,
)
from drivengine_core.roads.junction_commands import AddJunction
from drivengine_core.roads.kerbside_commands import SetBusLine
from drivengine_core.roads.road_commands import (
    AddRoad,
    AllowTrailers,
    SetDrivingSide,
    SetGeoreference,
    SetKeepToKerb,
)
from drivengine_core.roads.scenery_commands import SetFootprints, SetSpeedUnit
from drivengine_core.roads.signal_commands import AddSignalPlan
from drivengine_core.roads.zone_commands import AddZone, MapZone
from drivengine_core.scenery import Footprint, SpeedUnitName

_FORMAT = "drivengine-roads"
_VERSION = 1

_Item = TypeVar("_Item", bound=Part)


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    driving_side: DrivingSide = "right"
    georeference: str | None = None
    next_id: Annotated[int, msgspec.Meta(ge=1, le=ID_LIMIT)] = 1
    # Decoded one by one, because msgspec's errors do not say under which key they arose.
    roads: dict[ObjectId, Raw] = {}
    junctions: dict[ObjectId, Raw] = {}
    signal_plans: dict[ObjectId, Raw] = {}
    zones: list[Zone] = []
    zone_mappings: dict[Name, dict[Name, Name]] = {}
    keeps_to_kerb: bool | UnsetType = UNSET  # left out unless it is off
    bus_lines: list[BusLine] | UnsetType = UNSET  # and unless there are any
    takes_trailers: bool | UnsetType = UNSET  # and unless it is on
    speed_unit: SpeedUnitName | UnsetType = UNSET  # and unless it is mph
    footprints: tuple[Footprint, ...] | UnsetType = UNSET  # and unless there are any


def _encoded(parts: Mapping[int, Part]) -> dict[int, Raw]:
    return {number: Raw(msgspec.json.encode(parts[number])) for number in sorted(parts)}


def _decoded(parts: Mapping[int, Raw], kind: type[_Item], name: str) -> Iterator[tuple[_Item, int]]:
    for number, raw in parts.items():
        try:
            yield msgspec.json.decode(raw, type=kind), number
        except msgspec.DecodeError as error:
            raise MapError(f"{name} {number} is malformed: {error}") from None


def write_native(document: RoadDocument) -> bytes:
    stored = _Stored(
        _FORMAT,
        _VERSION,
        document.driving_side,
        document.georeference,
        document.next_id,
        _encoded(document.roads),
        _encoded(document.junctions),
        _encoded(document.signal_plans),
        [document.zones[name] for name in sorted(document.zones)],
        document.mappings_by_name(),
        UNSET if document.keeps_to_kerb else False,
        [document.bus_lines[name] for name in sorted(document.bus_lines)] or UNSET,
        document.takes_trailers or UNSET,
        UNSET if document.speed_unit == "km/h" else document.speed_unit,
        document.footprints or UNSET,
    )
    return msgspec.json.encode(stored) + b"\n"


def _checked_text(data: bytes) -> str:
    text = json_text(data, MapError)
    # The outermost object ends last. To keep the others too would take eight times as long.
    last: deque[dict[str, Any]] = deque([{}], maxlen=1)
    try:  # msgspec would let a repeated key hide a whole road
        read_json(text, last.append)
    except ValueError as error:
        raise MapError(f"the JSON is malformed or cut short: {error}") from None
    keys = last[0]
    name, version = keys.get("format"), keys.get("version")
    if name != _FORMAT:
        lack = f'this JSON is not a road document: it lacks "format": "{_FORMAT}"'
        raise MapError(why_not_this_json(keys) or lack)
    if type(version) is not int:
        raise MapError(f'a road document needs a whole number as its "version", not {version!r}')
    if version != _VERSION:
        raise MapError(
            f"the road document has version {version!r}; this DrivEngine reads version {_VERSION}"
        )
    return text


def read_native(data: bytes) -> RoadDocument:
    text = _checked_text(data)
    try:
        stored = msgspec.json.decode(text, type=_Stored)
        commands: list[Command] = [
            SetDrivingSide(stored.driving_side),
            SetKeepToKerb(stored.keeps_to_kerb is not False),
            AllowTrailers(stored.takes_trailers is True),
            SetGeoreference(stored.georeference),
            SetSpeedUnit(stored.speed_unit or "km/h"),
            SetFootprints(stored.footprints or ()),
            *starmap(AddRoad, _decoded(stored.roads, Road, "road")),
            *starmap(AddSignalPlan, _decoded(stored.signal_plans, SignalPlan, "signal plan")),
            *starmap(AddJunction, _decoded(stored.junctions, Junction, "junction")),
            *map(SetBusLine, stored.bus_lines or ()),
            *map(AddZone, stored.zones),
            *(
                MapZone(mapping, zone, target)
                for mapping, targets in stored.zone_mappings.items()
                for zone, target in targets.items()
            ),
        ]
        return run_commands(RoadDocument(next_id=stored.next_id), commands)[0]
    except (msgspec.DecodeError, CommandError, RecursionError) as error:
        raise MapError(f"the road document is malformed: {error}") from None
