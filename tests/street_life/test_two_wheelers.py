"""Cyclists among cars, and the lean of a motorbike."""

import math
from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from benchmarks.sketch import Sketch
from drivengine import Area, Body, RoadEditor, VehicleClass
from drivengine.roads import SetCycleLanes
from drivengine_cli.headless import mix_in
from tests.driving.rig import viewer
from tests.driving.scenes import (
    EAST_ARM,
    SOUTH_ARM,
    WEST_ARM,
    crossroads,
    inbound,
    outbound,
    s_bend_and_turn,
)
from tests.street_life.streets import FIVE_SEEDS, Street

seeds = pytest.mark.parametrize("seed", FIVE_SEEDS)


@cache
def long_street(has_cycle_lane=False, left_hand=False):
    sketch = Sketch(left_hand)
    road = sketch.road((0, 0), (900, 0))
    sketch.editor.apply(SetCycleLanes(road, ("left", "right") * has_cycle_lane))
    return sketch.bake()


def cyclist(rig, point, to=None):
    """With the habits that it was given."""
    place = rig.place(point, VehicleClass.BICYCLE)
    bike = rig.sim.spawn(place, rig.sim.standard_spec(VehicleClass.BICYCLE), speed=4)
    if to:
        rig.sim.set_destination(bike, rig.place(to), stop=False)
    return bike


@seeds
@pytest.mark.parametrize("has_cycle_lane", [False, True])
def test_cars_pass_a_cyclist_soon_and_with_room(seed, has_cycle_lane):
    left_hand = seed % 2 == 0
    rig, y = Street(long_street(has_cycle_lane, left_hand), seed), 1.75 if left_hand else -1.75
    bike, kinds = cyclist(rig, (100, y)), [VehicleClass.CAR, VehicleClass.VAN, VehicleClass.BUS]
    cars = []
    for kind in kinds:
        rig.run(12)
        cars.append(rig.spawn((rig.state(bike).position[0] - 80, y), 12, kind))
    rig.run(30)
    own = rig.track(bike)
    for track in map(rig.track, cars):
        bike_x, bike_y = (np.interp(track["time"], own["time"], own[it]) for it in "xy")
        ahead, length = track["x"] - bike_x, track["length"][0]
        is_abreast = np.abs(ahead) < (length + 1.8) / 2
        assert ahead[-1] > 20
        assert (np.abs(track["y"] - bike_y) - (track["width"] + 0.6) / 2)[is_abreast].min() >= 1.5
        assert np.count_nonzero((ahead > -25) & (ahead < -length / 2)) / 60 < 15
        if has_cycle_lane and length < 5:
            assert track["speed"].min() > 10
    rig.assert_clean()


@seeds
@pytest.mark.parametrize("has_cycle_lane", [False, True])
def test_nobody_turns_across_a_cyclist_so_that_it_has_to_brake_hard(seed, has_cycle_lane):
    sketch, rng = crossroads("priority", reach=160)[0], np.random.default_rng(seed)
    for road in sketch.editor.road_ids() if has_cycle_lane else ():
        sketch.editor.apply(SetCycleLanes(road, ("left", "right")))
    network, hardest = sketch.bake(), 0.0
    for meeting in range(20):  # with five seeds and two streets, 200
        rig = Street(network, 100 * seed + meeting, physical=False)
        bike = cyclist(rig, inbound(WEST_ARM, 110), outbound(EAST_ARM, 60))
        rig.run(rng.uniform(3, 12), 0.05)
        arm = WEST_ARM if meeting % 2 else EAST_ARM  # from behind it, or from ahead
        rig.spawn(inbound(arm, 150), 12, to=outbound(SOUTH_ARM, 60))
        assert rig.run(60, 0.05, lambda rig=rig, bike=bike: rig.state(bike).position[0] > 25)
        hardest = min(hardest, rig.accelerations(bike).min())
        rig.assert_clean()
    assert hardest >= -2.0


def test_cyclists_are_as_fast_and_as_varied_as_real_ones():
    rig, speeds = Street(long_street(), physical=False), []
    for _ in range(60):
        bike = cyclist(rig, (20, -1.75))
        rig.run(12, 0.1)
        speeds.append(rig.state(bike).speed)
        rig.sim.remove(bike)
    assert (np.mean(speeds), np.std(speeds)) == pytest.approx((5.7, 1.3), abs=0.4)


def test_a_motorbike_leans_into_a_bend_by_its_speed():
    rig = Street(s_bend_and_turn(), physical=False)
    bike = rig.spawn((5, 0), 10, VehicleClass.MOTORBIKE)
    rig.run(30, until=lambda: rig.state(bike).yaw > math.pi / 4)
    state = rig.state(bike)
    yaw, pitch, lean = Rotation.from_quat(state.rotation).as_euler("ZYX")
    assert lean == pytest.approx(-math.atan(state.speed**2 / (9.81 * 12)), abs=0.04)
    assert lean < -0.15
    assert (yaw, pitch) == pytest.approx((state.yaw, 0))
    assert rig.sim.transform_of(bike).rotation[:2] == pytest.approx((0, 0))


def test_two_wheelers_get_no_body_until_the_host_says_so():
    rig = Street(RoadEditor.grid_town(2).bake())
    mix_in(rig.sim, bikes=0.5)
    rig.look(viewer((120, 120)))
    rig.sim.populate(30, physical=30)
    rig.run(5)
    cars = rig.cars()
    is_bike = cars["vehicle_class"] >= VehicleClass.MOTORBIKE.value
    assert (cars["body"][is_bike] == Body.KINEMATIC.value).all()
    assert (cars["body"][~is_bike] == Body.PHYSICAL.value).any()
    rig.sim.set_physical(bike := int(cars["car"][is_bike][0]), True)
    rig.run(1)
    assert rig.state(bike).body == Body.PHYSICAL


def test_bicycles_keep_off_fast_roads():
    sketch = Sketch()
    sketch.road((0, 0), (400, 0), section=sketch.section(speed=25.0))
    network = sketch.bake()
    assert network.nearest_lane((50, -2, 0), 5, VehicleClass.BICYCLE) is None
    assert network.nearest_lane((50, -2, 0), 5, VehicleClass.MOTORBIKE)


def test_a_car_waits_behind_a_cyclist_who_waits_in_a_queue():
    rig = Street(long_street(), physical=False)
    rig.sim.add_gate(Area((200, 0, 0), 9), is_open=False)
    rig.spawn((170, -1.75))
    bike, car = cyclist(rig, (150, -1.75)), rig.spawn((110, -1.75))
    rig.run(120, 0.05)
    assert rig.state(car).position[0] < rig.state(bike).position[0]
    assert np.abs(rig.track(car)["y"][-1200:] + 1.75).max() < 0.5
    assert rig.track(car)["has_lane"].all()
