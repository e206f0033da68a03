"""A simulation's calls about parked cars and buses."""

from typing import Annotated

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine_core.buses.service import BusState
from drivengine_core.kerbside.parked import USUAL_REACH
from drivengine_core.quantities import Share, measure
from drivengine_core.runtime import kerbside_inputs

_Reach = Annotated[float, measure("length", 30.0, 2000.0)]


class KerbsideCalls(Calls):
    def populate_bays(self, share: float, reach: float | None = None) -> None:
        """Keep a share of the parking bays filled: round the viewers, if there are any.

        `reach` is how far from a viewer you draw parked cars; None is 200 m.
        """
        filled = self._boundary.take(share, Share, "share")
        metres = self._boundary.take(reach, _Reach | None, "reach") or USUAL_REACH
        self._submit(kerbside_inputs.PopulateBays(filled, metres))

    def populate_bus_lines(self, count: int) -> None:
        """Keep `count` buses in service, shared among the lines."""
        self._submit(kerbside_inputs.PopulateBusLines(integer(count, "count")))

    def bus_of(self, car: int) -> BusState | None:
        """Where a bus is on its line. None for any other vehicle."""
        return self._runtime.buses.state_of(int(self._car(car).id))
