"""A simulation's calls about the trailers of articulated lorries."""

from drivengine._calls import Calls
from drivengine._values import Transform
from drivengine_core.errors import ArgumentError
from drivengine_core.records import Table
from drivengine_core.runtime import inputs
from drivengine_core.traffic.exchange import trailers_among
from drivengine_core.traffic.models.trailer import trailer_rates
from drivengine_core.traffic.state.facts import is_articulated
from drivengine_core.traffic.state.structs import TRANSFORM


class TrailerCalls(Calls):
    def trailers(self) -> Table:
        """A `CAR_STATE` row for each trailer, with the id and the lamps of its tractor."""
        pool = self._runtime.pool
        return self._boundary.give_table(trailers_among(pool.world, 0, pool.slots_used))

    def trailer_transform_of(self, car: int) -> Transform:
        """Where to put the trailer's body, when the tractor's goes to `transform_of`.

        Raises `ArgumentError` if the car has no trailer.
        """
        if not is_articulated(record := self._car(car)):
            raise ArgumentError(f"car {car} has no trailer")
        slot, motion = int(record.slot), record.motion
        state = trailers_among(self._runtime.pool.world, slot, slot + 1)[0]
        position, rotation, velocity = (
            tuple(state[name].tolist()) for name in ("position", "rotation", "velocity")
        )
        spin = 0.0, 0.0, float(trailer_rates(record, motion.speed)[1])
        return self._boundary.give(
            Transform(position, rotation, velocity, spin, bool(motion.is_grounded))
        )

    def write_trailers(self, transforms: Table) -> None:
        """Say where the trailers of physical lorries are, after `write_transforms`.

        A trailer that you leave out is drawn along behind its tractor.
        """
        rows = self._boundary.take_table(transforms, TRANSFORM, "TRANSFORM")
        self._submit(inputs.WriteTrailers(rows))
