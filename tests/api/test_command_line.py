import csv
import gzip
import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
import trimesh
from api_scenes import FIXTURES, crossroads
from numpy.testing import assert_allclose

from drivengine import Problem, ProblemKind, RoadEditor
from drivengine_cli import terminal
from tests.maps.osm_sketch import CROSSROADS, osm

PROGRAM = [sys.executable, "-m", "drivengine_cli"]
USES_OF_A_MAP = [
    "check {}",
    "import {} -o old.json",
    "run {} --cars 2 --seconds 1 --trace old.csv",
    "export {} -o old.csv",
    "plot {} -o old.png",
    "demo {} --screenshot old.png",
]
WRITERS = [
    "town --blocks 1 -o {}.json",
    "import map.json -o {}.json",
    "export map.json -o {}.csv",
    "export map.json -o {}.glb",
    "export map.json -o {}.baked",
    "plot map.json -o {}.png",
    "run map.json --cars 9 --seconds 9 --trace {}.csv",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.json").write_bytes(crossroads().to_bytes())
    for suffix in ("csv", "png", "json", "glb"):
        Path(f"old.{suffix}").write_text("precious")


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().iterdir()}


@pytest.fixture
def refused(drivengine):
    def call(line):
        before, result = contents(), drivengine(line)
        assert (result.status, result.out) == (2, "")
        assert contents() == before
        return result.err

    return call


def table(name):
    header, *rows = csv.reader(Path(name).read_text().splitlines())
    return dict(zip(header, np.array(rows, float).T, strict=True))


@pytest.mark.parametrize(
    "command", ["", "demo", "run", "town", "import", "check", "plot", "export"]
)
def test_every_command_has_help(drivengine, command):
    result = drivengine(f"{command} --help")
    assert result.status == 0
    assert "Usage" in result.out


def test_town_writes_the_document_that_check_passes(drivengine):
    assert drivengine("town -o a.json --blocks 2 --seed 3 --left-hand --style grid").status == 0
    wanted = RoadEditor.grid_town(2, seed=3, left_hand=True).to_bytes()
    assert Path("a.json").read_bytes() == wanted
    drivengine("town -o a.json.gz --blocks 2 --seed 3 --left-hand")
    assert gzip.decompress(Path("a.json.gz").read_bytes()) == wanted
    result = drivengine("check a.json.gz")
    assert result.status == 0
    assert result.out.startswith("0 problems")


def test_check_names_each_problem_with_its_place_and_run_warns(drivengine):
    Path("tight.json").write_bytes(crossroads(setback=4).to_bytes())
    result = drivengine("check tight.json")
    *problems, summary = result.out.splitlines()
    assert result.status == 1
    assert summary.startswith(f"{len(problems)} problems")
    assert all("The Cross" in line and " at (" in line for line in problems)
    assert "drivengine check" in drivengine("run tight.json --cars 1 --seconds 1").err


def test_a_map_with_no_lanes(drivengine, refused):
    Path("bare.json").write_bytes(RoadEditor().to_bytes())
    assert drivengine("check bare.json").status == 1
    assert "no lane" in refused("run bare.json --cars 1 --seconds 1")
    assert drivengine("export bare.json -o a.csv").status == 0
    assert drivengine("export bare.json -o a.gltf").status == 0
    assert drivengine("plot bare.json -o a.png").status == 0


def test_export_writes_a_baked_network(drivengine):
    assert drivengine("export map.json -o map.baked").status == 0
    baked = RoadEditor.from_bytes(Path("map.json").read_bytes()).bake()
    assert Path("map.baked").read_bytes() == baked.to_bytes()


def test_export_writes_every_centre_line_in_driving_order(drivengine):
    editor = crossroads(setback=4)
    Path("tight.json").write_bytes(editor.to_bytes())
    assert drivengine("export tight.json -o lanes.csv").status == 0
    rows, network = table("lanes.csv"), editor.bake()
    points, lanes = network.lane_points(), network.lanes()
    assert list(rows) == ["lane", "x", "y", "z", "width", "open"]
    assert rows["lane"].tolist() == points["lane"].tolist()
    assert_allclose(np.column_stack([rows[axis] for axis in "xyz"]), points["position"], atol=1e-4)
    closed = set(lanes["lane"][lanes["classes"] == 0].tolist())
    assert set(rows["lane"][rows["open"] == 0]) == closed != set()


def test_export_writes_one_model_as_glb_and_as_gltf(drivengine):
    assert drivengine("export map.json -o a.GLB").status == 0
    assert drivengine("export map.json -o a.gltf").status == 0
    assert Path("a.GLB").read_bytes() == crossroads().bake().surface_glb()
    binary, text = (trimesh.load_scene(name).triangles for name in ("a.GLB", "a.gltf"))
    assert text.tolist() == binary.tolist() != []


def test_import_writes_the_road_document(drivengine):
    data = (FIXTURES / "signalled_fork.xodr").read_bytes()
    Path("FORK.XODR").write_bytes(data)
    assert drivengine("import FORK.XODR -o old.json").status == 0
    assert Path("old.json").read_bytes() == RoadEditor.from_bytes(data).to_bytes()


