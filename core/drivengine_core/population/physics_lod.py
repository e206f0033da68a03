"""Spends the budget of physics bodies: on the nearest cars, and only where there is ground."""

import math

from drivengine_core.population.ground import EVERYWHERE, TILE, has_ground
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.ranges import LEAVING
from drivengine_core.records import NONE, Row, Table
from drivengine_core.traffic.models.footprint import outline
from drivengine_core.traffic.state.enums import NO_CAUSE, BodyRule, Mode, Role
from drivengine_core.traffic.state.facts import is_lost, is_racing, is_two_wheeler
from drivengine_core.traffic.state.structs import Body, CommandSource
from drivengine_core.traffic.state.world import ANY_WORLD, World
from drivengine_kernels import helper, kernel
from drivengine_kernels.portable import square

_ASK_AGAIN_AFTER = 10.0  # s, for a car that was refused a body
_KEPT_SECONDS = 1.0  # s for which a hand-over is not undone
_URGENT = 30.0  # m of closest approach, within which a car gets its body whatever that costs
_SWAP_MARGIN = 10.0  # m, on top of LEAVING, by which a car must be nearer to take another's body
_PARKED_FARTHER = 3.0  # times its distance, that a parked car counts as
_NEAR_ITS_LANE = 3.8  # m
_LEVEL = 0.97  # the least upward part of a car's up axis, for it to count as on its wheels


@helper
def _has_ground_ahead(tiles: Table, car: Row, seconds: float) -> bool:
    reach, x, y = car.spec.length / 2 + 2 * seconds, car.motion.x, car.motion.y
    to_x, to_y = outline(car, car.motion.speed * seconds)[:2]
    west, south = min(x, to_x) - reach, min(y, to_y) - reach
    return has_ground(tiles, west, south, max(x, to_x) + reach, max(y, to_y) + reach)


@helper
def _is_off_its_level(car: Row) -> bool:
    """The bicycle model knows the height of the ground only near a lane."""
    return bool(
        is_racing(car)
        and (
            car.place.lane == NONE
            or abs(car.place.offset) > _NEAR_ITS_LANE
            or car.race.is_on_pavement
        )
    )


@helper
def _is_settled(car: Row, now: float) -> bool:
    """Whether the bicycle model can take over unnoticed."""
    if car.body.kind == Body.PENDING:
        return bool(car.body.recovery_cause == NO_CAUSE)
    is_level = 1 - 2 * (square(car.sample.rotation[0]) + square(car.sample.rotation[1])) > _LEVEL
    is_calm = now > car.sample.knocked_until and abs(car.motion.rear_slide) < 0.5
    return bool(
        car.motion.is_grounded
        and is_level
        and is_calm
        and not (is_lost(car) or _is_off_its_level(car))
    )


@kernel(ANY_WORLD, TILE, int, float, int)
def next_change(
    world: World, tiles: Table, budget: int, reach: float, among: int
) -> tuple[int, int, bool]:
    """A car to give its body back and one to get one, each or NONE; and whether that is urgent.

    With no viewers `reach` is negative, and the newest ambient cars get the bodies. Only cars that
    have all the bits of `among` in the roll are looked at.
    """
    now, spent = world.globals[0].time, 0
    best, least, worst, most = NONE, math.inf, NONE, -math.inf
    for slot in range(world.globals[0].slots_used):
        if world.roll[slot] & among != among:
            continue
        car = world.cars[slot]
        is_players = car.host.command_source == CommandSource.PLAYER
        if car.id == 0 or (car.driver.mode == Mode.LEAVING and not is_players):
            continue
        has_body = car.body.kind != Body.KINEMATIC
        is_budgeted = car.body.rule == BodyRule.BUDGET and not is_players
        is_budgeted &= car.presence.is_ambient or reach >= 0 or has_body
        is_budgeted &= has_body or not is_two_wheeler(car.spec)  # until the host says it is hit
        score = car.presence.closest_approach if reach >= 0 else -float(car.id)
        if car.presence.role == Role.PARKED:  # it needs a body only to be hit
            score = _PARKED_FARTHER * score if reach >= 0 else math.inf
        is_pinned = is_players or car.body.rule == BodyRule.ALWAYS
        may_change = now >= car.body.asks_at
        if has_body:
            spent += is_budgeted or car.presence.is_ambient
            is_kept = is_players or car.body.rule == BodyRule.ADOPTED
            if not is_kept and (
                car.body.rule == BodyRule.NEVER or not _has_ground_ahead(tiles, car, 0.5)
            ):
                return slot, NONE, True
            if is_budgeted and score > most and may_change and _is_settled(car, now):
                worst, most = slot, score
        elif may_change and (
            is_pinned or (is_budgeted and budget > 0 and score < min(least, reach))
        ):
            if not (_has_ground_ahead(tiles, car, 0.5) and _has_ground_ahead(tiles, car, 1.5)):
                continue
            if not is_pinned and _is_off_its_level(car):
                continue
            if is_pinned:
                return NONE, slot, True
            best, least = slot, score
    is_outdone = reach >= 0 and most > LEAVING * least + _SWAP_MARGIN
    if (
        spent > budget
        or (reach >= 0 and most > LEAVING * reach)
        or (spent == budget and is_outdone)
    ):
        return worst, best if spent <= budget else NONE, spent <= budget and least < _URGENT
    return NONE, best if spent < budget else NONE, least < _URGENT


class PhysicsLod:
    def __init__(self, pool: VehiclePool) -> None:
        self._pool = pool
        self.budget = 0
        self.tiles = EVERYWHERE

    @property
    def are_in_use(self) -> bool:
        pool = self._pool
        return self.budget > 0 or pool.body_counts[Body.KINEMATIC] < len(pool.specs)

    def review(self, reach: float | None, changes: float = math.inf) -> None:
        """Give and take bodies. `reach` is None with no viewers.

        Only so many `changes` are made by choice, as each costs the host some time.
        """
        pool = self._pool
        cars, now = pool.world.cars, float(pool.globals.time)
        while True:
            giver, taker, is_urgent = next_change(
                pool.world, self.tiles, self.budget, -1.0 if reach is None else reach, 0
            )
            if giver == taker == NONE or (changes <= 0 and not is_urgent):
                return
            for slot, body in ((giver, Body.KINEMATIC), (taker, Body.PENDING)):
                if slot != NONE:
                    pool.set_body(cars[slot], body)
                    if cars[slot].body.rule == BodyRule.BUDGET and reach is not None:
                        cars[slot].body.asks_at = now + _KEPT_SECONDS
            changes -= 1

    def refuse(self, car: Row) -> None:
        self._pool.set_body(car, Body.KINEMATIC)
        car.body.rule = BodyRule.BUDGET
        car.body.asks_at = self._pool.globals.time + _ASK_AGAIN_AFTER


def set_body_rule(car: Row, rule: BodyRule) -> None:
    """It takes effect at the next review."""
    car.body.rule, car.body.asks_at = rule, 0.0
