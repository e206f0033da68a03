"""Watches a responder on its way: where it should stop, and whether it has come or is stuck."""

import math

from drivengine_core.dispatch import scenes
from drivengine_core.dispatch.assignments import Assignments, Duty
from drivengine_core.dispatch.posts import ON_FOOT
from drivengine_core.dispatch.reports import Task
from drivengine_core.dispatch.scenes import Option, Options, Post, only
from drivengine_core.lanes.graph import find_lane
from drivengine_core.lanes.places import Position, place_of, pose_of
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.wait_graph import head_of_queue
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import is_lost, is_parked, position_of
from drivengine_core.traffic.state.structs import EventKind
from drivengine_kernels import portable

STUCK_AFTER = 60.0  # s of standing
_AT_HAND = 30.0  # m
_SITS_SECONDS = 5.0  # s in a vehicle that is held up, before its crew runs the rest of the way
_RUNNING_PACE = 3.0  # m/s
_PARKED_WITHIN = 60.0  # m of its post
_LOOKS_AGAIN_WITHIN = 120.0  # m of its post
_WORTH_A_CHANGE = 10.0  # s
_BLOCKING_BOTH_WAYS = 60.0  # s of toll, for stopping across the road from a colleague
_MOVED = 3.0  # m that a post has to move for a responder to be sent again


class Guidance:
    def __init__(self, pool: VehiclePool, assignments: Assignments) -> None:
        self._pool, self._assignments = pool, assignments

    def has_parked(self, duty: Duty) -> bool:
        """At its post, or as near as those who came before it allow."""
        car = self._pool.car(duty.car)
        return bool(is_parked(car)) and self._distance(car, duty.post) < _PARKED_WITHIN

    def has_got_to(self, duty: Duty, scene: Position) -> bool:
        """By driving, or on foot: a crew runs from a vehicle that can get no nearer."""
        car, now = self._pool.car(duty.car), float(self._pool.globals.time)
        distance, has_parked = portable.dist(position_of(car), scene), self.has_parked(duty)
        if has_parked and distance < _AT_HAND:
            return True
        if duty.runs_until is None and (has_parked or self._is_held_up_near(duty, distance)):
            duty.runs_until = now + max(distance - _AT_HAND, 0.0) / _RUNNING_PACE
            self._pool.announce(EventKind.CREW_ON_FOOT, car, incident=duty.incident)
        return duty.runs_until is not None and now >= duty.runs_until

    def _is_held_up_near(self, duty: Duty, distance: float) -> bool:
        """Behind a colleague any distance is near, as no other vehicle could get nearer."""
        is_held = self._held_seconds(self._pool.car(duty.car)) > _SITS_SECONDS
        return is_held and (distance < ON_FOOT or self._is_behind_colleague(duty))

    def is_stuck(self, duty: Duty) -> bool:
        car = self._pool.car(duty.car)
        is_excused = (
            is_parked(car) or duty.arrived_at is not None or car.decision.reason == Reason.LIGHT
        )
        on_duty = float(self._pool.globals.time) - duty.assigned_at
        is_held = min(self._held_seconds(car), on_duty) > STUCK_AFTER
        return is_held and not is_excused and not self._is_behind_colleague(duty)

    def steer(self, duty: Duty, options: Options) -> bool:
        """Send it again if there is a better post, or it has lost its way. False if it has none."""
        car, world = self._pool.car(duty.car), self._pool.world
        has_moved = not are_alike(options, duty.options)
        is_bound = car.goal.lane != NONE or car.journey.awaits_region
        is_near = self._distance(car, duty.post) < _LOOKS_AGAIN_WITHIN
        may_choose = is_bound and is_near and len(options) > 1 and duty.arrived_at is None
        is_adrift = not is_bound and not self.has_parked(duty)
        if is_lost(car) or not (has_moved or may_choose or is_adrift):
            return bool(options)
        offered = self.weighed(duty.incident, options, car)
        if self.has_parked(duty) and any(are_alike(only(duty.post), (it,)) for it in options):
            duty.options = options
            return True
        if (best := scenes.best_option_for(world, car, offered)) is None:
            return bool(is_bound and not has_moved)
        if is_bound and not has_moved:
            own = tuple(it for it in offered if it.post.lane == duty.post.lane)
            if (
                kept := scenes.best_option_for(world, car, own)
            ) and kept.toll < best.toll + _WORTH_A_CHANGE:
                return True
        duty.options, duty.runs_until = options, None if has_moved else duty.runs_until
        self._assignments.send(duty, best.post)
        return True

    def weighed(self, incident: int, options: Options, car: Row | None = None) -> Options:
        """The options, given where its colleagues stop and where the car is."""
        graph, found = self._pool.world.graph, []
        others = (it for it in self._assignments.of(incident) if car is None or it.car != car.id)
        taken = (find_lane(graph, it.post.lane) for it in others if it.task == Task.ATTEND)
        across = {int(graph.lanes[slot].oncoming) for slot in taken if slot != NONE}
        start = None if car is None or len(options) == 1 else scenes.start_of(graph, car)
        for toll, post in options:
            if (place := place_of(graph, post)) is None:
                continue
            slot, post = place[0], Post(post.lane, place[1])  # an edit may have shortened the lane
            last = min(post.s + _AT_HAND, graph.lanes[slot].usable_to - _AT_HAND / 3)
            if start and start[0] == slot and post.s < start[1] + 2 * _MOVED < last:
                post = Post(post.lane, start[1] + 2 * _MOVED)  # rather than round the block
            found.append(Option(toll + _BLOCKING_BOTH_WAYS * (slot in across), post))
        return tuple(found)

    def _held_seconds(self, car: Row) -> float:
        return (
            float(self._pool.globals.time - car.wait.still_since)
            if car.controller.is_holding
            else 0.0
        )

    def _distance(self, car: Row, post: Post) -> float:
        graph = self._pool.world.graph
        if (place := place_of(graph, post)) is None:
            return math.inf
        return portable.dist(position_of(car), pose_of(graph, *place)[0])

    def _is_behind_colleague(self, duty: Duty) -> bool:
        """Whether it stands in a queue that its own incident causes, as any other vehicle would."""
        world = self._pool.world
        head = world.cars[head_of_queue(world, int(self._pool.car(duty.car).slot))]
        theirs = self._assignments.by_car.get(int(head.id), duty)
        return theirs is not duty and theirs.incident == duty.incident and is_parked(head)


def are_alike(these: Options, those: Options) -> bool:
    return len(these) == len(those) and all(
        one.post.lane == other.post.lane and abs(one.post.s - other.post.s) < _MOVED
        for one, other in zip(these, those, strict=True)
    )
