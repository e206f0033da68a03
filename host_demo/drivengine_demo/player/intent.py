"""What passes from the keys and the gamepad to the player's car."""

from typing import NamedTuple


class Intent(NamedTuple):
    forward: float = 0.0  # 0 to 1, as is the next. A key gives all or nothing.
    backward: float = 0.0
    left: bool = False
    right: bool = False
    stick: float = 0.0  # -1 to 1, positive to the right
    full_brake: bool = False
    handbrake: bool = False
    horn: bool = False

    def joined(self, other: "Intent") -> "Intent":
        """Of each control, whichever is worked harder."""
        return Intent._make(max(pair, key=abs) for pair in zip(self, other, strict=True))
