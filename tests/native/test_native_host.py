"""The native host, under the sanitizers, judged by where Bullet had its bodies."""

import json
import subprocess
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks import audit
from drivengine import RoadEditor, Simulation
from tests.native.cpp_programs import program, sanitized, succeed

BLOCK = 12000  # cm between the streets of a grid town, which run along the axes
COLUMNS = ["time", "car", "x", "y", "z", "yaw", "speed", "length", "width"]


@pytest.fixture(scope="module")
def native_host(tmp_path_factory):
    return program(tmp_path_factory, "plugin/native_host/native_host")


@pytest.fixture(scope="module")
def drive(native_host, sdk, tmp_path_factory):
    def drive(editor, cars, seconds, level=None):
        folder = tmp_path_factory.mktemp("drive")
        options = ["--cars", cars, "--seconds", seconds]
        options += ["--trace", "trace.csv", "--lights", "lights.csv"]
        for name, source in {"map": editor, "level": level}.items():
            if source is not None:
                (folder / name).write_bytes(source.to_bytes())
                options += [f"--{name}", name]
        printed = succeed(native_host, sdk, *options, cwd=folder, env=sanitized())
        return SimpleNamespace(
            network=editor.bake(),
            report=json.loads(printed),
            trace=audit.read_table(folder / "trace.csv", COLUMNS),
            light_calls=np.loadtxt(folder / "lights.csv", np.int64, delimiter=",", skiprows=1),
        )

    return drive


@pytest.fixture(scope="module")
def long_run(drive):
    return drive(RoadEditor.grid_town(4), cars=100, seconds=300)


@pytest.fixture(scope="module")
def left_hand_run(drive):
    town = RoadEditor.grid_town(2, left_hand=True)
    return drive(town, cars=20, seconds=20, level=RoadEditor.grid_town(3))


def judge(run):
    """The audit, against the lanes in the native frame. This converts the trace by itself."""
    trace = run.trace | {"physical": np.ones_like(run.trace["time"])}
    trace |= {name: trace[name] / 100 for name in ("x", "y", "z", "speed", "length", "width")}
    trace |= {"y": -trace["y"], "yaw": -np.radians(trace["yaw"])}
    points = run.network.lane_points()
    lanes = dict(zip("xyz", points["position"].T, strict=True))
    lanes |= {"lane": points["lane"], "width": points["width"], "open": np.ones(len(points))}
    by_car = audit.select(trace, np.lexsort([trace["time"], trace["car"]]))
    report = audit.motion(by_car) | audit.waiting(trace) | audit.collisions(trace)
    report |= audit.comings_and_goings(by_car, lanes) | audit.lane_keeping(trace, lanes)
    print(run.report, report)
    return report


def right_of_the_middle(trace):
    """How far cars between the junctions of a grid town are to the right of the street's middle.

    With Z up in a left-handed world, one who faces +X has +Y to the right.
    """
    position = np.c_[trace["x"], trace["y"]]
    offset = position - np.round(position / BLOCK) * BLOCK
    yaw = np.radians(trace["yaw"])
    right = np.c_[-np.sin(yaw), np.cos(yaw)]
    is_between = np.abs(offset).max(axis=1) > 2500
    across = np.abs(offset).argmin(axis=1)
    return (offset * right)[np.arange(len(yaw)), across][is_between]


def assert_clean(run, cars):
    counts = [run.report[key] for key in ("touches", "recoveries", "red_light_violations")]
    assert counts == [0, 0, 0]
    report = judge(run)
    assert audit.faults(report) == []
    assert report["lane_error_median"] <= 0.15
    assert report["physical_on_average"] == cars
    return report


def test_100_physical_cars_drive_for_5_minutes(long_run):
    assert (long_run.report["seconds"], long_run.trace["time"].max()) == (300, 300)
    assert assert_clean(long_run, 100)["vehicle_km"] > 100


def test_they_keep_right(long_run):
    offsets = right_of_the_middle(long_run.trace)
    assert len(offsets) > 50_000
    assert offsets.min() > 90


def test_in_a_left_hand_town_they_keep_left(left_hand_run):
    assert_clean(left_hand_run, 20)
    assert right_of_the_middle(left_hand_run.trace).max() < -90


def test_they_drive_over_hills_and_bends(drive):
    run = drive(RoadEditor.organic_town(3), cars=25, seconds=40)
    assert np.ptp(run.trace["z"]) > 300
    assert_clean(run, 25)


def test_the_light_calls_are_the_colour_changes(long_run):
    """The plans run by the clock, so a simulation in Python with no cars shows the same."""
    simulation = Simulation(long_run.network)
    signals = simulation.signal_buffer()
    changes, shown = [], np.zeros(len(signals))
    for frame in range(300 * 60 + 1):
        simulation.read_signals(signals)
        for row in np.flatnonzero(signals["colour"] != shown):
            changes.append([frame, signals["lane"][row], signals["colour"][row]])
        shown = signals["colour"].copy()
        simulation.step(1 / 60)
    assert len(changes) > 10 * len(signals)
    assert np.array_equal(long_run.light_calls, changes)
    assert (long_run.report["light_calls"], long_run.report["unmatched"]) == (len(changes), 0)


def test_a_level_from_another_network_leaves_signals_unmatched(left_hand_run):
    baked = RoadEditor.grid_town(3).bake().lights()["lane"]
    missing = np.setdiff1d(left_hand_run.network.lights()["lane"], baked)
    assert left_hand_run.report["unmatched"] == len(missing) > 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--cars", "many"], "--cars needs a whole number from 0, not many"),
        (["--wheels", "3"], "there is no option --wheels"),
        (["--seed"], "--seed needs a value"),
        (["--map", "absent.json"], "absent.json: No such file or directory"),
    ],
)
def test_bad_input_is_named_and_nothing_is_lost(native_host, sdk, tmp_path, options, message):
    (tmp_path / "trace.csv").write_text("earlier")
    command = [native_host, sdk, "--trace", "trace.csv", *options]
    done = subprocess.run(command, cwd=tmp_path, env=sanitized(), capture_output=True, text=True)
    assert done.returncode != 0
    assert done.stderr.startswith(f"native_host: {message}\n")
    assert (tmp_path / "trace.csv").read_text() == "earlier"
