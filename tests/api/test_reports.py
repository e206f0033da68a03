"""`run --report`, `sweep`, and the metrics from C."""

import json
import math
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import lxml.html
import msgspec
import pytest
from c_api import C

from benchmarks.sketch import Sketch
from drivengine import JUNCTION_METRICS, LANE_METRICS, RoadEditor, Simulation
from drivengine_cli.sweep import trials, workers
from drivengine_cli.sweep.journal import Journal
from drivengine_cli.sweep.knee import find_knee
from drivengine_cli.sweep.trials import Outcome, Trial
from drivengine_cli.terminal import UsageError

SWEEP = "sweep map.json --densities 5,20,40 --seeds 2 --warm-up 2 --seconds 8 --hz 10 --json"
MARKUP = "<img src=x onerror=alert(1)>&amp;"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("map.json").write_bytes(RoadEditor.grid_town(1).to_bytes())


@pytest.fixture
def drivengine(drivengine):
    def call(line, *more, status=0):
        said = drivengine(line, *more)
        assert said.status == status, said.err
        return said

    return call


def self_contained(name):
    page = lxml.html.fromstring(Path(name).read_bytes())
    assert page.xpath("//@src | //@href | //img") == []
    assert "url(" not in Path(name).read_text()
    return page


def test_c_gets_the_figures_of_python():
    c, sim = C(), Simulation(RoadEditor.grid_town().bake())
    editor = c.get("de_editor *", "editor_grid_town", c.ffi.NULL)
    network = c.get("de_network *", "editor_bake", editor, c.ffi.NULL)
    handle = c.get("de_sim *", "sim_create", network, c.ffi.NULL)
    sim.populate(50), c.sim_populate(handle, 50, 0)
    sim.start_measuring(), c.sim_start_measuring(handle)
    for _ in range(50):
        sim.step(0.1), c.sim_step(handle, 0.1)
    c.sim_stop_measuring(handle), c.sim_step(handle, 0.1)
    ours, theirs = msgspec.structs.asdict(sim.metrics()), c.get("de_metrics", "sim_metrics", handle)
    assert ours["distance"] > 0
    assert {name: getattr(theirs, name) for name in ours} == ours
    for name, dtype in (("lane_metrics", LANE_METRICS), ("junction_metrics", JUNCTION_METRICS)):
        rows = c.table(dtype, f"de_{name}", f"sim_{name}", handle)
        assert rows.tolist() == getattr(sim, name)().tolist()


def test_the_report_has_the_figures_and_names_stay_text(drivengine):
    document = json.loads(Path("map.json").read_text())
    for junction in document["junctions"].values():
        junction["name"] = MARKUP
    Path(f"{MARKUP}.json").write_text(json.dumps(document))
    line = "run --cars 30 --seconds 20 --hz 10 --json"
    summary = json.loads(drivengine(line, f"{MARKUP}.json", "--report", "page.html").out)
    assert summary["state_hash"] == json.loads(drivengine(line, "map.json").out)["state_hash"]
    page = self_contained("page.html")
    assert page.findtext(".//h1") == f"Traffic on {MARKUP}.json"
    assert page.findtext(".//td").startswith(f"1. {MARKUP} (id ")
    speed = page.xpath("//dt[.='Mean speed']/../dd")[0].text
    assert float(speed.split()[0]) == pytest.approx(summary["mean_speed"], abs=0.06)
    delays = [float(it.text.replace(",", "")) for it in page.xpath("//tr/td[6]")]
    assert delays == sorted(delays, reverse=True)
    assert len(page.xpath("//svg[@id='map']//circle")) == len(delays)
    assert len(page.xpath("//polyline/@points")[0].split()) == 20


