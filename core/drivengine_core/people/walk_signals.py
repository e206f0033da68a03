"""What the lights of a crossing show, as follows from its junction's signal plan.

People walk while it is red for the cars that come from their arm or go straight into it. Cars that
turn into it may have green, and give way.
"""

from drivengine_core.lanes.layouts import Turn
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.signals.aspects import current_phase
from drivengine_core.traffic.state.structs import WalkSignal
from drivengine_core.traffic.state.world import World, time_of
from drivengine_kernels import helper

_DESIGN_PACE = 1.07  # m/s (MUTCD 4E.06)
_USUAL_WALK, _LEAST_WALK = 7.0, 4.0  # s; the second where a fixed plan leaves too little time
_SHORTEST_PHASE = 3.0  # s
_AT_THE_LINE = 6.0  # m along a connector, within which a zone is at its own arm
_REMEMBERED = 0.6  # s for which a call holds


@helper
def find_signal(world: World, way: Row) -> None:
    """A crossing whose traffic never stops is left without lights, and works as a zebra."""
    graph = world.graph
    for zone in world.crowd.zones[way.first_zone : way.first_zone + way.zone_count]:
        lane = graph.lanes[zone.lane]
        has_to_stop = zone.enter < _AT_THE_LINE or lane.turn == Turn.STRAIGHT
        if lane.plan != NONE and has_to_stop and (way.plan == NONE or way.plan == lane.plan):
            way.plan, way.groups = lane.plan, way.groups | 1 << int(lane.group)
    for index in range(0 if way.plan == NONE else graph.plans[way.plan].phase_count):
        if _may_begin_in(world, way, index):
            seconds = _phase_of(world, way, index).duration + _red_after(world, way, index)
            way.longest_walk = max(way.longest_walk, seconds)
    if way.longest_walk < _LEAST_WALK:
        way.plan = NONE


@helper
def signal_of(world: World, way: Row) -> WalkSignal:
    """Whoever steps off at WALK has the time to get across, if the plan can give that at all."""
    index, remaining = current_phase(world, way.plan)
    phase, clearance = _phase_of(world, way, index), _clearance_of(way)
    if _lets_cars_go(phase, way):
        return WalkSignal.DONT_WALK
    if world.graph.plans[way.plan].is_actuated:
        elapsed = time_of(world) - world.signals[way.plan].began
        is_in_time = elapsed < max(_USUAL_WALK, phase.longest - clearance)
    else:
        red = remaining + _red_after(world, way, index)
        is_in_time = red >= min(clearance, way.longest_walk - _LEAST_WALK)
    if not _may_begin_in(world, way, index):
        return WalkSignal.CLEARING if _follows_walk(world, way, index) else WalkSignal.DONT_WALK
    return WalkSignal.WALK if is_in_time else WalkSignal.CLEARING


@helper
def call_for_walk(world: World, way: Row) -> None:
    if world.graph.plans[way.plan].is_actuated:
        world.signals[way.plan].people_call_until = time_of(world) + _REMEMBERED


@helper
def hold_phase(world: World, way: Row) -> None:
    """For somebody who steps off at WALK."""
    if world.graph.plans[way.plan].is_actuated:
        state = world.signals[way.plan]
        until = time_of(world) + _clearance_of(way) - _red_after(world, way, state.phase)
        state.people_cross_until = max(state.people_cross_until, until)


@helper
def _clearance_of(way: Row) -> float:
    return float(way.kerbs[1] - way.kerbs[0]) / _DESIGN_PACE


@helper
def _phase_of(world: World, way: Row, index: int) -> Row:
    plan = world.graph.plans[way.plan]
    return world.graph.phases[plan.first_phase + index % plan.phase_count]


@helper
def _lets_cars_go(phase: Row, way: Row) -> bool:
    return bool((phase.protected | phase.permitted | phase.amber) & way.groups)


@helper
def _may_begin_in(world: World, way: Row, index: int) -> bool:
    """In a plan's own phases for people if it has any, and else in any but an amber or all-red."""
    phase = _phase_of(world, way, index)
    if world.graph.plans[way.plan].has_pedestrians:
        return bool(phase.pedestrians and not _lets_cars_go(phase, way))
    is_steady = phase.amber == 0 and phase.duration >= _SHORTEST_PHASE
    return bool(is_steady and not _lets_cars_go(phase, way))


@helper
def _follows_walk(world: World, way: Row, index: int) -> bool:
    count = world.graph.plans[way.plan].phase_count
    for earlier in range(index + count - 1, index, -1):
        if _lets_cars_go(_phase_of(world, way, earlier), way):
            break
        if _may_begin_in(world, way, earlier):
            return True
    return False


@helper
def _red_after(world: World, way: Row, index: int) -> float:
    """The seconds for which the phases after this one keep its traffic standing, at least."""
    seconds = 0.0
    for later in range(index + 1, index + world.graph.plans[way.plan].phase_count):
        phase = _phase_of(world, way, later)
        if _lets_cars_go(phase, way):
            break
        seconds += phase.duration
    return seconds
