"""The responders: those that the host has added, and those that are brought in out of sight."""

import math
from collections.abc import Container
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from drivengine_core.dispatch import scenes
from drivengine_core.dispatch.guidance import STUCK_AFTER
from drivengine_core.dispatch.reports import SERVICES, Responders
from drivengine_core.dispatch.roadblocks import Roadblock, slant_for
from drivengine_core.dispatch.scenes import Option, Options
from drivengine_core.lanes.places import Place, Position, place_of, pose_of
from drivengine_core.population.catalogue import Catalogue
from drivengine_core.population.claims import is_claimed, is_expendable
from drivengine_core.population.interest_area import InterestArea
from drivengine_core.population.personality import Personality, set_personality
from drivengine_core.population.placement import free_road_ahead, park_askew
from drivengine_core.population.pool import VehiclePool
from drivengine_core.population.spawning import Entrance, round_viewers
from drivengine_core.population.viewers import bulk, is_out_of_sight
from drivengine_core.records import NONE, Row
from drivengine_core.traffic.perception.readiness import readiness_of
from drivengine_core.traffic.state.enums import NO_CAUSE, Berthing, GoalKind, Reason
from drivengine_core.traffic.state.facts import has_task, is_parked, position_of
from drivengine_core.traffic.state.structs import Blocker, Cause
from drivengine_core.vehicles import LARGE, RESPONDER_SPECS, Service, VehicleSpec, size_tier
from drivengine_kernels import portable

_Ring = tuple[float, float]  # m from a post, within which a responder is brought in

# The nearest that has a hidden place is used. The last is for a map that is very small.
USUAL_RINGS: tuple[_Ring, ...] = (150.0, 300.0), (300.0, 1500.0), (0.0, 150.0)
CLOSE_RINGS: tuple[_Ring, ...] = (40.0, 110.0), (110.0, 150.0), *USUAL_RINGS
_REACTS_IN = 1.5  # s of driving that a new one needs, before it can stop or change lanes
_DRAWS = 6  # of places in a ring, of which the quickest is taken
_CLOSE_DRAWS = 16  # in the nearest, where most streets lead to the suspect only by a long way round
_HELD_UP_AFTER = 20.0  # s of standing, but not at a light, from which one is not sent
_IDLE_SECONDS = 30.0  # s, after which one that was brought in goes
_UNSEEN_SECONDS = 4.0
_INTO_THE_BAYS = 6.0  # m between centres
_ROUND_A_ROADBLOCK = 8.0  # m of lane that have to be free, beyond a car's length
_UNFIT = Blocker.INVALID_HANDLE, Blocker.DUMMY, Blocker.NO_DRIVER, Blocker.COMMAND_SOURCE
_CREW = Personality(
    speed_factor=1.0,
    headway=1.0,
    queue_gap=2.0,
    acceleration=3.8,
    braking=3.6,
    cornering=4.3,
    amber_braking=3.8,
)
_HEAVY_CREW = replace(_CREW, acceleration=2.6, braking=3.1, cornering=3.1)


class Candidate(NamedTuple):
    car: Row
    option: Option  # its best


