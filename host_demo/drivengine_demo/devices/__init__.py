"""The keyboard, the mouse and gamepads."""
