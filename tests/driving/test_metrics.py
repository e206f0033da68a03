"""The figures, against scenes whose answer is known and against sums over a trace."""

from collections import Counter

import msgspec
import numpy as np
import pytest
from numpy.testing import assert_allclose

from drivengine import UNREAL, VIEWER, Cause, EventKind, RoadEditor, Simulation, Transform
from tests.driving import scenes
from tests.driving.rig import Rig, facing, viewer


@pytest.fixture(scope="module")
def town():
    return RoadEditor.grid_town(2).bake()


def drive(sim, seconds, dt=0.1):
    for _ in range(round(seconds / dt)):
        sim.step(dt)


def busy(network, cars=80, **options):
    sim = Simulation(network, **options)
    sim.populate(cars)
    sim.start_measuring()
    return sim


def test_measuring_is_off_until_started_and_changes_nothing(town):
    watched, plain = busy(town), Simulation(town)
    plain.populate(80)
    for sim in (watched, plain):
        drive(sim, 20, 1 / 30)
    assert watched.metrics().seconds == pytest.approx(20)
    assert watched.state_hash() == plain.state_hash()
    assert set(msgspec.structs.astuple(plain.metrics())) == {0}
    assert len(plain.lane_metrics()) == len(plain.junction_metrics()) == 0


def test_stopping_keeps_the_figures_and_starting_forgets_them(town):
    sim = busy(town)
    drive(sim, 5)
    sim.stop_measuring()
    before = sim.metrics(), sim.lane_metrics().tolist()
    drive(sim, 5)
    assert (sim.metrics(), sim.lane_metrics().tolist()) == before
    sim.start_measuring()
    drive(sim, 2)
    assert sim.metrics().car_seconds == pytest.approx(160)


def test_the_sums_are_those_of_a_trace(town):
    sim, lanes = busy(town), town.lanes()
    cars, rows = sim.car_buffer(), []
    for _ in range(600):
        sim.step(0.1)
        rows.append(cars[: sim.read_cars(cars)].copy())
    trace = np.stack(rows)
    assert (trace["car"] == trace["car"][0]).all()
    at, speed = np.searchsorted(lanes["lane"], trace["lane"]), np.abs(trace["speed"])
    keenness = [sim.personality_of(car).speed_factor for car in trace["car"][0].tolist()]
    lost = (1 - speed / (lanes["speed_limit"][at] * keenness)).clip(min=0)

    def by_lane(values):
        return np.bincount(at.ravel(), values.ravel() * 0.1, len(lanes))

    total, measured = sim.metrics(), sim.lane_metrics()
    km = lanes["length"][~lanes["is_connector"]].sum() / 1000
    assert total.density == pytest.approx(80 / km)
    assert total.mean_speed == pytest.approx(speed.mean())
    assert total.flow == pytest.approx(80 / km * speed.mean() * 3.6)
    assert total.delay == pytest.approx(lost.sum() * 0.1)
    assert total.mean_queue == pytest.approx((speed < 0.3).sum(axis=1).mean())
    assert total.collisions == 0
    assert measured["lane"].tolist() == lanes["lane"].tolist()
    assert_allclose(measured["delay"], by_lane(lost))
    assert_allclose(measured["flow"], by_lane(speed) / lanes["length"] * 60)
    standing = [np.bincount(a[v < 0.3], None, len(lanes)) for a, v in zip(at, speed, strict=True)]
    assert measured["longest_queue"].tolist() == np.max(standing, axis=0).tolist()

    left = at[:-1][(at[:-1] != at[1:]) & lanes["is_connector"][at[:-1]]]
    junctions = sim.junction_metrics()
    through = dict(junctions[["junction", "cars_through"]].tolist())
    assert len(left) > 100
    assert Counter(through) == Counter(lanes["source"][left].tolist())
    assert_allclose(junctions["flow"], junctions["cars_through"] * 60)


