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
    def __init__(self, window: GraphicsWindow) -> None:
        self._window, self._device = window, window.get_input_device(0)
        self._held: set[str] = set()
        window.set_close_request_event(CLOSE)

    def events(self) -> list[KeyEvent]:
        """Take in what has happened, and return it in order."""
        found, held = [], self._held
        events = self._device.get_button_events().events if self._device.has_button_event() else ()
        for event in events:
            name, modifiers = event.button.name, ("control" in held, "shift" in held)
            if event.type == ButtonEvent.T_keystroke:
                found.append(KeyEvent("", False, *modifiers, letter=chr(event.keycode)))
            elif event.type == ButtonEvent.T_up:
                held.discard(name)
                found.append(KeyEvent(name, False, *modifiers))
            elif event.type == ButtonEvent.T_down and name not in held:
                held.add(name)
                found.append(KeyEvent(name, True, *modifiers))
        queue = EventQueue.get_global_event_queue()
        while not queue.is_queue_empty():
            if queue.dequeue_event().name == CLOSE:
                found.append(KeyEvent(CLOSE, True))
        return found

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
