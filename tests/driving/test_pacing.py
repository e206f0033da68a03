"""Cars that are distant or at rest cost less, and nobody can tell."""

from functools import cache

import numpy as np
import pytest

from drivengine import (
    TRANSFORM,
    UNREAL,
    VIEWER,
    Area,
    ArgumentError,
    EventKind,
    Incident,
    IncidentKind,
    RoadEditor,
    Simulation,
    Transform,
)
from drivengine_core.traffic.state import roll

DT = 1 / 60


@cache
def town():
    return RoadEditor.grid_town(5).bake()


def look_from(sim, x, y):
    sim.write_viewers(np.array([((x, y, 2), (0, 0, 0), (1, 1, 0), 3.0, 3000)], VIEWER))


def cars_of(sim):
    buffer = sim.car_buffer()
    return buffer[: sim.read_cars(buffer)].view(np.ndarray)


def traffic(viewer=None, seed=1, cars=300):
    """The viewer sees them all, so none is recycled."""
    sim = Simulation(town(), seed=seed)
    sim.populate(cars)
    if viewer:
        look_from(sim, *viewer)
    for _ in range(100):
        sim.step(0.1)
    return sim


def share_that(sim, bit, frames=60):
    found = []
    for _ in range(frames):
        sim.step(DT)
        found.append((sim._runtime.pool.world.roll[: sim.stats().cars] & bit != 0).mean())
    return np.mean(found)


def test_distant_cars_decide_and_move_less_often():
    near, far = traffic(), traffic((-400, -400))
    assert share_that(far, roll.DECIDES) < 0.6 * share_that(near, roll.DECIDES)
    assert share_that(far, roll.MOVES) < 0.35 * share_that(near, roll.MOVES)


@pytest.mark.parametrize("steps", [[DT], [0.004], [0.01, 0.05, 0.02, 0.1]], ids=str)
def test_poses_are_smooth_far_off_and_while_the_viewer_comes_and_goes(steps):
    sim = traffic((-400, -400))
    before = cars_of(sim)
    for frame in range(900):
        if frame % 150 == 0:
            look_from(sim, *((300, 300) if frame % 300 else (-400, -400)))
        sim.step(dt := steps[frame % len(steps)])
        cars = cars_of(sim)
        moved = (cars["position"] - before["position"])[:, :2]
        expected = (cars["velocity"] + before["velocity"])[:, :2] / 2 * dt
        assert np.abs(moved - expected).max() < 0.004 + 0.4 * max(steps)
        assert np.abs(np.sin(cars["yaw"] - before["yaw"])).max() < 0.002 + 1.2 * max(steps)
        before = cars


def test_distant_traffic_flows_as_near_traffic_does():
    def mean_speed(viewer):
        speeds = []
        for seed in (1, 2):
            sim = traffic(viewer, seed)
            for frame in range(4500):
                sim.step(0.04)
                speeds += [cars_of(sim)["speed"].mean()] if frame % 25 == 0 else []
            assert sim.stats().red_light_violations == 0
        return np.mean(speeds)

    assert mean_speed((-400, -400)) == pytest.approx(mean_speed(None), rel=0.04)


def test_a_distant_car_gets_its_body_where_it_was_shown():
    sim = traffic((-400, -400))
    for index in range(12):
        sim.step(DT)
        shown = cars_of(sim)[index]
        sim.set_physical(int(shown["car"]), True)
        assert sim.transform_of(int(shown["car"])).position == pytest.approx(shown["position"])


def test_a_copy_of_distant_traffic_carries_on_alike():
    sim, copy = traffic((-100, -100)), Simulation(town())
    share_that(sim, roll.MOVES, 7)
    copy.restore(sim.snapshot())
    for it in (sim, copy):
        share_that(it, roll.MOVES, 600)
    assert copy.state_hash() == sim.state_hash()


@pytest.mark.parametrize("viewer", [None, (-400, -400)])
def test_the_cars_in_an_area_are_those_of_all_that_lie_in_it(viewer):
    sim, rng = traffic(viewer), np.random.default_rng(1)
    buffer = sim.car_buffer()
    for _ in range(60):
        sim.step(DT)
        area, cars = Area((*rng.uniform(0, 600, 2), 0), rng.uniform(1, 400)), cars_of(sim)
        is_inside = np.linalg.norm((cars["position"] - area.centre)[:, :2], axis=1) <= area.radius
        assert (buffer[: sim.read_cars_in(area, buffer)] == cars[is_inside]).all()
        assert (sim.car_details_in(area) == sim.car_details()[is_inside]).all()


def test_an_area_has_a_height_is_in_the_hosts_frame_and_needs_a_buffer_that_holds_it():
    sim = Simulation(town(), frame=UNREAL)
    for z in (0, 0, 900):
        sim.adopt(Transform((1000, 2000, z), (0, 0, 0, 1)))
    buffer, area = sim.car_buffer(), Area((1000, 2100, 0), 150, 400)
    with pytest.raises(ArgumentError, match="2 are needed"):
        sim.read_cars_in(area, buffer[:1])
    assert not buffer["car"].any()
    assert sim.read_cars_in(area, buffer) == 2
    assert buffer["position"][1] == pytest.approx((1000, 2000, 0))


def test_routes_for_all_cars_at_once_are_planned_over_frames_and_every_car_arrives():
    sim, arrived = traffic(cars=200), set()
    cars, events = cars_of(sim)["car"].tolist(), sim.event_buffer()
    for car in cars:
        sim.set_destination(car, sim.random_place(car), stop=False)
    waiting = []
    for _ in range(120):
        sim.step(DT)
        waiting.append(int(sim._runtime.pool.cars["route"]["is_stale"].sum()))
    assert -np.diff([200, *waiting]).min() <= 6
    assert waiting[-1] <= 2
    for _ in range(5000):
        sim.step(0.1)
        found = events[: sim.read_events(events)]
        arrived.update(found["car"][found["kind"] == EventKind.ARRIVED].tolist())
    assert arrived == set(cars)


def test_many_incidents_are_served_one_a_frame_and_a_snapshot_keeps_the_rest_of_the_round():
    sim, copy = traffic(cars=50), Simulation(town())
    for seed in range(40):
        scene = sim.pose_of(sim.random_place(seed)).position
        sim.report_incident(Incident(kind=IncidentKind(2 + seed % 3), position=scene))
    counts = [50]
    for frame in range(90):
        if frame == 12:
            copy.restore(sim.snapshot())
        for it in (sim, copy):
            it.step(DT)
        counts.append(sim.stats().cars)
    assert np.diff(counts).max() == 1
    assert counts[-1] >= 50 + 8
    assert copy.state_hash() == sim.state_hash()


def test_a_car_that_the_host_has_just_moved_is_found_where_it_now_is():
    sim = Simulation(town())
    car, rows = sim.adopt(Transform((9e6, 0, 0), (0, 0, 0, 1))), np.zeros(1, TRANSFORM)
    assert sim.read_cars_in(Area((9e6, 0, 0), 0.1), sim.car_buffer()) == 1
    rows[0] = car, (500, 500, 0), (0, 0, 0, 1), (0, 0, 0), (0, 0, 0), True
    sim.write_transforms(rows)
    assert sim.car_details_in(Area((500, 500, 0), 0.1))["car"].tolist() == [car]
