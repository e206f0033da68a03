"""Kernels that keep cars' routes drivable when lanes go, close or lose their way on."""

import math
from enum import IntEnum

from drivengine_core.jit import helper, kernel
from drivengine_core.lanes.graph import NO_SLOTS, Graph, Slots
from drivengine_core.lanes.installing import NO_FLAGS, Flags
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.junctions.membership import passage_slot
from drivengine_core.traffic.models.longitudinal import FIRM_BRAKING
from drivengine_core.traffic.perception.locate import lift_off_lanes
from drivengine_core.traffic.perception.occupancy import clear_marks
from drivengine_core.traffic.routing.planning import cut_route, last_committed
from drivengine_core.traffic.state.basics import nose_of, would_choose
from drivengine_core.traffic.state.car import PASSAGES_PER_CAR
from drivengine_core.traffic.state.world import ANY_WORLD, World


class RouteImpact(IntEnum):
    """What a change of the lanes has done to a car."""

    UNTOUCHED = 0
    CUT_SHORT = 1  # its route is
    OVERRUNS = 2  # it cannot stop before the end of what is left of its route
    LIFTED = 3


@helper
def _plan_afresh(world: World, car: Row, last: int) -> None:
    cut_route(world, car, last)
    car.has_new_goal, car.line_at, car.decide_at = car.goal_lane != NONE, math.inf, 0.0


@kernel(ANY_WORLD, NO_FLAGS, NO_SLOTS)
def vacate(world: World, is_dropped: Flags, impacts: Slots) -> None:
    """Before lanes go: leave nothing that refers to them, goals apart."""
    clear_marks(world)
    world.common[0].marks_at = 0.0
    for slot in range(len(impacts)):
        car = world.cars[slot]
        if car.id == 0 or car.lane == NONE:
            continue
        kept = 0
        while kept < car.route_count and not is_dropped[car.route[kept]]:
            kept += 1
        if 0 < kept < car.route_count:
            _plan_afresh(world, car, kept - 1)
            impacts[slot] = RouteImpact.CUT_SHORT
        for index in range(1, car.passage_count):  # its body spans several junctions
            kept *= not is_dropped[world.passages[passage_slot(car, index)].lane]
        if kept == 0:
            lift_off_lanes(world, car)
            car.decide_at, impacts[slot] = 0.0, RouteImpact.LIFTED
    for slot in range(len(impacts)):  # a tail in a junction that goes, whose lists go with it
        car = world.cars[slot]
        if car.passage_count > 0 and is_dropped[world.passages[passage_slot(car, 0)].lane]:
            car.first_passage = (car.first_passage + 1) % PASSAGES_PER_CAR
            car.passage_count -= 1


@helper
def _leads_into(graph: Graph, origin: int, target: int) -> bool:
    lane = graph.lanes[origin]
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        if graph.links[link] == target:
            return True
    return False


@kernel(ANY_WORLD, NO_SLOTS)
def review_routes(world: World, impacts: Slots) -> None:
    """After any change: cut routes where they break off, and where they had better not go."""
    graph = world.graph
    for slot in range(len(impacts)):
        car = world.cars[slot]
        if car.id == 0 or car.lane == NONE:
            continue
        kept = 0
        while kept < car.route_count:
            lane = graph.lanes[car.route[kept]]
            if lane.is_connector and lane.link_count == 0:
                break
            if kept > 0 and not _leads_into(graph, car.route[kept - 1], car.route[kept]):
                break
            kept += 1
        if kept == 0:
            lift_off_lanes(world, car)
            car.decide_at, impacts[slot] = 0.0, RouteImpact.LIFTED
            continue
        if kept < car.route_count:
            _plan_afresh(world, car, kept - 1)
            impacts[slot] = RouteImpact.CUT_SHORT
        is_too_fast = car.speed**2 > 2 * FIRM_BRAKING * (car.route_end - nose_of(car))
        if impacts[slot] == RouteImpact.CUT_SHORT and is_too_fast:
            impacts[slot] = RouteImpact.OVERRUNS
        committed = last_committed(world, car)
        for index in range(committed + 1, car.route_count):
            if not would_choose(car, graph.lanes[car.route[index]]):
                _plan_afresh(world, car, committed)
                break
