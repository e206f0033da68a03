"""Speed limits that the host lays over an area while the game runs."""

import math

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.driver.road_ahead import distance_to_area
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import sight
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel

_EARLY = 1.0  # m


@kernel(ANY_WORLD, (0.0, 0.0, 0.0))
def limit_at(world: World, point: tuple[float, float, float]) -> float:
    return limit_within(world, point)


@helper
def limit_within(world: World, point: tuple[float, float, float]) -> float:
    """Infinite outside every zone."""
    limit = math.inf
    for index in range(world.globals[0].speed_zone_count):
        if is_in_area(world.speed_zones[index].area, point[0], point[1], point[2], 0.0):
            limit = min(limit, world.speed_zones[index].limit)
    return limit


@helper
def limit_for_speed_zones(world: World, car: Row) -> None:
    for index in range(world.globals[0].speed_zone_count):
        zone = world.speed_zones[index]
        area, limit = zone.area, zone.limit * min(car.style.speed_factor, 1.0)
        if is_in_area(area, car.motion.x, car.motion.y, car.motion.z, car.spec.length / 2):
            restrict(car, longitudinal.cruising(car, limit), Reason.SPEED_ZONE, NONE)
        elif is_in_area(area, car.motion.x, car.motion.y, area.z, sight(car)):
            distance = distance_to_area(world.graph, car, area, sight(car))
            if distance < sight(car):
                slowing = longitudinal.slowing(car, limit, distance - _EARLY - car.spec.length / 2)
                restrict(car, slowing, Reason.SPEED_ZONE, NONE)
