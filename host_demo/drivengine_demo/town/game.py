"""One frame of play in a window: keys, then the world, then the picture."""

from drivengine_demo.town.keyboard import Keyboard
from drivengine_demo.town.view import View
from drivengine_demo.town.world import World


class Game:
    def __init__(self, world: World, view: View) -> None:
        self._world, self._view = world, view
        self._keyboard = Keyboard(view.screen.output)
        self._has_quit = False

    @property
    def is_over(self) -> bool:
        return self._has_quit or bool(self._view.screen.output.is_closed())

    def frame(self, dt: float, frame_rate: float | None) -> None:
        for key in self._keyboard.poll():
            self._press(key)
        self._world.step(self._keyboard.intent(), dt)
        self._view.camera.follow(dt)
        self._view.draw(frame_rate)

    def _press(self, key: str) -> None:
        if key == "escape":
            self._has_quit = True
        elif key in ("h", "f1"):
            self._view.overlay.toggle_help()
        elif key == "r":
            self._world.fetch_player()
            self._view.camera.cut()
