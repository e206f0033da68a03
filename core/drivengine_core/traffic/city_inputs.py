"""The inputs that concern viewers, the population, and a designer's verbs."""

from dataclasses import dataclass

from drivengine_core.records import Table
from drivengine_core.traffic.inputs import Input
from drivengine_core.traffic.runtime import Runtime


@dataclass(slots=True)
class WriteViewers(Input[None]):
    viewers: Table

    def apply(self, runtime: Runtime) -> None:
        runtime.viewers = self.viewers
