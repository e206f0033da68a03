"""The keys of a window."""

from panda3d.core import ButtonEvent, GraphicsWindow

from drivengine_demo.town.player import Intent


class Keyboard:
    def __init__(self, window: GraphicsWindow) -> None:
        self._device = window.get_input_device(0)
        self._held: set[str] = set()

    def poll(self) -> list[str]:
        """Take in what has happened, and return the names of the keys that went down."""
        pressed = []
        events = self._device.get_button_events().events if self._device.has_button_event() else ()
        for event in events:
            name = event.button.name
            if event.type == ButtonEvent.T_up:
                self._held.discard(name)
            elif event.type == ButtonEvent.T_down and name not in self._held:
                self._held.add(name)
                pressed.append(name)
        return pressed

    def intent(self) -> Intent:
        def held(*names: str) -> bool:
            return not self._held.isdisjoint(names)

        return Intent(
            forward=held("w", "arrow_up"),
            backward=held("s", "arrow_down"),
            left=held("a", "arrow_left"),
            right=held("d", "arrow_right"),
            full_brake=held("space"),
        )
