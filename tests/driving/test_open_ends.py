"""Nothing vanishes in view where the map is open."""

import numpy as np
import pytest

from benchmarks.sketch import Sketch
from drivengine import Body, Cause, CommandSource, EventKind, RoadEditor
from tests.driving import scenes
from tests.driving.rig import SEEDS, viewer
from tests.maps.sumo_nets import net


@pytest.fixture
def watched(rig):
    """A camera sees the end of the road at x = 400, and up to x = 500."""

    def make(**options):
        run = rig(scenes.straight_road(2, 2), **options)
        run.look(viewer((300, -12)))
        return run

    return make


def last_x(run, car):
    assert run.run(60, until=lambda: not run.sim.has_car(car))
    assert (car, Cause.OPEN_END) in run.caused(EventKind.CAR_REMOVED)
    return run.track(car)["x"][-1]


@pytest.mark.parametrize("physical", [False, True])
def test_a_car_drives_on_beyond_the_edge_until_it_is_out_of_sight(watched, physical):
    run = watched(physical=physical)
    car = run.spawn((340, -1.75), 12.0)
    assert 500 < last_x(run, car) < 530
    beyond = run.track(car)["x"] > 400
    assert np.abs(run.track(car)["y"][beyond] + 1.75).max() < 0.2
    assert run.track(car)["speed"][beyond].min() > 11
    assert (run.track(car)["body"][beyond] == Body.KINEMATIC).all()


def test_cars_keep_their_distance_beyond_the_edge(watched):
    run = watched(physical=False)
    run.obstacles((440, -3.5, 4.0, 7.0))
    cars = [run.spawn((360 - 25 * place, -1.75), 12.0) for place in range(6)]
    run.run(40)
    assert all(run.sim.has_car(car) for car in cars)
    run.assert_clean()


def test_a_car_that_a_queue_holds_up_beyond_the_edge_joins_that_road(rig):
    sketch = Sketch()
    sketch.road((0, 0), (100, 0), section=sketch.section(1, 0))
    sketch.road((150, -100), (150, 300), section=sketch.section(1, 1))
    run = rig(sketch.bake(), physical=False)
    run.look(viewer((60, -12)))
    for y in (0, -7):
        run.sim.set_command_source(run.spawn((151.75, y)), CommandSource.NOBODY)
    cars = [run.spawn((x, 0), 8.0) for x in (80, 55)]
    assert run.run(150, 0.1, until=lambda: not any(map(run.sim.has_car, cars)))
    assert run.reported(EventKind.CAR_LOST) == cars
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", [(100, -200), (250, -150), (-60, -110)])
def test_cars_give_way_where_their_lines_cross_beyond_the_edge(rig, seed, start):
    sketch, crossing = Sketch(), np.array((115.0, 0.0))
    end = crossing + 18 * (start - crossing) / np.linalg.norm(start - crossing)
    for ends in [((-100, 0), (100, 0)), (start, tuple(end))]:
        sketch.road(*ends, section=sketch.section(1, 0, 17.0))
    run = rig(sketch.bake(), seed, physical=False)
    run.look(viewer((60, -60), yaw=0.8))
    for delay in np.random.default_rng(seed).uniform(2, 5, 25):
        for point in [(-90, 0), tuple(0.95 * np.array(start) + 0.05 * end)]:
            run.spawn(point, 12.0)
        run.run(delay, 0.1)
    assert run.run(180, 0.1, until=lambda: len(run.cars()) == 0)
    run.assert_clean()


@pytest.mark.parametrize("start", range(-62, -46, 2))
def test_a_car_that_comes_into_view_at_the_edge_has_minded_the_road_beyond(rig, start):
    sketch = Sketch()
    for ends in [((-100, 0), (100, 0)), ((108, -100), (108, 100))]:
        sketch.road(*ends, section=sketch.section(1, 0, 17.0))
    run = rig(sketch.bake(), physical=False)
    run.look(viewer((60, -60), yaw=-2.3))
    car, _ = run.spawn((50, 0), 17.0), run.spawn((108, start), 17.0)
    assert run.run(20, until=lambda: run.state(car).position[0] > 92)
    run.look(viewer((60, -60), yaw=0.8))
    run.run(8)
    run.assert_clean()


def test_cars_leave_the_map_short_of_a_junction_where_others_swing_wide(rig):
    nodes = {"w": (-100, 0), "c": (0, 0), "s": (-35, -95)}
    editor = RoadEditor.from_bytes(net(nodes, ["w>c", "c=s"]).encode())
    run = rig(editor.bake(), physical=False)
    run.sim.populate(8)
    run.run(60, 0.05)
    for track in run.tracks().values():
        if np.sin(track["yaw"][-1]) > 0.5 and not run.sim.has_car(int(track["car"][0])):
            assert np.hypot(track["x"][-1], track["y"][-1]) - track["length"][0] / 2 > 7
    assert len(run.reported(EventKind.CAR_REMOVED)) > 8
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_does_not_drive_on_into_an_oncoming_lane(rig, seed):
    sketch = Sketch()
    sketch.road((0, 0), (100, 0), section=sketch.section(1, 0, shoulder=0.1))
    sketch.road((260, -36), (20, 36), section=sketch.section(1, 0, shoulder=0.1))
    run = rig(sketch.bake(), seed, physical=False)
    run.look(viewer((60, -12)))
    car = run.spawn((40, 0), 12.0)
    for _ in range(25):
        run.spawn((250, -33), 12.0)
        run.run(3, 0.1)
    assert not run.sim.has_car(car) or run.track(car)["x"][-1] < 100
    run.assert_clean()


def test_a_player_can_take_a_car_beyond_the_edge(watched):
    run = watched(physical=False)
    car = run.spawn((340, -1.75), 12.0)
    run.run(30, until=lambda: run.state(car).position[0] > 405)
    run.sim.set_command_source(car, CommandSource.PLAYER)
    run.run(0.2)
    run.sim.set_hidden(car, True)
    run.run(1)
    assert run.state(car).body == Body.PHYSICAL


def test_a_hidden_car_goes_at_the_edge(watched):
    run = watched(physical=False)
    car = run.spawn((340, -1.75), 12.0)
    run.sim.set_hidden(car, True)
    assert last_x(run, car) < 400


def test_a_car_goes_as_soon_as_a_wall_hides_it(watched):
    run = watched(physical=False)
    car = run.spawn((340, -1.75), 12.0)
    run.run(30, until=lambda: run.state(car).position[0] > 430)
    run.sim.set_hidden(car, True)
    assert last_x(run, car) < 442


def test_a_car_that_carries_the_camera_goes_at_the_edge(watched):
    run = watched(physical=False)
    car = run.spawn((340, -1.75), 12.0)
    while run.sim.has_car(car):
        run.look(viewer(tuple(run.state(car).position[:2])))
        run.frame()
    assert run.track(car)["x"][-1] < 400
