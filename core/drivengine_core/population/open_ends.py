"""A car that comes to an open end of the map goes, but not before the viewers' eyes."""

from drivengine_core.population.physics_lod import set_body_rule
from drivengine_core.population.pool import VehiclePool
from drivengine_core.records import Row
from drivengine_core.traffic.driver.off_lane.leaving import leave_the_map
from drivengine_core.traffic.state.enums import BodyRule, Mode
from drivengine_core.traffic.state.facts import beyond_the_edge
from drivengine_core.traffic.state.structs import Body, Cause
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import kernel, portable

_UNSEEN_SECONDS = 0.5
_FARTHEST = 1000.0  # m beyond the edge


@kernel(ANY_WORLD, int)
def _drive_on(world: World, slot: int) -> None:
    leave_the_map(world, world.cars[slot])


def see_off(pool: VehiclePool, car: Row) -> None:
    """For a car that is at an open end, or beyond one."""
    presence, is_leaving = car.presence, car.driver.mode == Mode.LEAVING
    is_seen = pool.globals.time - presence.seen_at < _UNSEEN_SECONDS
    if is_leaving:
        is_seen &= beyond_the_edge(car) < _FARTHEST
    else:  # a car that carries the viewer would never get out of sight
        is_seen &= presence.viewer_distance > portable.hypot(
            car.spec.length / 2, car.motion.speed / 4
        )
    if not is_seen:
        pool.remove(car, Cause.OPEN_END)
    elif not is_leaving:
        if car.body.rule == BodyRule.ADOPTED:
            set_body_rule(car, BodyRule.BUDGET)
        pool.set_body(car, Body.KINEMATIC)  # there may be no ground out there
        _drive_on(pool.world, int(car.slot))
