"""A short cut of the gauntlet, and the kinds of touch that it has found."""

import random

import numpy as np
import pytest

from benchmarks.gauntlet.referee import Referee, judge
from benchmarks.gauntlet.trials import TRIALS
from benchmarks.sketch import Sketch
from drivengine import RoadEditor, VehicleClass
from drivengine.roads import SetLanes
from drivengine_cli.maps import open_map
from tests.driving import scenes
from tests.driving.rig import SEEDS


def assert_clean(trial, seconds):
    report = judge(trial, seconds)
    assert report["faults"] == {}, report["first"]
    assert report["mean_speed"] > 2.0


@pytest.mark.parametrize("left_hand", [False, True], ids=["right", "left"])
@pytest.mark.parametrize("trial", TRIALS)
def test_an_organic_town_is_clean(trial, left_hand):
    network = RoadEditor.organic_town(3, seed=3, left_hand=left_hand).bake()
    assert_clean(TRIALS[trial](network, 1 + left_hand), 150)


@pytest.mark.parametrize(
    ("name", "trial"),
    [
        *(("xodr/two_plus_one.xodr", it) for it in ("dense", "sirens", "watched")),
        ("xodr/left_hand_network.xodr", "blockers"),
        ("xodr/carla_town04.xodr", "player"),
        *(("xodr/poly3_signals.xodr", it) for it in ("sirens", "panic")),
        ("sumo/bologna_joined.net.xml", "watched"),
    ],
)
def test_a_real_map_is_clean(shared_maps, name, trial):
    assert_clean(TRIALS[trial](open_map(shared_maps / name).bake(), 1), 270)


def test_the_referee_sees_a_touch_a_lock_and_a_pop():
    trial = TRIALS["watched"](RoadEditor.grid_town(1).bake(), 1)
    trial.longest_wait, faults = 5.0, Referee(trial).faults(60)
    trial.sim.set_traffic_enabled(False)
    assert next(faults).kind == "stuck"
    ahead = trial.viewer[0]["position"] + 30 * trial.viewer[0]["direction"] - (0, 0, 2)
    place = trial.sim.transform_of(int(trial.cars["car"][0]))
    for _ in range(2):
        trial.sim.adopt(type(place)(tuple(ahead), place.rotation))
    assert {"pops", "collisions"} <= {it.kind for it in faults}


@pytest.mark.parametrize("seed", SEEDS)
def test_taking_lanes_away_puts_no_two_cars_in_one_place(rig, seed):
    editor, draws = RoadEditor.grid_town(2), random.Random(seed)
    run = rig(editor.bake(), seed, physical=False)
    run.sim.populate(60)
    for road in draws.sample(editor.road_ids(), 5):
        run.run(12, 0.1)
        editor.apply(SetLanes(road, 1, 1))
        run.sim.set_network(editor.bake())
    run.run(12, 0.1)
    run.assert_apart()


@pytest.mark.parametrize("gap", np.arange(2.0, 14.0, 2.0))
def test_a_truck_pulls_out_from_behind_a_wreck_without_clipping_a_bus(rig, gap):
    run = rig(scenes.straight_road(2, 0), physical=False)
    run.obstacles((150, -1.75, 12.0, 2.5))
    trucks = [run.spawn((139 - gap - 12 * k, -1.75), kind=VehicleClass.TRUCK) for k in range(2)]
    for _ in range(12):
        run.spawn((100, 1.75), 3.0, VehicleClass.BUS)
        run.run(8, 0.1)
    assert not any(run.sim.has_car(it) and run.state(it).position[0] < 150 for it in trucks)
    run.assert_apart()


def test_a_lane_change_minds_a_fast_car_several_short_lanes_back(rig):
    sketch = Sketch()
    section, joints = (
        sketch.section(2, 0, 30.0),
        [sketch.junction((x, 0), setback=2) for x in (0, 12, 24)],
    )
    for ends in zip([(-300, 0), *joints], [*joints, (300, 0)], strict=True):
        sketch.road(*ends, section=section)
    network = sketch.bake()
    for start in range(-160, -40, 15):
        run = rig(network, physical=False)
        run.obstacles((50, -1.75, 4.5, 1.9))
        run.spawn((34, -1.75))
        fast = run.spawn((start - 100, 1.75), 28.0)
        run.spawn((start, 1.75), 28.0)
        run.run(15, 0.05)
        run.assert_apart()
        assert run.accelerations(fast).min() > -4.0
