"""Which indicator a driver shows."""

import math

from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.layouts import LEFT, Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.state.enums import Manoeuvre
from drivengine_core.traffic.state.facts import passes
from drivengine_core.traffic.state.reservations import nose_in, reservation_of
from drivengine_core.traffic.state.structs import Indicator
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_BEFORE_A_TURN = 30.0, 3.0  # m or s, whichever is more
_BEFORE_AN_EXIT = 25.0  # m
_WIDEST_RING = 80.0  # m of radius
_FORK = 0.25  # rad


@helper
def indicator_of(world: World, car: Row) -> Indicator:
    lateral, signalled = car.lateral, car.manoeuvre.signalled_side
    if is_shifting(car) and abs(lateral.to_offset - lateral.from_offset) > 1.0:
        return _indicator(lateral.to_offset > lateral.from_offset)
    if car.driver.manoeuvre == Manoeuvre.PULL_ASIDE:
        return _indicator(lateral.to_offset > 0)
    if signalled != NONE and not passes(car.driver.manoeuvre):
        return _indicator(signalled == LEFT)
    reach = max(_BEFORE_A_TURN[0], _BEFORE_A_TURN[1] * car.motion.speed)
    for index in range(car.membership.count):
        reservation = reservation_of(world, car, index)
        if reservation.number < car.place.lanes_driven:
            continue
        lane, nose = world.graph.lanes[reservation.lane], nose_in(reservation, car)
        turn = lane.turn
        if _leaves_ring(world, lane, nose):
            return _indicator(world.globals[0].left_hand)
        if turn == Turn.STRAIGHT or nose < -reach:
            break
        turns_round_left = turn == Turn.U_TURN and not world.globals[0].left_hand
        return _indicator(turn == Turn.LEFT or turns_round_left)
    return Indicator.OFF


@helper
def _leaves_ring(world: World, lane: Row, nose: float) -> bool:
    """A small roundabout is one junction, and a large one a one-way bend that exits fork off."""
    graph, inward = world.graph, -1 if world.globals[0].left_hand else 1
    is_near_end = nose > max(lane.length - _BEFORE_AN_EXIT, 0.0) and lane.length > _BEFORE_AN_EXIT
    if is_near_end and (lane.is_roundabout or _goes_round(graph, lane, inward)):
        return True
    ring = graph.lanes[lane.origin]
    if nose < -min(_BEFORE_AN_EXIT, ring.length) or not ring.is_one_way or ring.link_count < 2:
        return False
    stays = -math.inf
    for link in range(ring.first_link, ring.first_link + ring.link_count):
        stays = max(stays, inward * _bend_of(graph, graph.lanes[graph.links[link]]))
    is_ring = inward * _bend_of(graph, ring) * _WIDEST_RING > ring.length
    return bool(is_ring and inward * _bend_of(graph, lane) < min(stays - _FORK, 0.0))


@helper
def _goes_round(graph: Graph, lane: Row, inward: int) -> bool:
    """Whether a connector bends round a middle, and then away from it."""
    points, last = graph.points, lane.first_point + lane.point_count - 1
    least, swing, farthest = math.inf, 0.0, 0.0
    for point in points[lane.first_point : last]:
        least = min(least, inward * point.heading)
        if inward * point.heading - least > swing:
            swing, farthest = inward * point.heading - least, inward * point.heading
    return bool(swing > 2 * _FORK and farthest - inward * points[last].heading > 2 * _FORK)


@helper
def _bend_of(graph: Graph, lane: Row) -> float:
    """The angle through which it turns, to the left."""
    first, last = lane.first_point, lane.first_point + lane.point_count - 1
    return float(graph.points[last].heading - graph.points[first].heading)


@helper
def _indicator(is_left: bool) -> Indicator:
    return Indicator.LEFT if is_left else Indicator.RIGHT