def test_a_red_light_makes_a_queue_and_a_delay_at_its_junction():
    rig = Rig(scenes.light_on_a_straight(("red", 40), ("green", 100)), physical=False)
    for x in (-10, -20, -30):
        rig.spawn((x, 0))
    rig.run(20, 0.05)
    rig.sim.start_measuring()
    rig.run(15, 0.05)
    (waiting,) = rig.sim.junction_metrics()
    assert (waiting.cars_through, waiting.longest_queue) == (0, 3)
    assert (waiting.delay, waiting.mean_queue, waiting.mean_speed) == pytest.approx((45, 3, 0))
    rig.run(25, 0.05)
    (passed,) = rig.sim.junction_metrics()
    assert (passed.cars_through, passed.flow) == (3, pytest.approx(3 / 40 * 3600))


def test_lane_error_is_the_distance_from_the_line():
    rig = Rig(scenes.straight_road(1, 1))
    car = rig.spawn((20, scenes.LANE_Y), speed=10)
    rig.run(2)
    x = rig.state(car).position[0]
    body = dict(rig.traffic.mirror.bodies())[car]
    rig.host.place_body(body, Transform((x, scenes.LANE_Y + 0.5, 0), facing(0), (10, 0, 0)))
    rig.sim.start_measuring()
    rig.run(6)
    errors, total = np.abs(rig.track(car)["y"][-360:] - scenes.LANE_Y), rig.sim.metrics()
    assert total.largest_lane_error == pytest.approx(0.5, abs=0.03)
    assert total.mean_lane_error == pytest.approx(errors.mean(), rel=0.1)


@pytest.mark.parametrize(
    ("start", "velocity", "seconds", "expected"),
    [
        ((0, -30), (0, 10), 1.5, (0, 0)),  # it vanishes 1.2 s before it would hit the side
        ((0, -30), (0, 10), 2.2, (1, 0)),  # 0.5 s before
        ((0, -30), (0, 10), 6.0, (1, 1)),  # it drives right through
        ((4, -30), (0, 10), 6.0, (0, 0)),  # it crosses ahead
        ((-60, 0), (40, 0), 1.2, (1, 0)),  # from behind, and two cells of the search away
        ((-30, 3), (10, 0), 6.0, (0, 0)),  # in the next lane
        ((-6, 0), (1, 0), 2.0, (0, 0)),  # it creeps up
    ],
)
def test_near_misses_and_collisions_with_a_standing_car(start, velocity, seconds, expected):
    rig = Rig(scenes.straight_road(1, 1), physical=False)
    place = np.array([200, scenes.LANE_Y])
    rig.sim.set_dummy(rig.spawn(place), True)
    rig.sim.start_measuring()
    for time in np.arange(0, seconds, 0.05):
        rig.obstacles((*(place + start + np.multiply(velocity, time)), 2, 2, *velocity))
        rig.frame(0.05)
    total = rig.sim.metrics()
    assert (total.near_misses, total.collisions) == expected
    assert total.car_seconds == 0  # a prop is no queue


def test_crossing_bodies_have_one_near_miss_and_their_contacts_are_the_collisions():
    rig = Rig(scenes.crossroads("priority")[0].bake())
    rig.sim.start_measuring()
    rig.adopt((-14, -1.75), 0.0, 18.0)
    rig.adopt((1.75, -17.5), np.pi / 2, 18.0)
    rig.run(1.5)
    total = rig.sim.metrics()
    assert total.collisions == rig.sim.stats().contacts > 0
    assert total.near_misses == rig.sim.junction_metrics()["near_misses"].sum() == 1
    assert rig.sim.lane_metrics()["near_misses"].sum() == 1


