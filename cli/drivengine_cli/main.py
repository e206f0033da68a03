"""The list of commands, and how the program ends."""

import io
import signal
import sys

import typer

from drivengine import DrivEngineError
from drivengine_cli.editing import edit
from drivengine_cli.map_commands import check, export, import_map, plot
from drivengine_cli.replay import replay
from drivengine_cli.running import run
from drivengine_cli.sdk import sdk
from drivengine_cli.sweep.command import sweep
from drivengine_cli.terminal import UsageError, console
from drivengine_cli.towns import town
from drivengine_cli.windows import demo, studio

_app = typer.Typer(
    help="Traffic for games that drives the game's own physics cars.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for _command in (
    demo,
    studio,
    replay,
    run,
    sweep,
    town,
    edit,
    import_map,
    check,
    plot,
    export,
    sdk,
):
    _app.command("import" if _command is import_map else None)(_command)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a map's names may be in any script
        sys.stdout.reconfigure(errors="backslashreplace")
    # Leaving by an exception removes the draft of an unfinished output.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        _app()
    except (UsageError, DrivEngineError, OSError, MemoryError) as error:
        console.print(f"error: {str(error) or 'out of memory'}")
        sys.exit(2)
    finally:
        signal.signal(signal.SIGTERM, previous)
