"""The inputs that concern signals."""

from dataclasses import dataclass

from drivengine_core.errors import ArgumentError, UnknownIdError
from drivengine_core.lanes.graph import Graph, lane_slot
from drivengine_core.records import NONE
from drivengine_core.traffic.inputs import Input
from drivengine_core.traffic.lamps import brightness
from drivengine_core.traffic.runtime import Runtime
from drivengine_core.traffic.structs import Colour


def light_slot(graph: Graph, lane: int) -> int:
    slot = lane_slot(graph, lane)
    if graph.lanes[slot].plan == NONE:
        raise UnknownIdError(f"lane {lane} has no light")
    return slot


@dataclass(slots=True)
class SetClock(Input[None]):
    seconds: float

    def apply(self, runtime: Runtime) -> None:
        runtime.roster.common.clock = self.seconds


@dataclass(slots=True)
class AnnounceTrain(Input[None]):
    junction: int
    arrives_in: float
    duration: float

    def apply(self, runtime: Runtime) -> None:
        world = runtime.roster.world
        lanes = world.graph.lanes[runtime.roads.signalled]
        if self.junction not in runtime.roads.network.chunks:
            raise UnknownIdError(f"there is no junction {self.junction}")
        plans = world.graph.plans[lanes["plan"][lanes["source"] == self.junction]]
        if not plans["rail_groups"].any():
            raise ArgumentError(f"{self.junction} is not the id of a rail crossing")
        now = float(world.common[0].time)
        runtime.timetable.announce(int(plans[0].id), now, self.arrives_in, self.duration)
        runtime.timetable.post(world)


@dataclass(slots=True)
class OverrideLight(Input[None]):
    lane: int
    colour: Colour | None

    def apply(self, runtime: Runtime) -> None:
        light_slot(runtime.roster.world.graph, self.lane)
        runtime.lamps.overrides.pop(self.lane, None)
        if self.colour is not None:
            runtime.lamps.overrides[self.lane] = self.colour


@dataclass(slots=True)
class DamageLight(Input[None]):
    lane: int
    bulbs: int

    def apply(self, runtime: Runtime) -> None:
        light_slot(runtime.roster.world.graph, self.lane)
        runtime.lamps.damage.pop(self.lane, None)
        if self.bulbs:
            runtime.lamps.damage[self.lane] = self.bulbs


@dataclass(slots=True)
class SetDaylight(Input[None]):
    hour: float
    overcast: float

    def apply(self, runtime: Runtime) -> None:
        runtime.lamps.brightness = brightness(self.hour, self.overcast)
