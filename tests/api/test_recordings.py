"""Recording a run, looking at it, and running it again."""

import random

import msgspec
import numpy as np
import pytest
from api_scenes import DT, FIXTURES, cars_of, run_for, signals_of, transform_row
from streamed import Game, split_town, viewer
from test_snapshots import busy, grid, meddle

from benchmarks.towns import mixed_town
from drivengine import (
    TRANSFORM,
    UNREAL,
    ArgumentError,
    Manifest,
    Recording,
    RoadEditor,
    SaveError,
    Simulation,
    Transform,
)
from drivengine_core.runtime.inputs import Input
from drivengine_core.saving import blocks, log, tracks
from tests.driving.rig import Rig


def recorded(seconds=3, takes_every=0.5):
    sim = busy(cars=20, seconds=2)
    sim.start_recording()
    pieces = []
    for _ in range(round(seconds / takes_every)):
        run_for(sim, takes_every)
        pieces.append(sim.take_recording())
    return sim, [*pieces, sim.stop_recording()]


def test_a_physical_run_is_run_again_without_physics():
    scene = Rig(grid())
    scene.sim.start_recording()
    scene.sim.populate(30, physical=20)
    scene.run(5)
    for y in (-1.75, -5.25):
        scene.park_player((70, y))
        scene.adopt((60, y), speed=25.0)  # too fast to stop
    scene.run(5)
    scene.host.close()
    recording = Recording.from_bytes(scene.sim.stop_recording())
    verdict = recording.verify()
    assert scene.sim.stats().contacts > 0
    assert (verdict.steps, verdict.difference) == (recording.steps, None) == (600, None)
    assert verdict.state_hash == recording.state_hash == scene.sim.state_hash()


def test_every_kind_of_call_is_recorded_edits_and_restores_too():
    rng, editor = random.Random(5), mixed_town().editor
    sim = busy(editor.bake(), 100, 5)
    sim.start_recording()
    for number in range(60):
        meddle(sim, rng, editor)
        run_for(sim, 0.3, 0.1)
        if number % 20 == 0:
            saved = sim.snapshot()
            run_for(sim, 1, 0.1)
            sim.restore(saved)
    recording = Recording.from_bytes(sim.stop_recording())
    assert recording.verify().state_hash == sim.state_hash()
    assert len(recording.road_changes()) > 1
    assert recording.document_at(recording.duration) == editor.to_bytes()
    assert recording.document_at(0.0) == mixed_town().editor.to_bytes()


def test_every_input_has_a_name_and_types_that_can_be_stored():
    assert {it.__name__ for it in Input.__subclasses__()} == log.INPUTS.keys()
    for name, kind in log.INPUTS.items():
        for field, hint in log._types_of(kind).items():
            if name != log.NEW_ROADS and field not in log.TABLE_FIELDS:
                assert "CustomType" not in repr(msgspec.inspect.type_info(hint)), (name, field)


@pytest.mark.parametrize("is_from_bytes", [False, True])
def test_a_streamed_run(is_from_bytes):
    manifest, regions = split_town()
    sim = Simulation(Manifest.from_bytes(manifest.to_bytes()) if is_from_bytes else manifest)
    sim.start_recording()
    sim.write_viewers(viewer((60, 0, 0)))
    sim.populate(20)
    Game(sim, regions.get).run(5)
    recording = Recording.from_bytes(sim.stop_recording())
    assert recording.verify().state_hash == sim.state_hash()
    assert (recording.document_at(0.0) is None) == is_from_bytes
    with pytest.raises(ArgumentError, match="regions are loaded"):
        sim.start_recording()


def test_it_shows_what_was_shown_at_any_moment_and_in_any_frame():
    sim = busy()
    sim.start_recording()
    seen = []
    for step in range(300):
        sim.write_viewers(viewer((step * DT * 10, 0, 2)))
        sim.step(DT)
        seen.append(((step + 1) * DT, cars_of(sim), signals_of(sim)))
    recording = Recording.from_bytes(sim.stop_recording())
    assert (recording.seed, recording.duration) == (3, pytest.approx(5.0))
    for step, (time, cars, signals) in reversed(list(enumerate(seen))):
        shown = recording.cars_at(time + 1e-9)
        if step % 3 == 2:  # when a picture was taken
            assert (shown[["car", "indicator"]] == cars[["car", "indicator"]]).all()
            assert (recording.signals_at(time + 1e-9)["colour"] == signals["colour"]).all()
        stays = np.isin(cars["car"], recording.cars_at(time + 0.05)["car"])
        _, ours, theirs = np.intersect1d(shown["car"], cars["car"][stays], return_indices=True)
        shown, cars = shown[ours], cars[stays][theirs]
        assert len(shown) > 50
        assert np.abs(shown["position"] - cars["position"]).max() < 0.01
        assert np.abs(np.sin(shown["yaw"] - cars["yaw"])).max() < 0.01
    assert recording.viewers_at(2.0)["position"][0, 0] == pytest.approx(20, abs=0.2)
    far_east = recording.in_frame(UNREAL).cars_at(99.0)["position"][:, 0]
    assert far_east == pytest.approx(100 * seen[-1][1]["position"][:, 0], abs=0.1)


def test_recording_changes_nothing():
    plain = busy(cars=20, seconds=2)
    run_for(plain, 3)
    assert recorded()[0].state_hash() == plain.state_hash()


