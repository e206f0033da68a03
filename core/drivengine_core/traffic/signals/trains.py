"""The trains that the host has announced, which close rail crossings one after another."""

from collections import defaultdict

from drivengine_core.traffic.signals.aspects import TRAIN_AMBER
from drivengine_core.traffic.state.world import World

_CLEARING = 12.0  # s of red before a train arrives
_WORTH_OPENING = 5.0  # s between two closures


class Timetable:
    def __init__(self) -> None:
        self.closures: dict[int, list[tuple[float, float]]] = defaultdict(list)  # by plan id

    def announce(self, plan: int, now: float, arrives_in: float, duration: float) -> None:
        closes = now + max(arrives_in - _CLEARING - TRAIN_AMBER, 0.0)
        merged: list[tuple[float, float]] = []
        for start, end in sorted([*self.closures[plan], (closes, now + arrives_in + duration)]):
            if merged and start < merged[-1][1] + _WORTH_OPENING:
                start, end = merged[-1][0], max(end, merged.pop()[1])
            merged.append((start, end))
        self.closures[plan] = merged

    def post(self, world: World) -> None:
        """Show each crossing its next closure."""
        now, plans = world.globals[0].time, world.graph.plans
        for plan, closures in list(self.closures.items()):
            closures[:] = [closure for closure in closures if closure[1] > now]
            if not closures:
                del self.closures[plan]
                continue
            for slot in (plans["id"] == plan).nonzero()[0]:
                world.signals[slot].train_from, world.signals[slot].train_until = closures[0]
