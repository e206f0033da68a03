"""The stages from an OpenStreetMap file to a SUMO net."""

from drivengine_cli import terminal
from drivengine_cli.osm.source import checked


def osm_to_sumo_net(data: bytes, *, left_hand: bool = False) -> bytes:
    """Takes XML or PBF, gzipped or not. Raises `MapError`."""
    terminal.require("osmium", "sumo")
    from drivengine_cli.osm.netconvert import to_sumo_net
    from drivengine_cli.osm.streets import read_streets

    with terminal.stage("Reading OpenStreetMap") as on_progress:
        streets = read_streets(checked(data), on_progress)
    with terminal.stage("Laying out lanes with netconvert"):
        return to_sumo_net(streets, left_hand=left_hand)
