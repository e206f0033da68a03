"""One frame of play in a window: keys, then the world, then the picture."""

from collections.abc import Callable

from drivengine_demo.studio.document import Document
from drivengine_demo.town.keyboard import CLOSE, Keyboard
from drivengine_demo.town.view import View
from drivengine_demo.town.visits import Visits
from drivengine_demo.town.world import World


class Game:
    def __init__(self, world: World, view: View, document: Document) -> None:
        self._world, self._view, self._document = world, view, document
        self.visits = Visits(world, view, document)
        self._keyboard = Keyboard(view.screen.output)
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
            "v": view.explainer.toggle,
            "h": view.overlay.toggle_help,
            "f1": view.overlay.toggle_help,
            "tab": self.visits.enter,
            "escape": self.quit,
            CLOSE: self.quit,
        }

    @property
    def is_over(self) -> bool:
        return self.visits.studio.dialogs.has_quit or bool(self._view.screen.output.is_closed())

    @property
    def time(self) -> float:
        return self._world.time

    def frame(self, dt: float, frame_rate: float | None) -> None:
        for event in () if self.visits.is_inside else self._keyboard.events():
            if event.is_down and event.name in self._actions and not self.visits.is_inside:
                self._actions[event.name]()
        if self.visits.is_inside:
            self.visits.frame(self._keyboard, dt)
        else:
            self._world.step(self._keyboard.intent(), dt)
            self._view.draw(frame_rate)

    def quit(self) -> None:
        self.visits.studio.quit()
        if self._document.is_unsaved and not self.visits.is_inside:
            self.visits.enter(only_to_ask=True)
