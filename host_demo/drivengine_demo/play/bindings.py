"""The gamepad's buttons, and what the help says of each control."""

# The key that each button of a gamepad stands for.
GAMEPAD_KEYS = {
    "face_x": "e",
    "face_y": "f",
    "lshoulder": "q",
    "rshoulder": "j",
    "back": "r",
    "start": "h",
}
_DRIVING = (  # the keys, the gamepad's control, and what they do
    ("W S", "RT LT", "go; brake, reverse"),
    ("A D", "stick", "steer"),
    ("Space", "A", "handbrake"),
    ("B", "B", "horn"),
    ("F", "Y", "camera"),
    ("E", "X", "take the nearest car"),
    ("J", "RB", "siren, if it has one"),
    ("Q", "LB", "let the AI drive"),
    ("R", "Back", "back to the road"),
    ("H", "Start", "this help"),
)
_OTHER_KEYS = (
    ("1 2 3", "tail, getaway, delivery"),
    ("4", "a police chase"),
    ("Y", "fire shots"),
    ("N", "day or night"),
    ("P", "rain, snow or sun"),
    ("K", "sound on or off"),
    ("Tab", "edit the roads"),
    ("V", "how it works"),
    ("M L", "more, less traffic"),
    ("T", "stop all traffic"),
    ("C", "clear ahead"),
    ("X", "close ahead"),
    ("Z", "speed zone"),
    ("G", "send a car"),
    ("Esc", "quit"),
)


def help_rows(*, has_gamepad: bool) -> list[tuple[str, str]]:
    driving = [
        (f"{key} ({control})" if has_gamepad else key, effect) for key, control, effect in _DRIVING
    ]
    return [*driving, *_OTHER_KEYS]
