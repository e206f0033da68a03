"""The only places where a driver's mode and manoeuvre change. Each blanks what the old one used."""

from drivengine_core.records import Row
from drivengine_core.traffic.models.body import forget_trims
from drivengine_core.traffic.models.lateral import plan_towards
from drivengine_core.traffic.models.motion_primitives import drop_path
from drivengine_core.traffic.state.car import BLANK
from drivengine_core.traffic.state.enums import NO_CAUSE, Manoeuvre, Mode
from drivengine_core.traffic.state.facts import is_lost
from drivengine_core.traffic.state.structs import Indicator
from drivengine_kernels import helper


@helper
def set_mode(car: Row, mode: Mode) -> None:
    """`resolve` takes a car that is no longer ON_LANE out of its lane and its junctions."""
    driver, blank = car.driver, BLANK[0]
    if driver.mode == mode:
        return
    if mode == Mode.ON_LANE or driver.mode == Mode.ON_LANE:
        begin_manoeuvre(car, Manoeuvre.KEEP_LANE)
        car.lateral, car.reversal, car.obstruction = (
            blank.lateral,
            blank.reversal,
            blank.obstruction,
        )
        car.wait.is_stalled, car.wait.is_blocked, car.wait.blocked_seconds = False, False, 0.0
    if mode == Mode.ON_LANE:
        if is_lost(car):
            forget_trims(car)
        car.search, car.walls, car.senses = blank.search, blank.walls, blank.senses
        car.trouble.cause = NO_CAUSE
    driver.mode, driver.indicator, driver.is_reversing = mode, Indicator.OFF, False
    if not is_lost(car):
        drop_path(car)


@helper
def begin_manoeuvre(car: Row, manoeuvre: Manoeuvre) -> None:
    car.driver.manoeuvre, car.manoeuvre = manoeuvre, BLANK[0].manoeuvre


@helper
def plan_shift(car: Row, target: float, length: float) -> None:
    """Move sideways to this offset, beginning here."""
    own = car.lateral
    own.start_s, own.length, own.from_offset, own.to_offset = plan_towards(car, target, length)
