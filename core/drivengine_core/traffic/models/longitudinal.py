"""How hard to accelerate, given what lies ahead. All in m/s², and negative to slow down."""

import math

from drivengine_core.jit import helper
from drivengine_core.records import Row
from drivengine_core.traffic.state.car import Reason

EMERGENCY_BRAKING = 8.0
FIRM_BRAKING = 4.2  # the most that a driver uses when there is a choice
_RELAXATION = 0.55  # s in which a speed is approached. Queues are stable up to half the headway.
_LEADER_BRAKING = 3.0  # that the car ahead is always assumed capable of
_OVERSHOOT = 0.3  # m past its mark that a car would rather stop than brake hard
_CLOSE_ENOUGH = 0.4  # m: a car that stands this near its mark does not creep up to it


@helper
def cruising(car: Row, speed: float) -> float:
    fading = 1 - 0.3 * min(car.speed / speed, 1.0)
    return float(max(min(car.acceleration * fading, speed - car.speed), -car.braking))


@helper
def stopping(car: Row, distance: float) -> float:
    """Close in on the comfortable braking curve, then follow it to a stand after `distance`."""
    speed = max(car.speed, 0.0)
    if distance < (_CLOSE_ENOUGH if car.is_holding else 0.02):
        needed, spare = car.braking + 4 * speed, 0.0
    else:
        needed = speed * speed / (2 * distance)
        spare = max(math.sqrt(2 * car.braking * distance) - speed, 0.0)
    if needed > FIRM_BRAKING:
        needed = max(speed * speed / (2 * max(distance + _OVERSHOOT, 0.02)), FIRM_BRAKING)
    return float(max(spare / _RELAXATION - needed, -EMERGENCY_BRAKING))


@helper
def slowing(car: Row, target: float, distance: float) -> float:
    """Be down to `target` a little before `distance` is up."""
    speed = max(car.speed, 0.0)
    distance = max(distance - 0.4 * speed, 0.0)
    spare = max(math.sqrt(target * target + 2 * car.braking * distance) - speed, 0.0)
    needed = max(speed * speed - target * target, 0.0) / (2 * max(distance, 0.6 * speed, 0.1))
    return float(spare / _RELAXATION - min(needed, FIRM_BRAKING))


@helper
def following(car: Row, gap: float, standing_gap: float, speed: float, braking: float) -> float:
    """Gipps's safe speed behind a leader, with no more than comfortable braking unless needed."""
    own, lead = max(car.speed, 0.0), max(speed, 0.0)
    reaction = car.braking * car.headway
    room = reaction * reaction + lead * lead + 2 * car.braking * (gap - standing_gap)
    wanted = (math.sqrt(max(room, 0.0)) - reaction - own) / _RELAXATION
    reach = gap - standing_gap / 2 + lead * lead / (2 * max(braking, _LEADER_BRAKING))
    needed = own * own / (2 * max(reach - 0.2 * own, 0.05))
    return float(
        max(min(wanted, 1.5 * car.acceleration), -min(max(car.braking, needed), EMERGENCY_BRAKING))
    )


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


@helper
def _note(car: Row, acceleration: float, reason: Reason, waits_for: int) -> None:
    if acceleration < car.urgency:
        car.urgency, car.reason, car.waits_for = acceleration, reason, waits_for


@helper
def restrict(car: Row, acceleration: float, reason: Reason, waits_for: int) -> None:
    car.wanted_acceleration = min(car.wanted_acceleration, acceleration)
    _note(car, acceleration, reason, waits_for)


@helper
def stop_within(car: Row, distance: float, reason: Reason, waits_for: int) -> None:
    """Control tracks a stop every frame, which is what makes it exact."""
    car.stop_at = min(car.stop_at, car.progress + distance)
    _note(car, stopping(car, distance), reason, waits_for)
