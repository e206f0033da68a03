"""Opens a window, and answers each line of input with a line of JSON on its keyboard."""

import json
import sys

from drivengine_demo.devices.keyboard import Keyboard
from drivengine_demo.graphics.display import open_window


def main() -> None:
    screen = open_window()
    assert screen is not None
    keyboard = Keyboard(screen.output)
    for _ in sys.stdin:
        for _ in range(3):  # Panda3D takes in the window's events as it draws
            screen.render()
        downs = [it for it in keyboard.events() if it.is_down and it.name[1:] != "control"]
        pressed = ["control-" * it.has_control + it.name for it in downs if it.name != "control"]
        held = [name for name, value in keyboard.intent()._asdict().items() if value]
        print(json.dumps([pressed, held]), flush=True)
    screen.close()


if __name__ == "__main__":
    main()
