"""Kernels that keep cars' routes drivable when lanes go, close or lose their way on."""

from enum import IntEnum

from drivengine_core.lanes.graph import NO_SLOTS, Graph, Slots
from drivengine_core.records import NO_FLAGS, NONE, Flags, Row
from drivengine_core.traffic.driver.seating import show, unseat
from drivengine_core.traffic.junctions.membership import forget_first, leave_off_route
from drivengine_core.traffic.models.longitudinal import braking_distance
from drivengine_core.traffic.perception.occupancy import clear_occupancies
from drivengine_core.traffic.routing.destinations import distrust_route
from drivengine_core.traffic.routing.planning import cut_route, last_committed
from drivengine_core.traffic.state.facts import nose_of, route_count, route_lane, would_choose
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.schedule import wake
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel


class RouteImpact(IntEnum):
    """What a change of the lanes has done to a car."""

    UNTOUCHED = 0
    CUT_SHORT = 1  # its route is
    OVERRUNS = 2  # it cannot stop before the end of what is left of its route
    LIFTED = 3


@kernel(ANY_WORLD, NO_FLAGS, NO_SLOTS)
def vacate(world: World, is_dropped: Flags, impacts: Slots) -> None:
    """Before lanes go: leave nothing that refers to them, goals apart."""
    clear_occupancies(world)
    world.globals[0].occupancies_at = 0.0
    for slot in range(len(impacts)):
        car = world.cars[slot]
        if car.id == 0 or car.place.lane == NONE:
            continue
        kept = 0
        while kept < route_count(car) and not is_dropped[route_lane(car, kept)]:
            kept += 1
        impacts[slot] = _keep_lanes(world, car, kept)
        for index in range(1, car.membership.count):  # its body spans several junctions
            if is_dropped[reservation_of(world, car, index).lane]:
                impacts[slot] = _keep_lanes(world, car, 0)
                break
    for slot in range(len(impacts)):  # a tail in a junction that goes, whose lists go with it
        car = world.cars[slot]
        if car.membership.count > 0 and is_dropped[reservation_of(world, car, 0).lane]:
            forget_first(car)


@kernel(ANY_WORLD, NO_SLOTS)
def review_routes(world: World, impacts: Slots) -> None:
    """After any change: cut routes where they break off, and where they had better not go."""
    graph = world.graph
    for slot in range(len(impacts)):
        car = world.cars[slot]
        if car.id == 0 or car.place.lane == NONE:
            continue
        impacts[slot] = max(impacts[slot], _keep_lanes(world, car, _count_unbroken(graph, car)))
        is_too_fast = braking_distance(car, car.style.firm_braking) > car.route.end_s - nose_of(car)
        if impacts[slot] == RouteImpact.CUT_SHORT and is_too_fast:
            impacts[slot] = RouteImpact.OVERRUNS
        committed = last_committed(world, car)
        for index in range(committed + 1, route_count(car)):
            if not would_choose(car, graph.lanes[route_lane(car, index)]):
                # A search may have to wait its turn, and the route serves until then.
                roads = index - graph.lanes[route_lane(car, index - 1)].is_connector
                _keep_lanes(world, car, max(committed + 1, roads * (car.goal.lane != NONE)))
                break


@helper
def _keep_lanes(world: World, car: Row, count: int) -> int:
    """The first so many of its route. Returns the `RouteImpact`."""
    if count == route_count(car):
        return RouteImpact.UNTOUCHED.value
    wake(car)
    if count == 0:
        unseat(world, car)
        return RouteImpact.LIFTED.value
    cut_route(world.graph, car, count - 1)
    leave_off_route(world, car)
    show(car)
    if car.goal.lane != NONE:
        distrust_route(car)
    return RouteImpact.CUT_SHORT.value


@helper
def _count_unbroken(graph: Graph, car: Row) -> int:
    for index in range(route_count(car)):
        lane = graph.lanes[route_lane(car, index)]
        if lane.is_connector and lane.link_count == 0:
            return index
        if index > 0 and not _leads_into(graph, route_lane(car, index - 1), route_lane(car, index)):
            return index
    return route_count(car)


@helper
def _leads_into(graph: Graph, origin: int, target: int) -> bool:
    lane = graph.lanes[origin]
    for link in range(lane.first_link, lane.first_link + lane.link_count):
        if graph.links[link] == target:
            return True
    return False
