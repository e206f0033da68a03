"""One frame of play in a window: keys and buttons, then the world, its sound and its picture."""

from collections.abc import Callable
from functools import partial

from drivengine_demo.devices.gamepad import Gamepads
from drivengine_demo.devices.keyboard import CLOSE, Keyboard
from drivengine_demo.missions.delivery import Delivery
from drivengine_demo.missions.getaway import Getaway
from drivengine_demo.missions.tail import Tail
from drivengine_demo.play.bindings import GAMEPAD_KEYS
from drivengine_demo.play.view import View
from drivengine_demo.play.visits import Mode, Visits
from drivengine_demo.sound.soundscape import Soundscape
from drivengine_demo.sound.speakers import open_speakers
from drivengine_demo.studio.document import Document
from drivengine_demo.world.world import World


class Game:
    def __init__(self, world: World, view: View, document: Document) -> None:
        self._world, self._view, self._document = world, view, document
        self.visits = Visits(world, view, document)
        self._keyboard = Keyboard(view.screen.output)
        self._gamepads, self._has_gamepad = Gamepads(), False
        self.soundscape = Soundscape(world, open_speakers())
        self._actions: dict[str, Callable[[], None]] = {
            "r": world.fetch_player,
            "e": world.take_over,
            "q": world.toggle_wheel,
            "f": world.switch_camera,
            "j": world.rules.seat.toggle_siren,
            "1": partial(world.rules.missions.toggle, Tail),
            "2": partial(world.rules.missions.toggle, Getaway),
            "3": partial(world.rules.missions.toggle, Delivery),
            "4": world.rules.wanted.provoke,
            "y": world.rules.verbs.fire_shots,
            "k": self.soundscape.toggle_mute,
            "c": world.rules.verbs.clear_ahead,
            "x": world.rules.verbs.toggle_closure,
            "m": world.rules.density.more,
            "l": world.rules.density.less,
            "z": world.rules.verbs.toggle_speed_zone,
            "g": world.rules.errand.toggle,
            "t": world.rules.verbs.toggle_traffic,
            "n": view.toggle_night,
            "p": world.rules.forecast.change,
            "v": view.explainer.toggle,
            "mouse1": self._click,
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
        self._press_keys()
        if self.visits.mode == Mode.DRIVING:
            self._drive(dt, frame_rate)
        else:
            self.soundscape.hush()
            self.visits.frame(self._keyboard, dt)

    def quit(self) -> None:
        self.visits.studio.quit()
        if self._document.is_unsaved and self.visits.mode == Mode.DRIVING:
            self.visits.enter(only_to_ask=True)

    def _drive(self, dt: float, frame_rate: float | None) -> None:
        self._notice_gamepad()
        self._world.step(self._gamepads.added_to(self._keyboard.intent()), dt)
        self.soundscape.update()
        self._world.stopwatch.lap("game")
        self._view.draw(frame_rate)

    def _press_keys(self) -> None:
        """The studio reads the keyboard itself, and takes no gamepad."""
        keys = [GAMEPAD_KEYS[name] for name in self._gamepads.presses() if name in GAMEPAD_KEYS]
        if self.visits.mode == Mode.DRIVING:
            keys += [event.name for event in self._keyboard.events() if event.is_down]
        for key in keys:
            if key in self._actions and self.visits.mode == Mode.DRIVING:  # a key may change it
                self._actions[key]()

    def _notice_gamepad(self) -> None:
        if (is_connected := self._gamepads.is_connected) != self._has_gamepad:
            self._has_gamepad = is_connected
            self._view.set_gamepad(is_connected=is_connected)
            state = "connected" if is_connected else "gone"
            self._world.rules.notices.say(f"The gamepad is {state}")

    def _click(self) -> None:
        if pointer := self._keyboard.pointer():
            self._view.explainer.click(*pointer)