def test_a_report_of_nothing_is_still_a_page(drivengine):
    drivengine("run map.json --cars 0 --seconds 0.01 --report page.html")
    assert "None delayed a car." in self_contained("page.html").text_content()


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("run map.json --cars 1 --seconds 1 --report map.json", "must end in .html"),
        ("run map.json --cars 1 --seconds 1 --report no/a.html", "cannot write no/a.html"),
        ("run map.json --cars 1 --seconds 1 --report a.html --trace a.html", "both name"),
        ("sweep map.json -o no/a.html", "cannot write no/a.runs.jsonl"),
        ("sweep map.json --densities 5,,9", "commas between"),
        ("sweep map.json --densities 5;9", "not '5;9'"),
        ("sweep map.json --densities 5,nan", "above 0"),
        ("sweep map.json --densities 5,-1", "above 0"),
        ("sweep map.json --densities 5,5.0", "5 twice"),
        ("sweep map.json --densities 5,150", "too small for a density of 150: only"),
        ("sweep map.json --densities 0.01,5", "would get no car"),
        ("sweep map.json --warm-up nan", "Invalid value"),
        ("sweep map.json --scheduler=", "needs an address"),
        ("sweep map.json --scheduler=tcp://127.0.0.1:1 --jobs 2", "cannot go with"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(drivengine, line, complaint):
    assert complaint in drivengine(line, status=2).err
    assert [it.name for it in Path().iterdir()] == ["map.json"]


def test_usual_densities_that_a_map_cannot_hold_are_left_out(drivengine):
    sketch = Sketch()
    sketch.road((0, 0), (100, 0))
    Path("map.json").write_bytes(sketch.editor.to_bytes())
    said = drivengine("sweep map.json --seeds 1 --seconds 1 --warm-up 0 --jobs 1 --json")
    assert "too small for a density of 2:" in said.err
    assert json.loads(said.out)["levels"][0]["asked"] == 5


def curve(flow, densities, kept=lambda it: it):
    return find_knee(
        [Outcome(Trial(it, 1), kept(it), flow(kept(it)), 0, 0, 0, 0) for it in densities]
    )


def parabola(density):
    """Its slope is a quarter of that at 0 where the density is 30."""
    return 40 * density * (1 - density / 80)


def test_the_knee_of_a_known_curve():
    found = curve(parabola, [0.01, 10, 20, 28, 40, 60])
    assert (found.knee, found.recommended) == (30, 20)
    unlucky = curve(lambda it: parabola(it) - 120 * (it == 15), [0.01, *range(5, 60, 5)])
    assert unlucky.knee == pytest.approx(30, abs=1)


@pytest.mark.parametrize(
    ("found", "why"),
    [
        (curve(parabola, [2, 5, 10, 15]), "still rising"),
        (curve(math.sqrt, [5, 10]), "three densities"),
        (curve(parabola, [35, 45, 55]), "lower densities"),
        (curve(lambda _: 0.0, [5, 10, 20]), "lower densities"),
        (curve(parabola, [2, 5, 10, 20, 40], lambda it: min(it, 11)), "no more than 11.0"),
    ],
)
def test_no_knee_is_invented(found, why):
    assert (found.knee, found.recommended) == (None, None)
    assert why in found.verdict


def test_a_sweep_gives_the_figures_of_plain_runs_on_any_number_of_cores(drivengine):
    alone = drivengine(f"{SWEEP} --jobs 1").out
    assert drivengine(f"{SWEEP} --jobs 2 -o other.html").out == alone
    sim = Simulation(RoadEditor.grid_town(1).bake(), seed=2)
    sim.set_density(40)
    for step in range(100):
        if step == 20:
            sim.start_measuring()
        sim.step(0.1)
    assert json.loads(alone)["runs"][-1]["flow"] == sim.metrics().flow > 0
    assert len(self_contained("sweep.html").xpath("//circle")) == 2 * 6


def test_a_sweep_resumes_after_a_torn_line_and_takes_nothing_of_another(drivengine):
    whole, journal = drivengine(f"{SWEEP} --jobs 1").out, Path("sweep.runs.jsonl")
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"\xff\0\n" + b"".join(lines[:3]) + lines[3][:-20])
    resumed = drivengine(f"{SWEEP} --jobs 1")
    assert (resumed.out, "3 of 6 runs" in resumed.err) == (whole, True)
    assert "passing over line 1 and 1 more of sweep.runs.jsonl" in resumed.err
    assert "6 of 6 runs" in drivengine(f"{SWEEP} --jobs 1").err
    others = [
        drivengine(f"{SWEEP} --jobs 1 {it}") for it in ("--hz 5", "--seconds 4", "--warm-up 0")
    ]
    Path("map.json").write_bytes(RoadEditor.grid_town(2).to_bytes())
    for other in [*others, drivengine(f"{SWEEP} --jobs 1")]:
        assert "runs are in" not in other.err
        assert other.out != whole


def test_a_journal_is_read_after_an_editor_or_a_tool_has_saved_it(capfd):
    path, study = Path("sweep.runs.jsonl"), trials.Study(b"", 2.0, 8.0, 10.0, "")
    runs = [Outcome(Trial(5.0, seed), 4.75, 151.5, 8.25, 0.375, 2, 0) for seed in (1, 2)]
    for run in runs:
        Journal(path, study).add(run)
    text = path.read_text().replace('"seed":1', '"seed":1.0').replace("151.5", '"151.5"')
    path.write_text(text.replace("\n", "\r\n \r\n"), "utf-8-sig", newline="")
    assert list(Journal(path, study).outcomes.values()) == runs
    assert capfd.readouterr().err == ""
    path.write_text(text.replace('"151.5"', '"NaN"', 1))
    assert list(Journal(path, study).outcomes.values()) == runs[1:]
    assert "passing over line 1 of" in capfd.readouterr().err


