"""Scripts: JSON Lines, with one step of the undo history on each."""

import json
from collections.abc import Iterator
from typing import Any

import msgspec

from drivengine_core.errors import ArgumentError
from drivengine_core.formats.strict_json import json_text, read_json
from drivengine_core.roads.commands import Command
from drivengine_core.roads.document import Edit

LARGEST_SCRIPT = 64 << 20  # bytes


class Undo(Edit, frozen=True):
    """Take back the last step."""


class Redo(Edit, frozen=True):
    """Take again the step that was last undone."""


Line = Command | Undo | Redo | list[Command]


def script_schema() -> bytes:
    """The JSON Schema of a script's line: a command, a list of them, Undo or Redo."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    schema |= {"title": "A line of a DrivEngine script", **msgspec.json.schema(Line)}
    return json.dumps(schema, indent=1).encode() + b"\n"


def script_lines(data: bytes) -> Iterator[tuple[int, Any]]:
    """The number and the JSON of each line that is neither blank nor a comment."""
    if len(data) > LARGEST_SCRIPT:
        raise ArgumentError(f"a script may have {LARGEST_SCRIPT >> 20} MiB at most")
    text = json_text(data, ArgumentError).replace("\r\n", "\n").replace("\r", "\n")
    for number, line in enumerate(text.split("\n"), 1):  # not splitlines: names may hold U+2028
        line = line.strip().strip("\ufeff\x1a")  # scripts may have been joined end to end
        if line and not line.startswith(("#", "//")):
            yield number, read_commands(line, f"line {number}")


def read_commands(text: str, name: str) -> Any:
    """The JSON of a command, or of a list of them."""
    try:
        return read_json(text, from_float=_number)
    except json.JSONDecodeError as error:
        line = f"line {error.lineno}, " if error.lineno > 1 else ""
        what = f"{error.msg[0].lower()}{error.msg[1:]} at {line}column {error.colno}"
        raise ArgumentError(f"{name}: it is not JSON: {what}") from None
    except ValueError as error:
        raise ArgumentError(f"{name}: {error}") from None


def _number(text: str) -> float:
    """To JSON Schema 6.0 is an integer, and some engines write every number so."""
    return int(value) if (value := float(text)).is_integer() and abs(value) < 1e15 else value