def test_a_crash_loses_only_what_had_not_been_taken():
    _, pieces = recorded()
    for cut in (1, 30, len(pieces[4]) - 1):
        recording = Recording.from_bytes(b"".join(pieces[:4]) + pieces[4][:cut])
        assert (recording.duration, recording.state_hash) == (pytest.approx(2.0), None)
        assert (recording.verify().steps, recording.verify().difference) == (120, None)
    assert Recording.from_bytes(b"".join(pieces[:2] + pieces[3:])).duration == pytest.approx(1.0)


def test_the_first_step_that_differs_is_named():
    _, pieces = recorded()
    block = blocks.block_at("recording", memoryview(pieces[2]), 0)
    label, draft = block.read_label(log.Label), blocks.Draft("recording")
    packed, content = block.read_after(label.packed_size, log.Content[tracks.Track])
    draft.add(packed)
    content.inputs[4][1]["dt"] += 1e-9
    pieces[2] = draft.sealed(content, label)
    verdict = Recording.from_bytes(b"".join(pieces)).verify()
    assert (verdict.steps, verdict.difference.step) == (64, 65)
    assert verdict.difference.time == pytest.approx(65 * DT)


def test_what_is_no_recording_is_refused():
    sim, pieces = recorded(1)
    for data, message in [
        (b"", "not a recording"),
        (sim.snapshot(), "but a snapshot"),
        (pieces[0][:100], "cut short"),
        (b"".join(pieces[1:]), "beginning is missing"),
    ]:
        with pytest.raises(SaveError, match=message):
            Recording.from_bytes(data)
    with pytest.raises(ArgumentError, match="no recording"):
        sim.take_recording()


@pytest.mark.parametrize("version", range(1, blocks.VERSIONS["recording"] + 1))
def test_every_format_still_plays(version):
    recording = Recording.from_bytes((FIXTURES / f"recording_v{version}.bin").read_bytes())
    assert (recording.duration, recording.steps) == (pytest.approx(2.0), 20)
    assert RoadEditor.from_bytes(recording.document_at(0.0)).road_ids()
    before, after = recording.cars_at(0.0), recording.cars_at(2.0)
    assert len(before) == len(after) == 14
    assert np.linalg.norm(after["position"] - before["position"], axis=1).max() > 10
    assert len(recording.signals_at(1.0)) > 0
    verdict = recording.verify()  # a later driver may drive otherwise, but every input is read
    assert verdict.steps == 20 or "another place" in verdict.difference.reason


def test_a_physical_car_takes_under_fourteen_bytes_a_frame():
    """That is 100 MB for 200 cars in ten minutes."""
    scene = Rig(RoadEditor.grid_town(3).bake())
    scene.sim.populate(80, physical=80)
    scene.run(5)
    scene.sim.start_recording()
    scene.sim.take_recording()
    scene.run(5)
    assert len(scene.sim.stop_recording()) < 13.8 * 80 * 300
    scene.host.close()


def tracked(tables, grains):
    packed = bytearray()

    def store(data):
        packed.extend(data)
        return len(packed) - len(data), len(packed)

    tracker = tracks.Tracker(tables[0].dtype, grains, store)
    for table in tables:
        tracker.add(table)
    return tracker.track, packed


def random_transforms(rng):
    table = np.zeros(rng.choice([0, 1, 5, 5, 5, 9]), TRANSFORM)
    table["car"], table["grounded"] = rng.integers(1, 12, len(table)), rng.random(len(table)) < 0.5
    for name in ("position", "rotation", "velocity"):
        shape = table[name].shape
        table[name] = rng.normal(size=shape) * 10.0 ** rng.integers(-9, 9, shape)
    return table


@pytest.mark.parametrize("seed", range(5))
def test_tables_come_back_as_they_were_but_for_the_rounding_asked_for(seed):
    rng = np.random.default_rng(seed)
    tables = [random_transforms(rng) for _ in range(60)]
    track, packed = tracked(tables, {"position": 1024})
    for table, found in zip(tables, track.tables(TRANSFORM, memoryview(packed)), strict=True):
        table["position"] = np.rint(table["position"] * 1024) / 1024
        assert (found == table).all()


def test_damaged_tables_are_refused_or_read_but_never_crash():
    rng, refused = np.random.default_rng(1), 0
    track, packed = tracked([random_transforms(rng) for _ in range(8)], {})
    for _ in range(300):
        damaged = packed[: rng.choice([len(packed), len(packed) - 3])]
        damaged[rng.integers(len(damaged))] = rng.choice([0, 127, 128, 255])
        try:
            track.tables(TRANSFORM, memoryview(damaged))
        except (ValueError, IndexError):
            refused += 1
    assert refused > 150
    with pytest.raises(ValueError, match="share their bytes"):
        tracks.Track(track.traits, track.pieces * 2)


def test_the_host_reads_back_exactly_the_transform_that_it_wrote_after_a_restore_too():
    sim = Simulation(grid())
    car = sim.adopt(Transform((10.0, 0.0, 0.0), (0, 0, 0, 1)))
    row = transform_row(
        car, (10.123456789, 0.1, 0.3), (0, 0, np.sin(0.1), np.cos(0.1)), (0.7, 0, 0)
    )
    sim.write_transforms(row)
    for _ in range(2):
        state = cars_of(sim)[0]
        assert all((state[it] == row[it]).all() for it in ("position", "rotation", "velocity"))
        assert state.yaw == pytest.approx(0.2, abs=1e-12)
        sim.restore(sim.snapshot())