@pytest.mark.parametrize("left_hand", [False, True])
def test_openstreetmap_is_told_by_its_content_and_imported(drivengine, left_hand):
    Path("Köln.DAT").write_bytes(gzip.compress(CROSSROADS.encode("utf-16")))
    result = drivengine(f"import Köln.DAT -o a.json {'--left-hand' * left_hand}")
    assert result.status == 0, result.err
    assert "Große Straße" in Path("a.json").read_text("utf-8")
    assert RoadEditor.from_bytes(Path("a.json").read_bytes()).bake().left_hand == left_hand


@pytest.mark.parametrize("use", USES_OF_A_MAP)
def test_left_hand_is_refused_for_a_map_that_has_its_own_side(refused, use):
    assert "OpenStreetMap only" in refused(use.format("map.json --left-hand"))


@pytest.mark.parametrize("module", ["osmium", "sumo"])
def test_openstreetmap_without_its_extra_says_how_to_get_it(refused, monkeypatch, module):
    Path("town.osm").write_text(CROSSROADS, "utf-8")
    monkeypatch.setitem(sys.modules, module, None)
    assert 'pip install ".[osm]"' in refused("check town.osm")


@pytest.fixture
def _repairs(monkeypatch):
    repairs = [Problem(ProblemKind.REPAIRED, 1, (4.0 * n, 30, 0), f"mend {n}") for n in range(25)]
    monkeypatch.setattr(RoadEditor, "repairs", lambda _: repairs)


@pytest.mark.usefixtures("_repairs")
def test_import_shows_the_first_repairs_and_check_all_without_failing(drivengine):
    *shown, hint = drivengine("import map.json -o a.json").err.splitlines()
    assert len(shown) == 20
    assert "5 more; `drivengine check map.json`" in hint
    result = drivengine("check map.json")
    *listed, summary = result.out.splitlines()
    assert (result.status, listed[:20]) == (0, shown)
    assert listed[-1] == "warning: mend 24 at (96.0, 30.0, 0.0)"
    assert summary.startswith("0 problems, 25 repairs")


@pytest.mark.usefixtures("_repairs")
def test_plot_marks_repairs(drivengine):
    from matplotlib.image import imread

    drivengine("plot map.json -o a.png")
    above_the_legend = imread("a.png")[:-100, :, :3] * 255
    assert np.isclose(above_the_legend, (0xB0, 0x30, 0xC8), atol=20).all(-1).any()


def test_only_long_work_reports_where_there_is_no_terminal(drivengine, monkeypatch):
    assert "Driving" not in drivengine("run map.json --cars 5 --seconds 1").err
    monkeypatch.setattr(terminal, "FIRST_LINE_AFTER", 0.02)
    assert "Driving: " in drivengine("run map.json --cars 5 --seconds 300").err


def test_a_terminal_shows_each_stage():
    environment = os.environ | {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}
    done = subprocess.run([*PROGRAM, "check", "map.json"], capture_output=True, env=environment)
    assert b"Reading the map" in done.stderr
    assert b"Baking lanes" in done.stderr
    assert done.stdout.startswith(b"0 problems")


def test_plot_draws_a_picture_whatever_the_map_is_called(drivengine):
    from matplotlib.image import imread

    name = os.fsdecode(b"$\\caf\xe9$.xodr")
    Path(name).write_bytes((FIXTURES / "signalled_fork.xodr").read_bytes())
    assert drivengine(f"plot {name} -o a.png").status == 0
    assert np.isclose(imread("a.png")[..., :3] * 255, (0x1F, 0x5F, 0xA8), atol=40).all(-1).any()


@pytest.mark.parametrize(("hz", "physical"), [(60, 0), (144, 0), (25, 0), (60, 3)])
def test_run_prints_one_object_and_traces_ten_rows_a_second(drivengine, hz, physical):
    line = f"run map.json --cars 6 --physical {physical} --seconds 4 --hz {hz} --json"
    summary = json.loads(drivengine(f"{line} --trace a.csv").out)
    assert summary.keys() >= {"contacts", "red_light_violations", "recoveries", "frame_ms_p99"}
    assert 0 < summary["frame_ms_p50"] <= summary["frame_ms_p99"]
    assert summary["time"] == pytest.approx(4)
    assert summary["state_hash"] == json.loads(drivengine(line).out)["state_hash"]
    assert summary["state_hash"] != json.loads(drivengine(f"{line} --seed 2").out)["state_hash"]
    rows = table("a.csv")
    assert (
        ",".join(rows) == "time,car,x,y,z,yaw,speed,length,width,physical,steering,throttle,brake"
    )
    assert_allclose(np.unique(rows["time"]), np.arange(1, 41) / 10, atol=1 / hz)
    first = rows["time"] == rows["time"][0]
    assert (first.sum(), rows["physical"][first].sum()) == (6, physical)


