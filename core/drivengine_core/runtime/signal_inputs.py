"""The inputs that concern signals."""

from dataclasses import dataclass

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.graph import Graph, lane_slot
from drivengine_core.records import NONE
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic.signals.lamps import brightness
from drivengine_core.traffic.state.structs import Colour


def light_slot(graph: Graph, lane: int) -> int:
    slot = lane_slot(graph, lane)
    if graph.lanes[slot].plan == NONE:
        raise UnknownIdError(f"lane {lane} has no light")
    return slot


@dataclass(slots=True)
class SetClock(Input[None]):
    seconds: float

    def apply(self, runtime: Runtime) -> None:
        runtime.pool.globals.clock = self.seconds


@dataclass(slots=True)
class AnnounceTrain(Input[None]):
    junction: int
    arrives_in: float
    duration: float

    def apply(self, runtime: Runtime) -> None:
        world, plan = runtime.pool.world, self._plan(runtime)
        if plan is None:
            raise ArgumentError(f"{self.junction} is not the id of a rail crossing")
        runtime.timetable.announce(
            plan, float(world.globals[0].time), self.arrives_in, self.duration
        )
        runtime.timetable.post(world)

    def _plan(self, runtime: Runtime) -> int | None:
        roads, graph = runtime.roads, runtime.pool.world.graph
        if roads.manifest is not None and roads.manifest.source(self.junction) is not None:
            return roads.manifest.crossings.get(self.junction)  # loaded or not
        if self.junction not in roads.network.chunks:
            raise UnknownIdError(f"there is no junction {self.junction}")
        lanes = graph.lanes[roads.signalled]
        plans = graph.plans[lanes["plan"][lanes["source"] == self.junction]]
        return int(plans[0].id) if plans["rail_groups"].any() else None


@dataclass(slots=True)
class OverrideLight(Input[None]):
    lane: int
    colour: Colour | None

    def apply(self, runtime: Runtime) -> None:
        light_slot(runtime.pool.world.graph, self.lane)
        runtime.lamps.overrides.pop(self.lane, None)
        if self.colour is not None:
            runtime.lamps.overrides[self.lane] = self.colour


@dataclass(slots=True)
class DamageLight(Input[None]):
    lane: int
    bulbs: int

    def apply(self, runtime: Runtime) -> None:
        light_slot(runtime.pool.world.graph, self.lane)
        runtime.lamps.damage.pop(self.lane, None)
        if self.bulbs:
            runtime.lamps.damage[self.lane] = self.bulbs


@dataclass(slots=True)
class SetDaylight(Input[None]):
    hour: float
    overcast: float

    def apply(self, runtime: Runtime) -> None:
        runtime.lamps.brightness = brightness(self.hour, self.overcast)
        runtime.catalogue.hour = self.hour
