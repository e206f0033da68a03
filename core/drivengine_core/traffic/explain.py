"""What the drivers and the junctions are doing, for whoever is debugging. It changes nothing."""

import math
from typing import Annotated

import numpy as np
from msgspec import Struct

from drivengine_core.lanes.layouts import BayKind
from drivengine_core.quantities import measure
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models.lateral import is_shifting
from drivengine_core.traffic.perception.wait_graph import holder_of
from drivengine_core.traffic.state.car import find_car
from drivengine_core.traffic.state.enums import (
    NO_CAUSE,
    NO_TASK,
    Berthing,
    GoalKind,
    Manoeuvre,
    Mode,
    Reason,
)
from drivengine_core.traffic.state.facts import (
    is_cycling,
    is_lost,
    is_parked,
    is_racing,
    is_shunting,
    moves_soon,
    route_count,
    route_lane,
)
from drivengine_core.traffic.state.parts import RESERVATIONS_PER_CAR
from drivengine_core.traffic.state.reservations import reservation_of
from drivengine_core.traffic.state.structs import JUNCTION_MEMBER, Clearance, TaskKind
from drivengine_core.traffic.state.world import World, time_of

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
    Reason.IN_THE_WAY: "a car is across its way",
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
    Reason.TAKING_CARE: "it is slowing for a red light or a sign that it may pass, or to turn",
    Reason.GATE: "a closed gate is ahead",
    Reason.TARGET: "it is keeping its distance from its target",
    Reason.ESCORT: "it is waiting for its escort",
    Reason.FRIGHT: "its driver is frightened",
    Reason.PEOPLE: "it is letting people cross",
    Reason.CROSSING_FULL: "there is no room for it beyond a crossing",
    Reason.PARKING: "it is steering into a parking bay, or out of one",
}


class Decision(Struct):
    car: int
    doing: str
    task: str | None
    goal: str
    mode: str
    manoeuvre: str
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


def _doing(car: Row) -> str:
    activities = {
        "parked": is_parked(car),
        "at_bus_stop": car.berth.stage == Berthing.BERTHED and car.berth.kind == BayKind.STOP,
        "parking": is_shunting(car),
        "in_trouble": car.trouble.cause != NO_CAUSE,
        "shaken": car.decision.reason == Reason.KNOCKED,
        "reversing": car.driver.is_reversing,
        "cycling_by_the_kerb": is_cycling(car),
        "racing": is_racing(car),
        "going_round": car.driver.mode == Mode.DETOURING,
        "rejoining": moves_soon(car),
        "lost": is_lost(car),
        "leaving": car.driver.mode == Mode.LEAVING,
        "overtaking": car.driver.manoeuvre == Manoeuvre.OVERTAKE,
        "pulling_aside": car.driver.manoeuvre == Manoeuvre.PULL_ASIDE,
        "passing": car.driver.manoeuvre == Manoeuvre.PASS,
        "changing_lane": is_shifting(car),
        "waiting": car.controller.is_holding,
    }
    return next((name for name, holds in activities.items() if holds), "driving")


def decision_of(world: World, car: Row) -> Decision:
    lanes, reason = world.graph.lanes, Reason(car.decision.reason)
    awaited = holder_of(car)
    lowest = float(car.decision.lowest_acceleration)
    standing_seconds = time_of(world) - float(car.wait.still_since)
    to_stop = float(car.decision.stop_s - car.place.odometer)
    return Decision(
        car=int(car.id),
        doing=_doing(car),
        task=None if car.task.kind == NO_TASK else TaskKind(car.task.kind).name.lower(),
        goal=GoalKind(car.goal.kind).name.lower(),
        mode=Mode(car.driver.mode).name.lower(),
        manoeuvre=Manoeuvre(car.driver.manoeuvre).name.lower(),
        reason=reason.name.lower(),
        why=_EXPLANATIONS[reason],
        waits_for=None if find_car(world.cars, awaited) == NONE else awaited,
        standing_for=standing_seconds if car.controller.is_holding else 0.0,
        speed=float(car.motion.speed),
        wanted_acceleration=lowest if math.isfinite(lowest) else None,
        stops_in=to_stop if to_stop < 1e4 else None,
        route=lanes["id"][[route_lane(car, it) for it in range(route_count(car))]].tolist(),
        wants_lane_to_the=None
        if car.next_change.side == NONE
        else ("left", "right")[car.next_change.side],
        destination=None if car.goal.lane == NONE else int(lanes[car.goal.lane].id),
        junctions=[
            {
                "junction": int(lane.source),
                "connector": int(lane.id),
                "clearance": Clearance(reservation.clearance).name.lower(),
            }
            for index in range(car.membership.count)
            for reservation in [reservation_of(world, car, index)]
            for lane in [lanes[reservation.lane]]
        ],
    )


def junction_members(world: World) -> Table:
    """The registry: every membership, by junction and then in the order of right of way."""
    rings = world.cars["membership"]
    places = (np.arange(RESERVATIONS_PER_CAR) - rings["first"][:, None]) % RESERVATIONS_PER_CAR
    held = world.reservations[(places < rings["count"][:, None]).ravel()]
    lanes = world.graph.lanes[held["lane"]]
    members = np.zeros(len(held), JUNCTION_MEMBER)
    members["junction"], members["connector"] = lanes["source"], lanes["id"]
    members["car"], members["clearance"] = world.cars["id"][held["car"]], held["clearance"]
    return members[np.lexsort([held["entry_sequence"], held["sequence"], lanes["source"]])]
