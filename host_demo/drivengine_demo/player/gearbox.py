"""An automatic gearbox, for the ear and the dial. The physics has no gears."""

import math

from drivengine import VehicleClass

REVERSE = -1
_IDLE = 0.14  # of the red line, as all revs are
# The m/s at which each gear reaches the red line.
_CAR_GEARS, _HEAVY_GEARS = (11.0, 19.0, 28.0, 39.0, 51.0, 64.0), (5.5, 9.5, 15.0, 22.0, 31.0, 44.0)
HEAVY_CLASSES = (VehicleClass.BUS, VehicleClass.TRUCK, VehicleClass.ARTICULATED)
_CHANGES_UP = 0.5, 0.92  # with no throttle, and with all of it
_CHANGES_DOWN = 0.75  # of that, for the revs that the lower gear would give: so it never hunts
_CLUTCH_SLIP = 0.22  # by which full throttle lifts the revs of a standing car
_REVS_LAG, _LOAD_LAG = 0.09, 0.25  # s


class Gearbox:
    def __init__(self) -> None:
        self.gear = 1  # from 1 up, or REVERSE
        self.revs = _IDLE
        self.load = 0.0  # the throttle of late, from 0 to 1

    def update(self, vehicle_class: int, speed: float, throttle: float, dt: float) -> None:
        tops = _HEAVY_GEARS if vehicle_class in HEAVY_CLASSES else _CAR_GEARS
        self.load += (abs(throttle) - self.load) * (1 - math.exp(-dt / _LOAD_LAG))
        highest = _CHANGES_UP[0] + (_CHANGES_UP[1] - _CHANGES_UP[0]) * self.load
        gear = max(self.gear, 1)
        while gear < len(tops) and speed > highest * tops[gear - 1]:
            gear += 1
        while gear > 1 and speed < _CHANGES_DOWN * highest * tops[gear - 2]:
            gear -= 1
        self.gear = REVERSE if throttle < 0 or speed < -1.0 else gear
        revs = min(max(abs(speed) / tops[gear - 1], _IDLE + _CLUTCH_SLIP * self.load), 1.0)
        self.revs += (revs - self.revs) * (1 - math.exp(-dt / _REVS_LAG))
