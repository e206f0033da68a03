"""Fits a driver's personality to what its vehicle and the weather allow.

It is also gentler while the brakes are untried, and brisker with a siren behind.
"""

import math

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.lanes.geometry import pose_at, segment_at
from drivengine_core.records import Row
from drivengine_core.traffic.models.learning.grip import learnt_grip
from drivengine_core.traffic.models.learning.handling import recall
from drivengine_core.traffic.models.longitudinal import EMERGENCY_BRAKING, FIRM_BRAKING
from drivengine_core.traffic.models.pedals import GRAVITY
from drivengine_core.traffic.state.facts import (
    flees,
    has_target,
    is_racing,
    route_count,
    route_lane,
    sight,
)
from drivengine_core.traffic.state.weather import weather_at
from drivengine_core.traffic.state.world import World, time_of
from drivengine_core.vehicles import VehicleClass
from drivengine_kernels import helper, portable

_STRIDE = 4.0  # m between the points of a route whose weather is looked at
_TRACTION = 0.85  # of the grip, that the brakes can use
_FIRM, _FOR_AMBER, _COMFORTABLE = 0.8, 0.7, 0.55  # of the hardest braking
_CAREFUL = 0.5  # of the grip, that a driver uses to corner or to speed up
_SLOWER, _FARTHER = 0.2, -0.4  # powers of the grip, by which speeds and headways are multiplied
_WITH_A_SIREN_BEHIND = 1.2  # times its usual pace, until it can get out of the way
_KEEPING_UP = 1.15  # times the limit, which is what the boldest of the others do
_BRISK = 1.4  # times the acceleration and the cornering that are its habit, for the same end
_AT_THE_LIMIT = 0.7  # of what a racing car can do. The rest is for corrections.
# The same for cornering; and behind a car that has just shown what the road allows.
_IN_THE_LEAD, _IN_PURSUIT = 0.65, 0.75
_TIPPING = 10.0, 7.5, 5.0, 5.0, 8.0, 4.0  # m/s² by VehicleClass, for one that declares no cornering
_USUAL_FACTOR, _VIGOUR = 0.96, 3.0  # by the second, cyclists differ more than drivers
_THICK_FOG = 30.0  # m of visibility, at and below which headways are doubled
_SURPRISE = 1.5  # s before the brakes bite, for something that comes out of the fog


@helper
def adapt_style(world: World, car: Row) -> None:
    style, own, spec = car.style, car.personality, car.spec
    haste = _WITH_A_SIREN_BEHIND if time_of(world) < car.appeals.clears_lane_until else 1.0
    haste = haste if car.conduct.haste == 1 else 1.0
    recall(world, car)
    grip, visibility = _worst_weather_ahead(world, car)
    grip = min(grip, learnt_grip(world))
    hardest = hardest_braking(min(spec.most_braking, car.handling.full_brake), grip)
    strongest = min(spec.most_acceleration, car.handling.full_throttle)
    style.hardest_braking, style.firm_braking = hardest, min(FIRM_BRAKING, _FIRM * hardest)
    style.traction = _TRACTION * GRAVITY * grip
    sure = min(hardest, car.handling.sure_brake)
    style.amber_braking = min(own.amber_braking, _FOR_AMBER * sure)
    style.braking = min(own.braking, _COMFORTABLE * sure)
    style.acceleration = min(haste * own.acceleration, strongest, _CAREFUL * GRAVITY * grip)
    style.cornering = min(
        haste * own.cornering, _CAREFUL * min(spec.most_cornering, GRAVITY * grip)
    )
    style.speed_factor, style.headway = haste * own.speed_factor, own.headway
    style.top_speed = min(spec.top_speed, car.conduct.speed)
    if spec.vehicle_class == VehicleClass.BICYCLE:  # its legs set its pace, and not the limit
        vigour = max(1 + _VIGOUR * (own.speed_factor - _USUAL_FACTOR), 0.5)
        style.top_speed = min(spec.top_speed * vigour * car.conduct.haste, car.conduct.speed)
    if is_racing(car):
        _race_style(car, grip, sure, strongest)
    elif has_target(car) and not flees(car):
        style.speed_factor, style.headway = max(style.speed_factor, _KEEPING_UP), 1.0
        style.acceleration = min(_BRISK * style.acceleration, max(strongest, style.acceleration))
        style.cornering = min(
            _BRISK * style.cornering, max(_most_cornering(car, grip) / 2, style.cornering)
        )
    elif car.conduct.speed < math.inf:
        style.speed_factor = max(style.speed_factor, 1.0)
    if grip < 1:
        style.speed_factor *= portable.power(grip, _SLOWER)
        style.headway *= portable.power(grip, _FARTHER)
    if visibility < math.inf:  # it can stop within what it sees
        lost = style.firm_braking * _SURPRISE
        in_sight = math.sqrt(lost * lost + 2 * style.firm_braking * visibility) - lost
        style.top_speed = min(style.top_speed, in_sight)
        style.headway *= 1 + min(_THICK_FOG / visibility, 1.0)


@helper
def _race_style(car: Row, grip: float, sure: float, strongest: float) -> None:
    style = car.style
    style.hardest_braking, style.acceleration = (
        0.92 * sure,
        min(strongest, _AT_THE_LIMIT * GRAVITY * grip),
    )
    style.braking = style.amber_braking = style.firm_braking = _AT_THE_LIMIT * sure
    daring = _IN_PURSUIT if has_target(car) and not flees(car) else _IN_THE_LEAD
    style.cornering = daring * _most_cornering(car, grip)


@helper
def _most_cornering(car: Row, grip: float) -> float:
    spec = car.spec
    most = _TIPPING[spec.vehicle_class] if spec.most_cornering == math.inf else spec.most_cornering
    return float(min(most, GRAVITY * grip))


@helper
def hardest_braking(most_braking: float, grip: float) -> float:
    return min(EMERGENCY_BRAKING, most_braking, _TRACTION * GRAVITY * grip)


@helper
def _worst_weather_ahead(world: World, car: Row) -> tuple[float, float]:
    """From where the car is to as far along its route as it looks."""
    zones, motion, graph = world.weather, car.motion, world.graph
    grip, visibility = weather_at(zones, motion.x, motion.y, motion.z)
    is_near_one = False
    for zone in zones[1:]:
        is_near_one |= is_in_area(zone.area, motion.x, motion.y, zone.area.z, sight(car))
    # The points keep their places on the lanes, or a small patch would come and go.
    s, last = math.ceil(max(car.place.s, 0.0) / _STRIDE) * _STRIDE, car.place.s + sight(car)
    for index in range(route_count(car) if is_near_one else 0):
        lane = graph.lanes[route_lane(car, index)]
        while s < min(lane.length, last):
            x, y, z, _ = pose_at(graph.points[segment_at(graph.points, lane, s)], s)
            there = weather_at(zones, x, y, z)
            grip, visibility, s = min(grip, there[0]), min(visibility, there[1]), s + _STRIDE
        s, last = 0.0, last - lane.length
    return grip, visibility
