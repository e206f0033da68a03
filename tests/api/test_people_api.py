"""People with saving, streaming, edits, frames, the mirror and bad arguments."""

import math

import numpy as np
import pytest
from api_scenes import crossroads, editor_of, road, run_for
from streamed import FRAMES, Game, loaded, split_town, town, viewer

from drivengine import (
    PERSON_STATE,
    Activity,
    Area,
    ArgumentError,
    CommandError,
    Pose,
    Recording,
    RoadEditor,
    Simulation,
    UnknownIdError,
    WalkwayKind,
)
from drivengine.host import PeopleMirror
from drivengine.roads import AddCrossing, RemoveCrossing, RemoveRoad
from tests.street_life.streets import people_of


def stage(sim):
    """One of everything. Returns the person who is sent across the town."""
    sim.populate(80), sim.populate_people(300)
    run_for(sim, 20, 0.05)
    own, (fallen, gone) = sim.add_person((60, 5, 0)), people_of(sim)["person"][:2]
    assert sim.send_person(own, (300, 249, 0))
    sim.take_over_person(fallen, Pose((180, -2, 0), 1.0))
    sim.remove_person(gone)
    sim.report_threat(Area((360, 360, 0), 80))
    run_for(sim, 3, 0.05)
    sim.hand_back_person(fallen)
    return own


def position_of(sim, person):
    people = people_of(sim)
    return people["position"][people["person"] == person][0]


def test_a_snapshot_and_two_threads_give_the_same_run():
    sim, restored, threaded = Simulation(town()), Simulation(town()), Simulation(town(), threads=2)
    stage(sim), stage(threaded)
    restored.restore(sim.snapshot())
    for it in (sim, restored, threaded):
        run_for(it, 60, 0.05)
    assert sim.state_hash() == restored.state_hash() == threaded.state_hash()
    assert (people_of(sim) == people_of(restored)).all()
    assert len(people_of(sim)) == 301


def test_a_snapshot_without_people_leaves_none():
    sim = Simulation(town())
    empty, before = sim.snapshot(), sim.state_hash()
    stage(sim)
    sim.restore(empty)
    assert (len(people_of(sim)), sim.state_hash()) == (0, before)


def test_a_recording_verifies_and_shows_the_people():
    sim = Simulation(town())
    sim.start_recording()
    stage(sim)
    then, now = people_of(sim), sim.stats().time
    run_for(sim, 2, 0.05)
    recording = Recording.from_bytes(sim.stop_recording())
    verdict, shown = recording.verify(), recording.people_at(now)
    assert (verdict.difference, verdict.state_hash) == (None, sim.state_hash())
    _, ours, theirs = np.intersect1d(then["person"], shown["person"], return_indices=True)
    assert len(ours) >= 300
    assert np.abs(then["position"][ours] - shown["position"][theirs]).max() < 0.3
    assert len(recording.walk_signals_at(now)) == len(sim.walk_signal_buffer()) > 0


def test_people_outlast_another_bake_and_new_roads_where_they_stand():
    manifest, regions = split_town()
    own, before = stage(sim := loaded(manifest, regions, regions)), people_of(sim)
    manifest, regions = town().split(400)
    other = loaded(manifest, regions, regions)
    other.restore(sim.snapshot())
    other.set_network(RoadEditor.grid_town(5).bake())
    assert people_of(other)["position"] == pytest.approx(before["position"], abs=1e-6)
    run_for(other, 700, 0.1)
    assert math.dist(position_of(other, own), (300, 249, 0)) < 2


def test_people_keep_round_a_viewer_who_streams_the_map():
    manifest, regions = split_town()
    game = Game(sim := Simulation(manifest), regions.get)
    sim.write_viewers(viewer((60, 0, 2)))
    game.run(1)
    sim.populate(40), sim.populate_people(100, reach=100)
    before = people_of(sim)
    for step in range(1, 800):
        sim.write_viewers(viewer(eye := (60 + 0.6 * step, 0.7 * step, 2)))
        game.run(0.1)
        people = people_of(sim)
        _, old, new = np.intersect1d(before["person"], people["person"], return_indices=True)
        assert np.abs(people["position"][new] - before["position"][old]).max() < 0.5
        for come_or_gone in (np.delete(people, new), np.delete(before, old)):
            assert (np.linalg.norm(come_or_gone["position"] - eye, axis=1) > 24).all()
        before = people
    assert len(people) > 90
    assert np.linalg.norm(people["position"] - eye, axis=1).max() < 135
    game.assert_clean()


def test_one_whose_road_is_removed_walks_to_another():
    editor = crossroads("priority")
    sim = Simulation(editor.bake())
    person = sim.add_person((30, 4.5, 0))
    editor.apply(RemoveRoad(1))
    sim.set_network(editor.bake())
    assert position_of(sim, person)[0] == pytest.approx(30)
    run_for(sim, 40, 0.1)
    assert position_of(sim, person)[0] < 15


