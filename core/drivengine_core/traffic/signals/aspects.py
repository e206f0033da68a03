"""What a signal plan shows, and what a driver makes of it. Nothing here changes any state."""

import math
from enum import IntEnum

from drivengine_core.records import Row, Table
from drivengine_core.traffic.state.structs import Advice
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper, portable

TRAIN_AMBER = 4.0  # s
_HARD_STOP, _LAST_STOP = 0.75, 0.9  # of the hardest braking
_LEAST_SPARE = 0.15  # s of amber, for as long as it could just stop
_REACTION = 0.25  # s from a decision until the brakes bite


class Aspect(IntEnum):
    RED = 0
    TURN_ON_RED = 1
    AMBER = 2
    PERMITTED = 3
    PROTECTED = 4


@helper
def _aspect_in(phase: Row, group: int) -> Aspect:
    if phase.protected >> group & 1:
        return Aspect.PROTECTED
    if phase.permitted >> group & 1:
        return Aspect.PERMITTED
    return Aspect.AMBER if phase.amber >> group & 1 else Aspect.RED


@helper
def current_phase(world: World, slot: int) -> tuple[int, float]:
    """A plan's phase and the seconds that it has left, at most.

    For a fixed-time plan this is a function of the synchronised clock alone.
    """
    plan, phases = world.graph.plans[slot], world.graph.phases
    if plan.is_actuated:
        state = world.signals[slot]
        phase = phases[plan.first_phase + state.phase]
        is_resting = phase.longest > phase.duration and not state.called
        elapsed = 0.0 if is_resting else time_of(world) - state.began
        return int(state.phase), max(phase.longest - elapsed, 0.0)
    into_cycle = portable.modulo(world.globals[0].clock - plan.offset, plan.cycle)
    index, remaining = 0, phases[plan.first_phase].duration - into_cycle
    while remaining <= 0 and index + 1 < plan.phase_count:
        index += 1
        remaining += phases[plan.first_phase + index].duration
    return index, remaining


@helper
def _until_change(phases: Table, plan: Row, index: int, group: int) -> float:
    """The seconds for which the phases after this one keep a group's colour."""
    current, seconds = phases[plan.first_phase + index], 0.0
    for later in range(index + 1, index + plan.phase_count):
        phase = phases[plan.first_phase + later - plan.phase_count * (later >= plan.phase_count)]
        green = (phase.protected | phase.permitted) ^ (current.protected | current.permitted)
        if (green | phase.amber ^ current.amber) >> group & 1:
            return seconds
        seconds += phase.duration
    return math.inf


@helper
def _has_train(world: World, lane: Row) -> bool:
    """One has been announced for a connector's level crossing, and has yet to pass."""
    is_crossing = world.graph.plans[lane.plan].rail_groups >> lane.group & 1
    return bool(is_crossing and time_of(world) < world.signals[lane.plan].train_until)


@helper
def aspect_of(world: World, lane: Row) -> Aspect:
    """Of a connector that has a light."""
    first = world.graph.plans[lane.plan].first_phase
    return _shown_in(world, lane, world.graph.phases[first + current_phase(world, lane.plan)[0]])


@helper
def _shown_in(world: World, lane: Row, phase: Row) -> Aspect:
    """What is planned, but for trains and turns on red."""
    aspect = _aspect_in(phase, lane.group)
    if _has_train(world, lane) and time_of(world) >= world.signals[lane.plan].train_from:
        is_early = time_of(world) < world.signals[lane.plan].train_from + TRAIN_AMBER
        return Aspect.AMBER if is_early and aspect != Aspect.RED else Aspect.RED
    if aspect == Aspect.RED and lane.turns_on_red and not phase.pedestrians:
        return Aspect.TURN_ON_RED
    return aspect


@helper
def light_of(world: World, lane: Row) -> tuple[Aspect, float]:
    """Its aspect, and the seconds until that changes its colour."""
    plan, phases = world.graph.plans[lane.plan], world.graph.phases
    index, remaining = current_phase(world, lane.plan)
    remaining += _until_change(phases, plan, index, lane.group)
    phase = phases[plan.first_phase + index]
    aspect = _shown_in(world, lane, phase)
    if _has_train(world, lane):
        remaining = _lasts_for_train(world, lane, _aspect_in(phase, lane.group), aspect, remaining)
    return aspect, remaining


@helper
def _lasts_for_train(
    world: World, lane: Row, planned: Aspect, shown: Aspect, remaining: float
) -> float:
    """`remaining` is of the `planned` colour."""
    state, now = world.signals[lane.plan], time_of(world)
    if now < state.train_from:
        return min(state.train_from - now, remaining) if planned >= Aspect.PERMITTED else remaining
    if shown == Aspect.AMBER:
        return float(min(state.train_from + TRAIN_AMBER - now, remaining))
    return float(max(state.train_until - now, remaining if planned == Aspect.RED else 0.0))


@helper
def stop_policy(
    light: tuple[Aspect, float],
    gives_way: bool,
    distance: float,
    speed: float,
    acceleration: float,
    amber_braking: float,
    hardest_braking: float,
) -> Advice:
    """What to do at a light. `distance` is from the nose to the line, and negative past it."""
    aspect, remaining = light
    if aspect == Aspect.PROTECTED or distance <= 0:
        return Advice.GO
    if aspect == Aspect.PERMITTED:
        return Advice.SLOW if gives_way else Advice.GO
    speed = max(speed, 0.0)
    if aspect != Aspect.AMBER:
        can_stop = speed * speed < 2 * hardest_braking * distance or speed < 2.0
        return Advice.STOP if can_stop else Advice.SLOW
    at_the_line = math.sqrt(max(speed * speed + 2 * min(acceleration, 0.0) * distance, 0.0))
    mean = (speed + at_the_line) / 2
    room = distance - _REACTION * speed
    # It may yet have to slow down. The harder a stop would be, the less time it keeps for that.
    counted_on = 0.85 * remaining - 0.1
    if speed * speed > 2 * _HARD_STOP * hardest_braking * room:
        could_stop = speed * speed < 2 * _LAST_STOP * hardest_braking * room
        counted_on = remaining - _LEAST_SPARE * could_stop
    can_stop = speed * speed <= 2 * amber_braking * (room - 0.3)
    return Advice.STOP if can_stop or distance > mean * counted_on else Advice.GO
