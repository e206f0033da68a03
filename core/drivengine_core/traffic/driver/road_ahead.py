"""What the road itself asks of a driver: its limits, its bends and its end."""

import math

from drivengine_core.lanes.areas import is_in_area
from drivengine_core.lanes.geometry import last_segment, pose_on_lane
from drivengine_core.lanes.graph import Graph
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models import longitudinal
from drivengine_core.traffic.models.decision import restrict, stop_within
from drivengine_core.traffic.routing.destinations import ends_at_goal
from drivengine_core.traffic.routing.planning import room_for_changes, usable_end, waits_to_change
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import (
    cruise_on,
    nose_of,
    route_count,
    route_lane,
    shortest_shift,
    sight,
)
from drivengine_kernels import helper


@helper
def limit_for_road(graph: Graph, car: Row) -> None:
    cruise = cruise_on(car, graph.lanes[car.place.lane])
    restrict(car, longitudinal.cruising(car, cruise), Reason.OPEN_ROAD, NONE)
    reach, start = sight(car), car.place.lane_start_s - nose_of(car)
    for index in range(route_count(car)):
        lane = graph.lanes[route_lane(car, index)]
        if start > reach:
            return
        limit = cruise_on(car, lane)
        if limit < cruise:
            restrict(car, longitudinal.slowing(car, limit, start), Reason.OPEN_ROAD, NONE)
        if lane.tightest_radius * car.style.cornering < cruise * cruise:
            first = car.place.segment if index == 0 else lane.first_point
            _limit_for_bends(graph, car, lane, first, start)
        start += lane.length
    is_bound = car.goal.lane != NONE and waits_to_change(car)
    if (is_bound or not lane.is_exit) and not ends_at_goal(car):
        to_end = start - lane.length + usable_end(car, lane)
        shifted_s = car.lateral.start_s + car.lateral.length
        to_finish = min(shifted_s + 0.5 - car.place.odometer, to_end - 0.5)
        to_wait = to_end - room_for_changes(car) - 2.0
        if is_bound:
            to_wait = min(to_wait, car.next_change.by_s - nose_of(car) - shortest_shift(car) - 2.0)
        stop_within(car, max(to_wait, to_finish), Reason.END_OF_LANE, NONE)


@helper
def _limit_for_bends(graph: Graph, car: Row, lane: Row, first: int, start: float) -> None:
    reach, sharpest, cornering = sight(car), 1e-4, car.style.cornering
    slowest = math.sqrt(cornering / (1.2 / lane.tightest_radius))
    at_worst = longitudinal.slowing(car, slowest, start + graph.points[first].s)
    if at_worst >= car.decision.acceleration:
        return
    for index in range(first, last_segment(lane) + 1):
        point = graph.points[index]
        if start + point.s > reach:
            break
        if abs(point.curvature) > sharpest:  # a gentler bend farther on asks for nothing more
            sharpest = abs(point.curvature)
            speed = math.sqrt(cornering / min(sharpest, 1.2 / lane.tightest_radius))
            restrict(car, longitudinal.slowing(car, speed, start + point.s), Reason.BEND, NONE)


@helper
def distance_to_area(graph: Graph, car: Row, area: Row, reach: float) -> float:
    """From the car's centre along its route; infinite unless that enters it within `reach`."""
    start = -car.place.s
    for index in range(route_count(car)):
        lane = graph.lanes[route_lane(car, index)]
        outside = s = max(-start, 0.0)
        while outside < lane.length and start + s < reach:
            if _lies_in(graph, lane, s, area):
                while s - outside > 0.02:
                    middle = (outside + s) / 2
                    outside, s = (
                        (outside, middle) if _lies_in(graph, lane, middle, area) else (middle, s)
                    )
                return float(start + s)
            outside, s = s, min(s + min(area.radius / 2, 2.0), lane.length)
        start += lane.length
    return math.inf


@helper
def _lies_in(graph: Graph, lane: Row, s: float, area: Row) -> bool:
    x, y, z, _ = pose_on_lane(graph.points, lane, s)
    return bool(is_in_area(area, x, y, z, 0.0))
