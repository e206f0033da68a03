"""`--record` and `drivengine replay`."""

import json
import resource
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from demo_worlds import all_of
from desktops import focus_window, new_desktop, running, xdotool
from test_demo_offscreen import pixels_of

from drivengine import Colour, Manifest, Recording, RoadEditor, Simulation
from drivengine.roads import RemoveRoad
from drivengine_cli.recording import recording_to
from drivengine_core.saving import log
from drivengine_core.saving.blocks import Draft, block_at
from drivengine_core.saving.tracks import Track
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.player.intent import Intent
from drivengine_demo.replay.app import Showing
from drivengine_demo.replay.playback import Replay
from drivengine_demo.world.editing import RoadEditing
from drivengine_demo.world.world import World

MAIN = "from drivengine_cli.main import main; main()"


@pytest.fixture
def cli(drivengine, monkeypatch, tmp_path):
    """Runs a command in a folder that has town.json, and gives its code, output and errors."""
    monkeypatch.chdir(tmp_path)
    Path("town.json").write_bytes(RoadEditor.grid_town(2).to_bytes())
    return drivengine


def opened(path):
    return Recording.from_bytes(Path(path).read_bytes())


@pytest.fixture(scope="module")
def drive(tmp_path_factory):
    """A streamed drive of 7 s. In a visit to the studio from 3 s to 4 s, a road is removed."""
    path, editor = tmp_path_factory.mktemp("replay") / "drive.rec", RoadEditor.grid_town(2)
    with recording_to(path) as recorder:
        world = World(editor.bake(), cars=20, physical=4, seed=3, stream=True, recorder=recorder)
        with closing(world):
            for frame in range(140):
                if frame == 60:
                    editing = RoadEditing(world)
                elif frame == 70:
                    editor.apply(RemoveRoad(editor.road_ids()[0]))
                    editing.change_roads(editor.bake())
                elif frame == 80:
                    editing.finish()
                if 60 <= frame < 80:
                    editing.step(0.05)
                else:
                    world.step(Intent(forward=frame < 20), 0.05)
    return path, world


def test_a_physical_run_is_verified_with_no_physics_engine_or_renderer(cli):
    _, summary, _ = cli("run town.json --cars 12 --physical 4 --seconds 3 --record a.rec --json")
    barred = "import sys; sys.modules.update(pybullet=None, panda3d=None); "
    command = [sys.executable, "-c", barred + MAIN, "replay", "a.rec", "--verify", "--json"]
    verdict = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert verdict["state_hash"] == json.loads(summary)["state_hash"]
    assert (verdict["steps"], verdict["matches"], verdict["cut_short"]) == (180, True, False)


def test_the_first_step_that_differs_is_named(cli):
    cli("run town.json --cars 5 --seconds 1 --record a.rec")
    data = memoryview(Path("a.rec").read_bytes())
    first = second = block_at("recording", data, 0)
    while not (label := second.read_label(log.Label)).steps:
        first, second = second, block_at("recording", data, second.end)
    draft, (packed, content) = (
        Draft("recording"),
        second.read_after(label.packed_size, log.Content[Track]),
    )
    draft.add(packed)
    next(it for name, it in content.inputs if name == "Step")["dt"] = 0.2
    changed = draft.sealed(content, label)
    Path("a.rec").write_bytes(b"".join([data[: first.end], changed, data[second.end :]]))
    code, said, _ = cli("replay a.rec --verify")
    assert code == 1
    assert "step 1 differs" in said


def test_a_killed_run_loses_less_than_a_second(cli):
    """The trace goes to a pipe, and so tells how far the run had got."""
    line = "run town.json --cars 150 --seconds 9999 --record a.rec --trace /dev/stdout"
    with running([sys.executable, "-c", MAIN, *line.split()], stdout=subprocess.PIPE) as run:
        next(row for row in run.stdout if row.startswith("3.5"))
        run.kill()
        reached = float(run.stdout.read().rpartition("\n")[0].rpartition("\n")[2].split(",")[0])
    assert opened("a.rec").duration > reached - 0.6
    code, said, warned = cli("replay a.rec --verify --json")
    assert (code, json.loads(said)["cut_short"]) == (0, True)
    assert "cut short" in warned


def test_a_slow_run_is_written_by_the_clock(tmp_path, monkeypatch):
    simulation, later = Simulation(RoadEditor.grid_town(1).bake()), time.monotonic() + 1000
    with recording_to(tmp_path / "a.rec") as recorder:
        recorder.start(simulation)
        simulation.step(0.01)
        monkeypatch.setattr(time, "monotonic", lambda: later)
        recorder.keep_up(0.01)
        assert opened(tmp_path / "a.rec").steps == 1


