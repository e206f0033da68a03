"""All that is seen of a world."""

from drivengine_demo.explain.explainer import Explainer
from drivengine_demo.town.markers import Markers
from drivengine_demo.town.overlay import Overlay
from drivengine_demo.town.screen import Screen
from drivengine_demo.town.stage_view import StageView
from drivengine_demo.town.wanted import HIGHEST_LEVEL
from drivengine_demo.town.world import World

_HELP = (
    ("W S / Up Down", "accelerate; brake, then reverse"),
    ("A D / Left Right", "steer"),
    ("Space", "full brake"),
    ("R", "back to the nearest free lane"),
    ("E", "take over the nearest car"),
    ("Q", "leave the wheel to the AI, or take it"),
    ("C", "clear the area ahead"),
    ("X", "close the area ahead, or reopen it"),
    ("M / L", "more or less traffic"),
    ("Z", "speed zone here, on or off"),
    ("G", "send the nearest car, or free it"),
    ("T", "traffic on or off"),
    ("Tab", "edit the roads in the studio"),
    ("V", "debug view"),
    ("H / F1", "show or hide this help"),
    ("Esc", "quit"),
    ("Ram a car", "and the police come for you"),
    ("Crash hard", "for an ambulance and a fire engine"),
)


class View(StageView):
    def __init__(self, screen: Screen, world: World, seed: int) -> None:
        self._world = world
        super().__init__(screen, world, seed)
        self.overlay = Overlay(screen.overlay, _HELP)
        self.explainer = Explainer(self, world)

    def rebuild(self) -> None:
        super().rebuild()
        self.markers = Markers(self._town, self._world, self.fleet)

    def draw(self, frame_rate: float | None) -> None:
        self.update()
        self.markers.update()
        self._world.stopwatch.lap("scene")
        self.overlay.show(
            self._status(frame_rate),
            self.explainer.update(),
            self._wanted(),
            self._world.notices.lines,
        )
        self._world.stopwatch.lap("overlay")
        self.screen.render()
        self._world.stopwatch.lap("renderer")

    def _status(self, frame_rate: float | None) -> list[str]:
        player, cars = self._world.player, self._world.simulation.stats().cars - 1
        parts = [f"{abs(player.speed) * 3.6:.0f} km/h", f"{cars} car{'' if cars == 1 else 's'}"]
        if frame_rate is not None:  # a single picture has none
            parts.append(f"{frame_rate:.0f} fps")
        if zone := self._world.zone():
            parts.append(zone)
        if not player.is_driving:
            parts.append("the AI drives")
        return parts

    def _wanted(self) -> list[str]:
        wanted = self._world.wanted
        if not wanted.level:
            return []
        police = "the police see you" if wanted.is_seen else "the police are looking for you"
        return [f"WANTED {wanted.level} of {HIGHEST_LEVEL}", police]
