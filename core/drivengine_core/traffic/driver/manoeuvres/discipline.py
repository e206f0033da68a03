"""On a fast road, drivers keep to the kerb side and overtake on the other."""

from drivengine_core.lanes.layouts import LEFT, RIGHT
from drivengine_core.lanes.viability import is_fast
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.models.decision import restrict
from drivengine_core.traffic.perception.lane_lists import neighbours_at
from drivengine_core.traffic.routing.planning import has_to_change
from drivengine_core.traffic.state.enums import Reason
from drivengine_core.traffic.state.facts import bumper_gap, has_siren
from drivengine_core.traffic.state.world import World
from drivengine_kernels import helper

_FLOWING = 60 / 3.6  # m/s, below which each lane moves as it can
_ROOM = 1.2  # s that are left to a slower car, so that it can come over
_CLOSES_IN, _EASING = 4.0, 1.0  # s, and m/s²


@helper
def inner_side(world: World) -> int:
    """That away from the kerb."""
    return RIGHT if world.globals[0].left_hand else LEFT


@helper
def keeps_to_kerb(world: World, car: Row) -> bool:
    is_bound = world.globals[0].keeps_to_kerb and not has_siren(car)
    return bool(
        is_bound and car.motion.speed > _FLOWING and is_fast(world.graph.lanes[car.place.lane])
    )


@helper
def limit_for_undertaking(world: World, car: Row) -> None:
    """Stay behind a slower car in the next lane from the kerb. A slip road is excepted."""
    beside = world.graph.lanes[car.place.lane].change[inner_side(world)]
    if beside == NONE or not keeps_to_kerb(world, car) or has_to_change(world.graph, car):
        return
    slot = neighbours_at(world, beside, car.place.s)[1]
    if slot != NONE and world.cars[slot].motion.speed > _FLOWING:
        other, speed = world.cars[slot], car.motion.speed
        spare = bumper_gap(car, other, other.place.s - car.place.s) - _ROOM * speed
        wanted = other.motion.speed + max(spare, 0.0) / _CLOSES_IN
        restrict(car, max(wanted - speed, -_EASING), Reason.MAKING_ROOM, other.id)
