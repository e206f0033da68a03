"""Keyboard layouts, in a real window on a private X server."""

import json
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from desktops import focus_window, new_desktop, running, xdotool

PROBE = Path(__file__).with_name("keyboard_probe.py")
# X's codes of keys, by what a US keyboard has on them.
ONE, W, Y, A, Z, COMMA, CONTROL = "10", "25", "29", "38", "52", "59", "37"


@contextmanager
def typing(layout):
    """Gives a function that works xdotool, and returns the keys pressed and the controls held."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with new_desktop() as desktop:
        xdotool(desktop, "key", CONTROL)  # xdotool's keyboard comes into use with its own layout
        subprocess.run(["setxkbmap", layout], env=desktop, check=True)
        with running([sys.executable, PROBE], env=desktop, **pipes) as probe:

            def after(*keys):
                if keys:
                    xdotool(desktop, *keys)
                print(file=probe.stdin, flush=True)
                return tuple(json.loads(probe.stdout.readline()))

            after()
            focus_window(desktop)
            yield after


@pytest.mark.parametrize("layout", ["us", "ru", "ru,us", "gr"])
def test_keys_drive_and_command_in_any_script(layout):
    with typing(layout) as after:
        assert after("keydown", W, "keydown", A) == (["w", "a"], ["forward", "left"])
        assert after("keyup", W) == ([], ["left"])
        assert after("keyup", A, "key", COMMA) == ([","], [])
        assert after("keydown", CONTROL, "key", Z, "keyup", CONTROL) == (["control-z"], [])


def test_a_latin_layout_keeps_its_own_letters():
    with typing("de") as after:
        assert after("key", Y, "key", Z) == (["z", "y"], [])


def test_digits_need_no_shift_on_a_french_keyboard():
    with typing("fr") as after:
        assert after("key", ONE) == (["1", "&"], [])


def test_a_key_is_let_go_when_the_window_loses_the_focus():
    with typing("ru") as after:
        assert after("keydown", W) == (["w"], ["forward"])
        root = "search", "--maxdepth", "0", "--name", ""
        assert after(*root, "windowfocus", "--sync") == ([], [])
