"""The inputs that concern parked cars and buses."""

from dataclasses import dataclass

from drivengine_core.buses.service import MOST_BUSES
from drivengine_core.errors import ArgumentError
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime


@dataclass(slots=True)
class PopulateBays(Input[None]):
    share: float
    reach: float

    def apply(self, runtime: Runtime) -> None:
        runtime.parked.populate(self.share, self.reach)
        runtime.watch()


@dataclass(slots=True)
class PopulateBusLines(Input[None]):
    count: int

    def apply(self, runtime: Runtime) -> None:
        if not 0 <= self.count <= MOST_BUSES:
            raise ArgumentError(f"count must be from 0 to {MOST_BUSES}, not {self.count}")
        runtime.look_afresh()
        runtime.buses.populate(self.count)
        runtime.watch()
