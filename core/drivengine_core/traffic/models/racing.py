"""The wheel and pedals of a racing car. Its driver tries its lines with these same laws."""

import math

from drivengine_core.lanes.geometry import clamp
from drivengine_core.records import Row
from drivengine_core.traffic.models.footprint import outline
from drivengine_kernels import helper, portable
from drivengine_kernels.portable import square

_LOOKS_AHEAD = 0.6, 1.5  # s; and s more for each s of the steering's lag
_RACING_JERK = 30.0  # m/s³
_LEAST_BRAKING = 0.45  # of its hardest, however hard it corners
_MOST_SIDEWAYS = 1.2  # times its cornering, to get out of trouble


@helper
def lookahead(car: Row, speed: float) -> float:
    """From the rear axle to the point that it steers for."""
    lag = car.handling.steering_lag + car.handling.compliance * abs(speed)
    return float(
        1.5
        + 0.7 * car.spec.wheelbase
        + abs(speed) * (_LOOKS_AHEAD[0] + _LOOKS_AHEAD[1] * min(lag, 0.5) / 2)
    )


@helper
def pursuit_curvature(
    car: Row, pose: tuple[float, float, float], aim: tuple[float, float], speed: float
) -> float:
    """Pure pursuit: the arc from the rear axle through the aim, as far as lock and grip allow."""
    cos, sin = portable.cos_sin(pose[2])
    east, north = aim[0] - pose[0], aim[1] - pose[1]
    ahead, aside = east * cos + north * sin, north * cos - east * sin
    most = sharpest_curvature(car, speed)
    if ahead < 0.5 * abs(aside):
        return math.copysign(most, aside)
    return clamp(2 * aside / max(ahead * ahead + aside * aside, 1.0), -most, most)


@helper
def sharpest_curvature(car: Row, speed: float) -> float:
    by_grip = _MOST_SIDEWAYS * car.style.cornering / max(speed * speed, 1.0)
    return float(min(portable.tan(car.spec.steering_lock) / car.spec.wheelbase, by_grip))


@helper
def racing_curvature(car: Row) -> float:
    x, y = outline(car, -car.spec.rear_axle)[:2]
    aim = car.race.aim_x, car.race.aim_y
    return pursuit_curvature(car, (x, y, car.motion.yaw), aim, car.motion.speed)


@helper
def present_curvature(car: Row) -> float:
    if car.motion.speed > 3.0:
        return float(car.motion.yaw_rate / car.motion.speed)
    return float(car.controller.steered)


@helper
def racing_demand(car: Row, wanted: float, demand: float, sideways: float, dt: float) -> float:
    """The next acceleration, within what cornering leaves of the grip."""
    style = car.style
    spare = math.sqrt(max(square(style.traction) - sideways * sideways, 0.0))
    wanted = clamp(wanted, -max(spare, _LEAST_BRAKING * style.hardest_braking), spare)
    return clamp(wanted, demand - _RACING_JERK * dt, demand + _RACING_JERK * dt)
