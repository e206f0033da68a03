"""`drivengine replay`: shows a recording, or runs it again."""

import json
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from drivengine import Recording, RoadEditor, SaveError
from drivengine_cli import files, maps, terminal
from drivengine_cli.options import LeftHand, finite, side_option
from drivengine_cli.terminal import UsageError, console
from drivengine_cli.windows import Hour, QualityName, Screenshot, window

_A_FRAME = 0.1  # s by which a run may end before the time that it was given


def replay(
    path: Annotated[Path, typer.Argument(metavar="FILE", help="What --record wrote.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Run it again, with no window or physics engine.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
    map_path: Annotated[
        Path | None,
        typer.Option("--map", metavar="MAP", help="The roads, for a recording that has none."),
    ] = None,
    car: Annotated[int | None, typer.Option(metavar="ID", help="Follow this car.")] = None,
    seconds: Annotated[
        float | None, typer.Option(callback=finite, help="Stop at this moment of the recording.")
    ] = None,
    hour: Hour = None,
    quality: QualityName = None,
    screenshot: Screenshot = None,
    left_hand: LeftHand = None,
) -> None:
    """Show a recording in 3D. With --verify, exit with 1 if it now runs differently."""
    for_showing = {
        "--map": map_path,
        "--car": car,
        "--seconds": seconds,
        "--hour": hour,
        "--quality": quality,
        "--screenshot": screenshot,
    }
    for option, value in for_showing.items():
        if verify and value is not None:
            raise UsageError(f"{option} is for showing a recording, and --verify shows nothing")
    if as_json and not verify:
        raise UsageError("--json needs --verify")
    if left_hand is not None and not map_path:
        raise UsageError(f"{side_option(left_hand)} needs --map")
    if verify:
        raise typer.Exit(0 if _verify(_open(path), as_json) else 1)
    terminal.require("panda3d")
    if screenshot:
        files.check_suffix(screenshot, ".png")
        files.check_distinct(screenshot, path, "recording")
    recording = _open(path)
    if seconds is not None and seconds > recording.duration + _A_FRAME:
        console.print(f"warning: {path} ends at {recording.duration:.2f} s")
    roads = _missing_roads(recording, path, map_path, left_hand)
    terminal.load_kernels()
    from drivengine_demo.graphics.screen import Quality
    from drivengine_demo.replay.app import show

    with window(screenshot) as picture:
        show(
            recording,
            roads,
            car=car,
            seconds=seconds,
            hour=hour,
            quality=Quality(quality) if quality else None,
            screenshot=picture,
        )


def _open(path: Path) -> Recording:
    try:
        recording = Recording.from_bytes(path.read_bytes())
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from None
    except SaveError as error:
        raise UsageError(f"{path}: {error}") from None
    if recording.state_hash is None:
        console.print(f"warning: {path} was cut short or damaged after {recording.duration:.2f} s")
    return recording


def _missing_roads(
    recording: Recording, path: Path, map_path: Path | None, left_hand: bool | None
) -> RoadEditor | None:
    is_whole = all(recording.document_at(time) is not None for time in recording.road_changes())
    if is_whole and map_path:
        raise UsageError(f"{path} holds its own roads, so leave out --map")
    if not is_whole and not map_path:
        raise UsageError(f"{path} holds no road document, so name its map with --map")
    return maps.open_map(map_path, left_hand) if map_path else None


def _verify(recording: Recording, as_json: bool) -> bool:
    """Prints the verdict, and returns whether all went as it was recorded."""
    terminal.load_kernels()
    with terminal.stage("Running it again") as on_progress:
        verdict = recording.verify(on_progress=on_progress)
    difference = verdict.difference
    matches = difference is None and recording.state_hash in (None, verdict.state_hash)
    if as_json:
        ours = {
            "matches": matches,
            "recorded_steps": recording.steps,
            "recorded_state_hash": recording.state_hash,
            "cut_short": recording.state_hash is None,
        }
        print(json.dumps(ours | msgspec.to_builtins(verdict)))
        return matches
    print(f"steps       {verdict.steps} of {recording.steps} went as recorded")
    print(f"state hash  {verdict.state_hash}")
    if difference:
        print(f"step {difference.step} differs, at {difference.time:.3f} s: {difference.reason}")
    elif not matches:
        print(f"the state at the end differs: its hash was {recording.state_hash}")
    return matches
