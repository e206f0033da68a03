"""What the drivers and the junctions are doing, for whoever is debugging. It changes nothing."""

from typing import Annotated

import numpy as np
from msgspec import Struct

from drivengine_core.quantities import measure
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.car import NO_CAUSE, PASSAGES_PER_CAR, Reason
from drivengine_core.traffic.state.structs import JUNCTION_MEMBER, Clearance
from drivengine_core.traffic.state.world import World

_Length = Annotated[float, measure("length", -1e9, 1e9)]

_EXPLANATIONS = {
    Reason.OPEN_ROAD: "only the speed limit holds it",
    Reason.BEND: "it is slowing for a bend",
    Reason.CAR_AHEAD: "it is keeping its distance from the car ahead",
    Reason.OBSTACLE: "an obstacle is in its path",
    Reason.LIGHT: "the light is against it",
    Reason.STOP_SIGN: "it has to halt at a stop sign",
    Reason.GIVING_WAY: "it is giving way",
    Reason.CLEARED_EARLIER: "a car that was cleared before it has yet to pass",
    Reason.IN_THE_WAY: "a car is across its way through the junction",
    Reason.EXIT_FULL: "there is no room for it beyond the junction",
    Reason.QUEUE: "a car ahead of it has not been cleared into the junction",
    Reason.JUNCTION_AHEAD: "it is approaching a junction",
    Reason.END_OF_LANE: "its lane ends",
    Reason.OFF_THE_LANES: "it is on no lane that it can drive",
    Reason.KNOCKED: "it has just been hit",
    Reason.MAKING_ROOM: "it is making room for another car",
    Reason.SEEKING_A_GAP: "it has to change lanes soon",
    Reason.MOVING_OVER: "it is moving sideways",
    Reason.BACKING_UP: "it is backing out of the way",
    Reason.DESTINATION: "it is stopping at its destination",
    Reason.SPEED_ZONE: "a speed zone holds it",
    Reason.NOT_READY: "the readiness gate keeps it out of traffic",
    Reason.ROADS_NOT_LOADED: "it is waiting for roads to be loaded",
    Reason.STEERING_FREELY: "it is steering for a lane at walking pace",
    Reason.MAKING_WAY: "it is making way for a siren",
    Reason.TAKING_CARE: "it is slowing to pass a red light or a sign in an emergency",
}


class Decision(Struct):
    car: int
    doing: str
    reason: str
    why: str
    waits_for: int | None
    standing_for: float
    speed: _Length
    wanted_acceleration: _Length | None
    stops_in: _Length | None
    route: list[int]
    wants_lane_to_the: str | None
    destination: int | None
    junctions: list[dict[str, int | str]]


def _passages_of(world: World, car: Row) -> Table:
    ring = (car.first_passage + np.arange(car.passage_count)) % PASSAGES_PER_CAR
    passages: Table = world.passages[car.slot * PASSAGES_PER_CAR + ring]
    return passages


def _doing(car: Row) -> str:
    activities = {
        "parked": car.is_parked,
        "in_trouble": car.trouble != NO_CAUSE,
        "shaken": car.reason == Reason.KNOCKED,
        "reversing": car.is_reversing,
        "going_round": car.is_detouring,
        "rejoining": car.moves_soon,
        "lost": car.is_lost,
        "overtaking": car.is_overtaking,
        "pulling_aside": car.is_aside,
        "passing": car.is_passing,
        "changing_lane": car.progress < car.shift_start + car.shift_length,
        "waiting": car.is_holding,
    }
    return next((name for name, holds in activities.items() if holds), "driving")


def decision_of(world: World, car: Row) -> Decision:
    lanes, reason = world.graph.lanes, Reason(car.reason)
    awaited = int(world.cars[car.waits_for].id) if car.waits_for != NONE else 0
    to_stop = float(car.stop_at - car.progress)
    return Decision(
        car=int(car.id),
        doing=_doing(car),
        reason=reason.name.lower(),
        why=_EXPLANATIONS[reason],
        waits_for=awaited or None,
        standing_for=float(world.common[0].time - car.still_since) if car.is_holding else 0.0,
        speed=float(car.speed),
        wanted_acceleration=float(car.urgency) if np.isfinite(car.urgency) else None,
        stops_in=to_stop if to_stop < 1e4 else None,
        route=lanes["id"][car.route[: car.route_count]].tolist(),
        wants_lane_to_the=None if car.wish_side == NONE else ("left", "right")[car.wish_side],
        destination=None if car.goal_lane == NONE else int(lanes[car.goal_lane].id),
        junctions=[
            {
                "junction": int(lane.source),
                "connector": int(lane.id),
                "clearance": Clearance(passage.clearance).name.lower(),
            }
            for passage in _passages_of(world, car)
            for lane in [lanes[passage.lane]]
        ],
    )


def junction_members(world: World) -> Table:
    """The registry: every membership, by junction and then in the order of right of way."""
    cars = world.cars
    ring = (np.arange(PASSAGES_PER_CAR) - cars["first_passage"][:, None]) % PASSAGES_PER_CAR
    passages = world.passages[(ring < cars["passage_count"][:, None]).ravel()]
    lanes = world.graph.lanes[passages["lane"]]
    members = np.zeros(len(passages), JUNCTION_MEMBER)
    members["junction"], members["connector"] = lanes["source"], lanes["id"]
    members["car"], members["clearance"] = cars["id"][passages["car"]], passages["clearance"]
    return members[np.lexsort([passages["entry_ticket"], passages["ticket"], lanes["source"]])]
