"""The object that runs traffic."""

import numpy as np

from drivengine._boundary import Boundary, check_buffer, check_seed, check_threads, real
from drivengine._car_calls import CarCalls
from drivengine._catalogue_calls import CatalogueCalls
from drivengine._city_calls import CityCalls
from drivengine._dispatch_calls import DispatchCalls
from drivengine._kerbside_calls import KerbsideCalls
from drivengine._light_calls import LightCalls
from drivengine._manifest import Manifest
from drivengine._metric_calls import MetricCalls
from drivengine._network import Network
from drivengine._people_calls import PeopleCalls
from drivengine._road_calls import RoadCalls
from drivengine._saving_calls import SavingCalls
from drivengine._task_calls import TaskCalls
from drivengine._trailer_calls import TrailerCalls
from drivengine._values import Stats
from drivengine._weather_calls import WeatherCalls
from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.metrics.meter import Meter
from drivengine_core.records import Table
from drivengine_core.runtime import city_inputs, inputs
from drivengine_core.runtime.runtime import Runtime
from drivengine_core.traffic import exchange
from drivengine_core.traffic.state.requests import Tally
from drivengine_core.traffic.state.structs import (
    CAR_STATE,
    CONTACT,
    CONTROLS,
    EVENT,
    GROUND_TILE,
    IMPACT,
    OBSTACLE,
    SIGNAL_STATE,
    TRANSFORM,
    VIEWER,
    Body,
    Cause,
    EventKind,
)
from drivengine_units.frames import NATIVE, Frame

_EVENTS_AT_ONCE = 256


