"""Our own format: the road document as versioned JSON."""

from typing import Annotated

import msgspec

from drivengine_core.errors import CommandError, MapError
from drivengine_core.roads.commands import (
    AddJunction,
    AddRoad,
    AddSignalPlan,
    Command,
    SetDrivingSide,
    SetGeoreference,
    run_commands,
)
from drivengine_core.roads.document import (
    DrivingSide,
    Junction,
    ObjectId,
    Road,
    RoadDocument,
    SignalPlan,
)

FORMAT = "drivengine-roads"
VERSION = 1


class _Header(msgspec.Struct):
    format: object = None
    version: object = None


class _Stored(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    driving_side: DrivingSide = "right"
    georeference: str | None = None
    next_id: Annotated[int, msgspec.Meta(ge=1, le=1 << 27)] = 1
    roads: dict[ObjectId, Road] = {}
    junctions: dict[ObjectId, Junction] = {}
    signal_plans: dict[ObjectId, SignalPlan] = {}


def write_native(document: RoadDocument) -> bytes:
    stored = _Stored(
        FORMAT,
        VERSION,
        document.driving_side,
        document.georeference,
        document.next_id,
        dict(sorted(document.roads.items())),
        dict(sorted(document.junctions.items())),
        dict(sorted(document.signal_plans.items())),
    )
    return msgspec.json.encode(stored) + b"\n"


def read_native(text: str) -> RoadDocument:
    try:
        header = msgspec.json.decode(text, type=_Header)
        if header.format != FORMAT:
            raise MapError(f'this JSON is not a road document: it lacks "format": "{FORMAT}"')
        if header.version != VERSION:
            raise MapError(
                f"the road document has version {header.version!r}; "
                f"this DrivEngine reads version {VERSION}"
            )
        stored = msgspec.json.decode(text, type=_Stored)
        commands: list[Command] = [
            SetDrivingSide(stored.driving_side),
            SetGeoreference(stored.georeference),
            *(AddRoad(road, number) for number, road in stored.roads.items()),
            *(AddSignalPlan(plan, number) for number, plan in stored.signal_plans.items()),
            *(AddJunction(junction, number) for number, junction in stored.junctions.items()),
        ]
        return run_commands(RoadDocument(next_id=stored.next_id), commands)[0]
    except (msgspec.DecodeError, CommandError, RecursionError) as error:
        raise MapError(f"the road document is malformed: {error}") from None