def test_a_file_that_cannot_grow_stops_the_run_and_still_plays(cli):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    cli("run town.json --cars 20 --seconds 3 --record a.rec")
    resource.setrlimit(resource.RLIMIT_FSIZE, (Path("a.rec").stat().st_size, limits[1]))
    try:
        code, _, error = cli("run town.json --cars 20 --seconds 60 --record a.rec")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert code == 2
    assert "cannot write a.rec: File too large" in error
    assert opened("a.rec").duration > 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run town.json --cars 1 --seconds 1 --record town.json", "it is the map"),
        ("run town.json --cars 1 --seconds 1 --record no/a.rec", "cannot write no/a.rec"),
        ("run town.json --cars 1 --seconds 1 --record .", "cannot write ."),
        ("run town.json --cars 1 --seconds 1 --record a.rec --trace ./a.rec", "same name"),
        ("run town.json --cars 1 --seconds 1 --record a.rec --trace no/a.csv", "no/a.csv"),
        ("run town.json --cars 9999999 --seconds 1 --record a.rec", "9999999"),
        ("demo town.json --record town.json", "it is the map"),
        ("demo town.json --record a.rec --screenshot no/a.png", "no/a.png"),
        ("replay town.json", "town.json: "),
        ("replay b.rec", "cannot read b.rec"),
        ("replay a.rec --json", "needs --verify"),
        ("replay a.rec --verify --seconds 1", "shows nothing"),
    ],
)
def test_a_refusal_says_why_and_changes_no_file(cli, line, message):
    Path("a.rec").write_text("old")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    code, _, error = cli(line)
    assert code == 2
    assert message in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_replay_looks_as_the_demo_did(cli):
    assert cli("demo town.json --ride --seconds 1 --record a.rec --screenshot live.png")[0] == 0
    assert cli("replay a.rec --seconds 1 --screenshot again.png")[0] == 0
    live, again = (pixels_of(Path.cwd() / name)[:, 560:1020] for name in ("live.png", "again.png"))
    assert (np.abs(live - again).max(axis=-1) > 30).mean() < 0.01
    assert "holds its own roads" in cli("replay a.rec --map town.json")[2]


def test_a_recording_with_no_document_needs_the_map(cli):
    manifest, _ = RoadEditor.grid_town(2).bake().split()
    with recording_to(Path("a.rec")) as recorder:
        recorder.start(Simulation(Manifest.from_bytes(manifest.to_bytes())))
    assert "name its map with --map" in cli("replay a.rec")[2]
    assert cli("replay a.rec --map town.json --screenshot a.png")[0] == 0
    pixels = pixels_of(Path.cwd() / "a.png")
    assert ((np.ptp(pixels, axis=-1) < 15) & (pixels[..., 1] < 105))[:, 560:].mean() > 0.02  # roads


def test_a_streamed_drive_through_the_studio_is_verified_and_shows_its_edit(drive):
    path, world = drive
    assert opened(path).verify().state_hash == world.simulation.state_hash()
    replay, lit = Replay(opened(path), None, 3.4), {}
    lanes = len(replay.level.network.lanes())
    assert replay.operator.followed == replay.players_car == world.players_car  # with no viewer
    replay.seek(7.0)
    assert len(replay.level.network.lanes()) == len(world.level.network.lanes()) < lanes
    assert all_of(replay.level, "buildings").tobytes() == all_of(world.level, "buildings").tobytes()
    assert replay.camera.eye == pytest.approx(world.camera.eye, abs=0.5)
    director, signals = replay.new_director(), world.simulation.signal_buffer()
    for lane in replay.level.network.lights()["lane"].tolist():
        director.add_light(lane, lambda colour, lane=lane: lit.update({lane: colour}))
    director.update()
    world.simulation.read_signals(signals)
    assert lit == dict(signals[["lane", "colour"]].tolist())
    assert {Colour.RED, Colour.GREEN} <= set(lit.values())
    replay.seek(1.0)
    assert len(replay.level.network.lanes()) == lanes


def test_roads_may_be_empty_for_a_while(tmp_path):
    simulation = Simulation(RoadEditor().bake())
    with recording_to(tmp_path / "a.rec") as recorder:
        recorder.start(simulation)
        simulation.step(0.5)
        simulation.set_network(RoadEditor.grid_town(1).bake())
        simulation.populate(3)
        simulation.step(0.5)
    with closing(open_screen(offscreen=True)) as screen:
        showing = Showing(screen, Replay(opened(tmp_path / "a.rec"), None))
        showing.frame(0.1)
        assert not showing.view.fleet.models
        showing.frame(1.0)
        assert showing.replay.operator.followed in showing.view.fleet.models


def test_keys_pause_seek_and_follow_in_a_window(drive):
    command = [sys.executable, Path(__file__).with_name("replay_probe.py"), drive[0]]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with new_desktop() as desktop, running(command, env=desktop, **pipes) as probe:

        def after(seconds, *keys):
            if keys:
                xdotool(desktop, "key", *keys)
            print(seconds, file=probe.stdin, flush=True)
            return json.loads(probe.stdout.readline())

        assert after(0.5)["status"].startswith("0:00.50 of 0:07.00")
        focus_window(desktop)
        assert after(0.25, "Up", "Up", "Down")["time"] == pytest.approx(1)
        assert after(1, "space")["status"].endswith("paused")
        assert after(1, "Right", "period", "period", "comma")["time"] == pytest.approx(6.05)
        assert after(1, "Left")["time"] == pytest.approx(1.05)
        first, second = after(0, "n"), after(0, "n")
        assert first["followed"] != second["followed"]
        assert second["followed"] in second["drawn"]
        assert after(0, "p")["followed"] == first["followed"]
        assert after(0, "c")["followed"] is None
        assert after(0, "End")["notice"] == "The end"
        assert after(0, "shift+Left")["time"] == 0
        last = after(0.5, "space", "Escape")
        assert (last["time"], last["over"], last["has_physics"]) == (1, True, False)
