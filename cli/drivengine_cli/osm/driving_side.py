"""The side that traffic keeps to: by the tags, or else by the country that the map lies in."""

from collections import Counter
from functools import cache
from importlib import resources

from tzfpy import get_tz

from drivengine_cli.osm.extract import Node
from drivengine_cli.osm.streets import Streets

# ISO 3166 codes, by continent.
_KEEP_LEFT = """
    CY GB GG IE IM JE MT
    BW KE LS MU MW MZ NA SC SH SZ TZ UG ZA ZM ZW
    BD BN BT HK ID IN JP LK MO MV MY NP PK SG TH TL
    AU CC CK CX FJ KI NF NR NU NZ PG PN SB TK TO TV WS
    AG AI BB BM BS DM FK GD GS GY JM KN KY LC MS SR TC TT VC VG VI
"""
# Bangkok's time zone takes in the north of Vietnam. Laos lies between, and so does the line on
# which longitude and latitude add up to this.
_EAST_OF_THAILAND = 122.7


def keeps_left(streets: Streets) -> bool:
    """As most of the map's length does. One tagged street may be an exception to its country."""
    metres: Counter[str | None] = Counter()
    for way in streets.ways.values():
        side = way.tags.get("driving_side")
        if side not in ("left", "right"):
            side = _side_at(streets.nodes[way.nodes[len(way.nodes) // 2]])
        metres[side] += round(streets.length_of(way))
    return metres["left"] > metres["right"]


def _side_at(node: Node) -> str | None:
    """None at sea, where made-up maps often lie."""
    country = _countries().get(get_tz(node.longitude, node.latitude))
    if country == "TH" and node.longitude + node.latitude > _EAST_OF_THAILAND:
        return "right"
    return country and ("left" if country in _KEEP_LEFT.split() else "right")


@cache
def _countries() -> dict[str, str]:
    """By time zone. The zones' borders are OpenStreetMap's own."""
    table = resources.files("tzdata").joinpath("zoneinfo", "zone.tab").read_text("utf-8")
    rows = (line.split("\t") for line in table.splitlines() if not line.startswith("#"))
    return {row[2]: row[0] for row in rows}
