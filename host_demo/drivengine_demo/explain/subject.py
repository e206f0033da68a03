"""What the simulation and the physics say of one car."""

from typing import Any, NamedTuple

import msgspec
import numpy as np

from drivengine import CAR_STATE, TRANSFORM, Body
from drivengine_demo.world.world import World


class Decision(msgspec.Struct, frozen=True):
    """The part of `Simulation.explain` that is shown."""

    doing: str
    why: str
    waits_for: int | None
    standing_for: float  # s
    stops_in: float | None  # m
    route: list[int]  # from the lane that it is on


class Subject(NamedTuple):
    state: Any  # a `CAR_STATE` row
    decision: Decision
    holder: Any | None  # that of the car which it waits for


_DECODER = msgspec.json.Decoder(Decision)


def read_decision(world: World, car: int) -> Decision:
    return _DECODER.decode(world.simulation.explain(car))


def read_subject(world: World, car: int, decision: Decision) -> Subject:
    """The decision may be some frames old, so the car that it waits for may have gone."""
    awaited, holder = decision.waits_for, None
    if awaited is not None and world.simulation.has_car(awaited):
        holder = _state_of(world, awaited)
    return Subject(_state_of(world, car), decision, holder)


def _state_of(world: World, car: int) -> Any:
    """A body has moved since the simulation saw it, and only the host knows a player's controls."""
    state = np.array([world.simulation.state_of(car)], CAR_STATE)[0]
    if state["body"] == Body.PHYSICAL:
        host, body = world.traffic.host, dict(world.traffic.mirror.bodies())[car]
        transforms = np.zeros(1, TRANSFORM)
        host.read_transforms([body], transforms)
        for name in ("position", "rotation"):
            state[name] = transforms[name][0]
        for name in ("steering", "throttle", "brake"):
            state[name] = host.vehicles[name][body]
    return state
