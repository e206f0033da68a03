"""What the groups of a simulation's calls share."""

from typing import TypeVar

from drivengine._boundary import Boundary, integer
from drivengine._manifest import Manifest
from drivengine._network import Network
from drivengine_core.metrics.meter import Meter
from drivengine_core.records import Row
from drivengine_core.runtime.inputs import Input
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.saving.recorder import Recorder
from drivengine_units.frames import Frame

_Result = TypeVar("_Result")


class Calls:
    _boundary: Boundary
    _runtime: Runtime
    _meter: Meter
    _roads: Network | Manifest
    _recorder: Recorder | None = None

    @property
    def frame(self) -> Frame:
        """The axes and units of everything that is passed or returned."""
        return self._boundary.frame

    def _submit(self, change: Input[_Result]) -> _Result:
        result = change.apply(self._runtime)
        if self._recorder is not None:
            self._recorder.note(change)
        return result

    def _car(self, car: int) -> Row:
        return self._runtime.pool.car(integer(car, "car"))
