"""How hard to accelerate, given what lies ahead. All in m/s², and negative to slow down."""

import math

from drivengine_core.records import Row
from drivengine_kernels import helper
from drivengine_kernels.portable import square

# A driver's `style` has less of both, if its vehicle or the road does not give them.
EMERGENCY_BRAKING = 8.0
FIRM_BRAKING = 4.2  # the most that a driver uses when there is a choice

_RELAXATION = 0.55  # s in which a speed is approached. Queues are stable up to half the headway.
_LEADER_BRAKING = 3.0  # that the car ahead is always assumed capable of
_OVERSHOOT = 0.3  # m past its mark that a car would rather stop than brake hard
_CLOSE_ENOUGH = 0.4  # m: a car that stands this near its mark does not creep up to it


@helper
def cruising(car: Row, target: float) -> float:
    speed, style = car.motion.speed, car.style
    fading = 1 - 0.3 * min(speed / target, 1.0)
    return float(max(min(style.acceleration * fading, target - speed), -style.braking))


@helper
def stopping(car: Row, distance: float) -> float:
    """Close in on the comfortable braking curve, then follow it to a stand after `distance`."""
    speed, braking = max(car.motion.speed, 0.0), car.style.braking
    if distance < (_CLOSE_ENOUGH if car.controller.is_holding else 0.02):
        needed, spare = braking + 4 * speed, 0.0
    else:
        needed = speed * speed / (2 * distance)
        spare = max(math.sqrt(2 * braking * distance) - speed, 0.0)
    if needed > car.style.firm_braking:
        needed = max(speed * speed / (2 * max(distance + _OVERSHOOT, 0.02)), car.style.firm_braking)
    return float(max(spare / _RELAXATION - needed, -EMERGENCY_BRAKING))


@helper
def slowing(car: Row, target: float, distance: float) -> float:
    """Be down to `target` a little before `distance` is up."""
    speed = max(car.motion.speed, 0.0)
    distance = max(distance - 0.4 * speed, 0.0)
    spare = max(math.sqrt(target * target + 2 * car.style.braking * distance) - speed, 0.0)
    needed = max(speed * speed - target * target, 0.0) / (2 * max(distance, 0.6 * speed, 0.1))
    return float(spare / _RELAXATION - min(needed, car.style.firm_braking))


@helper
def gipps_acceleration(
    car: Row, gap: float, standing_gap: float, speed: float, braking: float
) -> float:
    """Gipps's safe speed behind a leader, with no more than comfortable braking unless needed."""
    own, lead, style = max(car.motion.speed, 0.0), max(speed, 0.0), car.style
    reaction = style.braking * style.headway
    room = reaction * reaction + lead * lead + 2 * style.braking * (gap - standing_gap)
    wanted = (math.sqrt(max(room, 0.0)) - reaction - own) / _RELAXATION
    reach = gap - standing_gap / 2 + lead * lead / (2 * max(braking, _LEADER_BRAKING))
    needed = own * own / (2 * max(reach - 0.2 * own, 0.05))
    hardest = min(max(style.braking, needed), EMERGENCY_BRAKING)
    return float(max(min(wanted, 1.5 * style.acceleration), -hardest))


@helper
def following(car: Row, leader: Row, gap: float, standing_gap: float) -> float:
    """The same behind a car, whose brake lights can be seen."""
    speed, own, theirs = (
        leader.motion.speed,
        car.style.hardest_braking,
        leader.style.hardest_braking,
    )
    if own < theirs:  # it may stop as soon as a slower car with our brakes would
        speed *= math.sqrt(own / theirs)
    return gipps_acceleration(car, gap, standing_gap, speed, -leader.controller.demand)


@helper
def braking_distance(car: Row, braking: float) -> float:
    return float(square(car.motion.speed) / (2 * braking))


@helper
def time_to_cover(distance: float, speed: float, acceleration: float, top_speed: float) -> float:
    """Seconds, speeding up to `top_speed` or slowing evenly to it."""
    if distance <= 0:
        return 0.0
    speed = max(speed, 0.0)
    if speed >= top_speed:
        return 2 * distance / (speed + top_speed)
    run_up = (top_speed * top_speed - speed * speed) / (2 * acceleration)
    if distance < run_up:
        return (math.sqrt(speed * speed + 2 * acceleration * distance) - speed) / acceleration
    return (top_speed - speed) / acceleration + (distance - run_up) / top_speed
