"""Who gets a physics body, and that nobody sees it change hands."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import GROUND_TILE, TRANSFORM, Body, Cause, EventKind, Ranges, RoadEditor
from drivengine_demo.physics import ground
from tests.driving import scenes
from tests.driving.rig import SEEDS, viewer
from tests.driving.scenes import LANE_Y


def tiles(*spans):
    """From one x to another, and wide enough for the road."""
    return np.array([([(west, -50, 0), (east, 50, 0)],) for west, east in spans], GROUND_TILE)


def as_drawn(game, car):
    if (body := game.traffic.mirror.body_of(car)) is None:
        return game.state(car)
    rows = np.zeros(1, TRANSFORM)
    game.host.read_transforms([body], rows)
    return rows[0]


def look_from(game, body):
    vehicle = game.host.vehicles[body]
    game.look(viewer(vehicle["centre"][:2], 0.0, vehicle["velocity"][:2]))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_far_car_is_physical_before_a_player_at_40_metres_a_second_hits_it(rig, seed):
    game = rig(scenes.straight_road(2, 2), seed, physical=False)
    game.sim.populate(0, physical=2)
    victim = game.spawn((300, LANE_Y))
    game.sim.set_personality(
        victim, slow := replace(game.sim.personality_of(victim), speed_factor=0.1)
    )
    for x in (12, 30, 48):  # these hold the whole budget at first
        game.sim.set_personality(game.spawn((x, 5.25)), slow)
    player = game.body_at((10, LANE_Y), speed=40)
    game.traffic.players.append(player)
    bodies = []
    while game.sim.stats().contacts == 0 and game.time < 12:
        look_from(game, player)
        game.host.vehicles["throttle"][player] = 0.5
        game.frame()
        bodies.append(game.state(victim).body)
        assert game.sim.stats().physical_cars <= 2
    assert game.sim.stats().contacts > 0
    assert game.host.vehicles["velocity"][player][0] > 10
    assert bodies[0] == Body.KINEMATIC
    assert set(bodies[-60:]) == {Body.PHYSICAL}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("grade", [0.0, 0.08])
def test_a_car_that_swaps_its_body_every_second_shows_no_step_and_no_bounce(rig, seed, grade):
    sketch = Sketch()
    points = [(x, y, grade * x) for x, y in [(0, 0), (150, 0), (300, 40), (420, 60)]]
    sketch.road(*points, section=sketch.section(1, 0, speed=15.8))
    game = rig(sketch.bake(), seed)
    car = game.spawn((10, 0, 10 * grade), speed=15)
    drawn, speeds = [], []
    for frame in range(20 * 60):
        game.sim.set_physical(car, frame // 60 % 2 == 0)
        game.frame()
        drawn.append(as_drawn(game, car).position.copy())
        speeds.append(np.linalg.norm(as_drawn(game, car).velocity))
    assert (np.diff(game.track(car)["body"].astype(int)) != 0).sum() == 19
    assert min(speeds) > 12
    assert np.abs(np.diff(speeds)).max() < 0.1
    assert np.abs(np.diff(drawn, 2, axis=0)).max() < 0.01
    assert game.lane_errors(car).max() < 0.2
    assert len(game.host.handles) == 1


def test_the_nearest_cars_have_the_bodies_and_a_pacing_viewer_swaps_none_back_and_forth(rig):
    game = rig(RoadEditor.grid_town(3).bake(), physical=False)
    game.look(viewer((120, 120)))
    game.sim.populate(90, physical=15)
    game.traffic.mirror.warm_up()
    made = len(game.host.handles)
    for _ in range(60 * 40):
        game.look(
            viewer((120 + 2.5 * np.sin(game.time), 120), game.time, (2.5 * np.cos(game.time), 0))
        )
        game.frame()
        cars = game.cars()
        distances = np.linalg.norm(cars["position"][:, :2] - (120, 120), axis=1)
        assert (cars["body"] != Body.KINEMATIC).sum() <= 15
        assert (cars["body"][distances < 20] == Body.PHYSICAL).all()
    swaps = [np.flatnonzero(np.diff(it["body"] == Body.PHYSICAL)) for it in game.tracks().values()]
    assert sum(map(len, swaps)) > 15
    assert min(np.diff(frames).min(initial=1000) for frames in swaps) >= 60
    assert game.sim.stats().physical_cars == 15
    assert len(game.host.handles) == made
    game.assert_clean()


def test_a_body_is_given_within_its_range_and_taken_a_quarter_farther_out(rig):
    game = rig(scenes.straight_road(1, 0), physical=False)
    game.sim.populate(0, physical=5)
    game.sim.set_ranges(Ranges(inner=10, bodies=80, outer=300))
    game.look(viewer((200, 0)))
    car, pinned = game.spawn((30, 0), 12), game.spawn((5, 0))
    game.sim.set_physical(pinned, False)
    drawn = []
    for _ in range(26 * 60):
        game.frame()
        drawn.append(as_drawn(game, car).position.copy())
    assert np.abs(np.diff(drawn, 2, axis=0)).max() < 0.01
    track = game.track(car)
    x = track["x"][track["body"] == Body.PHYSICAL]
    assert 80 < x.min() < 120  # a few seconds early, as it is coming this way
    assert x.max() == pytest.approx(300, abs=1)
    assert (game.track(pinned)["body"] == Body.KINEMATIC).all()


@pytest.mark.parametrize("seed", SEEDS)
def test_no_car_is_physical_where_the_ground_has_not_loaded(rig, seed):
    game = rig(scenes.straight_road(2, 2), seed)
    game.sim.write_ground(tiles((-20, 100), (100, 200)))
    game.sim.populate(24, physical=24)
    mission = game.spawn((250, LANE_Y)) or game.spawn((300, LANE_Y)) or game.spawn((330, LANE_Y))
    for _ in range(6 * 60):
        game.frame()
        cars = game.cars()
        assert (cars["position"][cars["body"] != Body.KINEMATIC, 0] < 200 - 2).all()
    assert 5 < game.sim.stats().physical_cars < 20
    assert game.state(mission).body == Body.KINEMATIC
    game.sim.write_ground(tiles((-20, 200), (450, 200)))
    game.run(0.1)
    assert game.sim.stats().physical_cars == game.sim.stats().cars
    game.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_that_falls_through_late_ground_is_reported_and_frees_its_claims(
    rig, seed, monkeypatch
):
    add_ground, late = ground.add_ground, []
    monkeypatch.setattr(ground, "add_ground", lambda *arguments: late.append(arguments))
    game = rig(scenes.crossroads("priority")[0].bake(), seed)
    car = game.spawn(scenes.inbound(scenes.WEST_ARM, 18))
    game.run(0.3)
    assert car in game.sim.junction_members()["car"]
    assert game.run(2.7, until=lambda: car not in game.sim.junction_members()["car"])
    assert game.reported(EventKind.CAR_LOST) == [car]
    game.run(3 - game.time)
    for arguments in late:
        add_ground(*arguments)
    game.run(8)
    assert set(game.caused(EventKind.CAR_RECOVERED)) == {(car, Cause.FALLEN)}
    assert game.state(car).has_lane
    assert abs(game.state(car).position[2]) < 0.1


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("is_watched", [True, False])
def test_200_cars_asked_of_100_metres_that_hold_a_player_do_not_overlap(rig, seed, is_watched):
    sketch = Sketch()
    sketch.road((0, 0), (100, 0))
    game = rig(sketch.bake(), seed)
    player = game.park_player((50, LANE_Y))
    game.frame(0.0)
    if is_watched:
        look_from(game, player)
    game.sim.populate(200, physical=200)
    stats = game.sim.stats()
    assert 4 <= stats.cars < 40
    assert stats.shortfall == 200 - stats.cars
    game.run(15)
    assert game.sim.stats().shortfall == 200 - game.sim.stats().cars
    assert game.host.vehicles["centre"][player][:2] == pytest.approx((50, LANE_Y), abs=0.01)
    game.assert_clean()
