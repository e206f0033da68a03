"""How fast a driver goes and which rules it may break, whatever its task and its personality."""

import math
from typing import Annotated

from msgspec import Struct

from drivengine_core.quantities import measure
from drivengine_core.records import Row
from drivengine_core.traffic.state.enums import Breach
from drivengine_core.traffic.state.facts import has_siren, is_articulated
from drivengine_core.traffic.state.structs import Alarm, Cause, TaskKind
from drivengine_kernels import helper

_HASTE = 1.35  # times its usual speed, under a siren or in a panic
_IN_AN_EMERGENCY = Breach.LIGHTS + Breach.SIGNS
_EVERY_RULE = sum(Breach)
_OF_A_RACER = _EVERY_RULE - _IN_AN_EMERGENCY


class Conduct(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What a driver may do. With any of the last four it races: it picks its own line through the
    traffic, and corners at the limit of its vehicle."""

    speed: Annotated[float, measure("length", 1.0, 100.0)] | None = None  # None: as its habit is
    runs_lights: bool = False
    runs_signs: bool = False
    exceeds_limit: bool = False
    uses_oncoming_lane: bool = False
    uses_pavements: bool = False
    uses_open_ground: bool = False


_RULES = dict(zip(Conduct.__struct_fields__[1:], Breach, strict=True))
RECKLESS = Conduct(speed=None, **dict.fromkeys(_RULES, True))
"""The conduct that allows everything, as for a getaway car."""


def conduct_of(car: Row) -> Conduct:
    speed, granted = float(car.conduct.speed), int(car.conduct.granted)
    rules = {name: bool(granted & bit) for name, bit in _RULES.items()}
    return Conduct(speed=speed if speed < math.inf else None, **rules)


def set_conduct(car: Row, conduct: Conduct) -> None:
    car.conduct.speed = conduct.speed or math.inf
    car.conduct.granted = sum(bit for name, bit in _RULES.items() if getattr(conduct, name))
    renew_conduct(car)


def set_alarm(car: Row, alarm: Alarm) -> None:
    car.conduct.alarm = alarm
    renew_conduct(car)


def set_pursuing(car: Row, is_pursuing: bool) -> None:
    car.conduct.is_pursuing = is_pursuing
    renew_conduct(car)


@helper
def renew_conduct(car: Row) -> None:
    """Other drivers read it, so this is not for while they decide."""
    own = car.conduct
    is_emergency = has_siren(car) or car.fright.response == Cause.FLED
    own.haste = _HASTE if is_emergency else 1.0
    own.breaches = own.granted | _IN_AN_EMERGENCY * is_emergency | _EVERY_RULE * own.is_pursuing


@helper
def wants_to_race(car: Row) -> bool:
    """Nobody gets in front of a car, or into it, by keeping to a lane. A trailer rules it out."""
    is_rough = car.task.kind == TaskKind.BLOCK or car.task.kind == TaskKind.RAM
    is_rash = car.conduct.breaches & _OF_A_RACER != 0 and car.task.kind < TaskKind.PULL_OVER
    return bool(is_rash or is_rough) and not is_articulated(car)
