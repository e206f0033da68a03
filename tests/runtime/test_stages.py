"""What the staged step and the explicit modes guarantee."""

import json

import pytest

from benchmarks.towns import mixed_town
from drivengine import Alarm, CommandSource, Simulation
from drivengine_core.traffic.stages import step
from tests.driving import scenes
from tests.driving.rig import Rig


def hash_of_a_busy_town(network):
    """With sirens and abandoned cars, so that every kind of request is made."""
    sim = Simulation(network, seed=3)
    sim.populate(350)
    cars = sim.car_buffer()
    cars = cars[: sim.read_cars(cars)]["car"].tolist()
    for car in cars[:8]:
        sim.set_alarm(car, Alarm.SIREN)
    for frame in range(900):
        if frame % 40 == 0:
            sim.set_command_source(cars[10 + frame // 40], CommandSource.NOBODY)
        sim.step(0.1)  # so all drivers decide in every step
    assert sim.stats().lane_changes > 100
    return sim.state_hash()


def test_the_parallel_stages_give_the_same_result_in_any_order(monkeypatch):
    network = mixed_town().bake()
    in_order = hash_of_a_busy_town(network)
    monkeypatch.setattr(step, "SHARES", 97)
    assert hash_of_a_busy_town(network) == in_order


@pytest.fixture
def road():
    run = Rig(scenes.straight_road(1, 1), physical=False)
    yield run
    run.host.close()


def test_a_new_car_in_the_same_slot_is_not_taken_for_the_old_one(road):
    leader = road.spawn((100, scenes.LANE_Y))
    road.sim.set_dummy(leader, True)
    follower = road.spawn((70, scenes.LANE_Y))
    assert road.run(10, until=lambda: road.explain(follower)["waits_for"] == leader)
    road.sim.remove(leader)
    newcomer = road.spawn((300, -scenes.LANE_Y))
    assert newcomer % (1 << 20) == leader % (1 << 20)
    assert road.explain(follower)["waits_for"] is None


@pytest.mark.parametrize("source", [CommandSource.PLAYER, CommandSource.NOBODY])
def test_a_car_that_is_taken_over_during_a_pass_is_no_longer_passing(road, source):
    road.obstacles((100, scenes.LANE_Y, 4.5, 1.8))
    car = road.spawn((70, scenes.LANE_Y))
    assert road.run(40, until=lambda: road.state(car).position[1] > 0)
    assert road.explain(car)["manoeuvre"] == "pass"
    road.sim.set_command_source(car, source)
    road.run(8)
    decision = json.loads(road.sim.explain(car))
    assert (decision["mode"], decision["manoeuvre"]) == ("inactive", "keep_lane")
    assert decision["doing"] not in ("passing", "changing_lane")


def test_of_two_cars_that_want_one_gap_in_one_step_only_one_gets_it():
    run = Rig(scenes.straight_road(3, 0), physical=False)
    lanes = sorted({it["position"][1] for it in run.network.lane_points()})
    run.obstacles(*((150, y, 4.5, 1.8) for y in (lanes[0], lanes[2])))
    cars = [run.spawn((60, y), 10.0) for y in (lanes[0], lanes[2])]
    run.sim.set_personality(cars[1], run.sim.personality_of(cars[0]))
    assert run.run(60, dt=0.1, until=lambda: all(run.state(it).position[0] > 170 for it in cars))
    run.assert_clean()
    run.host.close()
