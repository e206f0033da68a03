"""The Godot example, set up as its page says and judged by where Godot had its bodies."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from benchmarks import audit
from drivengine import Network, RoadEditor, Simulation
from tests.native.cpp_programs import ROOT

GODOT = "godot3-server"


@pytest.fixture(scope="module")
def played(sdk, tmp_path_factory):
    """The folder in which the page's commands have run, and the last line that they printed."""
    if not shutil.which(GODOT):
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop(f"the tests for Godot need {GODOT}")
    folder = tmp_path_factory.mktemp("godot")
    (folder / "sdk").symlink_to(sdk)
    (folder / "examples").symlink_to(ROOT / "examples")
    (page,) = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/godot.md").read_text(), re.S)
    commands = [it for it in page.splitlines() if not it.startswith(("sudo", "drivengine sdk"))]
    done = run(folder, "sh", "-ec", "\n".join(commands))
    assert done.returncode == 0, done.stderr
    assert "SCRIPT ERROR" not in done.stderr
    return folder, done.stdout.splitlines()[-1]


def run(folder, *command):
    env = {"HOME": str(folder), "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}"}
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True, timeout=600)


def judge(folder, network):
    points = network.lane_points()
    lanes = np.c_[points["lane"], points["position"], points["width"], np.ones(len(points))]
    np.savetxt(
        folder / "lanes.csv", lanes, delimiter=",", header="lane,x,y,z,width,open", comments=""
    )
    report = audit.audit(folder / "trace.csv", folder / "lanes.csv")
    print(report)
    return report


def assert_clean(folder, printed, network, seconds):
    counts = json.loads(printed)
    assert [counts[it] for it in ("contacts", "red_light_violations", "recoveries")] == [0, 0, 0]
    report = judge(folder, network)
    assert report["faults"] == []
    assert report["physical_on_average"] == 30
    assert audit.read_table(folder / "trace.csv", ["time"])["time"].max() == seconds


def town_in(folder):
    return Network.from_bytes((folder / "game/town.baked").read_bytes())


def test_30_cars_drive_a_clean_two_minutes(played):
    folder, printed = played
    assert_clean(folder, printed, town_in(folder), 120)


def test_the_lamps_that_godot_shows_are_the_signals(played):
    """The plans run by the clock, so a simulation in Python with no cars shows the same."""
    folder, _ = played
    simulation = Simulation(town_in(folder))
    signals, expected = simulation.signal_buffer(), set()
    for frame in range(120 * 60 + 1):
        simulation.step(1 / 60)
        if frame % 60 == 0:
            simulation.read_signals(signals)
            expected |= {(frame, *row) for row in signals[["lane", "colour"]].tolist()}
    shown = np.loadtxt(folder / "lamps.csv", np.int64, delimiter=",", skiprows=1)
    assert set(map(tuple, shown.tolist())) == expected
    assert {colour for _, _, colour in expected} == {1, 2, 3}


def play(played, tmp_path, *options):
    return run(tmp_path, GODOT, "--path", played[0] / "game", "--fixed-fps", "60", *options)


def test_they_drive_over_hills_and_bends(played, tmp_path):
    network = RoadEditor.organic_town(3).bake()
    (tmp_path / "hills").write_bytes(network.to_bytes())
    options = f"--town={tmp_path / 'hills'}", "--seed=2", "--seconds=60", f"--trace={tmp_path}"
    done = play(played, tmp_path, *options)
    assert_clean(tmp_path, done.stdout.splitlines()[-1], network, 60)


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--town=nowhere", "cannot read nowhere"),
        ("--town=res://main.gd", "de_network_from_bytes"),
        ("--cars=many", "--cars needs a whole number"),
    ],
)
def test_a_bad_option_is_named(played, tmp_path, option, cause):
    done = play(played, tmp_path, option, "--seconds=1")
    assert done.returncode == 1
    assert cause in done.stderr
