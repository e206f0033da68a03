"""The editor's C calls that cannot have their method's shape."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import msgspec

from drivengine import RoadEditor, roads
from drivengine.abi.values import chosen
from drivengine_core.errors import ArgumentError
from drivengine_core.formats.scripts import LARGEST_SCRIPT, read_commands

ROAD_ENDS: Mapping[int, Any] = {0: "start", 1: "end"}


class _Made(NamedTuple):
    id: int | None


def de_script_schema() -> str:
    return roads.script_schema().decode()


def de_editor_road(editor: RoadEditor, road: int) -> str:
    return _json(editor.road(road))


def de_editor_junction(editor: RoadEditor, junction: int) -> str:
    return _json(editor.junction(junction))


def de_editor_signal_plan(editor: RoadEditor, plan: int) -> str:
    return _json(editor.signal_plan(plan))


def de_editor_junction_at(editor: RoadEditor, port: dict[str, int]) -> int | None:
    return editor.junction_at(roads.Port(port["road"], chosen(ROAD_ENDS, port["end"], "end")))


def de_editor_apply(editor: RoadEditor, commands: str) -> list[_Made]:
    if len(commands) > LARGEST_SCRIPT:
        raise ArgumentError(f"commands may have {LARGEST_SCRIPT >> 20} MiB at most")
    data = read_commands(commands.removeprefix("\ufeff"), "commands")
    return [*map(_Made, editor.apply(*(data if isinstance(data, list) else [data])))]


def de_editor_run_script(editor: RoadEditor, script: bytes) -> list[_Made]:
    return [*map(_Made, editor.run_script(script))]


def _json(part: msgspec.Struct) -> str:
    return msgspec.json.encode(part).decode()
