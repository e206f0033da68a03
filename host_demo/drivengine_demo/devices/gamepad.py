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
        self._pads: dict[Any, _Pad] = {}  # by device

    @property
    def is_connected(self) -> bool:
        return bool(self._pads)

    def presses(self) -> list[str]:
        """Take in what has happened, and return the names of the buttons that went down."""
        self._manager.update()
        devices = self._manager.get_devices(InputDevice.DeviceClass.gamepad)
        self._pads = {it: self._pads.get(it) or _Pad(it) for it in devices}
        names = []
        for device in self._pads:
            device.poll()
            events = device.get_button_events().events if device.has_button_event() else ()
            names += [event.button.name for event in events if event.type == ButtonEvent.T_down]
        return names

    def added_to(self, intent: Intent) -> Intent:
        for pad in self._pads.values():
            intent = intent.joined(pad.intent())
        return intent


class _Pad:
    def __init__(self, device: Any) -> None:
        self._device = device
        self._forward = _Trigger(device, InputDevice.Axis.right_trigger, GamepadButton.rtrigger())
        self._backward = _Trigger(device, InputDevice.Axis.left_trigger, GamepadButton.ltrigger())

    def intent(self) -> Intent:
        device = self._device
        stick = _live(device.find_axis(InputDevice.Axis.left_x).value, _STICK_DEAD_ZONE)
        return Intent(
            forward=self._forward.pull(),
            backward=self._backward.pull(),
            stick=math.copysign(abs(stick) ** _STICK_CURVE, stick),
            handbrake=device.find_button(GamepadButton.face_a()).pressed,
            horn=device.find_button(GamepadButton.face_b()).pressed,
        )


class _Trigger:
    """Panda3D calls the axes Z and Rz triggers, even where they are the right stick.

    Such a pad has its real triggers on later axes, or has buttons for them.
    """

    def __init__(self, device: Any, axis: Any, button: Any) -> None:
        self._device, self._button = device, button
        kinds = [it.axis for it in device.axes]
        named = [index for index, kind in enumerate(kinds) if kind == axis]
        real = named if InputDevice.Axis.right_x in kinds else named[1:]
        self._index = real[-1] if real else None
        self._has_rested = False  # until then it may be a stick, which rests halfway

    def pull(self) -> float:
        if self._index is not None:
            pull = max(_live(self._device.axes[self._index].value, _TRIGGER_DEAD_ZONE), 0.0)
            self._has_rested |= pull == 0
            if self._has_rested:
                return pull
        return float(self._device.find_button(self._button).pressed)


def _live(value: float, dead_zone: float) -> float:
    """It rises from 0 at the edge of the dead zone, with no step."""
    share = (abs(value) - dead_zone) / (_FULL_FROM - dead_zone)
    return math.copysign(min(max(share, 0.0), 1.0), value)
