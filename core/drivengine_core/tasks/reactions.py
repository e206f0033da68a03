"""How drivers take a horn or a threat. The bold ones are those who drive fastest."""

import numpy as np

from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.lanes.geometry import SAME_DECK
from drivengine_core.lanes.places import Position
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import Row
from drivengine_core.traffic.driver.horn import may_answer_horn
from drivengine_core.traffic.exchange import write_cars_in
from drivengine_core.traffic.models.pedals import rouse
from drivengine_core.traffic.perception.readiness import readiness_of
from drivengine_core.traffic.routing.tasks import frighten
from drivengine_core.traffic.stages.tasks import hoot_at
from drivengine_core.traffic.state.enums import NO_CAUSE, NO_TASK
from drivengine_core.traffic.state.facts import is_on_an_errand, is_racing, position_of
from drivengine_core.traffic.state.structs import CAR_STATE, Alarm, Cause, EventKind
from drivengine_kernels import portable

_TIMID_BELOW, _BOLD_ABOVE = 0.92, 1.0  # times the speed limit
_SHAKEN_SECONDS = 14.0, 8.0  # of the most timid and of the boldest
_IN_FRONT = 0.5  # the cosine of the angle within which a threat lies in a driver's way
_EARSHOT, _ASIDE = 35.0, 2.5  # m ahead of a horn, and to either side
_MOVES_OVER_SECONDS = 4.0


def threaten(pool: VehiclePool, area: Area) -> None:
    """Drivers who have a task or a call to answer carry on."""
    now = float(pool.globals.time)
    for car in _drivers_in(pool, area):
        if car.task.kind != NO_TASK or car.conduct.alarm != Alarm.OFF or is_racing(car):
            continue
        boldness = min(max((car.personality.speed_factor - 0.8) / 0.3, 0.0), 1.0)
        seconds = _SHAKEN_SECONDS[0] + (_SHAKEN_SECONDS[1] - _SHAKEN_SECONDS[0]) * boldness
        if car.fright.response == NO_CAUSE:
            response = _response_of(car, area.centre)
            pool.announce(EventKind.DRIVER_FRIGHTENED, car, cause=response)
        else:
            response = Cause(car.fright.response)
        frighten(car, response, area.centre, now, seconds)


def _response_of(car: Row, threat: Position) -> Cause:
    """One that has a destination does not give it up."""
    ahead, aside = _seen_from(position_of(car), float(car.motion.yaw), threat)
    if car.personality.speed_factor < _TIMID_BELOW:
        return Cause.FROZE
    is_in_front = ahead > _IN_FRONT * portable.hypot(ahead, aside)
    if is_in_front and car.personality.speed_factor < _BOLD_ABOVE:
        return Cause.BACKED_AWAY
    return Cause.FROZE if is_on_an_errand(car) else Cause.FLED


def sound_horn(pool: VehiclePool, position: Position, yaw: float) -> None:
    """Those ahead wake up. The bold answer it, and the others move over."""
    for car in _drivers_in(pool, Area(position, _EARSHOT, 4 * SAME_DECK)):
        ahead, aside = _seen_from(position, yaw, position_of(car))
        if ahead < car.spec.length / 2 or abs(aside) > _ASIDE + 0.1 * ahead:
            continue
        rouse(car)
        if car.personality.speed_factor < _BOLD_ABOVE:
            hoot_at(car, float(pool.globals.time) + _MOVES_OVER_SECONDS)
        elif may_answer_horn(car, float(pool.globals.time)):
            pool.announce(EventKind.HORN, car, cause=Cause.OBSTACLE)


def _drivers_in(pool: VehiclePool, area: Area) -> list[Row]:
    world = pool.world
    count = write_cars_in(world, area_row(area), np.zeros(0, CAR_STATE))
    slots = world.listed[:count].tolist()
    return [world.cars[it] for it in slots if readiness_of(world, it).blocker is None]


def _seen_from(origin: Position, yaw: float, point: Position) -> tuple[float, float]:
    """How far ahead it lies, and how far to the left."""
    (cos, sin), east, north = portable.cos_sin(yaw), point[0] - origin[0], point[1] - origin[1]
    return east * cos + north * sin, north * cos - east * sin
