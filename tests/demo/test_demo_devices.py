"""A gamepad and loudspeakers, through Panda3D's own evdev code and OpenAL's own mixer."""

import json
import os
import shutil
import struct
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from desktops import PATIENCE, focus_window, new_desktop, running
from test_demo_window import playing

from drivengine_demo.graphics.screen import TITLE
from drivengine_demo.sound.waves import Sound, samples_of

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs evdev and ALSOFT_CONF")

# From linux/input-event-codes.h: the type of an event, and its code.
STICK, LEFT_TRIGGER, RIGHT_TRIGGER = (3, 0), (3, 2), (3, 5)
RZ, GAS, BRAKE, RIGHT_TRIGGER_BUTTON = RIGHT_TRIGGER, (3, 9), (3, 10), (1, 0x139)
A, B, Y, BACK = (1, 0x130), (1, 0x131), (1, 0x134), (1, 0x13A)
RATE, FRAME = 22_050, 4  # Hz, and bytes for both ears

PLACES = """
import sys
from drivengine_demo.sound.speakers import Voice, open_speakers
from drivengine_demo.sound.waves import Sound
speakers = open_speakers()
for line in sys.stdin:
    x, y, speed = map(float, line.split())
    voice = Voice(0.5, position=(x, y, 0), velocity=(speed, 0, 0))
    speakers.play({(Sound.HORN, 1): voice}, (0, 0, 0), (0, 0, 0), 0.0)
    print(flush=True)
"""
PEDALS = """
import sys
from drivengine_demo.devices.gamepad import Gamepads
from drivengine_demo.player.intent import Intent
pads = Gamepads()
for line in sys.stdin:
    pads.presses()
    intent = pads.added_to(Intent())
    print([round(intent.forward, 1), round(intent.backward, 1)], flush=True)
"""


