"""Gamepads, which may come and go at any time. All that are plugged in work the same car."""

import math
from typing import Any

from panda3d.core import ButtonEvent, GamepadButton, InputDevice, InputDeviceManager

from drivengine_demo.player.intent import Intent
from drivengine_demo.quiet import quietly

_STICK_DEAD_ZONE, _TRIGGER_DEAD_ZONE = 0.12, 0.05  # of the travel: a worn stick rests off centre
_FULL_FROM = 0.97  # since not every one reaches its end
_STICK_CURVE = 1.5  # the exponent, for fine steering round the middle


class Gamepads:
    def __init__(self) -> None:
        with quietly():  # Linux may have no /dev/input, or devices that are not ours to read
            self._manager = InputDeviceManager.get_global_ptr()
        self._pads: list[Any] = []

    @property
    def is_connected(self) -> bool:
        return bool(self._pads)

    def presses(self) -> list[str]:
        """Take in what has happened, and return the names of the buttons that went down."""
        self._manager.update()
        self._pads = list(self._manager.get_devices(InputDevice.DeviceClass.gamepad))
        names = []
        for pad in self._pads:
            pad.poll()
            events = pad.get_button_events().events if pad.has_button_event() else ()
            names += [event.button.name for event in events if event.type == ButtonEvent.T_down]
        return names

    def added_to(self, intent: Intent) -> Intent:
        for pad in self._pads:
            intent = intent.joined(_intent_of(pad))
        return intent


def _intent_of(pad: Any) -> Intent:
    stick = _live(pad.find_axis(InputDevice.Axis.left_x).value, _STICK_DEAD_ZONE)
    return Intent(
        forward=_pull(pad, InputDevice.Axis.right_trigger, GamepadButton.rtrigger()),
        backward=_pull(pad, InputDevice.Axis.left_trigger, GamepadButton.ltrigger()),
        stick=math.copysign(abs(stick) ** _STICK_CURVE, stick),
        handbrake=pad.find_button(GamepadButton.face_a()).pressed,
        horn=pad.find_button(GamepadButton.face_b()).pressed,
    )


def _pull(pad: Any, axis: Any, button: Any) -> float:
    """Some pads have buttons for triggers."""
    state = pad.find_axis(axis)
    if state.axis != axis:
        return float(pad.find_button(button).pressed)
    return max(_live(state.value, _TRIGGER_DEAD_ZONE), 0.0)


def _live(value: float, dead_zone: float) -> float:
    """It rises from 0 at the edge of the dead zone, with no step."""
    share = (abs(value) - dead_zone) / (_FULL_FROM - dead_zone)
    return math.copysign(min(max(share, 0.0), 1.0), value)
