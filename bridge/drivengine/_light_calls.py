"""A simulation's calls about junctions and signals."""

from typing import Annotated

import msgspec

from drivengine._boundary import integer
from drivengine._calls import Calls
from drivengine._values import Approach
from drivengine_core.quantities import Hour, Seconds, Share
from drivengine_core.records import Table
from drivengine_core.runtime import signal_inputs
from drivengine_core.traffic import exchange, explain
from drivengine_core.traffic.state.structs import Advice, Bulb, Colour

_Clock = Annotated[float, msgspec.Meta(ge=-1e11, le=1e11)]
_Bulbs = Annotated[int, msgspec.Meta(ge=0, le=7)]


class LightCalls(Calls):
    """A light is named by the connector that it governs."""

    def junction_members(self) -> Table:
        """`JUNCTION_MEMBER` rows, by junction and then in order of right of way."""
        return explain.junction_members(self._runtime.pool.world)

    def set_clock(self, seconds: float) -> None:
        """Set the clock that fixed-time plans run by. Equal clocks give equal lights."""
        self._submit(signal_inputs.SetClock(self._boundary.take(seconds, _Clock, "seconds")))

    def announce_train(self, junction: int, *, arrives_in: float, duration: float) -> None:
        """Close a rail crossing for a train that comes in `arrives_in` s, and takes `duration` s.

        Announce it at least 16 s ahead to have the crossing clear. Raises `ArgumentError` if the
        junction is no rail crossing.
        """
        self._submit(
            signal_inputs.AnnounceTrain(
                integer(junction, "junction"),
                self._boundary.take(arrives_in, Seconds, "arrives_in"),
                self._boundary.take(duration, Seconds, "duration"),
            )
        )

    def advise(self, light: int, approach: Approach) -> Advice:
        """What the drivers' stop policy says to a vehicle of the host's own. It changes nothing."""
        world = self._runtime.pool.world
        slot = signal_inputs.light_slot(world.graph, integer(light, "light"))
        native: Approach = self._boundary.take(approach, Approach, "approach")
        return exchange.advise(world, slot, native.distance, native.speed, native.amber_braking)

    def override_light(self, light: int, colour: Colour | None) -> None:
        """Show a colour whatever the phase, or with None stop that. Drivers obey the phase."""
        colour = self._boundary.take(colour, Colour | None, "colour")
        self._submit(signal_inputs.OverrideLight(integer(light, "light"), colour))

    def set_light_damage(self, light: int, bulbs: Bulb) -> None:
        """Say which bulbs are broken. A light shows `DARK` while one of those should be lit."""
        bits = self._boundary.take(integer(bulbs, "bulbs"), _Bulbs, "bulbs")
        self._submit(signal_inputs.DamageLight(integer(light, "light"), bits))

    def set_daylight(self, *, hour: float, overcast: float = 0.0) -> None:
        """Set the lights' brightness from the time of day (0 to 24) and the cloud (0 to 1).

        The mixes of vehicle types go by this hour too.
        """
        self._submit(
            signal_inputs.SetDaylight(
                self._boundary.take(hour, Hour, "hour"),
                self._boundary.take(overcast, Share, "overcast"),
            )
        )