class Ears:
    """Hears what OpenAL mixes in a process that has this `environment`."""

    def __init__(self, folder):
        self._file, settings = folder / "heard.wav", folder / "alsoft.conf"
        general = f"frequency={RATE}\nchannels=stereo\nsample-type=int16\ndither=false"
        settings.write_text(f"[general]\n{general}\n[wave]\nfile={self._file}\n")
        self.environment = {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": str(settings)}

    def listen(self):
        """A tenth of a second, from after what was already mixed: left and right."""
        start = (self._file.stat().st_size // FRAME + RATE // 5) * FRAME
        end, deadline = start + RATE // 10 * FRAME, time.monotonic() + PATIENCE
        while self._file.stat().st_size < end and time.monotonic() < deadline:
            time.sleep(0.02)
        return np.frombuffer(self._file.read_bytes()[start:end], "i2").reshape(-1, 2).T / 32768


def pitch_of(ears, lowest=20, highest=5000):
    spectrum = np.abs(np.fft.rfft(ears.sum(axis=0) * np.hanning(ears.shape[1]), RATE))
    return lowest + spectrum[lowest:highest].argmax()


@pytest.mark.parametrize("sound", [it for it in Sound if it != Sound.CRASH])
def test_a_loop_has_no_seam(sound):
    samples = samples_of(sound)
    bends = np.abs(np.diff(np.concatenate([samples[-2:], samples]), 2))
    assert bends[:2].max() <= 1.01 * bends[2:].max()


def test_a_sound_comes_from_its_place(tmp_path):
    ears, pipes = Ears(tmp_path), dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    command, environment = [sys.executable, "-c", PLACES], os.environ | ears.environment
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:

        def heard(ahead, left, speed=0):
            print(ahead, left, speed, file=process.stdin, flush=True)
            process.stdout.readline()
            return ears.listen()

        left, right = heard(0, 10).std(axis=1)
        far_left, far_right = heard(0, -40).std(axis=1)
        assert left > 2 * right
        assert far_right > 2 * far_left
        assert far_right == pytest.approx(left / 4, rel=0.2)
        assert pitch_of(heard(20, 0, -30), 380, 490) == pytest.approx(415 * 343 / 313, abs=4)


def test_no_sound_device_and_no_gamepad_say_nothing():
    script = (
        "from drivengine_demo.sound.speakers import open_speakers\n"
        "from drivengine_demo.devices.gamepad import Gamepads\n"
        "print(open_speakers(), Gamepads().presses())"
    )
    environment = os.environ | {"ALSOFT_DRIVERS": "wave", "ALSOFT_CONF": ""}  # with no file
    result = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    assert (result.stdout, result.stderr) == (b"None []\n", b"")


@pytest.fixture
def gamepad_driver(tmp_path):
    """The environment of a process to which a FIFO `event0` in `tmp_path` is a gamepad."""
    if shutil.which("cc") is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs a C compiler")
    driver, source = tmp_path / "driver.so", Path(__file__).with_name("gamepad_driver.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", driver, source, "-ldl"], check=True)
    return {"LD_PRELOAD": str(driver), "GAMEPAD_FOLDER": str(tmp_path)}


def work(device, controls):
    events = (struct.pack("llHHi", 0, 0, *it, value) for it, value in controls.items())
    with os.fdopen(os.open(device, os.O_WRONLY | os.O_NONBLOCK), "wb") as fifo:  # never hangs
        fifo.write(b"".join(events) + struct.pack("llHHi", 0, 0, 0, 0, 0))


@pytest.mark.parametrize(
    ("axes", "moves"),
    [
        pytest.param(
            "0=0 1=0 2=128 5=128 9=0 10=0",
            [({RZ: 0}, [0, 0]), ({RZ: 128}, [0, 0]), ({GAS: 255, BRAKE: 128}, [1, 0.5])],
            id="a stick on Z and Rz, and triggers after it",
        ),
        pytest.param(
            "0=0 1=0 2=128 5=128",
            [({RZ: 0}, [0, 0]), ({RZ: 128}, [0, 0]), ({RIGHT_TRIGGER_BUTTON: 1}, [1, 0])],
            id="a stick on Z and Rz, and buttons for triggers",
        ),
        pytest.param(
            "0=0 1=0 2=128 3=0 4=0 5=128",
            [({RIGHT_TRIGGER: 0}, [0, 0]), ({RIGHT_TRIGGER: 128}, [0.5, 0])],
            id="triggers that read halfway until they are let go",
        ),
    ],
)
def test_a_gamepad_drives_only_by_its_real_triggers(gamepad_driver, tmp_path, axes, moves):
    environment = os.environ | gamepad_driver | {"GAMEPAD_AXES": axes}
    pipes = dict.fromkeys(("stdin", "stdout"), subprocess.PIPE)
    with running([sys.executable, "-c", PEDALS], env=environment, **pipes) as process:

        def pedals():
            print(file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        assert pedals() == [0, 0]
        os.mkfifo(device := tmp_path / "event0")  # at its start, Panda3D takes only real devices
        assert pedals() == [0, 0]
        for controls, expected in moves:
            work(device, controls)
            assert pedals() == expected


def test_a_gamepad_comes_drives_aloud_and_goes(gamepad_driver, tmp_path):
    ears, device = Ears(tmp_path), tmp_path / "event0"
    devices = ears.environment | gamepad_driver
    with new_desktop() as desktop, playing(desktop | devices, cars=0) as after:

        def worked(frames, controls):
            work(device, controls)
            return after(frames)

        assert after(6)["camera"] == "chase"
        focus_window(desktop)
        small = after(12, "search", "--name", TITLE, "windowsize", "--sync", "240", "320")
        assert small["aspect"] == 0.75
        assert 1 < small["dial"] < 2  # in half widths of the picture
        assert small["help_width"] <= 0.751
        idling = pitch_of(ears.listen())

        os.mkfifo(device)
        assert after(6)["notice"] == "The gamepad is connected"
        resting = worked(30, {STICK: 3000, RIGHT_TRIGGER: 8})
        assert (resting["drawn_steering"], round(resting["speed"], 2)) == (0, 0)
        gently = worked(60, {RIGHT_TRIGGER: 128})["speed"]
        flat_out = worked(60, {RIGHT_TRIGGER: 255})["speed"] - gently
        assert gently == pytest.approx(flat_out / 2, rel=0.15)
        assert pitch_of(ears.listen()) > 2 * idling
        half = worked(12, {RIGHT_TRIGGER: 0, STICK: 16384})["drawn_steering"]
        full = worked(12, {STICK: -32768})["drawn_steering"]
        assert -full / 2 < half < -3
        assert abs(worked(150, {STICK: 0, A: 1})["speed"]) < 0.1
        assert worked(30, {A: 0, LEFT_TRIGGER: 255})["speed"] < -1
        assert worked(6, {LEFT_TRIGGER: 0, Y: 1, BACK: 1, B: 1})["camera"] == "bonnet"
        horn = pitch_of(ears.listen(), 300)
        assert min(abs(horn - note) for note in (415, 520)) < 4
        assert after(12, "key", "k", "key", "f")["camera"] == "overhead"
        assert not ears.listen().any()

        assert worked(30, {RIGHT_TRIGGER: 255})["speed"] > 1
        device.unlink()
        gone = after(6)
        assert gone["notice"] == "The gamepad is gone"
        assert after(30)["speed"] < gone["speed"]
