"""Drivers learn what a body can do. The bodies are the tyre model of `benchmarks.vehicles`."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.vehicles.bodies import AX, Host, Physics, U
from benchmarks.vehicles.runs import judged_run, network_of
from drivengine import Simulation
from drivengine.host import Mirror
from drivengine_core.traffic.state.lessons import MOST_MODELS


@pytest.mark.parametrize(
    ("map_name", "variant"),
    [
        ("motorway", "laden_truck"),
        ("motorway", "oversteer"),
        ("motorway", "ice_0.2"),
        ("motorway", "steer_lag_0.2,steer_curve,30hz_latency_2"),
        ("town", "air_brakes"),
        ("town", "latency_6,soft_tyres"),
        ("town", "snow_0.3"),
        ("town", "engine_braking_bullet"),
    ],
)
def test_the_hardest_bodies_drive_cleanly_with_nothing_declared(map_name, variant):
    assert judged_run(map_name, variant, seconds=75)["faults"] == {}


@pytest.mark.parametrize("variant", ["ice_0.2", "brakes_2"])
def test_with_limits_declared_they_do_from_the_first_second(variant):
    assert judged_run("town", variant, seconds=45, declares=True)["faults"] == {}


class Town:
    def __init__(self, cars=20, seed=1, **traits):
        self.sim, self.host = Simulation(network_of("town"), seed=seed), Host(Physics(**traits))
        self.sim.populate(cars, physical=cars)
        self.mirror = Mirror(self.sim, self.host)

    def run(self, seconds):
        """The bodies' states, frame by frame."""
        states = []
        for _ in range(60 * seconds):
            self.mirror.tick(1 / 60)
            self.host.advance(1 / 60)
            self.host.show(1)
            states.append(self.host.state[: self.host.made].copy())
        return states

    def cars(self):
        """The runtime's rows of the standard cars."""
        cars = self.sim._runtime.pool.cars
        return cars[cars["spec"]["length"] == 4.4]


def test_a_new_car_knows_what_its_model_has_learnt():
    town = Town(brakes=3.0, power=1.5, steer_gain=0.8, steer_lag=0.15, front=6.0, rear=7.0)
    town.run(40)
    town.sim.populate(0, physical=1)
    town.sim.repopulate()
    assert len(town.cars()) == 0
    town.sim.spawn(town.sim.random_place(1), speed=5.0, physical=True)
    town.run(1)
    (car,) = town.cars()
    learnt = car["handling"]
    assert (learnt["full_brake"], learnt["full_throttle"]) == pytest.approx((3.0, 1.5), rel=0.1)
    assert learnt["steering_gain"] == pytest.approx(0.75, abs=0.06)
    assert learnt["steering_lag"] == pytest.approx(0.22, abs=0.06)
    assert learnt["compliance"] == pytest.approx(1 / (7 * 9.81), rel=0.15)
    assert car["style"]["braking"] == pytest.approx(0.55 * 3.0, rel=0.1)


def test_grip_is_learnt_by_all_and_forgotten_after_a_thaw():
    town = Town(40, mu=0.2)
    town.run(30)
    assert town.cars()["style"]["hardest_braking"] == pytest.approx(0.85 * 1.9, rel=0.25)
    town.host.physics = Physics()
    town.run(240)
    assert town.cars()["style"]["hardest_braking"].min() > 7


@pytest.mark.parametrize("traits", [{"brakes": 2.0}, {"front": 5.0, "rear": 6.0, "inertia": 1.5}])
@pytest.mark.parametrize("seed", range(1, 5))
def test_weak_brakes_and_soft_tyres_are_not_taken_for_ice(traits, seed):
    town = Town(40, seed, **traits)
    town.run(25)
    assert town.cars()["style"]["traction"].min() > 8


def test_sharp_engine_braking_makes_no_jolts():
    town = Town(12, engine_braking=2.0)
    town.run(20)
    states = np.array(town.run(40))
    jolts = (np.abs(np.diff(states[..., U], 2, axis=0)) * 60 > 1) & (states[2:, :, U] > 2)
    assert jolts.sum() <= 2
    assert states[..., AX].min() > -4.5


def test_a_snapshot_keeps_what_was_learnt():
    town, copy = Town(brakes=3.0), Simulation(network_of("town"))
    town.run(20)
    copy.restore(town.sim.snapshot())
    ours, theirs = (it._runtime.pool.world.lessons for it in (town.sim, copy))
    assert theirs["full_brake"]["value"][0] == pytest.approx(3.0, rel=0.15)
    assert (ours == theirs).all()


def test_of_too_many_models_the_one_out_of_use_for_longest_is_forgotten():
    town = Town(0)
    lessons = town.sim._runtime.pool.world.lessons
    lessons["model"], lessons["taught_at"] = 1 + np.arange(MOST_MODELS), -1.0
    lessons["taught_at"][7] = -2.0
    town.sim.populate(0, physical=1)
    spec = replace(town.sim.standard_spec(), length=4.0)
    town.sim.spawn(town.sim.random_place(1), spec, speed=5.0, physical=True)
    town.run(2)
    assert np.flatnonzero(lessons["model"] > MOST_MODELS).tolist() == [7]
