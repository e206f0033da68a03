"""Puts a car that cannot help itself back on the lanes: in free space, and unseen if it can."""

import math

from drivengine_core.lanes.geometry import clamp, pose_on_lane
from drivengine_core.population import placement
from drivengine_core.population.ambient import Population
from drivengine_core.population.claims import is_expendable
from drivengine_core.population.ground import TILE, has_ground
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.physics_lod import PhysicsLod
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.stretches import STRETCH, room_on
from drivengine_core.population.viewers import bulk, is_in_view
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.state.enums import NO_CAUSE, BodyRule
from drivengine_core.traffic.state.structs import VIEWER, Body, Cause
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import kernel, portable

_REACH = 300.0  # m from the car within which a place is looked for
_WORTH_HIDING = 300.0  # m farther that it is moved to be out of sight, on ground, or on open roads
_UNSEEN_SECONDS = 2.0  # s
_PATIENCE = 60.0  # s for which an ambient car waits for the viewers to look away
_MISSION_PATIENCE = 15.0  # s, for any other
_NO_PLACE_SECONDS = 10.0  # s, after which an ambient car makes way for a new one elsewhere
_STILL_ASKING = 3.0  # s within which a driver's next plea belongs to the same trouble
_ASK_AGAIN_AFTER = 10.0  # s, once the host has refused


@kernel(ANY_WORLD, int, STRETCH, VIEWER, TILE)
def _find_place(
    world: World, slot: int, stretches: Table, viewers: Table, tiles: Table
) -> tuple[int, float, bool, bool]:
    """A lane or NONE, `s` on it, and whether that is in view and has ground."""
    graph, car = world.graph, world.cars[slot]
    best, least, radius = (NONE, 0.0, False, False), math.inf, bulk(car.spec.length)
    for index in range(len(stretches)):
        stretch = stretches[index]
        distance = portable.hypot(stretch.x - car.motion.x, stretch.y - car.motion.y)
        if distance > min(_REACH, least):
            continue
        lane = graph.lanes[stretch.lane]
        first, last = room_on(graph, lane, car.spec.route_class, car.spec.length)
        s = clamp(stretch.s, first, last)
        if first > last or placement.room_at(world, stretch.lane, s, car.spec.length, 0.0) < 0:
            continue
        x, y, z, _ = pose_on_lane(graph.points, lane, s)
        is_seen = is_in_view(viewers, x, y, z, radius)
        is_on_ground = has_ground(tiles, x - radius, y - radius, x + radius, y + radius)
        faults = is_seen + (not is_on_ground) + (lane.avoided_by >> car.spec.route_class & 1)
        cost = distance + min(abs(z - car.motion.z), 20.0) + _WORTH_HIDING * faults
        if cost < least:
            best, least = (int(stretch.lane), s, is_seen, is_on_ground), cost
    return best


class Recovery:
    def __init__(
        self, pool: VehiclePool, interest: InterestArea, lod: PhysicsLod, population: Population
    ) -> None:
        self._pool, self._interest, self._lod = pool, interest, lod
        self._population = population
        self.refused: dict[int, float] = {}  # until when, by car id
        self.pleas: dict[int, tuple[float, float]] = {}  # the first and the last, by car id

    def consider(self, car: Row, cause: Cause) -> None:
        """A driver pleads about once a second for as long as its trouble lasts."""
        pool, around = self._pool, self._interest
        now = float(pool.globals.time)
        self.refused = {key: until for key, until in self.refused.items() if until > now}
        if car.body.recovery_cause != NO_CAUSE or car.id in self.refused:
            return
        self.pleas = {key: it for key, it in self.pleas.items() if it[1] > now - _STILL_ASKING}
        since = self.pleas.get(int(car.id), (now, now))[0]
        self.pleas[int(car.id)] = since, now
        is_extra = is_expendable(car)
        can_wait = now - since < (_PATIENCE if is_extra else _MISSION_PATIENCE)
        if can_wait and cause != Cause.FALLEN and now - car.presence.seen_at < _UNSEEN_SECONDS:
            return
        lane, s, is_seen, is_on_ground = _find_place(
            pool.world, int(car.slot), around.stretches, around.viewers, self._lod.tiles
        )
        if lane == NONE and is_extra and now - since > _NO_PLACE_SECONDS:
            self._population.replace(car, cause)
            return
        is_stranded = not is_on_ground and car.body.rule == BodyRule.ADOPTED
        if lane == NONE or is_stranded or (is_seen and can_wait):
            return
        if not is_on_ground:
            pool.set_body(car, Body.KINEMATIC)
        del self.pleas[int(car.id)]
        pool.put_back(car, lane, s, cause)

    def refuse(self, car: Row) -> None:
        """The body has stayed where it was, which the host's next transform will show."""
        car.body.recovery_cause = NO_CAUSE
        self._pool.set_body(car, Body.PHYSICAL)
        placement.lift(self._pool.world, int(car.slot))
        self.refused[int(car.id)] = self._pool.globals.time + _ASK_AGAIN_AFTER