class Fleet:
    def __init__(self, pool: VehiclePool, interest: InterestArea, catalogue: Catalogue) -> None:
        self._pool, self._interest, self._catalogue = pool, interest, catalogue
        self.limits = Responders(police=12, fire=4, ambulance=4)  # on those brought in
        self.brought_in: dict[int, float] = {}  # by car id: when it was last busy

    @property
    def room(self) -> int:
        """How many more may be brought in. Wrecks that are still in view may double the fleet."""
        return max(2 * sum(self.limits[it] for it in SERVICES) - len(self.brought_in), 0)

    def cars_of(self, service: Service) -> list[Row]:
        cars = self._pool.cars
        return [
            cars[it]
            for it in np.flatnonzero((cars["spec"]["service"] == service) & (cars["id"] != 0))
        ]

    def can_serve(self, service: Service) -> bool:
        fit = (not self.is_wrecked(int(it.id)) for it in self.cars_of(service))
        return self.limits[service] > 0 or any(fit)

    def is_wrecked(self, car_id: int) -> bool:
        """One that has only been knocked off its lane is not: it is steering back."""
        if car_id not in self._pool.specs:
            return True
        car = self._pool.car(car_id)
        return bool(car.trouble.cause != NO_CAUSE or self._blocker(car) in _UNFIT)

    def nearest_free(
        self, service: Service, options: Options, busy: Container[int]
    ) -> Candidate | None:
        """By travel time. One that the host has sent somewhere, or that is stuck, is not free."""
        pool, best = self._pool, None
        for car in (
            it for it in self.cars_of(service) if it.id not in busy and not _is_sent_by_host(it)
        ):
            patience = STUCK_AFTER if car.decision.reason == Reason.LIGHT else _HELD_UP_AFTER
            is_stuck = pool.globals.time - car.wait.still_since > patience
            is_ready = self._is_standing_by(car) or (self._blocker(car) is None and not is_stuck)
            to_beat = best.option.toll if best else math.inf
            if is_ready and (option := scenes.best_option_for(pool.world, car, options, to_beat)):
                best = Candidate(car, option)
        return best

    def bring_in(
        self, service: Service, options: Options, rings: tuple[_Ring, ...]
    ) -> Candidate | None:
        """None if the fleet is all out, or if there is no hidden place with a way to a post."""
        pool, catalogue = self._pool, self._catalogue
        if not self.spare(service) or not options:
            return None
        if (place := place_of(pool.world.graph, options[0].post)) is None:
            return None
        post = pose_of(pool.world.graph, *place)[0]
        specs = catalogue.deal_responder(catalogue.zoning().names_at(post), service)
        for spec, ring in product(specs, rings):
            if found := self._entrance(spec, options, post, ring):
                return Candidate(self._add(spec, found[1]), found[0])
        for spec in specs:
            if found := self._entrance_at_edge(spec, options):
                return Candidate(self._add(spec, found[1]), found[0])
        return None

    def spare(self, service: Service) -> int:
        """How many more may be brought in."""
        specs = self._pool.specs
        own = (it for it in self.brought_in if it in specs and specs[it].service == service)
        count = sum(not self.is_wrecked(it) and not is_claimed(self._pool.car(it)) for it in own)
        return max(min(self.limits[service] - count, self.room), 0)

    def make_room(self, service: Service, count: int, busy: Container[int]) -> bool:
        """For so many more, by taking idle ones away unseen. Returns whether there is."""
        for car in self.cars_of(service):
            if self.spare(service) < count and car.id not in busy and not _is_sent_by_host(car):
                self.withdraw(car, Cause.NOT_NEEDED)
        return self.spare(service) >= count

    def may_withdraw(self, car: Row) -> bool:
        return car.id in self.brought_in and not is_claimed(car) and self._is_hidden(car)

    def withdraw(self, car: Row, cause: Cause) -> None:
        """If it was brought in, and nobody sees it go."""
        if self.may_withdraw(car):
            del self.brought_in[int(car.id)]
            self._pool.remove(car, cause)

    def man(self, roadblock: Roadblock) -> list[Row]:
        """Stand a police car across each of its lanes; or none, if any place is seen or taken."""
        pool, catalogue, graph = self._pool, self._catalogue, self._pool.world.graph
        places = [it for post in roadblock.posts if (it := place_of(graph, post))]
        room = RESPONDER_SPECS[Service.POLICE].length + _ROUND_A_ROADBLOCK
        if not all(self._is_free_and_hidden(it, room) for it in places):
            return []
        parked = {int(it.id): it for place in places for it in self._parked_beside(place)}
        if not all(map(is_expendable, parked.values())):
            return []
        for car in parked.values():
            pool.remove(car, Cause.SURPLUS)
        spec = catalogue.deal_responder(
            catalogue.zoning().names_at(roadblock.area.centre), Service.POLICE
        )[0]
        cars = [self._add(spec, Entrance(*it, 0.0)) for it in places]
        for car in cars:
            park_askew(pool.world, int(car.slot), slant_for(graph, roadblock, spec.width))
        pool.globals.occupancies_at = 0.0
        return cars

    def _parked_beside(self, place: Place) -> list[Row]:
        """A car that stands askew on a lane reaches into the bays."""
        cars, point = self._pool.cars, pose_of(self._pool.world.graph, *place)[0]
        in_bays = (
            cars[it] for it in np.flatnonzero(cars["berth"]["stage"] == Berthing.BERTHED.value)
        )
        return [it for it in in_bays if portable.dist(position_of(it), point) < _INTO_THE_BAYS]

    def _add(self, spec: VehicleSpec, entrance: Entrance) -> Row:
        car = self._pool.add_at(spec, entrance)
        set_personality(car, _HEAVY_CREW if size_tier(spec) >= LARGE else _CREW)
        self.brought_in[int(car.id)] = float(self._pool.globals.time)
        return car

    def _is_free_and_hidden(self, place: Place, length: float) -> bool:
        world, around = self._pool.world, self._interest
        x, y, z = pose_of(world.graph, *place)[0]
        is_hidden = is_out_of_sight(around.viewers, (x, y, z), bulk(length), around.ranges.inner)
        return is_hidden and free_road_ahead(world, *place, length, 0.0) >= 0

    def _entrance_at_edge(
        self, spec: VehicleSpec, options: Options
    ) -> tuple[Option, Entrance] | None:
        """For a post so near to where its lane enters the map that there is no road before it."""
        world = self._pool.world
        for place in filter(None, (place_of(world.graph, it.post) for it in options)):
            start = place[0], spec.overall_length / 2 + 0.5
            if world.graph.lanes[place[0]].is_entry and self._is_free_and_hidden(
                start, spec.overall_length
            ):
                option = scenes.best_option(world, start, options, scenes.classes_for(spec))
                return option and (option, Entrance(*start, 0.0))
        return None

    def update(self, busy: Container[int]) -> None:
        """Remove, unseen, those that were brought in and have had nothing to do for a while."""
        pool, now = self._pool, float(self._pool.globals.time)
        for car_id, busy_at in list(self.brought_in.items()):
            car = pool.car(car_id) if car_id in pool.specs else None
            if car is None:
                del self.brought_in[car_id]
            elif car_id in busy or is_claimed(car) or has_task(car):
                self.brought_in[car_id] = now
            elif now - busy_at > _IDLE_SECONDS:
                self.withdraw(car, Cause.WRECKED if self.is_wrecked(car_id) else Cause.NOT_NEEDED)

    def _is_hidden(self, car: Row) -> bool:
        around = self._interest
        is_near = around.has_viewers and car.presence.viewer_distance < around.ranges.inner
        return not is_near and self._pool.globals.time - car.presence.seen_at > _UNSEEN_SECONDS

    def _blocker(self, car: Row) -> Blocker | None:
        return readiness_of(self._pool.world, int(car.slot)).blocker

    def _is_standing_by(self, car: Row) -> bool:
        """Parked, such as at its station. It lacks only a route, which dispatch gives it."""
        return bool(is_parked(car) and not self.is_wrecked(int(car.id)))

    def _entrance(
        self, spec: VehicleSpec, options: Options, post: Position, ring: _Ring
    ) -> tuple[Option, Entrance] | None:
        pool, around, best = self._pool, self._interest, None
        (x, y, _), stretches = post, around.stretches
        distances = np.sqrt(np.square(stretches["x"] - x) + np.square(stretches["y"] - y))
        within = stretches.take(np.flatnonzero((distances >= ring[0]) & (distances < ring[1])))
        for _ in range(_CLOSE_DRAWS if ring == CLOSE_RINGS[0] else _DRAWS):
            drawn = round_viewers(pool, within, around.viewers, around.ranges.inner, spec)
            if drawn is None:
                break
            start = drawn.lane, drawn.s + drawn.speed * _REACTS_IN
            classes, to_beat = scenes.classes_for(spec), best[0].toll if best else math.inf
            if option := scenes.best_option(pool.world, start, options, classes, to_beat):
                best = option, drawn
        return best


def _is_sent_by_host(car: Row) -> bool:
    return bool(has_task(car) or (car.goal.lane != NONE and car.goal.kind != GoalKind.MAKE_FOR))
