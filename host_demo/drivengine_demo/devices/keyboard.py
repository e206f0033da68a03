"""The keys and the mouse of a window."""

from typing import NamedTuple

from panda3d.core import ButtonEvent, EventQueue, GraphicsWindow

from drivengine_demo.player.intent import Intent

CLOSE = "close"  # comes as a key does, when the user asks to close the window


class KeyEvent(NamedTuple):
    """A key or a mouse button that went down or up, or with no name a letter that was typed."""

    name: str
    is_down: bool
    has_control: bool = False
    has_shift: bool = False
    letter: str = ""


class Keyboard:
    """Keys are named by the user's layout. A name that it lacks is at its place on a US one."""

    def __init__(self, window: GraphicsWindow) -> None:
        self._window, self._device = window, window.get_input_device(0)
        self._held: set[str] = set()
        self._held_by_place: set[str] = set()  # those of them that the layout lacks
        window.set_close_request_event(CLOSE)

    def events(self) -> list[KeyEvent]:
        """Take in what has happened, and return it in order."""
        found = []
        events = self._device.get_button_events().events if self._device.has_button_event() else ()
        for event in events:
            name, kind = event.button.name, event.type
            if kind == ButtonEvent.T_keystroke:
                found.append(KeyEvent("", False, *self._modifiers(), letter=chr(event.keycode)))
            elif kind == ButtonEvent.T_up or (
                kind == ButtonEvent.T_raw_up and name in self._held_by_place
            ):
                found.append(self._release(name))
            elif kind == ButtonEvent.T_down and name not in self._held:
                found.append(self._press(name))
            elif kind == ButtonEvent.T_raw_down and name not in self._held and self._lacks(name):
                self._held_by_place.add(name)
                found.append(self._press(name))
        if not self._window.get_properties().foreground:  # Panda3D lets go only of the others
            found += map(self._release, sorted(self._held_by_place))
        queue = EventQueue.get_global_event_queue()
        while not queue.is_queue_empty():
            if queue.dequeue_event().name == CLOSE:
                found.append(KeyEvent(CLOSE, True))
        return found

    def _press(self, name: str) -> KeyEvent:
        self._held.add(name)
        return KeyEvent(name, True, *self._modifiers())

    def _release(self, name: str) -> KeyEvent:
        self._held.discard(name)
        self._held_by_place.discard(name)
        return KeyEvent(name, False, *self._modifiers())

    def _modifiers(self) -> tuple[bool, bool]:
        return "control" in self._held, "shift" in self._held

    def _lacks(self, name: str) -> bool:
        """Asked at each press, as the user may switch layouts."""
        layout = self._window.get_keyboard_map()
        buttons = map(layout.get_mapped_button, range(layout.get_num_buttons()))
        return len(name) == 1 and all(it.name != name for it in buttons)

    def pointer(self) -> tuple[float, float] | None:
        """In pixels from the top left corner, while it is in the window."""
        pointer = self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer.in_window else None

    def intent(self) -> Intent:
        def held(*names: str) -> bool:
            return not self._held.isdisjoint(names)

        return Intent(
            forward=held("w", "arrow_up"),
            backward=held("s", "arrow_down"),
            left=held("a", "arrow_left"),
            right=held("d", "arrow_right"),
            handbrake=held("space"),
            horn=held("b"),
        )
