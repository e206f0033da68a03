"""Speed limits that the host lays over an area while the game runs."""

import math

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.lanes.geometry import pose_at, segment_at
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import route_count, route_lane, sight
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel

_STRIDE = 2.0  # m between the points of a route that are looked at


@kernel(ANY_WORLD, (0.0, 0.0, 0.0))
def limit_at(world: World, point: tuple[float, float, float]) -> float:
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
            distance = _distance_to(world, car, area)
            if distance < sight(car):
                slowing = longitudinal.slowing(car, limit, distance - car.spec.length / 2)
                restrict(car, slowing, Reason.SPEED_ZONE, NONE)


@helper
def _distance_to(world: World, car: Row, area: Row) -> float:
    """Along the route, a little short; or at least the car's sight if it does not lead there."""
    graph, reach = world.graph, sight(car)
    distance, s = 0.0, float(car.place.s)
    for index in range(route_count(car)):
        lane = graph.lanes[route_lane(car, index)]
        while s < lane.length and distance < reach:
            x, y, z, _ = pose_at(graph.points[segment_at(graph.points, lane, s)], s)
            if is_in_area(area, x, y, z, 0.0):
                return max(distance - _STRIDE, 0.0)
            distance, s = distance + _STRIDE, s + _STRIDE
        s -= lane.length
    return reach
