"""A designer's verbs for areas and for traffic as a whole."""

from drivengine import Area, Simulation
from drivengine_demo.player.player import Player
from drivengine_demo.town.notices import Notices

_CLEARED_RADIUS = 40.0  # m
_CLEARED_SHOWN_FOR = 1.5  # s
_CLOSED_AHEAD, _CLOSED_RADIUS = 40.0, 20.0  # m
_HEARD_WITHIN = 60.0  # m
_SLOW_RADIUS = 50.0  # m
_SLOW_LIMIT = 15  # km/h


class Verbs:
    """Each area is None unless it is to be drawn."""

    def __init__(self, simulation: Simulation, player: Player, notices: Notices) -> None:
        self._simulation, self._player, self._notices = simulation, player, notices
        self.cleared: Area | None = None
        self.slowed: Area | None = None
        self.closed: Area | None = None
        self._speed_zone = self._closure = 0  # their ids, while there are such areas
        self._cleared_for, self._is_enabled = 0.0, True

    def age(self, dt: float) -> None:
        self._cleared_for -= dt
        if self._cleared_for <= 0:
            self.cleared = None

    def clear_ahead(self) -> None:
        self.cleared = self._area(_CLEARED_RADIUS, _CLEARED_RADIUS)
        self._cleared_for = _CLEARED_SHOWN_FOR
        count = self._simulation.clear_area(self.cleared)
        self._notices.say(f"Cleared {count} car{'' if count == 1 else 's'} from the area ahead")

    def fire_shots(self) -> None:
        self._simulation.report_threat(self._area(0.0, _HEARD_WITHIN))
        self._notices.say("Shots! Drivers stop, back away or flee")

    def toggle_closure(self) -> None:
        if self.closed is None:
            self.closed = self._area(_CLOSED_AHEAD, _CLOSED_RADIUS)
            self._closure = self._simulation.close_area(self.closed)
            self._notices.say("The area ahead is closed")
        else:
            self._simulation.open_area(self._closure)
            self.closed = None
            self._notices.say("The area is open again")

    def toggle_speed_zone(self) -> None:
        if self.slowed is None:
            self.slowed = self._area(0.0, _SLOW_RADIUS)
            self._speed_zone = self._simulation.add_speed_zone(self.slowed, _SLOW_LIMIT / 3.6)
            self._notices.say(f"Speed zone: {_SLOW_LIMIT} km/h")
        else:
            self._simulation.remove_speed_zone(self._speed_zone)
            self.slowed = None
            self._notices.say("The speed zone is lifted")

    def toggle_traffic(self) -> None:
        self._is_enabled = not self._is_enabled
        self._simulation.set_traffic_enabled(self._is_enabled)
        self._notices.say(f"Traffic is {'enabled' if self._is_enabled else 'disabled'}")

    def _area(self, ahead: float, radius: float) -> Area:
        x, y, z = self._player.ahead(ahead).tolist()
        return Area((x, y, z), radius)
