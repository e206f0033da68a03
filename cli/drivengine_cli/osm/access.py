"""Which vehicle classes the tags of a way or a barrier keep out. Classes go by SUMO's names."""

import re
from collections.abc import Mapping

from drivengine_cli.osm.extract import Tags

Classes = frozenset[str]

CAR = "passenger"
_GENERAL = ("motorcar", "motor_vehicle", "vehicle", "access")
# The tags that speak of each class. The first one present decides.
MODES = {
    CAR: _GENERAL,
    "delivery": ("goods", *_GENERAL),
    "bus": ("bus", "psv", *_GENERAL),
    "truck": ("hgv", *_GENERAL),
}
EVERYONE: Classes = frozenset(MODES)
_NOT_PUBLIC = ("no", "private", "agricultural", "forestry", "emergency", "military")
# Any other barrier, such as a gate or a toll booth, lets traffic by unless its tags say otherwise.
_SOLID = (
    *("bollard", "block", "jersey_barrier", "planter", "chain", "rope", "log", "debris", "bar"),
    *("cycle_barrier", "motorcycle_barrier", "bus_trap", "sump_buster", "tank_trap"),
    *("stile", "turnstile", "full-height_turnstile", "kissing_gate", "horse_stile", "wicket_gate"),
    *("fence", "wall", "guard_rail", "hedge", "ditch", "barrier_board", "yes"),
)
# Of a laden car, van, bus and truck, in tonnes or metres.
_SIZES = {
    "maxweight": (1.8, 3.5, 18.0, 18.0),
    "maxweightrating": (2.2, 3.5, 18.0, 18.0),
    "maxaxleload": (1.0, 2.0, 11.5, 11.5),
    "maxheight": (1.6, 2.6, 3.2, 3.8),
    "maxwidth": (1.8, 2.0, 2.5, 2.5),
    "maxlength": (4.4, 5.3, 12.0, 10.0),
}
_UNITS = {"": 1.0, "t": 1.0, "m": 1.0, "kg": 1e-3, "st": 0.9072, "lbs": 4.536e-4, "ft": 0.3048}
_MEASURE = re.compile(r"\s*(\d{1,6}(?:[.,]\d+)?)\s*(?:([a-z]*)|'\s*(?:(\d{1,2})\s*\")?)\s*")


def barred_from_way(tags: Tags) -> Classes:
    return _barred(tags, is_open=True)


def barred_at_node(tags: Tags) -> Classes:
    """An access tag counts only on a barrier: on a crossing, say, it speaks of the other way."""
    if tags.get("barrier", "no") == "no":
        return _too_large(tags)
    return _barred(tags, is_open=tags["barrier"] not in _SOLID and tags.get("locked") != "yes")


def _barred(tags: Tags, is_open: bool) -> Classes:
    unsaid = "yes" if is_open else "no"
    said = {
        name: next((tags[it] for it in keys if it in tags), unsaid) for name, keys in MODES.items()
    }
    return _too_large(tags).union(
        name
        for name, value in said.items()
        if all(it.strip() in _NOT_PUBLIC for it in value.split(";"))
    )


def _too_large(tags: Mapping[str, str]) -> Classes:
    return frozenset(
        name
        for key, value in tags.items()
        if key.startswith("max")
        for measure, _, scope in [key.partition(":")]
        if measure in _SIZES and (limit := _limit(value))
        for name, size in zip(MODES, _SIZES[measure], strict=True)
        if size > limit and scope in ("", "physical", *MODES[name])
    )


def _limit(text: str) -> float | None:
    """In tonnes or metres. None for such words as "none" and "default"."""
    if not (found := _MEASURE.fullmatch(text)):
        return None
    value, unit, inches = float(found[1].replace(",", ".")), found[2], found[3]
    if unit is None:
        return _UNITS["ft"] * (value + int(inches or 0) / 12)
    return value * _UNITS[unit] if unit in _UNITS else None
