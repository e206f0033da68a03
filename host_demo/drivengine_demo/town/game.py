"""One frame of play in a window: keys, then the world, then the picture."""

from collections.abc import Callable

from drivengine_demo.town.keyboard import Keyboard
from drivengine_demo.town.view import View
from drivengine_demo.town.world import World


class Game:
    def __init__(self, world: World, view: View) -> None:
        self._world, self._view = world, view
        self._keyboard = Keyboard(view.screen.output)
        self._has_quit = False
        self._actions: dict[str, Callable[[], None]] = {
            "r": world.fetch_player,
            "e": world.take_over,
            "q": world.toggle_wheel,
            "c": world.verbs.clear_ahead,
            "x": world.verbs.toggle_closure,
            "m": world.density.more,
            "l": world.density.less,
            "z": world.verbs.toggle_speed_zone,
            "g": world.errand.toggle,
            "t": world.verbs.toggle_traffic,
            "v": view.toggle_debug,
            "h": view.overlay.toggle_help,
            "f1": view.overlay.toggle_help,
            "escape": self._quit,
        }

    @property
    def is_over(self) -> bool:
        return self._has_quit or bool(self._view.screen.output.is_closed())

    def frame(self, dt: float, frame_rate: float | None) -> None:
        for key in self._keyboard.poll():
            if key in self._actions:
                self._actions[key]()
        self._world.step(self._keyboard.intent(), dt)
        self._view.draw(frame_rate)

    def _quit(self) -> None:
        self._has_quit = True
