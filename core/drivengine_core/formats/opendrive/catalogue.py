"""What a <signal> means for traffic, by its semantics or by its country's number for it."""

import re
from typing import Literal, NamedTuple

from lxml.etree import _Element as Element

from drivengine_core.formats.attributes import number
from drivengine_core.formats.opendrive.elements import is_true, speed_limit

Kind = Literal["light", "give_way", "stop", "main_road", "to_the_right", "limit", "limit_ends"]


class Meaning(NamedTuple):
    kind: Kind
    speed: float | None = None  # m/s, of a limit


class _Country(NamedTuple):
    names: str
    unit: str
    codes: dict[Kind, str]  # in upper case, without hyphens


_GERMANY = _Country(
    "DE DEU GERMANY",
    "km/h",
    {
        "give_way": "205",
        "stop": "206",
        "main_road": "301 306",
        "to_the_right": "102",
        "limit": "274 274.1",
        "limit_ends": "274.2 278 282",
    },
)
_USA = _Country("US USA", "mph", {"give_way": "R12", "stop": "R11", "limit": "R21"})
_COUNTRIES = (
    _GERMANY,
    _USA,
    _Country("GB GBR UK", "mph", {"give_way": "602", "stop": "601.1", "limit": "670"}),
    _Country("FR FRA FRANCE", "km/h", {"give_way": "AB3A", "stop": "AB4", "limit": "B14"}),
    _Country("ES ESP", "km/h", {"give_way": "R1", "stop": "R2", "limit": "R301"}),
    _Country("NL NLD", "km/h", {"give_way": "B6", "stop": "B7", "limit": "A1"}),
    _Country("SE SWE", "km/h", {"give_way": "B1", "stop": "B2", "limit": "C31"}),
    _Country("PL POL", "km/h", {"give_way": "A7", "stop": "B20", "limit": "B33"}),
    _Country("CH CHE SWITZERLAND", "km/h", {"give_way": "3.02", "stop": "3.01", "limit": "2.30"}),
    _Country("JP JPN", "km/h", {"give_way": "329", "stop": "330", "limit": "323"}),
)
_BY_NAME = {name: country for country in _COUNTRIES for name in country.names.split()}
_SEMANTICS: dict[tuple[str, str | None], Kind] = {
    ("priority", "yield"): "give_way",
    ("priority", "stop"): "stop",
    ("priority", "4way"): "stop",
    ("priority", "priorityRoad"): "main_road",
    ("priority", "priorityToTheRightRule"): "to_the_right",
    ("speed", "maximum"): "limit",
    ("speed", "zone"): "limit",
    ("speed", "maximumEnd"): "limit_ends",
    ("speed", "zoneEnd"): "limit_ends",
}
_NOT_FOR_CARS = {"1000002", "1000007", "1000013"}  # lights for pedestrians and cyclists
# Germany's subtypes were once 50 plus a tenth of the limit. They are now the limit itself.
_OLD_SUBTYPES = {str(50 + tens): 10.0 * tens for tens in range(1, 14) if tens != 10}


def stated_meaning(entry: Element) -> Meaning | None:
    """Of an element within <semantics>."""
    kind = _SEMANTICS.get((entry.tag, entry.get("type")))
    return _limit(entry, "km/h", 0.0) if kind == "limit" else kind and Meaning(kind)


def meaning_of(signal: Element) -> Meaning | None:
    if stated := next(filter(None, map(stated_meaning, signal.iterfind("semantics/*"))), None):
        return stated
    code, subtype = signal.get("type", ""), signal.get("subtype", "")
    # The format's own catalogue is Germany's, and exporters use it whatever country they name.
    for country in (_BY_NAME.get(signal.get("country", "").upper(), _USA), _GERMANY):
        if kind := _look_up(country, code) or _look_up(country, code + subtype):
            implied = _implied_limit(code, subtype) if country is _GERMANY else 0.0
            return _limit(signal, country.unit, implied) if kind == "limit" else Meaning(kind)
    return Meaning("light") if is_true(signal, "dynamic") and code not in _NOT_FOR_CARS else None


def _look_up(country: _Country, code: str) -> Kind | None:
    plain = code.upper().replace("-", "")
    return next((kind for kind, codes in country.codes.items() if plain in codes.split()), None)


def _implied_limit(code: str, subtype: str) -> float:
    """In km/h, or 0 if the number of a German sign does not tell."""
    if code == "274.1":
        return 30.0
    return _OLD_SUBTYPES.get(subtype, float(subtype) if re.fullmatch("[0-9]{1,3}", subtype) else 0)


def _limit(element: Element, unit: str, implied: float) -> Meaning | None:
    value = number(element, "value") if element.get("value") else 0.0
    speed = speed_limit(element, value if value > 0 else implied, unit)
    return None if speed is None else Meaning("limit", speed)
