"""Tasks, gates, directions and the origin, with saving, streaming, threads and bad arguments."""

import math
from itertools import pairwise

import numpy as np
import pytest
from api_scenes import cars_of, events_of, run_for
from streamed import FRAMES, Game, loaded, split_town, town, viewer

from drivengine import (
    RECKLESS,
    UNREAL,
    Area,
    ArgumentError,
    Cause,
    CommandSource,
    Conduct,
    DriverTask,
    EventKind,
    Incident,
    IncidentKind,
    Pose,
    Recording,
    RoadEditor,
    Simulation,
    TaskKind,
    Turn,
    UnknownIdError,
)
from tests.driving.rig import Rig


def endings(events):
    return {int(it.car): Cause(it.cause) for it in events if it.kind == EventKind.TASK_ENDED}


def stage(sim):
    """One of everything. Returns the cars that have a task."""
    sim.populate(80)
    sim.step(0.1)
    cars = cars_of(sim)["car"].tolist()
    points = [sim.pose_of(sim.random_place(it)).position for it in range(5)]
    sim.drive_waypoints(cars[0], points[:3], loops=True)
    sim.set_task(cars[1], DriverTask(kind=TaskKind.FOLLOW, car=cars[0], time_limit=25.0))
    sim.set_task(cars[2], DriverTask(kind=TaskKind.FLEE, position=points[3], distance=1e4))
    sim.set_conduct(cars[2], RECKLESS)
    sim.report_incident(Incident(kind=IncidentKind.WANTED, car=cars[2], level=4))
    sim.add_gate(Area(points[4], 6.0), is_open=False)
    run_for(sim, 12, 0.05)
    sim.report_threat(Area(points[0], 150.0))
    sim.sound_horn(Pose(points[1], 0.0))
    sim.move_target(cars[2], points[0], (3.0, 0.0, 0.0))
    run_for(sim, 3, 0.05)
    return cars[:3]


def test_a_snapshot_and_two_threads_give_the_same_run():
    sim, restored, threaded = Simulation(town()), Simulation(town()), Simulation(town(), threads=2)
    stage(sim), stage(threaded)
    restored.restore(sim.snapshot())
    for it in (sim, restored, threaded):
        run_for(it, 30, 0.05)
    assert sim.state_hash() == restored.state_hash() == threaded.state_hash()
    assert Cause.TIMED_OUT in endings(events_of(restored)).values()


def test_a_recording_of_it_all_verifies():
    sim = Simulation(town())
    sim.start_recording()
    stage(sim)
    sim.set_origin((100.0, 50.0, 0.0))
    run_for(sim, 2, 0.05)
    verdict = Recording.from_bytes(sim.stop_recording()).verify()
    assert (verdict.difference, verdict.state_hash) == (None, sim.state_hash())


def test_tasks_outlast_another_bake_and_new_roads():
    manifest, regions = split_town()
    sim = loaded(manifest, regions, regions)
    driver, follower, suspect = stage(sim)
    manifest, regions = town().split(400)
    other = loaded(manifest, regions, regions)
    other.restore(sim.snapshot())
    run_for(other, 2, 0.05)
    other.set_network(RoadEditor.grid_town(5).bake())
    before = other.state_of(suspect).position.copy()
    run_for(other, 6, 0.05)
    kinds = [other.task_of(it).kind for it in (driver, follower, suspect)]
    assert kinds == [TaskKind.DRIVE, TaskKind.FOLLOW, TaskKind.FLEE]
    assert other.conduct_of(suspect) == RECKLESS
    assert math.dist(other.state_of(suspect).position, before) > 10


def test_a_goal_in_a_region_that_is_not_loaded_is_reached():
    manifest, regions = split_town()
    game = Game(sim := Simulation(manifest), regions.get)
    sim.write_viewers(viewer((60, 0, 2)))
    game.run(1)
    car = sim.spawn(sim.nearest_lane((60, -2, 0), 5))
    sim.set_task(car, DriverTask(kind=TaskKind.GO_TO, position=(540, 602, 0)))
    assert game.run(500, lambda: endings(game.events))
    assert endings(game.events) == {car: Cause.ARRIVED}
    assert math.dist(sim.state_of(car).position, (540, 602, 0)) < 12


