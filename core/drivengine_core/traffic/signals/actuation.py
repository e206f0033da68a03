"""Actuated signal plans: cars call for green and extend it, and the plan moves on when it may."""

from drivengine_core.records import NONE, Row
from drivengine_core.traffic.signals.aspects import Aspect, aspect_of
from drivengine_core.traffic.state.facts import STANDING
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_CALL_WITHIN = 50.0  # m of the line
_EXTEND_WITHIN = 3.0  # s of the line
_MEMORY = 0.36  # s for which a detection holds: longer than from any decision to the next
_LONGEST_CLEARING = 6.0  # s added to all-red at most, for the player may park in the junction


@helper
def detect(
    world: World, lane: Row, to_line: float, length: float, speed: float, is_held: bool
) -> None:
    """What loops in the road would tell the controller about a vehicle.

    One that is held by a full exit cannot use more green.
    """
    if not world.graph.plans[lane.plan].is_actuated:
        return
    state, now = world.signals[lane.plan], time_of(world)
    if 0 < -to_line < lane.length - lane.stop_line + length:
        state.occupied_until = now + _MEMORY
    if to_line < (-length if speed < STANDING else 0.0):  # one that stands may be astride the line
        return
    if aspect_of(world, lane) < Aspect.PERMITTED:
        if to_line < _CALL_WITHIN:
            state.called |= 1 << int(lane.group)
    elif to_line < _EXTEND_WITHIN * speed + 8.0 and (speed > STANDING or not is_held):
        state.extended_until = now + _MEMORY


@helper
def actuate(world: World) -> None:
    now, phases = world.globals[0].time, world.graph.phases
    for slot in world.graph.actuated:
        if slot == NONE:
            break
        plan, state = world.graph.plans[slot], world.signals[slot]
        phase, elapsed = phases[plan.first_phase + state.phase], now - state.began
        if elapsed < phase.duration or now < state.people_cross_until:
            continue
        if phase.longest > phase.duration:
            is_wanted_elsewhere = state.called != 0 or plan.has_pedestrians
            is_wanted_elsewhere |= now < state.people_call_until
            if not is_wanted_elsewhere or (now < state.extended_until and elapsed < phase.longest):
                continue
        is_all_red = phase.protected | phase.permitted | phase.amber == 0
        if (
            is_all_red
            and now < state.occupied_until
            and elapsed < phase.duration + _LONGEST_CLEARING
        ):
            continue
        state.phase, state.began = (state.phase + 1) % plan.phase_count, now
        phase = phases[plan.first_phase + state.phase]
        state.called &= ~(phase.protected | phase.permitted)
