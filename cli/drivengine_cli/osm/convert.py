"""The stages from an OpenStreetMap file to a SUMO net."""

from drivengine_cli import terminal
from drivengine_cli.osm import bans, controls, right_of_way, scenery, wayside
from drivengine_cli.osm.json_file import read_json
from drivengine_cli.osm.net import Net
from drivengine_cli.osm.netconvert import to_sumo_net
from drivengine_cli.osm.restrictions import restrictions_on
from drivengine_cli.osm.source import format_of
from drivengine_cli.osm.streets import streets_of
from drivengine_cli.osm.xml_file import read_xml


def osm_to_sumo_net(data: bytes, *, left_hand: bool | None = None) -> bytes:
    """Takes XML, JSON or PBF. With no side given, it finds that out. Raises `MapError`."""
    terminal.require("osmium", "sumo", "tzfpy", "tzdata")
    from drivengine_cli.osm.driving_side import keeps_left
    from drivengine_cli.osm.pbf_file import read_pbf

    with terminal.stage("Reading OpenStreetMap"):
        readers = {"pbf": read_pbf, "json": read_json, "xml": read_xml}
        extract = readers[format_of(data) or "xml"](data)
        streets = streets_of(extract)
        relations = (extract.restrictions[key] for key in sorted(extract.restrictions))
        restrictions = list(restrictions_on(streets, relations))
        left_hand = keeps_left(streets) if left_hand is None else left_hand
    with terminal.stage("Laying out lanes with netconvert"):
        plain = [it for it in restrictions if it.is_plain]
        lights = controls.signalled_junctions(streets)
        net = Net(to_sumo_net(streets, plain, lights, left_hand=left_hand), streets)
        right_of_way.put_up_signs(net, controls.signs(streets))
        right_of_way.make_mini_roundabouts(net, controls.mini_roundabouts(streets), left_hand)
        bans.bar_classes(net, streets.barred)
        bans.ban_turns(net, (it for it in restrictions if not it.is_plain))
        wayside.add_wayside(net, streets, extract, left_hand=left_hand)
        scenery.add_scenery(net, streets, extract)
        return net.to_bytes()