def test_run_fills_the_streets_and_traces_people(drivengine):
    Path("town.json").write_bytes(RoadEditor.grid_town(2).to_bytes())
    options = "--pedestrians 20 --pedestrian-trace people.csv --parked 0.5 --buses 1 --lorries 0.2"
    result = drivengine(f"run town.json --cars 10 --seconds 2 --bikes 0.2 {options} --json")
    summary, rows = json.loads(result.out), Path("people.csv").read_text().splitlines()
    bays = RoadEditor.grid_town(2).bake().bays()
    assert summary["parked"] == round(np.count_nonzero(bays["kind"] == 0) / 2)
    assert rows[0] == "time,person,x,y,z,speed"
    assert len(rows) == 1 + 20 * 20


def test_run_says_when_cars_find_no_room(drivengine):
    result = drivengine("run map.json --cars 900 --seconds 0.1")
    assert result.status == 0
    assert "found no room" in result.err


@pytest.mark.parametrize("use", USES_OF_A_MAP)
def test_a_bad_map_is_named_with_its_fault(refused, use):
    Path("folder.json").mkdir()
    Path("empty.json").touch()
    Path("bare.osm").write_text(osm())
    Path("cut.json").write_bytes(Path("map.json").read_bytes()[:300])
    Path("page.xodr").write_text("<html></html>")
    for name, fault in [
        ("missing.json", "No such file"),
        ("folder.json", "directory"),
        ("empty.json", "empty"),
        ("cut.json", "cut short"),
        ("page.xodr", "<html>"),
        ("bare.osm", "no roads"),
        ("n" * 300, "too long"),
    ]:
        message = refused(use.format(name))
        assert name in message
        assert fault in message


@pytest.mark.parametrize(
    ("line", "culprit"),
    [
        ("run map.json --cars -1 --seconds 1", "cars"),
        ("run map.json --cars 99999999999 --seconds 1 --trace old.csv", "cars"),
        ("run map.json --cars 1 --physical 2 --seconds 1", "physical"),
        ("run map.json --cars 1 --seconds nan", "seconds"),
        ("run map.json --cars 1 --seconds -1", "seconds"),
        ("run map.json --cars 1 --seconds 1 --hz nan", "hz"),
        (f"run map.json --cars 1 --seconds 1 --seed {1 << 64} --trace old.csv", "seed"),
        ("run map.json --cars 1 --seconds 1 --trace map.json", "the map being read"),
        ("town -o old.json --blocks 0", "blocks"),
        ("town -o old.json --style medieval", "style"),
        ("town -o town.xodr", "road document"),
        ("import map.json -o town.osm", "road document"),
        ("import map.json -o map.json", "the map being read"),
        ("export map.json -o old.png", ".csv"),
        ("plot map.json -o old.csv", ".png"),
        ("demo --screenshot old.csv", ".png"),
    ],
)
def test_a_bad_option_is_named(refused, line, culprit):
    assert culprit in refused(line)


@pytest.mark.parametrize("writer", WRITERS)
def test_an_output_that_cannot_be_written(refused, writer):
    loop = Path(writer.format("loop").split()[-1])
    loop.symlink_to(loop)
    Path(writer.format("folder").split()[-1]).mkdir()
    for name in ("missing/a", "map.json/a", "folder", "loop", "n" * 300):
        assert f"cannot write {name}" in refused(writer.format(name))


def test_replacing_an_output_keeps_its_links_and_permissions(drivengine):
    Path("old.csv").chmod(0o600)
    Path("link.csv").symlink_to("old.csv")
    drivengine("export map.json -o link.csv")
    assert Path("link.csv").is_symlink()
    assert Path("old.csv").read_text().startswith("lane,")
    assert Path("old.csv").stat().st_mode & 0o777 == 0o600


def test_a_write_that_fails_midway_leaves_the_old_output():
    script = """
import resource, sys, matplotlib.figure, drivengine
from drivengine_cli.main import main
drivengine.start_up()
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
for line in sys.argv[1:]:
    sys.argv[1:] = line.split()
    try:
        main()
    except SystemExit as stop:
        print(stop.code)"""
    before, lines = contents(), [writer.format("old") for writer in WRITERS]
    done = subprocess.run([sys.executable, "-c", script, *lines], capture_output=True, text=True)
    assert done.stdout.split() == ["2"] * len(WRITERS)
    assert done.stderr.count("cannot write old.") == len(WRITERS)
    assert "Traceback" not in done.stderr
    assert contents() == before


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_run_that_is_stopped_leaves_the_old_trace(stop):
    before = contents()
    line = "run map.json --cars 5 --seconds 100000 --trace old.csv"
    with subprocess.Popen(
        [*PROGRAM, *line.split()],
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # a background job ignores SIGINT
    ) as process:
        while process.poll() is None and not any(it.stat().st_size for it in Path().glob(".*/*")):
            time.sleep(0.02)
        process.send_signal(stop)
        assert b"Traceback" not in process.communicate()[1]
    assert process.returncode == 128 + stop
    assert contents() == before


def test_a_name_that_the_terminal_cannot_show_is_escaped():
    data = crossroads(setback=4).to_bytes().replace(b"The Cross", "十字路".encode())
    Path("tight.json").write_bytes(data)
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = subprocess.run([*PROGRAM, "check", "tight.json"], capture_output=True, env=environment)
    assert b"\\u5341" in done.stdout
    assert b"Traceback" not in done.stderr
