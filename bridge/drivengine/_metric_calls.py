"""A simulation's calls that measure its traffic. None of them changes what the traffic does."""

from drivengine._calls import Calls
from drivengine_core.metrics.figures import Metrics
from drivengine_core.metrics.meter import Meter
from drivengine_core.records import Table


class MetricCalls(Calls):
    def start_measuring(self) -> None:
        """Forget what was measured, and measure every step from now on."""
        self._meter = Meter()
        self._meter.start(self._runtime)

    def stop_measuring(self) -> None:
        """Measure no further steps. The figures stay as they are, and can still be read."""
        self._meter.stop(self._runtime)

    def metrics(self) -> Metrics:
        """Flow, speed, delay and mishaps of the whole simulation, since `start_measuring`."""
        return self._boundary.give(self._meter.metrics(self._runtime))

    def junction_metrics(self) -> Table:
        """`JUNCTION_METRICS` rows in order of id, also for junctions that have since gone."""
        return self._boundary.give_table(self._meter.junction_metrics())

    def lane_metrics(self) -> Table:
        """`LANE_METRICS` rows in order of id, also for lanes that have since gone."""
        return self._boundary.give_table(self._meter.lane_metrics())
