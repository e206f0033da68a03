"""Where on the lanes a responder has to go. Places are kept by id, as slots do not last."""

import math
from typing import NamedTuple

import numpy as np

from drivengine_core.dispatch.posts import OPTION, find_posts, quickest_post
from drivengine_core.lanes import places, spatial
from drivengine_core.lanes.graph import Graph
from drivengine_core.lanes.places import Place, Position
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.state.facts import class_bit, position_of
from drivengine_core.traffic.state.world import World
from drivengine_core.vehicles import VehicleSpec, routing_class
from drivengine_kernels.portable import square

_IN_SIGHT = 200.0  # m from a lane within which the police follow a suspect
_MOST_OPTIONS = 6
_BESIDE_ITS_LANE = 30.0  # m, for a responder that is parked or has been knocked off


class Post(NamedTuple):
    lane: int  # its id
    s: float


class Option(NamedTuple):
    toll: float  # s that it is worth driving to avoid this post
    post: Post


Options = tuple[Option, ...]  # the best first


def only(post: Post | None) -> Options:
    return () if post is None else (Option(0.0, post),)


def classes_for(spec: VehicleSpec) -> int:
    return 1 << routing_class(spec)


def options_at(world: World, position: Position, spec: VehicleSpec) -> Options:
    """The few best places to stop near a scene."""
    found = np.zeros(_MOST_OPTIONS, OPTION)
    count = find_posts(world, position, spec.overall_length, classes_for(spec), found)
    return tuple(Option(toll, Post(lane, s)) for toll, lane, s in found[:count].tolist())


def place_of_suspect(
    graph: Graph, position: Position, heading: float | None, classes: int
) -> Place | None:
    """On the lane that it drives along, or else on the nearest."""
    if heading is not None and (
        place := places.lane_along(graph, position, heading, 15.0, classes)
    ):
        return place
    slot, s = spatial.nearest_lane(graph, position, _IN_SIGHT, classes)
    return None if slot == NONE else (slot, s)


def post_ahead(graph: Graph, place: Place, distance: float, classes: int) -> Post:
    """So far from a place, going straight on, and beyond any junction there."""
    slot, s = place[0], place[1] + distance
    while s > graph.lanes[slot].length or graph.lanes[slot].is_connector:
        if (onward := places.straight_on(graph, slot, classes)) == NONE:
            break
        slot, s = onward, max(s - graph.lanes[slot].length, 0.0)
    return Post(int(graph.lanes[slot].id), float(min(s, graph.lanes[slot].length)))


def start_of(graph: Graph, car: Row) -> Place | None:
    """The first place at which a car could stop."""
    if car.place.lane == NONE:
        classes = class_bit(car)
        return places.lane_along(graph, position_of(car), car.motion.yaw, _BESIDE_ITS_LANE, classes)
    stop = car.place.s + square(max(car.motion.speed, 0.0)) / (2 * car.style.firm_braking)
    return int(car.place.lane), float(min(stop, graph.lanes[car.place.lane].length))


def best_option(
    world: World, start: Place | None, options: Options, classes: int, to_beat: float = math.inf
) -> Option | None:
    """With the travel time added to its toll, as if there were no traffic.

    None if no way leads to any, or none comes to less than `to_beat`.
    """
    if start is None:
        return None
    rows = np.array([(toll, *post) for toll, post in options], OPTION)
    index, toll = quickest_post(world, start, rows, classes, to_beat)
    return None if index == NONE else Option(toll, options[index].post)


def best_option_for(
    world: World, car: Row, options: Options, to_beat: float = math.inf
) -> Option | None:
    classes = class_bit(car)
    return best_option(world, start_of(world.graph, car), options, classes, to_beat)
