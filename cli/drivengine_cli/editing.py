"""`drivengine edit`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from drivengine import DrivEngineError
from drivengine.roads import script_schema
from drivengine_cli import files, maps
from drivengine_cli.options import LeftHand, Map, Output
from drivengine_cli.terminal import UsageError


def _print_schema(is_wanted: bool) -> None:
    if is_wanted:
        print(script_schema().decode(), end="")
        raise typer.Exit


def edit(
    map_path: Map,
    script: Annotated[
        Path,
        typer.Argument(
            metavar="SCRIPT", allow_dash=True, help="Commands as JSON Lines; - is standard input."
        ),
    ],
    output: Output,
    left_hand: LeftHand = None,
    _schema: Annotated[
        bool,
        typer.Option(
            "--schema", callback=_print_schema, is_eager=True, help="Print a line's JSON Schema."
        ),
    ] = False,
) -> None:
    """Run a script of commands on a map. After a bad line, nothing is written."""
    files.check_document_name(output)
    files.check_distinct(output, script, "script")
    name, data = _read(script)
    editor = maps.open_map(map_path, left_hand)
    try:
        editor.run_script(data)
    except DrivEngineError as error:
        raise UsageError(f"{name}: {error}") from None
    files.save_map(editor, output)


def _read(script: Path) -> tuple[str, bytes]:
    if str(script) != "-":
        return str(script), files.read(script)
    if sys.stdin is None:
        raise UsageError("cannot read standard input: it is closed")
    return "standard input", sys.stdin.buffer.read(files.MOST_READ)
