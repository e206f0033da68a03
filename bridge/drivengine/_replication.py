"""Multiplayer: a server's traffic, shown on clients. The game's own transport takes the packets."""

from typing import Annotated

from msgspec import Meta

from drivengine._boundary import Boundary, instance, take_bytes
from drivengine._simulation import Simulation
from drivengine_core.lanes.areas import Area, area_row
from drivengine_core.quantities import Seconds
from drivengine_core.records import Table
from drivengine_core.replication import subjects
from drivengine_core.replication.feed import Feed
from drivengine_core.replication.packets import update_in
from drivengine_core.replication.players import Player, report_of
from drivengine_core.replication.playout import Playout
from drivengine_core.traffic.state.structs import (
    CAR_DETAIL,
    CAR_STATE,
    OBSTACLE,
    PERSON_STATE,
    SIGNAL_STATE,
    VIEWER,
    WALK_SIGNAL_STATE,
)
from drivengine_units.frames import NATIVE, Frame

_Rate = Annotated[float, Meta(ge=4.0, le=60.0)]
_Delay = Annotated[float, Meta(ge=0.0, le=1.0)]
_USUAL_REACH = 250.0  # m


class Replicator:
    """The server's end of one client's connection. It only reads the simulation, in its frame."""

    def __init__(self, simulation: Simulation, *, rate: float = 8.0) -> None:
        """`rate` is how many updates a second the client gets, from 4 to 60."""
        self._simulation = instance(simulation, Simulation, "simulation")
        self._feed = Feed(simulation._boundary.take(rate, _Rate, "rate"))
        self._player = Player()

    def packets(self, area: Area | None = None) -> list[bytes]:
        """Call this after every step, and send what it gives. Each has at most 1,000 bytes.

        They tell of `area`. With None, that is 250 m round the first viewer that the client has
        reported, and until it has, there are none.
        """
        native: Area | None = self._simulation._boundary.take(area, Area | None, "area")
        if native is None:
            if not len(viewers := self._player.viewers(self._now)):
                return []
            native = Area(tuple(viewers["position"][0]), _USUAL_REACH)
        return self._feed.packets(self._simulation._runtime, area_row(native))

    def receive(self, data: bytes) -> None:
        """Take what the client's `Replica.report` gave. Raises `PacketError` for anything else."""
        self._player.hear(take_bytes(data, "a packet"), self._now)

    def viewers(self) -> Table:
        """The client's `VIEWER` rows as of now. Pass them to `write_viewers` with all others."""
        return self._simulation._boundary.give_table(self._player.viewers(self._now))

    def obstacles(self) -> Table:
        """Its `OBSTACLE` rows as of now. Pass them to `write_obstacles` with all others."""
        return self._simulation._boundary.give_table(self._player.obstacles(self._now))

    @property
    def _now(self) -> float:
        return float(self._simulation._runtime.pool.globals.time)


class Replica:
    """A client's picture of the server's traffic. It needs no map, and simulates nothing.

    Each frame: `receive` what has come, `advance`, and read what you draw. Rows are in order of id.
    """

    def __init__(self, *, frame: Frame = NATIVE, delay: float = 0.25) -> None:
        """It shows things `delay` seconds after they could be known, to ride out late packets."""
        self._boundary = Boundary(frame)
        self._playout = Playout(self._boundary.take(delay, _Delay, "delay"))
        self._reports = 0

    @property
    def frame(self) -> Frame:
        """The axes and units of everything that is passed or returned."""
        return self._boundary.frame

    def set_origin(self, origin: tuple[float, float, float]) -> None:
        """Move the frame's origin to this point of the map, in metres."""
        self._boundary = self._boundary.with_origin(origin)

    def receive(self, data: bytes) -> None:
        """Take one of the server's packets, in any order. Raises `PacketError` for a bad one."""
        self._playout.hear(update_in(take_bytes(data, "a packet")))

    def advance(self, dt: float) -> None:
        """Move the picture on by the `dt` seconds of the client's own frame."""
        self._playout.advance(self._boundary.take(dt, Seconds, "dt"))

    @property
    def time(self) -> float | None:
        """The moment that is shown, by the server's `stats().time`. None before any packet."""
        return self._playout.time

    def report(self, viewers: Table, obstacles: Table) -> bytes:
        """A packet for the server, with up to four `VIEWER` and four `OBSTACLE` rows.

        Send one 10 to 30 times a second, with the player's camera and the player's own box.
        """
        cameras = self._boundary.take_table(viewers, VIEWER, "VIEWER")
        boxes = self._boundary.take_table(obstacles, OBSTACLE, "OBSTACLE")
        self._reports += 1
        return report_of(self._reports, cameras, boxes)

    def cars(self) -> Table:
        """The cars to draw, as `CAR_STATE` rows without their lanes and bodies."""
        return self._boundary.give_table(self._playout.rows(subjects.CARS, CAR_STATE))

    def car_details(self) -> Table:
        """`CAR_DETAIL` rows, in the order of `cars`."""
        return self._playout.rows(subjects.CARS, CAR_DETAIL)

    def trailers(self) -> Table:
        """A `CAR_STATE` row for each trailer, with the id of its tractor."""
        return self._boundary.give_table(self._playout.rows(subjects.TRAILERS, CAR_STATE))

    def people(self) -> Table:
        """The people on foot, as `PERSON_STATE` rows."""
        return self._boundary.give_table(self._playout.rows(subjects.PEOPLE, PERSON_STATE))

    def signals(self) -> Table:
        """The traffic lights, as `SIGNAL_STATE` rows."""
        return self._playout.rows(subjects.SIGNALS, SIGNAL_STATE)

    def walk_signals(self) -> Table:
        """The crossings' lights, as `WALK_SIGNAL_STATE` rows."""
        return self._playout.rows(subjects.WALK_SIGNALS, WALK_SIGNAL_STATE)


def traffic_source(given: object) -> Simulation | Replica:
    """For what only shows traffic, and so serves a server and a client alike."""
    return given if isinstance(given, Replica) else instance(given, Simulation, "simulation")
