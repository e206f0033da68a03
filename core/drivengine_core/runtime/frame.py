"""One step as one kernel, whose stages are shared among threads.

It holds no interpreter lock, and tells Python afterwards whether anything is left to do.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

import numpy as np

from drivengine_core.lanes.routes import twin_of
from drivengine_core.population.despawning import may_have_to_go, next_to_go
from drivengine_core.population.ground import EVERYWHERE, TILE
from drivengine_core.population.physics_lod import next_change
from drivengine_core.population.viewers import MOST_VIEWERS, nearest_viewer, watch_car
from drivengine_core.records import NONE, Table, layout
from drivengine_core.traffic.stages import step
from drivengine_core.traffic.stages.pacing import move_car
from drivengine_core.traffic.stages.resolve import resolve
from drivengine_core.traffic.state import roll
from drivengine_core.traffic.state.car import CARS_AHEAD, HOT_BYTES, WATCHED_BYTES
from drivengine_core.traffic.state.enums import NO_CAUSE
from drivengine_core.traffic.state.schedule import is_to_move
from drivengine_core.traffic.state.scratch import new_scratch
from drivengine_core.traffic.state.structs import VIEWER
from drivengine_core.traffic.state.world import ANY_WORLD, World, time_of
from drivengine_kernels import Bundle, atomics, helper, kernel, prefetch, teams

MOST_THREADS = 64
NO_BODIES = -1  # as a budget: they are not to be reviewed
_LEADER = 0
_ROUNDS = 6  # of requests in one step. A lane change just before a junction takes four.
_NO_VIEWERS = np.zeros(0, VIEWER)
_ORDERS = layout(dt="f8", far="f8", distant="f8", viewer_count="i8")


class Reaches(NamedTuple):
    """In m from the nearest viewer. The first two are those of `next_to_go`."""

    near: float = 0.0
    far: float = math.inf
    bodies: float = -1.0  # as `next_change` has it
    distant: float = math.inf


class Scene(NamedTuple):
    """What a step has to know of the population."""

    viewers: Table = _NO_VIEWERS
    reaches: Reaches = Reaches()
    ground: Table = EVERYWHERE
    budget: int = NO_BODIES


class Left(IntEnum):
    """What a step leaves to Python, in bits."""

    UNDONE = 1  # it has only sensed, and goes on once the events are taken and the occupancies fit
    EVENTS = 2
    REMOVAL = 4
    BODIES = 8


class _Stage(IntEnum):
    LOCATE = 0
    DECIDE = 1
    DECIDE_AGAIN = 2
    PUBLISH = 3
    ACT = 4


@dataclass(frozen=True, eq=False)
class _Briefing(Bundle):
    """What the leader tells the workers."""

    board: teams.Board
    orders: Table  # one row
    viewers: Table


def _new_briefing(threads: int) -> _Briefing:
    return _Briefing(teams.board_for(threads), np.zeros(1, _ORDERS), np.zeros(MOST_VIEWERS, VIEWER))


class Stepper:
    def __init__(self, threads: int) -> None:
        self.threads, self._workers = threads, teams.Workers(threads)
        self._hand_over(ANY_WORLD)

    def step(self, world: World, dt: float, scene: Scene, has_sensed: bool) -> tuple[float, int]:
        """Returns the new time, and what is `Left`."""
        if world is not self._world:
            self._hand_over(world)
        self._workers.rouse(self._calls)
        return _work(world, self._briefing, _LEADER, dt, has_sensed, *scene)

    def _hand_over(self, world: World) -> None:
        """With a new board, so that a worker that still has the old world finds no more jobs."""
        self._world, self._briefing = world, _new_briefing(self.threads)
        self._calls: list[Callable[[], object]] = []
        for thread in range(1, self._workers.count + 1):
            own = replace(world, router=twin_of(world.router), scratch=new_scratch())
            self._calls.append(partial(_work, own, self._briefing, thread, 0.0, False, *Scene()))


@kernel(ANY_WORLD, _new_briefing(1), int, float, bool, VIEWER, tuple(Reaches()), TILE, int)
def _work(
    world: World,
    briefing: _Briefing,
    thread: int,
    dt: float,
    has_sensed: bool,
    viewers: Table,
    reaches: tuple[float, float, float, float],
    tiles: Table,
    budget: int,
) -> tuple[float, int]:
    """The workers call it too, as a kernel of their own would be a second copy of all this code."""
    if thread != _LEADER:
        _serve(world, briefing, thread)
        return 0.0, 0
    orders, (near, far, bodies, distant) = briefing.orders[0], reaches
    orders.dt, orders.far, orders.distant, orders.viewer_count = dt, far, distant, len(viewers)
    for index in range(len(viewers)):
        briefing.viewers[index] = viewers[index]
    teams.set_open(briefing.board, True)
    is_held_up = not has_sensed and _sense(world, briefing)
    if not is_held_up:
        _drive(world, briefing, dt)
    teams.set_open(briefing.board, False)
    if is_held_up:
        return time_of(world), Left.UNDONE.value
    left = Left.EVENTS.value * (world.globals[0].event_count > 0)
    if len(viewers) > 0 and next_to_go(world, near, far, NO_CAUSE)[0] != NONE:
        left |= Left.REMOVAL.value
    if budget != NO_BODIES:
        giver, taker, _ = next_change(world, tiles, budget, bodies, roll.NEAR)
        left |= Left.BODIES.value * (giver != NONE or taker != NONE)
    return time_of(world), left


@helper
def _sense(world: World, briefing: _Briefing) -> bool:
    _share(world, briefing, _Stage.LOCATE.value, world.globals[0].slots_used)
    return step.index(world)


@helper
def _drive(world: World, briefing: _Briefing, dt: float) -> None:
    """A car may have been removed since it was sensed."""
    own = world.globals[0]
    step.ration_searches(world, dt)
    for number in range(_ROUNDS):
        stage = _Stage.DECIDE_AGAIN if number else _Stage.DECIDE
        _share(world, briefing, stage.value, own.due_count)
        _share(world, briefing, _Stage.PUBLISH.value, own.due_count)
        if not resolve(world):
            break
    _share(world, briefing, _Stage.ACT.value, own.attended_count)
    step.tick(world, dt)


@helper
def _share(world: World, briefing: _Briefing, stage: int, count: int) -> None:
    teams.post(briefing.board, stage, count)
    while teams.is_unfinished(briefing.board):
        _take_part(world, briefing, _LEADER)


@helper
def _serve(world: World, briefing: _Briefing, thread: int) -> None:
    idle_turns = 0
    while teams.is_worth_waiting(briefing.board, idle_turns):
        idle_turns = 0 if _take_part(world, briefing, thread) else idle_turns + 1


@helper
def _take_part(world: World, briefing: _Briefing, thread: int) -> bool:
    stage, first, last = teams.take_part(briefing.board, thread)
    if stage == NONE:
        atomics.pause()
        return False
    if stage == _Stage.LOCATE:
        step.locate(world, first, last)
    elif stage == _Stage.PUBLISH:
        step.publish(world, first, last)
    elif stage == _Stage.ACT:
        _act(world, briefing, first, last)
    else:
        step.decide(world, first, last, stage == _Stage.DECIDE)
    teams.finish_part(briefing.board)
    return True


@helper
def _act(world: World, briefing: _Briefing, first: int, last: int) -> None:
    """For a range of the attended cars: the wheel and pedals, the move, and what viewers see."""
    orders, now, points = briefing.orders[0], time_of(world), world.graph.points
    viewers = briefing.viewers[: orders.viewer_count]
    for at in range(first, last):
        if at + CARS_AHEAD < last:
            coming = world.attended[at + CARS_AHEAD]
            if len(viewers) > 0:
                prefetch(world.cars, coming, WATCHED_BYTES)
            elif world.roll[coming] & (roll.MOVES | roll.DECIDES):
                prefetch(world.cars, coming, HOT_BYTES)
        if at + 1 < last and world.roll[world.attended[at + 1]] & roll.MOVES:
            prefetch(points, world.cars[world.attended[at + 1]].place.segment, 3 * points.itemsize)
        slot = world.attended[at]
        car = world.cars[slot]
        if car.id == 0:
            continue
        if world.roll[slot] & (roll.MOVES | roll.DECIDES) and is_to_move(car, now):
            distance = nearest_viewer(viewers, car.motion.x, car.motion.y)[0]
            move_car(world, car, orders.dt, distance > orders.distant, len(viewers) > 0)
        if len(viewers) > 0:
            watch_car(car, viewers, now + orders.dt)
            world.roll[slot] |= roll.MAY_GO * may_have_to_go(car, orders.far, now + orders.dt)
