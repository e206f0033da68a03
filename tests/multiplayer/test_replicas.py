"""What a client shows, through loss, reordering and joining late."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from benchmarks.multiplayer import DT, errors_of
from drivengine import (
    TRANSFORM,
    UNREAL,
    Area,
    Colour,
    RoadEditor,
    Simulation,
    Transform,
    VehicleClass,
    VehicleSpec,
)
from drivengine.host import PeopleMirror, SignalDirector
from drivengine.roads import AllowTrailers

from .link import Link


@cache
def town():
    editor = RoadEditor.grid_town(3)
    editor.apply(AllowTrailers())
    return editor.bake()


def traffic(cars=60, people=0):
    sim = Simulation(town())
    sim.populate(cars)
    sim.populate_people(people)
    for _ in range(50):
        sim.step(0.1)
    return sim


@pytest.mark.parametrize(
    ("loss", "delay", "error", "jerk"),
    # With heavy loss a car may halt for want of news, and then be eased over a few metres.
    [(0.05, 0.25, 0.05, 0.03), (0.3, 0.25, 0.5, 0.5), (0.05, 0.0, 0.3, 0.2)],
)
def test_cars_are_shown_where_they_were_and_never_jerk(loss, delay, error, jerk):
    link = Link(traffic(), loss=loss, delay=delay)
    link.run(12)
    assert np.quantile(errors_of(link.shown, link.truth), 0.99) < error
    times, cars = zip(*link.shown[120:], strict=True)
    assert np.abs(np.diff(times) / DT - 1).max() < 0.1
    paths = np.array([it["position"] for it in cars])
    assert np.linalg.norm(np.diff(paths, 2, axis=0), axis=2).max() < jerk


def test_a_row_has_all_that_is_drawn():
    sim = traffic(0)
    bike = sim.standard_spec(VehicleClass.MOTORBIKE)
    own = VehicleSpec(length=4, width=2, wheelbase=2.7, steering_lock=0.6, vehicle_type=2**31 - 1)
    for seed, spec in enumerate([own, bike] * 4):
        sim.spawn(sim.random_place(seed), spec)
    lorry = VehicleClass.ARTICULATED
    tractor = sim.spawn(sim.random_place(20, vehicle_class=lorry), sim.standard_spec(lorry))
    link = Link(sim)
    link.run(15)
    worst = dict.fromkeys(["speed", "length", "width", "steering", "rotation"], 0.0)
    times, wrong_lamps = [it for it, _ in link.truth], 0
    for time, shown in link.shown[60:]:
        real = link.truth[np.searchsorted(times, time - DT / 2)][1]
        shown["rotation"] *= np.sign((shown["rotation"] * real["rotation"]).sum(axis=1))[:, None]
        worst = {it: max(worst[it], np.abs(shown[it] - real[it]).max()) for it in worst}
        assert shown["vehicle_class"].tolist() == real["vehicle_class"].tolist()
        wrong_lamps += np.mean(shown["indicator"] != real["indicator"])
    most = {"speed": 0.3, "length": 0.03, "width": 0.011, "steering": 0.2}
    most["rotation"] = 0.05  # half the error of a lean, which changes as fast as the steering
    assert all(worst[it] < most.get(it, 0.02) for it in worst), worst
    assert wrong_lamps < 0.03 * len(link.shown)
    assert link.client.car_details().tolist() == sorted(sim.car_details().tolist())
    (trailer,) = link.client.trailers()
    assert trailer.car == tractor
    assert np.linalg.norm(trailer.position - sim.trailers()[0].position) < 0.4 * 14


def test_a_car_on_its_roof_and_one_that_is_put_elsewhere():
    sim, turn = traffic(0), Rotation.from_euler("ZYX", [2.0, 0.3, 3.1])
    car = sim.adopt(Transform((60, -2, 0), tuple(turn.as_quat())))
    link = Link(sim)
    link.run(1)
    assert (Rotation.from_quat(link.client.cars()[0].rotation) * turn.inv()).magnitude() < 0.01
    row = car, (90, -2, 0), (0, 0, 0, 1), (0, 0, 0), (0, 0, 0), True
    sim.write_transforms(np.array([row], TRANSFORM))
    link.run(1)
    assert {round(cars[0].position[0]) for _, cars in link.shown if len(cars)} == {60, 90}


def test_only_what_is_in_the_area_is_shown():
    sim, area = traffic(80, 200), Area((120, 120, 0), 80)
    link = Link(sim, area)
    link.run(10)
    for rows in link.client.cars(), link.client.people():
        assert len(rows) > 5
        assert np.linalg.norm(rows["position"] - area.centre, axis=1).max() < 80 + 4
    lights = sim.lights()
    near = lights["lane"][np.linalg.norm(lights["position"] - area.centre, axis=1) < 60]
    assert link.client.signals()["lane"].tolist() == near.tolist()
    assert len(link.client.walk_signals()) == 4


def test_what_has_gone_goes_although_every_word_of_that_was_lost():
    link = Link(traffic(0))
    cars = [link.sim.spawn(link.sim.random_place(seed)) for seed in (1, 2)]
    link.run(1)
    assert link.ids() == set(cars)
    link.sim.remove(cars[0])
    link.line.loss = 1.0
    link.run(2)
    link.line.loss = 0.0
    link.run(2)
    assert link.ids() == {cars[1]}


def test_a_packet_that_comes_late_or_twice_brings_nothing_back():
    link = Link(traffic(0), loss=0.0)
    car = link.sim.spawn(link.sim.random_place(1))
    link.run(1)
    old = list(link.sent)
    link.sim.remove(car)
    link.run(0.6)
    for _ in range(10):
        for packet in reversed(old):
            link.client.receive(packet)
        link.run(0.5, lambda: link.ids() and pytest.fail("it is back"))


def test_parked_cars_cost_little_and_a_client_that_missed_the_start_gets_them():
    sim = Simulation(RoadEditor.organic_town(4).bake())
    sim.populate_bays(0.5)
    link = Link(sim, loss=1.0)
    link.run(3)
    link.line.loss, link.sent = 0.0, []
    link.run(2)
    assert len(link.ids()) == sim.stats().cars > 100
    assert sum(map(len, link.sent)) / 2 < 20 * sim.stats().cars


def test_in_silence_cars_stop_and_afterwards_they_catch_up():
    link = Link(traffic())
    link.run(2)
    link.line.loss = 1.0
    link.run(1.5)
    stopped = link.client.cars()
    link.run(5)
    assert np.allclose(link.client.cars()["position"], stopped["position"], atol=0.01)
    link.line.loss = 0.05
    link.run(2)
    assert link.sim.stats().time - link.client.time == pytest.approx(0.3, abs=0.1)
    assert errors_of(link.shown[-30:], link.truth).max() < 0.1


@pytest.mark.parametrize("seconds", [0.5, 6])
def test_a_client_follows_the_server_back_to_a_snapshot(seconds):
    link = Link(traffic())
    saved = link.sim.snapshot()
    link.run(seconds)
    link.sim.restore(saved)
    link.truth = []
    link.run(2)
    assert len(link.ids()) == 60
    assert errors_of(link.shown[-30:], link.truth).max() < 0.1


def test_a_client_that_shows_nothing_for_a_while_keeps_little():
    link = Link(traffic(), loss=0.0)
    for _ in range(1200):
        link.sim.step(0.125)
        for packet in link.server.packets(link.area):
            link.client.receive(packet)
    assert max(len(it._samples) for it in link.client._playout._histories.values()) < 60 * 40
    link.run(1)
    assert errors_of(link.shown[-10:], link.truth).max() < 0.1


def test_lights_and_people_are_directed_as_on_the_server():
    link, here, colours = Link(traffic(20, 50)), set(), {"server": [], "client": []}
    people = PeopleMirror(link.client, lambda row: here.add(int(row.person)), here.remove)
    directors = SignalDirector(link.sim), SignalDirector(link.client)
    lane = int(link.sim.lights()["lane"][0])
    for director, seen in zip(directors, colours.values(), strict=True):
        director.add_light(lane, seen.append)
    link.run(1, people.update)
    link.sim.remove_person(min(here))
    for clock in range(0, 90, 2):
        link.sim.set_clock(clock)
        link.run(0.4, lambda: [it.update() for it in (*directors, people)])
    assert colours["client"] == colours["server"]
    assert set(colours["client"]) == {Colour.RED, Colour.AMBER, Colour.GREEN}
    link.run(1)
    walkers, signals = link.sim.people_buffer(), link.sim.signal_buffer()
    walkers = np.sort(walkers[: link.sim.read_people(walkers)], order="person")
    link.sim.read_signals(signals)
    shown, behind = link.client.people(), link.sim.stats().time - link.client.time
    assert here == set(walkers["person"].tolist())
    assert shown["look"].tolist() == walkers["look"].tolist()
    then = walkers["position"] - walkers["velocity"] * behind
    assert np.median(np.linalg.norm(shown["position"] - then, axis=1)) < 0.05
    late = link.client.signals()["remaining"] - signals["remaining"]
    assert np.median(late) == pytest.approx(behind, abs=0.06)


def test_a_client_has_a_frame_of_its_own():
    link = Link(traffic(5), frame=UNREAL)
    link.client.set_origin((100, 0, 0))
    link.run(2)
    time, shown = link.shown[-1]
    real = min(link.truth, key=lambda it: abs(it[0] - time))[1]
    assert np.allclose(
        shown["position"], (real["position"] - (100, 0, 0)) * (100, -100, 100), atol=20
    )
    assert np.allclose(shown["length"], 100 * real["length"], atol=3)


def test_replicating_changes_nothing_on_the_server():
    link, alone = Link(traffic(30, 30)), traffic(30, 30)
    link.run(3, lambda: alone.step(DT))
    assert link.sim.state_hash() == alone.state_hash()
