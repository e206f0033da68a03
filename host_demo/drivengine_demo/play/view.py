"""All that is seen of a world."""

from drivengine_demo.explain.explainer import Explainer
from drivengine_demo.graphics.screen import Screen
from drivengine_demo.hud.instruments import Instruments
from drivengine_demo.hud.markers import Markers
from drivengine_demo.hud.overlay import Overlay
from drivengine_demo.scene.view import SceneView
from drivengine_demo.town.wanted import HIGHEST_LEVEL
from drivengine_demo.world.world import World

_DRIVING = (  # the keys, the gamepad's control, and what they do
    ("W S", "RT LT", "go; brake, reverse"),
    ("A D", "stick", "steer"),
    ("Space", "A", "handbrake"),
    ("B", "B", "horn"),
    ("F", "Y", "camera"),
    ("E", "X", "take the nearest car"),
    ("J", "RB", "siren, if it has one"),
    ("Q", "LB", "let the AI drive"),
    ("R", "Back", "back to the road"),
    ("H", "Start", "this help"),
)
_OTHER_KEYS = (
    ("N", "day or night"),
    ("K", "sound on or off"),
    ("Tab", "edit the roads"),
    ("V", "how it works"),
    ("M L", "more, less traffic"),
    ("T", "stop all traffic"),
    ("C", "clear ahead"),
    ("X", "close ahead"),
    ("Z", "speed zone"),
    ("G", "send a car"),
    ("Esc", "quit"),
    ("Ram", "for the police"),
    ("Crash", "for an ambulance"),
)


def _help(*, has_gamepad: bool) -> list[tuple[str, str]]:
    driving = [
        (f"{key} ({control})" if has_gamepad else key, effect) for key, control, effect in _DRIVING
    ]
    return [*driving, *_OTHER_KEYS]


class View(SceneView):
    def __init__(self, screen: Screen, world: World, seed: int, *, has_help: bool = True) -> None:
        self._world = world
        self.instruments = Instruments(screen.overlay, world)
        super().__init__(screen, world, seed)
        self.overlay = Overlay(screen.overlay, _help(has_gamepad=False))
        if not has_help:
            self.overlay.toggle_help()
        self.explainer = Explainer(self, world)
        self._fitted_to = 0.0  # an aspect

    def rebuild(self) -> None:
        super().rebuild()
        self.markers = Markers(self._town, self._world, self.fleet)
        self.instruments.rebuild()

    def set_gamepad(self, *, is_connected: bool) -> None:
        self.overlay.set_keys(_help(has_gamepad=is_connected))

    def draw(self, frame_rate: float | None) -> None:
        self.update()
        self._world.stopwatch.lap("scene")
        if (aspect := self.screen.aspect) != self._fitted_to:
            self._fitted_to = aspect
            self.overlay.fit(aspect, floor=self.instruments.fit(aspect))
        self.markers.update()
        self.instruments.update()
        self.overlay.show(
            self._status(frame_rate),
            self.explainer.update(),
            self._wanted(),
            self._world.rules.notices.lines,
        )
        self._world.stopwatch.lap("overlay")
        self.screen.render()
        self._world.stopwatch.lap("renderer")

    def _status(self, frame_rate: float | None) -> list[str]:
        player, cars = self._world.player, self._world.survey.count
        parts = [f"{cars} car{'' if cars == 1 else 's'}"]
        if frame_rate is not None:  # a single picture has none
            parts.append(f"{frame_rate:.0f} fps")
        if zone := self.instruments.zone:
            parts.append(zone)
        if not player.is_driving:
            parts.append("the AI drives")
        return parts

    def _wanted(self) -> list[str]:
        wanted = self._world.rules.wanted
        if not wanted.level:
            return []
        police = "the police see you" if wanted.is_seen else "the police are looking for you"
        return [f"WANTED {wanted.level} of {HIGHEST_LEVEL}", police]
