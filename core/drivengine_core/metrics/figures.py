"""What measuring gives a host. A flow is cars an hour, and a mean over nothing is 0."""

from typing import Annotated

from msgspec import Struct

from drivengine_core.quantities import measure
from drivengine_core.records import layout

_Length = Annotated[float, measure("length", 0.0, 1e18)]


class Metrics(Struct, frozen=True, kw_only=True):
    """The whole simulation, since measuring was started."""

    seconds: float  # that were measured
    car_seconds: float  # that the drivers spent on lanes, summed
    distance: _Length  # that they drove
    density: float  # cars for each km of open lane between junctions, in every frame a km
    flow: float  # past a point of the average lane: the density times the mean speed
    mean_speed: _Length
    delay: float  # s lost against the speeds that the drivers would like, summed
    mean_queue: float  # standing cars
    mean_lane_error: _Length  # of moving cars, from the line that their drivers mean to follow
    largest_lane_error: _Length
    near_misses: int
    collisions: int
    red_light_violations: int
    recoveries_overturned: int
    recoveries_fallen: int
    recoveries_off_its_lane: int
    recoveries_wedged: int


_OF_A_PLACE = {
    "car_seconds": "f8",
    "flow": "f8",
    "mean_speed": "f8",
    "delay": "f8",
    "mean_queue": "f8",
    "longest_queue": "i8",
    "near_misses": "i8",
}

LANE_METRICS = layout(lane="i8", **_OF_A_PLACE)
"""What was measured on one lane. From `Simulation.lane_metrics`."""

# Of its connectors, and of the lanes from which it is the next junction.
JUNCTION_METRICS = layout(junction="i8", cars_through="i8", **_OF_A_PLACE)
"""What was measured at one junction. From `Simulation.junction_metrics`."""
