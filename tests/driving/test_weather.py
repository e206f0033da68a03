"""Drivers allow for the weather, and for what the host says that a vehicle can do."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import (
    UNREAL,
    Area,
    ArgumentError,
    RoadEditor,
    Simulation,
    UnknownIdError,
    VehicleClass,
    Weather,
    Weight,
)
from drivengine.roads import AddRoad, Node, Road
from tests.driving import scenes
from tests.driving.scenes import LANE_Y

RAIN, SNOW, ICE, FOG = (*(Weather(grip=it) for it in (0.5, 0.3, 0.2)), Weather(visibility=30))
DT = 0.05


@pytest.fixture(scope="module")
def motorway():
    editor, section = RoadEditor(), Sketch().section(1, 0, speed=110 / 3.6)
    nodes = tuple(Node((x, 0, 0), section) for x in (0, 3000))
    editor.apply(AddRoad(Road(nodes, kind="motorway")))
    return editor.bake()


def speed_and_headway(run, weather):
    run.sim.set_weather(weather)
    leader, follower = run.spawn((60, 0)), run.spawn((20, 0))
    for car, factor in ((leader, 0.7), (follower, 1.0)):
        run.sim.set_personality(car, replace(run.sim.personality_of(car), speed_factor=factor))
    run.run(80, DT)
    ahead, behind = run.state(leader), run.state(follower)
    return behind.speed, (ahead.distance - behind.distance - 4.4) / behind.speed


def test_worse_weather_slows_traffic_and_spaces_it_out(rig, motorway):
    dry, rain, snow, fog = (
        speed_and_headway(rig(motorway, physical=False), it) for it in (Weather(), RAIN, SNOW, FOG)
    )
    assert (rain[0] / dry[0], snow[0] / dry[0]) == pytest.approx((0.87, 0.79), abs=0.02)
    assert 1.25 * dry[1] < rain[1] < snow[1] / 1.15
    assert 1.5 * fog[0] + fog[0] ** 2 / (2 * 4.2) == pytest.approx(30, abs=1)
    assert fog[1] > 1.8 * dry[1]


def test_a_driver_slows_before_a_patch_and_speeds_up_beyond_it(rig, motorway):
    run = rig(motorway, physical=False)
    run.sim.add_weather_zone(Area((1000, 0, 0), 100), FOG)
    car = run.spawn((20, 0), speed=25)
    run.run(80, DT)
    track = run.track(car)
    assert track["speed"][abs(track["x"] - 1000) < 100].max() < 11.5
    assert track["speed"][abs(track["x"] - 500) < 10].min() > 25 < track["speed"][-1]


@pytest.mark.parametrize("seed", [1, 2])
def test_on_ice_nobody_needs_more_grip_than_there_is(rig, seed):
    run = rig(RoadEditor.grid_town(2).bake(), seed, physical=False)
    run.sim.set_weather(ICE)
    run.sim.populate(40)
    run.run(120, DT)
    run.assert_clean()
    for track in run.tracks().values():
        speeds, yaws = track["speed"][::20], np.unwrap(track["yaw"])[::20]
        assert np.abs(np.diff(speeds)).max() < 0.2 * 9.81
        assert np.abs(np.diff(yaws) * speeds[1:]).max() < 0.2 * 9.81


@pytest.mark.parametrize("seed", [1, 2])
def test_bodies_with_declared_weak_brakes_and_engines_drive_cleanly(rig, seed):
    run = rig(RoadEditor.grid_town(2).bake(), seed, brakes=2.0, drive=1.0)
    spec = replace(run.sim.standard_spec(), vehicle_type=1, most_braking=2.0, most_acceleration=1.0)
    run.sim.set_vehicle_type(spec)
    run.sim.set_mix([Weight(1, 1)])
    run.sim.populate(40, physical=40)
    run.run(90)
    run.assert_clean()
    assert np.mean([it["speed"].mean() for it in run.tracks().values()]) > 3.5


def test_weak_brakes_keep_their_distance_from_good_ones(rig, motorway):
    run = rig(motorway, physical=False)
    weak = replace(run.sim.standard_spec(), most_braking=2.0)
    leader, follower = run.spawn((80, 0)), run.sim.spawn(run.place((20, 0)), weak)
    run.run(60, DT)
    ahead, behind = run.state(leader), run.state(follower)
    assert behind.speed > 20
    assert ahead.distance - behind.distance > behind.speed**2 / 4 - ahead.speed**2 / 16


@pytest.mark.parametrize(
    ("kind", "declared", "km_h"),
    [(VehicleClass.TRUCK, None, 90), (VehicleClass.CAR, 12.5, 45), (VehicleClass.BUS, 20, 72)],
)
def test_a_vehicle_keeps_to_its_top_speed(rig, motorway, kind, declared, km_h):
    run = rig(motorway, physical=False)
    car = run.sim.spawn(
        run.place((20, 0)), replace(run.sim.standard_spec(kind), top_speed=declared)
    )
    run.run(60, DT)
    assert run.track(car)["speed"].max() * 3.6 == pytest.approx(km_h, abs=1)


def test_the_latest_zone_lies_on_top_and_a_snapshot_keeps_them():
    network = scenes.straight_road(1, 1)
    sim, copy = Simulation(network), Simulation(network, frame=UNREAL)
    sim.set_weather(RAIN)
    bank = sim.add_weather_zone(Area((100, LANE_Y, 0), 50), FOG)
    sim.add_weather_zone(Area((140, LANE_Y, 0), 20), Weather())  # a tunnel
    assert [sim.weather_at((x, 0, 0)) for x in (0, 100, 140)] == [RAIN, FOG, Weather()]
    copy.restore(sim.snapshot())
    assert copy.weather_at((10_000, 0, 0)) == Weather(visibility=3000)
    sim.remove_weather_zone(bank)
    assert [sim.weather_at((x, 0, 0)) for x in (100, 140)] == [RAIN, Weather()]


def test_what_is_refused_changes_nothing():
    sim, area = Simulation(scenes.straight_road(1, 1)), Area((0, 0, 0), 10)
    for _ in range(64):
        sim.add_weather_zone(area, SNOW)
    before = sim.state_hash()
    with pytest.raises(ArgumentError, match="64 weather zones"):
        sim.add_weather_zone(area, SNOW)
    with pytest.raises(ArgumentError, match="grip"):
        sim.set_weather(Weather(grip=0))
    with pytest.raises(UnknownIdError, match="no weather zone 0"):
        sim.remove_weather_zone(0)
    assert sim.state_hash() == before
