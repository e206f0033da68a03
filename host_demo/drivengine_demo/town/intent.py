"""What passes from the keys to the player's car."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Intent:
    """What the held keys ask for."""

    forward: bool = False
    backward: bool = False
    left: bool = False
    right: bool = False
    full_brake: bool = False
