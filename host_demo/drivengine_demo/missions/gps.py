"""The way from the player to a point, kept up to date."""

from drivengine import Directions, LanePlace, Simulation, Turn
from drivengine_demo.arrays import Floats
from drivengine_demo.player.player import Player

_REACH = 60.0  # m from a lane
_RENEWS_EVERY = 0.25  # s
# In a junction, a car fits several ways. So a much longer one has to last before it is believed.
_DETOUR, _DOUBTS_FOR = 30.0, 2.0  # m and s
_TURNS = {Turn.LEFT: "turn left", Turn.RIGHT: "turn right", Turn.U_TURN: "turn round"}


class Gps:
    def __init__(self, simulation: Simulation, player: Player) -> None:
        self._simulation, self._player = simulation, player
        self.goal: tuple[float, float, float] | None = None
        self.way: Directions | None = None
        self._renews_in = self._doubted = 0.0  # s

    @property
    def advice(self) -> str:
        if self.way is None:
            return "find a road"
        turn = next((it for it in self.way.turns if it.turn in _TURNS), None)
        if turn is None:
            return f"{self.way.length:.0f} m straight on"
        return f"in {turn.distance:.0f} m, {_TURNS[turn.turn]}"

    def lead_to(self, point: Floats | tuple[float, float, float]) -> None:
        self.goal = float(point[0]), float(point[1]), float(point[2])

    def update(self, dt: float) -> None:
        self._renews_in -= dt
        if self.goal and self._renews_in <= 0:
            place = self._simulation.nearest_lane(self.goal, _REACH)
            way, self._renews_in = self.way_to(place) if place else None, _RENEWS_EVERY
            is_detour = bool(way and self.way and way.length > self.way.length + _DETOUR)
            self._doubted = self._doubted + _RENEWS_EVERY if is_detour else 0.0
            if not 0 < self._doubted < _DOUBTS_FOR:
                self.way = way

    def way_to(self, place: LanePlace) -> Directions | None:
        x, y, z = self._player.position.tolist()
        start = self._simulation.lane_pair((x, y, z), self._player.yaw, _REACH)
        return self._simulation.directions(start.along, place) if start else None