@pytest.mark.parametrize("name", FRAMES)
def test_directions_are_one_unbroken_line_with_its_turns(name):
    frame, point, _ = FRAMES[name]
    sim, metre = Simulation(town(), frame=frame), frame.units_per_metre
    start, goal = (sim.nearest_lane(point(*it), 5 * metre) for it in ((40, -2), (242, 70)))
    way = sim.directions(start, goal)
    assert way.points[0] == pytest.approx(sim.pose_of(start).position)
    assert way.points[-1] == pytest.approx(sim.pose_of(goal).position)
    assert sum(math.dist(*it) for it in pairwise(way.points)) == pytest.approx(way.length)
    assert 255 < way.length / metre < 275
    steps = np.diff(way.points, axis=0)
    steps /= np.linalg.norm(steps, axis=1)[:, None]
    assert (steps[1:] * steps[:-1]).sum(axis=1).min() > 0.9
    assert [it.turn for it in way.turns] == [Turn.STRAIGHT, Turn.LEFT]
    assert 170 < way.turns[1].distance / metre < 200
    assert way.seconds == sim.route(start, goal).seconds


def test_no_car_notices_that_the_origin_moves():
    sim, twin = Simulation(town(), frame=UNREAL), Simulation(town(), frame=UNREAL)
    for it in (sim, twin):
        it.populate(40)
        run_for(it, 3)
    sim.set_origin((300.0, 200.0, 10.0))
    run_for(sim, 3), run_for(twin, 3)
    assert sim.state_hash() == twin.state_hash()
    assert sim.frame.origin == (300.0, 200.0, 10.0)
    shifted = cars_of(twin)["position"] - (30_000, -20_000, 1000)
    assert cars_of(sim)["position"] == pytest.approx(shifted, abs=1e-6)
    place = sim.nearest_lane(tuple(shifted[0].tolist()), 200)
    assert math.dist(sim.pose_of(place).position, shifted[0]) < 100


def test_bodies_drive_on_when_the_host_shifts_them_with_the_origin():
    rig = Rig(RoadEditor.grid_town(2).bake())
    rig.sim.populate(20, physical=10)
    rig.run(5)
    rig.sim.set_origin((120.0, 0.0, 0.0))  # the same ground is a block on
    for car, body in rig.traffic.mirror.bodies():
        rig.host.place_body(body, rig.sim.transform_of(car))
    before = rig.sim.stats()
    rig.frame()
    assert (rig.sim.stats().rematches, rig.sim.stats().recoveries) == (before.rematches, 0)


GO = {"kind": TaskKind.GO_TO}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda sim, car: sim.set_task(car, DriverTask(**GO)), "either a car or a position"),
        (lambda sim, car: sim.set_task(car, DriverTask(**GO, car=car)), "its own target"),
        (lambda sim, car: sim.set_task(car, DriverTask(**GO, car=5)), "5"),
        (lambda sim, car: sim.set_task(car, DriverTask(kind=TaskKind.DRIVE)), "drive_waypoints"),
        (
            lambda sim, car: sim.set_task(car, DriverTask(**GO, position=(0, math.nan, 0))),
            "position",
        ),
        (lambda sim, car: sim.set_task(car, "flee"), "task"),
        (lambda sim, car: sim.drive_waypoints(car, []), "1 to 4096 waypoints"),
        (lambda sim, car: sim.drive_waypoints(car, [(0, 0, 0)], loops=True), "2 to 4096"),
        (lambda sim, car: sim.drive_waypoints(car, [(0, 0, 0)] * 10**6), "4096"),
        (lambda sim, car: sim.drive_route(car, [1, 2]), "1"),
        (lambda sim, car: sim.drive_route(car, sim.lanes()["lane"][[0, 90]].tolist()), "neither"),
        (lambda sim, car: sim.set_conduct(car, Conduct(speed=-3.0)), "speed"),
        (lambda sim, car: sim.move_target(car, (0, 0)), "position"),
        (lambda sim, _: sim.set_gate_open(7, True), "7"),
        (lambda sim, _: sim.report_threat(Area((0, 0, 0), -1.0)), "radius"),
        (lambda sim, _: sim.set_origin((math.inf, 0, 0)), "origin"),
    ],
)
def test_a_bad_call_names_its_cause_and_changes_nothing(call, words):
    sim = Simulation(town())
    car = sim.spawn(sim.random_place(1))
    sim.set_task(car, DriverTask(kind=TaskKind.FLEE, position=(0, 0, 0)))
    before = sim.snapshot()
    with pytest.raises((ArgumentError, UnknownIdError), match=words):
        call(sim, car)
    assert sim.snapshot() == before


def test_a_players_car_takes_no_task():
    rig = Rig(town())
    car = rig.adopt((60, -1.75))
    rig.sim.set_command_source(car, CommandSource.PLAYER)
    with pytest.raises(ArgumentError, match="a player drives it"):
        rig.sim.set_task(car, DriverTask(kind=TaskKind.PULL_OVER))
