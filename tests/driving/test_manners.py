"""Lane discipline, merging, gaps, roundabouts, and how one driver differs from the next."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.capacity import measures, sites
from benchmarks.sketch import Sketch
from drivengine import EventKind, Indicator, RoadEditor, Simulation
from drivengine.roads import SetKeepToKerb
from tests.driving import scenes
from tests.driving.scenes import EAST_ARM, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound

DT = 0.1
SIDES = pytest.mark.parametrize("left_hand", [False, True], ids=["right", "left"])


def motorway(lanes, left_hand=False, keeps_to_kerb=True):
    """Returns the editor, and the y of each lane from the kerb inwards."""
    sketch = Sketch(left_hand)
    sketch.road((0, 0), (4000, 0), section=sketch.section(lanes, 0, speed=120 / 3.6))
    sketch.editor.apply(SetKeepToKerb(keeps_to_kerb))
    ys = 3.5 * (np.arange(lanes) - (lanes - 1) / 2)
    return sketch.editor, (-ys if left_hand else ys).tolist()


def at_pace(run, point, factor):
    car = run.spawn(point, 33.3 * factor)
    run.sim.set_personality(car, replace(run.sim.personality_of(car), speed_factor=factor))
    return car


@SIDES
@pytest.mark.parametrize("keeps_to_kerb", [True, False])
def test_a_lone_car_returns_to_the_kerb_unless_the_map_says_not(rig, left_hand, keeps_to_kerb):
    editor, ys = motorway(3, left_hand, keeps_to_kerb)
    run = rig(RoadEditor.from_bytes(editor.to_bytes()).bake(), physical=False)
    car = run.spawn((20, ys[2]), 28.0)
    run.run(30, DT)
    assert run.state(car).position[1] == pytest.approx(ys[0 if keeps_to_kerb else 2], abs=0.1)


def test_the_rule_holds_on_a_streamed_map_and_after_a_restore():
    network = motorway(2, keeps_to_kerb=False)[0].bake()
    copy = Simulation(network)
    copy.restore(Simulation(motorway(2)[0].bake()).snapshot())
    for sim in (copy, Simulation(network.split()[0])):
        assert not sim._runtime.pool.globals.keeps_to_kerb


@SIDES
def test_a_slow_car_in_the_fast_lane_is_passed_on_the_proper_side(rig, left_hand):
    editor, ys = motorway(2, left_hand)
    run = rig(editor.bake(), physical=False)
    slow, fast = at_pace(run, (130, ys[1]), 0.7), at_pace(run, (20, ys[0]), 1.0)
    assert run.run(90, DT, lambda: run.state(fast).position[0] > run.state(slow).position[0])
    assert [run.state(it).position[1] for it in (slow, fast)] == pytest.approx(ys, abs=0.3)
    run.run(15, DT)
    assert run.state(fast).position[1] == pytest.approx(ys[0], abs=0.1)
    run.assert_clean()


@pytest.mark.parametrize("suite", ["signal", "roundabout", "minor_road", "merge"])
def test_capacities_lie_in_their_published_ranges(tmp_path, monkeypatch, suite):
    """Only our own traffic runs."""
    monkeypatch.setattr(sites.Site, "run", lambda *given: [sites.Site.ours(*given)] * 2)
    rows = list(measures.SUITES[suite]((tmp_path, 1)))
    assert len(rows) >= 5
    assert [str(it) for it in rows if it.misses] == []


@SIDES
@pytest.mark.parametrize("to", [EAST_ARM, NORTH_ARM, SOUTH_ARM])
def test_the_exit_from_a_roundabout_is_signalled(rig, left_hand, to):
    sketch = scenes.crossroads("roundabout", setback=30.0, left_hand=left_hand)[0]
    run = rig(sketch.bake(), physical=False)
    start, goal = inbound(WEST_ARM, 80, 0, left_hand), outbound(to, 60, 0, left_hand)
    car = run.spawn(start, 8.0, to=goal)
    assert run.run(60, DT, lambda: run.reported(EventKind.ARRIVED))
    track = run.track(car)
    radius = np.hypot(track["x"], track["y"])
    is_leaving = (np.gradient(radius) > 0) & (radius > 18) & (radius < 25)
    kerb = Indicator.LEFT if left_hand else Indicator.RIGHT
    assert set(track["indicator"][is_leaving]) == {kerb}
    assert track["indicator"][-1] == Indicator.OFF


@pytest.mark.parametrize("radius", [18, 60])
def test_so_is_that_from_an_imported_one_and_no_earlier_exit(rig, tmp_path, monkeypatch, radius):
    monkeypatch.setattr(sites, "RING", radius)
    run = rig(sites.ring((tmp_path, 1)).network, physical=False)
    car = run.spawn((-100, -1.75), 8.0, to=(100, -1.75))
    assert run.run(90, DT, lambda: run.reported(EventKind.ARRIVED))
    track = run.track(car)
    signals = track["indicator"] == Indicator.RIGHT
    assert set(signals[(track["x"] > 0.8 * radius) & (track["y"] > -14) & (track["y"] < -8)]) == {
        True
    }
    assert set(signals[(track["x"] > -8) & (track["x"] < 0)]) == {False}


@pytest.mark.parametrize(("reaction_time", "line_gap"), [(0.0, 0.5), (1.5, 1.8)])
def test_a_driver_stops_and_sets_off_in_its_own_way(rig, reaction_time, line_gap):
    run = rig(scenes.light_on_a_straight(("red", 20), ("green", 30)), physical=False)
    car = run.spawn((-80, 0))
    habits = {"reaction_time": reaction_time, "line_gap": line_gap, "queue_gap": 2.0}
    run.sim.set_personality(car, replace(run.sim.personality_of(car), **habits))
    run.run(19.9)
    assert run.state(car).position[0] + 2.2 == pytest.approx(-line_gap, abs=0.1)
    assert run.run(5, until=lambda: run.state(car).speed > 0.05)
    assert run.time - 20 == pytest.approx(reaction_time + 0.2, abs=0.15)


def test_a_driver_keeps_its_own_line_but_crosses_a_junction_on_the_centre(rig):
    run = rig(scenes.crossroads("priority", reach=500.0)[0].bake(), physical=False)
    car = run.spawn(inbound(WEST_ARM, 480), 12.0, to=outbound(EAST_ARM, 100))
    own = replace(run.sim.personality_of(car), line_offset=0.1, wander=0.15)
    run.sim.set_personality(car, own)
    assert run.run(60, DT, lambda: run.reported(EventKind.ARRIVED))
    track = run.track(car)
    offsets = track["y"] - scenes.LANE_Y
    assert (offsets.min(), offsets.max()) == pytest.approx((-0.05, 0.25), abs=0.03)
    assert np.abs(offsets[np.abs(track["x"]) < 15]).max() < 0.02