def test_red_lights_and_recoveries_count_from_the_start_of_measuring():
    rig = Rig(scenes.light_on_a_straight(("red", 100), ("green", 10)))
    for _ in range(2):
        rig.sim.start_measuring()
        runner = rig.adopt((-14, 0), speed=25.0)
        upturned = rig.spawn((-150, 0))
        rig.run(2)
        rig.sim.remove(runner)
        body = dict(rig.traffic.mirror.bodies())[upturned]
        rig.host.place_body(body, Transform((-150, 0, 1.6), (1, 0, 0, 0)))
        rig.events.clear()
        assert rig.run(30, until=lambda: rig.reported(EventKind.CAR_RECOVERED))
        assert rig.caused(EventKind.CAR_RECOVERED) == [(upturned, Cause.OVERTURNED)]
        rig.sim.remove(upturned)
    total, stats = rig.sim.metrics(), rig.sim.stats()
    assert (stats.red_light_violations, stats.recoveries) == (2, 2)
    assert (total.red_light_violations, total.recoveries_overturned) == (1, 1)
    assert total.recoveries_fallen == total.recoveries_off_its_lane == total.recoveries_wedged == 0


def test_lengths_are_in_the_hosts_frame(town):
    native, unreal = busy(town), busy(town, frame=UNREAL)
    for sim in (native, unreal):
        drive(sim, 10)
    lengths = {"distance", "mean_speed", "mean_lane_error", "largest_lane_error"}
    for name, value in msgspec.structs.asdict(native.metrics()).items():
        assert getattr(unreal.metrics(), name) == pytest.approx(value * 100 ** (name in lengths))
    for read in (Simulation.lane_metrics, Simulation.junction_metrics):
        for name in read(native).dtype.names:
            assert_allclose(read(unreal)[name], read(native)[name] * 100 ** (name in lengths))


def test_sums_stay_with_their_lanes_as_regions_come_and_go():
    network = RoadEditor.grid_town(3).bake()
    manifest, regions = network.split(150)
    sim, expected, loaded_for = busy(manifest, 40), Counter(), Counter()
    cars, ids = sim.car_buffer(), sorted(regions)
    halves = ids[: len(ids) // 2], ids[len(ids) // 2 :]
    for half in (*halves, halves[0][::-1]):
        for region in half:
            sim.load_region(regions[region])
        loaded_for.update(dict.fromkeys(sim.lanes()["lane"].tolist(), 5))
        for _ in range(50):
            sim.step(0.1)
            now = cars[: sim.read_cars(cars)]
            expected.update(now["lane"][now["has_lane"]].tolist())
        for region in half:
            sim.evict_region(region)
    measured = sim.lane_metrics()
    assert measured["lane"].tolist() == sorted(loaded_for)
    assert len(expected) > 40
    assert_allclose(measured["car_seconds"], [expected[it] / 10 for it in sorted(loaded_for)])
    passes = measured["mean_speed"] * measured["car_seconds"] / network.lanes()["length"]
    assert_allclose(measured["flow"], 3600 * passes / [loaded_for[it] for it in sorted(loaded_for)])


@pytest.mark.parametrize("is_told", [True, False])
def test_a_jump_in_time_adds_nothing(town, is_told):
    """Another simulation's runtime stands in for a restored one."""
    sim, earlier = busy(town), Simulation(RoadEditor.grid_town(1).bake())
    earlier.populate(10)
    sim._runtime.contacts = 5
    drive(sim, 10)
    sim._runtime = earlier._runtime
    if is_told:
        sim._meter.resync(sim._runtime)
    drive(sim, 10)
    total, lost = sim.metrics(), 0.0 if is_told else 0.1
    assert total.seconds == pytest.approx(20 - lost)
    assert total.car_seconds == pytest.approx(900 - 10 * lost)
    assert total.collisions == 5
    assert sim.lane_metrics()["car_seconds"].sum() == pytest.approx(total.car_seconds)


def test_with_viewers_density_and_flow_are_over_the_lanes_that_are_populated():
    sim = Simulation(RoadEditor.grid_town(12).bake())
    sim.write_viewers(np.array([viewer((700, 700))], VIEWER))
    sim.set_density(10.0)
    sim.start_measuring()
    for _ in range(600):
        sim.step(0.1)
    metrics = sim.metrics()
    assert metrics.density == pytest.approx(10.0, rel=0.1)
    assert metrics.flow == pytest.approx(3.6 * metrics.density * metrics.mean_speed, rel=0.1)
