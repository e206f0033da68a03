"""One car, its wheel and its pedals."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import PANDA3D, EventKind, Simulation
from drivengine.host import Mirror
from drivengine.roads import AddRoad, Node, Road
from examples import panda3d_host
from tests.driving import scenes
from tests.driving.rig import EXACT, SEEDS

HALF_CAR = 2.2
BODIES = pytest.mark.parametrize("physical", [True, False], ids=["physical", "kinematic"])


def pedal_changes(track):
    """The times at which a pedal is pressed that was not pressed in the frame before."""
    pressed = np.stack([track["throttle"] > 0, track["brake"] > 0])
    return track["time"][1:][(pressed[:, 1:] & ~pressed[:, :-1]).any(axis=0)]


@BODIES
@pytest.mark.parametrize("hz", [10, 30, 60, 144])
@pytest.mark.parametrize("seed", SEEDS)
def test_any_frame_rate_keeps_the_car_in_lane(rig, seed, hz, physical):
    run = rig(scenes.s_bend_and_turn(), seed, physical)
    car, jitter = run.spawn((5, 0), speed=10.0), np.random.default_rng(seed)
    surprises = {60 + 10 * seed: 0.5, 100 + seed: 0.0, 155: 0.0}  # frame times by x
    while run.state(car).position[1] < 70:
        due = [x for x in surprises if run.state(car).position[0] > x]
        run.frame(surprises.pop(due[0]) if due else jitter.uniform(0.6, 1.4) / hz)
        assert run.time < 40
    track = run.track(car)
    assert all(np.isfinite(column).all() for column in track.values())
    assert not ((track["throttle"] != 0) & (track["brake"] != 0)).any()
    assert run.lane_errors(car).max() < 0.5
    assert [event.kind for event in run.events].count(EventKind.HITCH) == 1
    run.assert_clean()


@BODIES
@pytest.mark.parametrize("seed", SEEDS)
def test_stop_line_then_a_turn(rig, seed, physical):
    run = rig(scenes.light_then_turn(("red", 20), ("green", 60)), seed, physical)
    waiting = run.spawn((-120, 0))
    run.run(19.5)
    assert run.state(waiting).speed == pytest.approx(0, abs=0.01)
    assert -1 < run.state(waiting).position[0] + HALF_CAR < 0
    rolling = run.spawn((-120, 0), speed=12.0)
    assert run.run(30, until=lambda: run.state(rolling).position[1] > 30)
    for car in (waiting, rolling):
        track = run.track(car)
        in_corner = (track["x"] > 0) & (track["y"] < 10)
        assert run.accelerations(car).max() < 3.0
        assert (track["speed"][in_corner] ** 2 / 11).max() < 3.3
        assert np.diff(pedal_changes(track)).min() > 0.5
    track = run.track(rolling)
    corner_speeds = track["speed"][(track["x"] > 0) & (track["y"] < 8)]
    assert corner_speeds[0] < corner_speeds.min() + 0.4, "it was still braking in the corner"
    run.assert_clean()


@pytest.mark.parametrize("distance", [0.2, 1, 3, 10])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_adopted_before_a_red_never_crosses(rig, seed, distance):
    run = rig(scenes.light_on_a_straight(("red", 15), ("green", 20)), seed)
    car = run.adopt((-distance - HALF_CAR, 0))
    run.run(14.9)
    assert run.track(car)["x"].max() + HALF_CAR < 0
    assert run.run(6, until=lambda: run.state(car).position[0] > 5)
    run.assert_clean()


@BODIES
@pytest.mark.parametrize("seed", SEEDS)
def test_at_amber_a_car_stops_in_comfort_or_clears(rig, seed, physical):
    network = scenes.light_on_a_straight(("green", 4), ("amber", 3), ("red", 30))
    outcomes = []
    for distance in range(0, 61, 4):
        run = rig(network, seed, physical)
        car = run.spawn((-distance - HALF_CAR - 4 * 13.4, 0), speed=13.9)
        run.run(4)
        speed_at_amber = run.state(car).speed
        run.run(8)
        track = run.track(car)
        speeds = track["speed"][track["time"] > 4]
        outcomes.append("stopped" if track["x"].max() + HALF_CAR < 0 else "cleared")
        if outcomes[-1] == "stopped":
            assert run.accelerations(car).min() > -4.3
            assert (speeds - np.minimum.accumulate(speeds)).max() < 0.2, "it changed its mind"
        else:
            assert speeds.min() > speed_at_amber - 0.3, "it changed its mind"
        run.assert_clean()
    assert outcomes == sorted(outcomes)
    assert len(set(outcomes)) == 2


def assert_course_held(track, errors, allowed):
    at_rest = track["x"][(track["time"] > 19) & (track["time"] < 19.9)] + HALF_CAR
    assert at_rest == pytest.approx(-0.5, abs=0.25), "it aims to stand 0.5 m before the line"
    assert track["x"].max() > 200
    assert errors.max() < allowed


@pytest.mark.parametrize(
    ("changes", "allowed"),
    [({}, 0.35), ({"load": 0.5}, 0.35), ({"load": 2.0}, 1.0), ({"steering_lag": 0.15}, 0.35)],
    ids=["nominal", "half mass", "double mass", "steering lag"],
)
@pytest.mark.parametrize("seed", SEEDS)
def test_no_retuning_for_another_body(rig, seed, changes, allowed):
    run = rig(scenes.control_course(), seed, **changes)
    car = run.spawn((-110, 0))
    run.run(70, until=lambda: run.state(car).position[0] > 205)
    assert_course_held(run.track(car), run.lane_errors(car), allowed)
    run.assert_clean()


class PandaTraffic:
    """The example host, with the same `frame` as the PyBullet one has."""

    def __init__(self, simulation):
        self.host = panda3d_host.BulletHost()
        self.mirror = Mirror(simulation, self.host)

    def frame(self, dt):
        events = self.mirror.tick(dt)
        self.host.world.do_physics(dt, 0)
        return events


@pytest.mark.parametrize("seed", SEEDS)
def test_no_retuning_for_another_engine(rig, seed):
    run = rig(scenes.control_course(), seed)
    run.sim = Simulation(run.network, seed=seed, frame=PANDA3D)
    run.traffic = PandaTraffic(run.sim)
    car = run.spawn((-110, 0))
    run.run(70, until=lambda: run.state(car).position[0] > 205)
    assert_course_held(run.track(car), run.lane_errors(car), 0.35)


def test_a_declared_steering_exponent_is_undone(rig):
    run = rig(scenes.control_course())
    spec = replace(run.sim.standard_spec(), steering_exponent=2.0)
    car = run.sim.spawn(run.place((-110, 0)), spec, physical=True)
    run.sim.set_personality(car, replace(run.sim.personality_of(car), **EXACT))
    run.run(70, until=lambda: run.state(car).position[0] > 205)
    assert_course_held(run.track(car), run.lane_errors(car), 0.35)


@pytest.mark.parametrize("grade", [0.15, -0.15])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_red_light_on_a_steep_hill(rig, seed, grade):
    run = rig(scenes.light_on_a_straight(("red", 25), ("green", 30), grade=grade), seed)
    car = run.spawn((-100, 0, -100 * grade), speed=10.0)
    assert run.run(40, until=lambda: run.state(car).position[0] > 30)
    track = run.track(car)
    assert track["x"][track["time"] < 25].max() + HALF_CAR < 0
    assert track["x"][track["time"] < 25].max() + HALF_CAR > -1
    assert (np.maximum.accumulate(track["x"]) - track["x"]).max() < 0.2
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sleeping_body_sets_off_at_green(rig, seed):
    run = rig(scenes.light_on_a_straight(("red", 120), ("green", 30)), seed, may_sleep=True)
    car = run.spawn((-30, 0))
    run.run(120)
    before = run.state(car)
    assert not before.velocity.any(), "the body should be asleep"
    run.run(2)
    assert run.state(car).position[0] > before.position[0] + 1
    run.assert_clean()


def test_a_small_sideways_step_in_a_map_does_not_make_a_car_swerve(rig):
    sketch = Sketch()
    straight = sketch.section(1, 0, speed=25.0)
    steps = [(0, 0.0), (200, 0.0), (200.25, 0.2), (400, 0.2)]
    nodes = [Node((x, 0, 0), replace(straight, offset=1.75 + step)) for x, step in steps]
    sketch.editor.apply(AddRoad(Road(tuple(nodes), taper="linear")))
    run = rig(sketch.bake())
    car = run.spawn((20, 0), 20.0)
    assert run.run(30, until=lambda: run.state(car).position[0] > 300)
    assert run.lane_errors(car).max() < 0.35