class Simulation(
    CarCalls,
    CatalogueCalls,
    CityCalls,
    DispatchCalls,
    LightCalls,
    MetricCalls,
    PeopleCalls,
    KerbsideCalls,
    RoadCalls,
    SavingCalls,
    TaskCalls,
    TrailerCalls,
    WeatherCalls,
):
    """Traffic on one network. Each frame: write transforms, `step`, then read what you need.

    `network` is a baked `Network`, or a `Manifest` to stream its regions. `seed` decides all that
    is random. A step is shared among `threads`, from 1 to 64, with the same result for any number.

    Every position, length, speed and angle that is passed or returned is in the units and axes of
    `frame`, and times are seconds. It takes one caller at a time, from any thread.

    Any call raises `UnknownIdError` for an id that names nothing, unless it says otherwise, and
    `ArgumentError` for a value of the wrong kind or out of range. A call that raises has changed
    nothing.
    """

    def __init__(
        self,
        network: Network | Manifest,
        *,
        seed: int = 1,
        frame: Frame = NATIVE,
        threads: int = 1,
    ) -> None:
        self._boundary = Boundary(frame)
        self._seed = check_seed(seed)
        self._runtime = Runtime(self._seed, check_threads(threads))
        self._meter = Meter()
        self.set_network(network)

    # Gather

    def write_transforms(self, transforms: Table) -> None:
        """Say where physical cars are, in `TRANSFORM` rows. One bad row refuses them all."""
        rows = self._boundary.take_table(transforms, TRANSFORM, "TRANSFORM")
        self._submit(inputs.WriteTransforms(rows))

    def write_obstacles(self, obstacles: Table) -> None:
        """Replace the `OBSTACLE` rows: what traffic has to avoid, such as the player."""
        rows = self._boundary.take_table(obstacles, OBSTACLE, "OBSTACLE")
        self._submit(inputs.WriteObstacles(rows))

    def write_viewers(self, viewers: Table) -> None:
        """Replace the `VIEWER` rows: the cameras round which cars and bodies are spent."""
        self._submit(city_inputs.WriteViewers(self._boundary.take_table(viewers, VIEWER, "VIEWER")))

    def write_ground(self, tiles: Table) -> None:
        """Replace the `GROUND_TILE` rows: the only places where bodies have ground."""
        rows = self._boundary.take_table(tiles, GROUND_TILE, "GROUND_TILE")
        self._submit(city_inputs.WriteGround(rows))

    def set_ground_everywhere(self) -> None:
        """Forget the tiles of `write_ground`, so that cars get bodies anywhere, as at the start."""
        self._submit(city_inputs.WriteGround(None))

    def write_contacts(self, contacts: Table) -> None:
        """Report, in `CONTACT` rows, the touches that began since the last step.

        The drivers who were hit brake for a while. If you know how hard it was, call
        `write_impacts` instead.
        """
        self._submit(inputs.WriteContacts(self._boundary.take_table(contacts, CONTACT, "CONTACT")))

    def write_impacts(self, impacts: Table) -> None:
        """Report, in `IMPACT` rows, the touches that began since the last step, with their speeds.

        Report a touch by this call or by `write_contacts`, and not by both.
        """
        self._submit(inputs.WriteImpacts(self._boundary.take_table(impacts, IMPACT, "IMPACT")))

    # Step

    def step(self, dt: float) -> None:
        """Advance by `dt` seconds. A long step is subdivided, and clamped to one second."""
        self._submit(inputs.Step(real(dt, "dt")))
        if self._meter.is_on:
            self._meter.observe(self._runtime)

    # Scatter. Each read fills the start of a buffer and returns how many rows it wrote.

    def car_buffer(self) -> Table:
        """A buffer for `read_cars`, with room for the cars that there are and those that may come.

        Keep it from frame to frame. Make a new one after adding cars or raising a budget, as a read
        raises `ArgumentError` if its buffer is too short.
        """
        return np.zeros(self._most_cars(), CAR_STATE)

    def controls_buffer(self) -> Table:
        """A buffer for `read_controls`. It lasts as long as one from `car_buffer` does."""
        return np.zeros(self._most_cars(), CONTROLS)

    def signal_buffer(self) -> Table:
        """A buffer for `read_signals`. Make a new one when `road_revision` changes."""
        return np.zeros(len(self._runtime.roads.signalled), SIGNAL_STATE)

    def event_buffer(self) -> Table:
        """A buffer for `read_events`. It holds 256 rows, so read until fewer than that come."""
        return np.zeros(_EVENTS_AT_ONCE, EVENT)

    def _most_cars(self) -> int:
        pool, fleet = self._runtime.pool, self._runtime.dispatch.fleet
        ambient = max(self._runtime.population.most - pool.ambient_count, 0)
        others = self._runtime.parked.room + self._runtime.buses.room + fleet.room
        return len(pool.specs) + ambient + others

    def read_cars(self, buffer: Table) -> int:
        """Fill a `car_buffer` with a `CAR_STATE` row for every car, and return how many."""
        pool = self._runtime.pool
        check_buffer(buffer, CAR_STATE, "CAR_STATE", len(pool.specs))
        count = exchange.write_cars(pool.world, 0, pool.slots_used, buffer)
        self._boundary.give_table(buffer[:count])
        return count

    def read_cars_in(self, area: Area, buffer: Table) -> int:
        """As `read_cars`, but only for the cars whose centres lie in an area."""
        within = area_row(self._boundary.take(area, Area, "area"))
        check_buffer(buffer, CAR_STATE, "CAR_STATE", 0)
        count = exchange.write_cars_in(self._runtime.pool.world, within, buffer)
        check_buffer(buffer, CAR_STATE, "CAR_STATE", count)
        self._boundary.give_table(buffer[:count])
        return count

    def read_controls(self, buffer: Table) -> int:
        """Fill a `controls_buffer` with the wheel and pedals to apply, and return how many rows.

        There is a `CONTROLS` row for every physical car but the players', in a steady order.
        """
        pool = self._runtime.pool
        check_buffer(buffer, CONTROLS, "CONTROLS", pool.body_counts[Body.PHYSICAL])
        return exchange.write_controls(pool.world, buffer)

    def read_signals(self, buffer: Table) -> int:
        """Fill a `signal_buffer` with what the traffic lights show, and return how many rows.

        There is a `SIGNAL_STATE` row for every light, in order of lane id.
        """
        signalled = self._runtime.roads.signalled
        check_buffer(buffer, SIGNAL_STATE, "SIGNAL_STATE", len(signalled))
        exchange.write_signals(self._runtime.pool.world, signalled, buffer)
        self._runtime.lamps.present(buffer[: len(signalled)])
        return len(signalled)

    def read_events(self, buffer: Table) -> int:
        """Move the oldest `EVENT` rows into an `event_buffer`, and return how many.

        Those that do not fit wait for the next call.
        """
        check_buffer(buffer, EVENT, "EVENT", 0)
        events = self._runtime.pool.events
        count = min(len(buffer), len(events))
        for index in range(count):
            buffer[index] = events.take()
        return count

    def dropped_events(self) -> int:
        """How many events were lost by lying unread for too long. None of them needed an answer."""
        return self._runtime.pool.events.dropped

    def stats(self) -> Stats:
        """How many cars there are, and counts of what has happened since the start."""
        runtime, pool = self._runtime, self._runtime.pool

        def removed(*causes: Cause) -> int:
            return sum(pool.cause_counts[EventKind.CAR_REMOVED, cause] for cause in causes)

        given_up = removed(Cause.OVERTURNED, Cause.FALLEN, Cause.OFF_ITS_LANE, Cause.WEDGED)
        return Stats(
            time=float(pool.globals.time),
            cars=len(pool.specs),
            physical_cars=pool.body_counts[Body.PHYSICAL],
            shortfall=runtime.population.shortfall,
            contacts=runtime.contacts,
            red_light_violations=pool.event_counts[EventKind.RED_LIGHT_RUN],
            recoveries=pool.event_counts[EventKind.CAR_RECOVERED] + given_up,
            recycled=removed(Cause.FAR_AWAY, Cause.UNSEEN),
            cleared_from_jams=removed(Cause.JAMMED),
            hitches=pool.event_counts[EventKind.HITCH],
            dropped_seconds=runtime.dropped_seconds,
            **{it.name.lower(): int(pool.globals.tallies[it]) for it in Tally},
        )