def test_a_killed_sweep_leaves_no_process_and_resumes(drivengine):
    line, journal = f"{SWEEP} --seconds 60 --seeds 8 --jobs 2", Path("sweep.runs.jsonl")
    command = [sys.executable, "-m", "drivengine_cli", *line.split()]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (journal.exists() and b"\n" in journal.read_bytes()):
            time.sleep(0.005)
        process.kill()
        process.communicate(timeout=60)  # the pipe closes only when the workers have gone too
    assert process.returncode == -signal.SIGKILL
    resumed = drivengine(line)
    assert "of 24 runs" in resumed.err
    assert len(json.loads(resumed.out)["runs"]) == 24


def test_no_more_processes_are_asked_of_windows_than_it_allows(monkeypatch):
    def size_of(pool, *_):
        (future := Future()).set_result(pool._max_workers)
        return future

    study = trials.study_of(RoadEditor.grid_town(1), 0, 1, 10)
    with monkeypatch.context() as patch:
        patch.setattr(ProcessPoolExecutor, "submit", size_of)  # so that none is started
        patch.setattr(sys, "platform", "win32")  # by which the pool itself checks its size
        sizes = set(workers.on_this_machine(study, [Trial(5, it) for it in range(99)], 64))
    assert sizes == {61}


@contextmanager
def started(*arguments, **options):
    with subprocess.Popen([sys.executable, "-m", *arguments], **options) as process:
        try:
            yield process
        finally:
            process.kill()


def dask(program, *arguments, **options):
    # Even with no dashboard, it serves its health over HTTP, by default to everyone.
    private = "--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"
    module = f"distributed.cli.dask_{program}"
    return started(module, *arguments, *private, stderr=subprocess.DEVNULL, **options)


@pytest.mark.parametrize(
    ("lost", "complaint"),
    [("worker", "has had no worker for 3 s"), ("scheduler", "connection to the scheduler at")],
)
def test_a_sweep_says_what_of_its_cluster_was_lost_and_keeps_its_runs(lost, complaint):
    import distributed

    journal, card = Path("sweep.runs.jsonl"), "--scheduler-file=scheduler.json"
    with (
        dask("scheduler", "--port=0", card) as scheduler,
        dask("worker", "--nthreads=1", "--no-nanny", card) as worker,
    ):
        with distributed.Client(scheduler_file="scheduler.json", timeout=60) as client:
            client.wait_for_workers(1, timeout=60)
            line = (
                f"{SWEEP} --seconds 60 --seeds 99 --wait 3 --scheduler {client.scheduler.address}"
            )
        with started("drivengine_cli", *line.split(), stderr=subprocess.PIPE, text=True) as sweep:
            while sweep.poll() is None and not (journal.exists() and b"\n" in journal.read_bytes()):
                time.sleep(0.005)
            {"worker": worker, "scheduler": scheduler}[lost].kill()
            said = sweep.communicate(timeout=60)[1]
    assert sweep.returncode == 2
    assert complaint in said
    assert "Traceback" not in said
    assert "version" not in said
    assert json.loads(journal.read_text().splitlines()[0])["outcome"]["flow"] > 0


def test_a_cluster_gives_the_same_numbers(drivengine, tmp_path_factory):
    import distributed

    options = {"host": "127.0.0.1", "dashboard_address": None, "protocol": "tcp://"}
    options["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, processes=False, **options) as cluster:
        line = f"{SWEEP} --scheduler {cluster.scheduler_address}"
        assert "has no worker" in drivengine(f"{line} --wait 0.5", status=2).err
        elsewhere = tmp_path_factory.mktemp("elsewhere")
        with dask("worker", cluster.scheduler_address, "--nthreads=2", "--no-nanny", cwd=elsewhere):
            remote = drivengine(f"{line} --wait 60").out
            study = trials.study_of(RoadEditor.grid_town(1), 0, 1, 10)
            stale = msgspec.structs.replace(study, code="older")
            with (
                workers.connect(cluster.scheduler_address, 60) as client,
                pytest.raises(UsageError, match="another version"),
            ):
                next(workers.on_a_cluster(stale, [Trial(5, 1)], client, 60))
    assert remote == drivengine(f"{SWEEP} --jobs 1 -o local.html").out


def test_a_scheduler_that_is_not_there_is_named(drivengine):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        said = drivengine(f"{SWEEP} --scheduler {address} --wait 0.3", status=2)
    assert f"cannot reach a Dask scheduler at {address}" in said.err


def test_the_missing_extra_is_named(drivengine, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert '".[cluster]"' in drivengine(f"{SWEEP} --scheduler tcp://127.0.0.1:1", status=2).err