@pytest.mark.parametrize("name", FRAMES)
def test_people_speak_the_hosts_frame(name):
    frame, point, yaw = FRAMES[name]
    sim, metre = Simulation(town(), frame=frame), frame.units_per_metre
    person = sim.add_person(point(30, 9), 1.5 * metre)
    sim.send_person(person, point(90, 9))
    run_for(sim, 10, 0.1)
    (row,) = people_of(sim)
    assert row["position"] == pytest.approx(point(44.7, 8.6, 0.15), abs=0.8 * metre)
    assert (row["speed"], row["distance"] / 10) == pytest.approx((1.5 * metre,) * 2, rel=0.05)
    assert row["yaw"] == pytest.approx(yaw(0), abs=0.02)
    sim.take_over_person(person, Pose(point(1, 2, 3), yaw(30)))
    (row,) = people_of(sim)
    assert (*row["position"], row["yaw"]) == pytest.approx((*point(1, 2, 3), yaw(30)))


def test_the_mirror_tells_who_comes_and_goes():
    sim, shown = Simulation(town()), set()
    mirror = PeopleMirror(sim, lambda row: shown.add(int(row["person"])), shown.remove)
    for count in (0, 10, 200, 30, 0):
        sim.populate_people(count)
        sim.step(0.1)
        assert {*mirror.update()["person"].tolist()} == shown
        assert len(shown) == count


def test_a_place_that_no_pavement_leads_to_changes_nothing():
    sim = Simulation(editor_of(road((0, 0), (100, 0))).bake())
    assert sim.add_person((50, 80, 0)) is None
    person, before = sim.add_person((50, 4, 0)), sim.state_hash()
    assert not sim.send_person(person, (50, -4, 0))
    assert not sim.send_person(person, (50, 80, 0))
    assert sim.state_hash() == before
    assert sim.send_person(person, None)
    run_for(sim, 2)
    assert people_of(sim)["activity"] == Activity.WALKING.value


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda sim, _: sim.populate_people(-1), ArgumentError, "count"),
        (lambda sim, _: sim.populate_people(1 << 40), ArgumentError, "1048576"),
        (lambda sim, _: sim.populate_people(5, reach=1), ArgumentError, "reach"),
        (lambda sim, _: sim.add_person((math.nan, 0, 0)), ArgumentError, "position"),
        (lambda sim, _: sim.add_person((0, 0, 0), 9), ArgumentError, "pace"),
        (lambda sim, it: sim.remove_person(it + 1), UnknownIdError, "no person"),
        (lambda sim, _: sim.send_person(-3, None), UnknownIdError, "no person"),
        (lambda sim, it: sim.take_over_person(it, (0, 0, 0)), ArgumentError, "pose"),
        (lambda sim, _: sim.read_people(np.zeros(0, PERSON_STATE)), ArgumentError, "1"),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(call, error, words):
    sim = Simulation(town())
    person, before = sim.add_person((60, 5, 0)), sim.state_hash()
    with pytest.raises(error, match=words):
        call(sim, person)
    assert sim.state_hash() == before


def crossings_of(editor):
    """The kind and the middle of each, rounded to metres."""
    ways = editor.bake().walkways()
    ways = ways[ways["kind"] >= WalkwayKind.UNMARKED.value]
    each = (ways[ways["walkway"] == it] for it in np.unique(ways["walkway"]))
    return {(it["kind"][0], *it["position"][[0, -1], :2].mean(axis=0).round()) for it in each}


def test_commands_add_replace_and_remove_crossings():
    editor = editor_of(road((0, 0), (100, 0)))
    editor.apply(AddCrossing(1, (30, 2, 0)), AddCrossing(1, (70, 0, 0)))
    editor.apply(AddCrossing(1, (72, 0, 0), "unmarked"))
    both = {(WalkwayKind.ZEBRA, 30, 0), (WalkwayKind.UNMARKED, 72, 0)}
    assert crossings_of(RoadEditor.from_bytes(editor.to_bytes())) == both
    editor.apply(RemoveCrossing(1, (0, 0, 0)))
    assert crossings_of(editor) == {(WalkwayKind.UNMARKED, 72, 0)}
    editor.undo()
    with pytest.raises(CommandError, match="lies 90 m from road 1"):
        editor.apply(AddCrossing(1, (50, 90, 0)))
    assert crossings_of(editor) == both


@pytest.mark.parametrize(
    ("control", "kind"),
    [
        ("priority", WalkwayKind.UNMARKED),
        ("all_way_stop", WalkwayKind.ZEBRA),
        ("signals", WalkwayKind.SIGNALLED),
    ],
)
def test_each_arm_gets_a_crossing_unless_told_otherwise(control, kind):
    editor = crossroads(control)
    assert [it[0] for it in crossings_of(editor)] == [kind] * 4
    editor.apply(AddCrossing(1, (12, 0, 0), "none"))
    assert len(left := crossings_of(editor)) == 3
    assert max(it[1] for it in left) == 0
