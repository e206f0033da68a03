"""Whole towns, judged from their traces by the audit."""

import numpy as np
import pytest

from benchmarks.soak import LOADS, TOWNS, judged_run, soak
from benchmarks.towns import mixed_town
from drivengine import OBSTACLE, RoadEditor, Simulation, VehicleClass
from drivengine_cli.headless import RunSettings
from tests.driving.random_towns import random_town
from tests.maps.named_classes import NAMED_CLASSES

# A crowded random town may be slow, full or in part a dead end. It must be sound all the same.
UP_TO_THE_MAP = ("mean_speed", "cars_on_average", "open_share")


def test_forty_physical_cars_on_carla_town10hd(shared_maps):
    data = (shared_maps / "xodr" / "carla_town10hd.xodr").read_bytes()
    report = judged_run(RoadEditor.from_bytes(data).bake(), RunSettings(40, 40, 300))
    assert report["faults"] == []
    assert report["mean_speed"] >= 3


@pytest.mark.parametrize("load", LOADS, ids=str)
@pytest.mark.parametrize("town", TOWNS)
def test_a_short_cut_of_the_soak(town, load):
    assert soak(town, load, 1, seconds=100 if load[1] else 200)["faults"] == []


def test_the_mixed_town_with_traffic_on_the_left():
    report = judged_run(mixed_town(left_hand=True).bake(), RunSettings(400, 0, 200, hz=30))
    assert report["faults"] == []


def cars_for(network, per_km):
    lanes = network.lanes()
    return int(
        per_km * lanes["length"][(lanes["classes"] != 0) & ~lanes["is_connector"]].sum() / 1000
    )


@pytest.mark.parametrize(
    ("seed", "per_km", "physical"),
    [
        *((seed, 45, False) for seed in [*range(20), 61, 97, 99, 113]),
        *((seed, 20, True) for seed in (1, 206, 208)),
    ],
)
def test_random_towns_neither_crash_nor_lock(seed, per_km, physical):
    network = random_town(seed)
    cars = cars_for(network, per_km)
    settings = RunSettings(
        cars, cars * physical, 100 if physical else 240, seed, 60 if physical else 20
    )
    report = judged_run(network, settings)
    assert [fault for fault in report["faults"] if not fault.startswith(UP_TO_THE_MAP)] == []
    assert report["longest_wait"] < 150


@pytest.mark.parametrize("seed", range(8))
def test_no_order_of_host_actions_leaves_a_stale_membership(seed):
    network, rng = random_town(seed), np.random.default_rng(seed)
    sim, lanes, points = Simulation(network, seed=seed), network.lanes(), network.lane_points()
    sim.populate(cars_for(network, 25))
    cars, sources = sim.car_buffer(), dict(lanes[["lane", "source"]].tolist())
    for _ in range(300):
        rows = cars[: sim.read_cars(cars)]
        car, point = int(rng.choice(rows["car"])), tuple(rng.choice(points["position"]))
        action = rng.integers(6)
        if action == 0:
            sim.remove(car)
        elif action == 1:
            sim.set_destination(car, network.nearest_lane(point, 50.0), stop=False)
        elif action == 2:
            sim.write_obstacles(np.array([(point, (0, 0, 0, 1), 0, 2, 2)], OBSTACLE))
        elif action == 3 and rng.random() < 0.2:
            sim.set_network(random_town(seed + 100) if rng.random() < 0.2 else network)
            sim.step(0.1)
            sim.set_network(network)
        for _ in range(5):
            sim.step(0.1)
        rows, members = cars[: sim.read_cars(cars)], sim.junction_members()
        assert np.isfinite(rows["position"]).all()
        assert set(members["car"]) <= set(rows["car"][rows["has_lane"]])
        assert [sources[lane] for lane in members["connector"]] == members["junction"].tolist()
        inside = rows[np.isin(rows["lane"], lanes["lane"][lanes["is_connector"]])]
        assert set(inside[["car", "lane"]].tolist()) <= set(members[["car", "connector"]].tolist())


def test_ambient_traffic_has_every_class_and_keeps_each_to_its_lanes():
    network = mixed_town().bake()
    sim, lanes = Simulation(network), network.lanes()
    sim.populate(300)
    cars = sim.car_buffer()
    assert (lanes["classes"] >> VehicleClass.BUS & 1 == 0).any()
    for _ in range(600):
        for _ in range(3):
            sim.step(0.1)
        sim.read_cars(cars)
        open_to = lanes["classes"][np.searchsorted(lanes["lane"], cars["lane"])]
        assert (open_to >> cars["vehicle_class"] & 1).all()
    assert set(cars["vehicle_class"]) == set(NAMED_CLASSES)
