"""What the staged step and the explicit modes guarantee."""

import gc
import json
import os
import threading

import numpy as np
import pytest

from benchmarks.towns import mixed_town
from drivengine import VIEWER, Alarm, ArgumentError, CommandSource, Simulation
from tests.driving import scenes
from tests.driving.rig import Rig


def hash_of_a_busy_town(network, threads, dt):
    """With sirens and abandoned cars, so that every kind of request is made."""
    sim = Simulation(network, seed=3, threads=threads)
    sim.populate(350)
    sim.write_viewers(np.array([((0, 0, 2), (0, 0, 0), (1, 1, 0), 1.0, 100)], VIEWER))
    cars = sim.car_buffer()
    cars = cars[: sim.read_cars(cars)]["car"].tolist()
    for car in cars[:8]:
        sim.set_alarm(car, Alarm.SIREN)
    for frame in range(900):
        if frame % 40 == 0 and sim.has_car(car := cars[10 + frame // 40]):
            sim.set_command_source(car, CommandSource.NOBODY)
        if frame == 300:
            for car in filter(sim.has_car, cars[100:]):
                sim.set_destination(car, sim.random_place(car))
        if frame == 500:
            sim.restore(sim.snapshot())  # the threads get another world
        sim.step(dt)
    assert sim.stats().lane_changes > 30
    return sim.state_hash()


@pytest.mark.parametrize("dt", [0.1, 0.03])
def test_any_number_of_threads_gives_the_same_result(dt):
    """A thread goes through the others' shares backwards, so many threads also test the order."""
    network = mixed_town().bake()
    assert len({hash_of_a_busy_town(network, threads, dt) for threads in (1, 2, 3, 64)}) == 1


@pytest.mark.parametrize("threads", [0, 65, 1.5, None])
def test_a_bad_number_of_threads_is_refused(threads):
    with pytest.raises(ArgumentError, match="threads"):
        Simulation(scenes.straight_road(1, 1), threads=threads)


@pytest.mark.skipif(os.cpu_count() < 2, reason="one core needs no worker")
def test_workers_begin_with_the_first_step_sleep_when_idle_and_end_with_their_simulation():
    others = set(threading.enumerate())
    sim = Simulation(scenes.straight_road(1, 1), threads=2)
    assert set(threading.enumerate()) <= others
    sim.step(0.1)
    (worker,) = set(threading.enumerate()) - others
    for shift in sim._runtime.stepper._workers._shifts.values():
        shift.result(timeout=60)
    del sim
    gc.collect()
    worker.join(60)
    assert not worker.is_alive()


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
