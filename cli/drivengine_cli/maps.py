"""Opening a map of any kind, and baking it."""

import os
from pathlib import Path

from drivengine import MapError, Network, RoadEditor
from drivengine_cli import files, terminal
from drivengine_cli.options import side_option
from drivengine_cli.osm.convert import osm_to_sumo_net
from drivengine_cli.osm.source import format_of
from drivengine_cli.packing import unpacked
from drivengine_cli.terminal import UsageError, console

_MOST_WORKERS = 4  # the roads, which one process bakes, then take most of the time


def open_map(path: Path, left_hand: bool | None = None) -> RoadEditor:
    """`left_hand` overrules the side that is found for OpenStreetMap."""
    try:
        data = unpacked(files.read(path))
        if was_osm := format_of(data):
            data = osm_to_sumo_net(data, left_hand=left_hand)
        with terminal.stage("Reading the map") as on_progress:
            editor = RoadEditor.from_bytes(data, on_progress=on_progress)
    except MapError as error:
        raise UsageError(f"{path}: {error}") from None
    if left_hand is not None and not was_osm:  # only now, so that a damaged file is called that
        raise UsageError(
            f"{side_option(left_hand)} is for OpenStreetMap only: "
            f"{path} says itself which side traffic keeps to"
        )
    return editor


def bake(editor: RoadEditor) -> Network:
    terminal.load_kernels()
    with terminal.stage("Baking lanes") as on_progress:
        return editor.bake(workers=min(os.cpu_count() or 1, _MOST_WORKERS), on_progress=on_progress)


def undrivable(name: object) -> UsageError:
    return UsageError(f"{name} has no lane that a car can drive; `drivengine check` says why")


def drivable(editor: RoadEditor, name: object) -> Network:
    network = bake(editor)
    if not network.lanes()["classes"].any():
        raise undrivable(name)
    if count := len(editor.repairs()):
        console.print(f"warning: {name} needed {count} repairs; `drivengine check` lists them")
    if count := len(network.problems()):
        console.print(f"warning: {name} has {count} problems; `drivengine check` lists them")
    return network
