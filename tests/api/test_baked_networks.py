"""A network as bytes, and a game that has nothing to bake with."""

import importlib
import re
from functools import partial
from pathlib import Path

import msgspec
import numpy as np
import pytest
from api_scenes import FIXTURES, python

from drivengine import UNREAL, MapError, Network, Recording, RoadEditor, Simulation
from drivengine.abi.sdk.imports import imported_modules
from drivengine.roads import AddZone, Zone
from drivengine_core.lanes.stored import envelope

TABLES = "lanes", "lane_points", "conflicts", "batches", "lines", "surface", "markings"


def zoned_town():
    editor = RoadEditor.organic_town(2, left_hand=True)
    editor.apply(AddZone(Zone("middle", ((-90, -90, 0), (90, -90, 0), (0, 90, 0)))))
    return editor


@pytest.fixture(scope="module")
def data():
    return zoned_town().bake().to_bytes()


def hash_after_a_drive(network):
    sim = Simulation(network)
    sim.populate(10)
    for _ in range(20):
        sim.step(0.5)
    return sim.state_hash()


@pytest.mark.parametrize(
    "make",
    [
        zoned_town,
        RoadEditor,
        lambda: RoadEditor.from_bytes((FIXTURES / "signalled_fork.xodr").read_bytes()),
    ],
)
def test_a_network_comes_back_whole(make):
    baked = make().bake().in_frame(UNREAL)
    loaded = Network.from_bytes(baked.to_bytes(), frame=UNREAL)
    for name in TABLES:
        assert np.array_equal(getattr(loaded, name)(), getattr(baked, name)()), name
    assert (loaded.lights() == baked.lights()).all()
    assert (loaded.problems(), loaded.left_hand) == (baked.problems(), baked.left_hand)
    assert loaded.to_bytes() == baked.to_bytes()


def test_it_drives_splits_and_records_as_the_bake_does(data):
    baked, loaded = zoned_town().bake(), Network.from_bytes(data)
    assert hash_after_a_drive(loaded) == hash_after_a_drive(baked)
    assert loaded.split()[1] == baked.split()[1]
    sim = Simulation(loaded)
    sim.start_recording()
    sim.populate(5)
    sim.step(1.0)
    verdict = Recording.from_bytes(sim.stop_recording()).verify()
    assert (verdict.difference, verdict.state_hash) == (None, sim.state_hash())


def without_a_point(data):
    stored = envelope.opened("baked network", data, dict)[1]
    points = stored["tables"]["points"]
    points["rows"] = points["rows"][: -len(points["rows"]) // sum(points["counts"])]
    points["counts"][int(np.argmax(points["counts"]))] -= 1
    return envelope.sealed("baked network", b"", msgspec.msgpack.encode(stored))


def with_a_row_in_the_next_chunk(table, data):
    stored = envelope.opened("baked network", data, dict)[1]
    counts = stored["tables"][table]["counts"]
    giver = int(np.flatnonzero(counts)[0])
    counts[giver], counts[giver + 1] = counts[giver] - 1, counts[giver + 1] + 1
    return envelope.sealed("baked network", b"", msgspec.msgpack.encode(stored))


def with_a_name_that_is_no_text(data):
    content = msgspec.msgpack.encode(envelope.opened("baked network", data, dict)[1])
    return envelope.sealed("baked network", b"", content.replace(b"\xa6middle", b"\xa6\xffiddle"))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[:-1], "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "checksum"),
        (lambda data: data[:8] + b"\x09" + data[9:], "another version"),
        (lambda data: Network.from_bytes(data).split()[0].to_bytes(), "but a manifest"),
        (lambda _: b"", "not a baked network"),
        (without_a_point, "do not fit"),
        (partial(with_a_row_in_the_next_chunk, "points"), "do not fit"),
        (partial(with_a_row_in_the_next_chunk, "conflicts"), "do not fit"),
        (with_a_name_that_is_no_text, "malformed"),
    ],
)
def test_other_bytes_are_refused(data, damage, words):
    with pytest.raises(MapError, match=words):
        Network.from_bytes(damage(data))


def test_it_is_no_map_to_edit(data):
    with pytest.raises(MapError, match="baked network"):
        RoadEditor.from_bytes(data)


GAME = """
import sys
data = open(sys.argv[1], "rb").read()
sys.modules.update(dict.fromkeys(["drivengine._editor", "scipy", "shapely", "lxml", "numba"]))
import numpy as np
import drivengine as de
import drivengine.abi.binding

de.start_up()
sys.addaudithook(lambda event, details: event in ("open", "import") and print(event, details[0]))
network = de.Network.from_bytes(data, frame=de.GODOT)
manifest, regions = network.split(100.0)
network.surface_glb(), network.lines(), network.lights(), network.zones_at((0, 0, 0))
for roads in network, manifest:
    sim = de.Simulation(roads, frame=de.GODOT)
    sim.start_recording()
    for region in regions.values() if roads is manifest else ():
        sim.load_region(region)
    sim.write_viewers(np.array([((0, 2, 0), (0, 0, 0), (1, 0, 0), 1.5, 50)], de.VIEWER))
    sim.start_measuring(), sim.populate(20)
    place = sim.random_place(1)
    scene = sim.pose_of(place).position
    sim.report_incident(de.Incident(kind=de.IncidentKind.FIRE, position=scene))
    cars = sim.car_buffer()
    for _ in range(100):
        sim.step(0.2), sim.read_cars(cars)
    sim.set_destination(cars[0].car, place), sim.explain(cars[0].car), sim.metrics()
    sim.close_area(de.Area((0, 0, 0), 20)), sim.clear_area(de.Area((0, 0, 0), 20))
    sim.restore(sim.snapshot())
    recording = de.Recording.from_bytes(sim.stop_recording())
    recording.cars_at(1.0)
    try:
        print(recording.verify().difference)
    except de.DrivEngineError as error:
        print(type(error).__name__)
"""


def test_a_game_needs_no_authoring_and_opens_no_file(data, tmp_path):
    (tmp_path / "town.baked").write_bytes(data)
    assert python(GAME, tmp_path / "town.baked").splitlines() == ["NotIncludedError", "None"]


def test_a_game_does_no_linear_algebra_for_which_it_would_need_blas():
    uses_blas = re.compile(r" @ |@=|\b(v?dot|matmul|inner|tensordot)\(|linalg\.(?!norm\(.*axis=)")
    ours = [it for it in imported_modules(game_only=True) if it.startswith("drivengine")]
    assert len(ours) > 100
    for name in ours:
        source = Path(importlib.import_module(name).__file__).read_text("utf-8")
        assert not uses_blas.search(source), name
