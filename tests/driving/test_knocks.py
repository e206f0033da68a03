"""Cars that are hit, spun, jammed or wrecked, and the traffic round them."""

import numpy as np
import pytest

from drivengine import IMPACT, Cause, CommandSource, EventKind, Transform, VehicleClass
from drivengine_demo.physics.bullet import pybullet
from tests.driving import scenes
from tests.driving.rig import SEEDS, facing, viewer
from tests.driving.scenes import EAST_ARM, LANE_Y, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound

DT = 1 / 30  # the physics still runs at 60 Hz


@pytest.fixture(scope="module")
def crossing():
    return scenes.crossroads("priority")[0].bake()


def told(run, kind, cause=None):
    return [it for it in run.events if it.kind == kind and cause in (None, it.cause)]


def causes(run):
    return {(int(it.car), Cause(it.cause)) for it in told(run, EventKind.RECOVERY_WANTED)}


def is_under_way(run, *cars):
    return all(run.state(car).has_lane and run.state(car).speed > 5 for car in cars)


def add_wall(run, centre, size):
    """Something solid that traffic is not told about."""
    client = run.host.client
    half = (size[0] / 2, size[1] / 2, 1.0)
    shape = pybullet.createCollisionShape(
        pybullet.GEOM_BOX, halfExtents=half, physicsClientId=client
    )
    wall = pybullet.createMultiBody(0, shape, basePosition=(*centre, 1.0), physicsClientId=client)
    pybullet.setCollisionFilterGroupMask(wall, -1, 1, -1, physicsClientId=client)


def overturned(run, point):
    body = run.body_at(point)
    run.host.place_body(body, Transform((*point, 1.5), (1.0, 0.0, 0.0, 0.0)))
    return run.traffic.mirror.adopt(body)


def send_away(run, player):
    run.host.place_body(player, Transform((0.0, 0.0, 500.0), facing(0.0)))


@pytest.mark.parametrize(
    ("seed", "angle", "speed", "along"),
    [(1, 90, 12, 0.0), (2, -90, 10, 0.0), (3, 90, 16, -1.8), (1, -90, 20, 1.8), (2, 45, 18, -1.0)],
)
def test_a_rammed_car_honks_brakes_and_rejoins(rig, seed, angle, speed, along):
    run, yaw = rig(scenes.straight_road(1, 1), seed), np.radians(angle)
    car = run.adopt((100, LANE_Y))
    start = 100 + along - 4.5 * np.cos(yaw), LANE_Y - 4.5 * np.sin(yaw)
    run.traffic.players.append(player := run.body_at(start, yaw, speed))
    run.run(1, DT)
    assert run.explain(car)["doing"] in ("shaken", "rejoining")
    assert run.state(car).brake > 0
    assert len(told(run, EventKind.HORN, Cause.OBSTACLE)) == 1
    run.run(1, DT)
    send_away(run, player)
    assert not run.state(car).has_lane
    assert run.run(25, DT, until=lambda: is_under_way(run, car))
    assert np.hypot(np.diff(run.track(car)["x"]), np.diff(run.track(car)["y"])).max() < speed * DT
    assert not causes(run)


@pytest.mark.parametrize("physical", [True, False], ids=["physical", "kinematic"])
@pytest.mark.parametrize(
    ("y", "angle"), [(0, 45), (0, 90), (0, 180), (-4, 0), (-5, -90), (12, 135), (-26, 180)]
)
def test_a_car_finds_a_one_way_road_from_any_pose(rig, y, angle, physical):
    run = rig(scenes.straight_road(1, 0))
    car = run.adopt((100, y), np.radians(angle))
    run.sim.set_physical(car, physical)
    assert run.run(35, DT, until=lambda: is_under_way(run, car))
    run.run(3, DT)
    assert abs(run.state(car).position[1]) < 0.3
    assert abs(run.state(car).yaw) < 0.1
    assert not causes(run)


@pytest.mark.parametrize("kind", [VehicleClass.VAN, VehicleClass.BUS])
def test_a_long_vehicle_that_stands_across_the_road_straightens_up(rig, kind):
    run = rig(scenes.straight_road(2, 2))
    spec = run.sim.standard_spec(kind)
    body = run.host.create_body(spec)
    run.host.place_body(body, Transform((200.0, 0.0, 0.0), facing(1.5)))
    car = run.traffic.mirror.adopt(body, spec)
    assert run.run(40, DT, until=lambda: is_under_way(run, car))


@pytest.mark.parametrize(("seed", "y", "angle"), [(1, -5.3, 0), (2, 1.75, 0), (3, -8, 90)])
def test_a_car_steers_round_obstacles_and_gives_way_as_it_merges(rig, seed, y, angle):
    run = rig(scenes.straight_road(1, 1), seed)
    run.park_player((107, -6))
    for x in range(80, 0, -25):
        run.spawn((x, LANE_Y), 12.0)
    car = run.adopt((100, y), np.radians(angle))
    touches = []
    assert run.run(35, DT, lambda: touches.extend(run.traffic.touches) or is_under_way(run, car))
    assert min(run.accelerations(other).min() for other in run.tracks()) > -5
    assert touches == []


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_that_is_spun_in_a_junction_gets_out_of_it(rig, crossing, seed):
    run = rig(crossing, seed)
    car = run.adopt((2, -1), 0.8 + 1.6 * seed)
    others = [run.spawn(inbound(arm, 45), 8.0) for arm in range(4)]
    assert run.run(70, DT, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == 5)
    assert set(run.caused(EventKind.CAR_REMOVED)) == {(it, Cause.OPEN_END) for it in (car, *others)}
    assert run.sim.stats().contacts == 0


def test_a_car_that_the_gate_holds_stays_put_until_it_is_handed_back(rig):
    run = rig(scenes.straight_road(1, 1))
    car = run.adopt((100, -9), 1.0)
    run.run(1.5, DT)
    run.sim.set_command_source(car, CommandSource.NOBODY)
    run.run(2, DT)
    before = run.state(car).position
    run.run(5, DT)
    assert np.linalg.norm(run.state(car).position - before) < 0.05
    run.sim.set_command_source(car, CommandSource.AI)
    assert run.run(25, DT, until=lambda: is_under_way(run, car))


@pytest.mark.parametrize(
    ("centre", "angle", "bend"),
    [
        ((60, LANE_Y), 0, 0),
        ((60, 0), 90, 0),
        ((60, -10), 30, 0),
        ((60, LANE_Y), 0, 35),
        ((0, 0), 45, 0),
    ],
)
def test_of_two_cars_nose_to_nose_one_backs_away(rig, crossing, centre, angle, bend):
    run, cars = rig(crossing), []
    for yaw in np.radians([angle, angle + 180 + bend]):
        reach = run.sim.standard_spec().length / 2 + 0.05 + bend / 100
        cars.append(run.adopt(centre - reach * np.array([np.cos(yaw), np.sin(yaw)]), yaw))
    waiting = set(cars)
    while waiting and run.time < 45:
        run.run(0.5, DT)
        waiting = {car for car in waiting if not is_under_way(run, car)}
    assert not waiting
    assert sum(run.track(car)["speed"].min() < -0.3 for car in cars) == 1
    assert not causes(run)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_backs_off_from_something_unseen_and_goes_round(rig, seed):
    run = rig(scenes.straight_road(1, 1), seed)
    add_wall(run, (100, LANE_Y - 0.4 * seed + 0.4), (1, 2))
    car = run.adopt((95, LANE_Y))
    assert run.run(45, DT, until=lambda: run.state(car).position[0] > 130)
    assert run.track(car)["speed"].min() < -0.3
    assert not causes(run)


def test_a_car_finds_the_way_round_a_wall_between_it_and_the_road(rig):
    run = rig(scenes.straight_road(1, 1))
    add_wall(run, (101, -8), (7, 0.5))
    car = run.adopt((100, -13), np.pi / 2)
    assert run.run(55, DT, until=lambda: is_under_way(run, car))
    assert run.sim.stats().contacts > 0


@pytest.mark.parametrize(("angle", "y"), [(0, -2.4), (15, -3.9), (15, -2.4)])
def test_a_car_that_backs_out_on_a_pavement_keeps_off_the_wall_behind_that(rig, angle, y):
    run = rig(scenes.straight_road(1, 1))
    add_wall(run, (100, run.network.surface()["corners"][..., 1].min() - 0.45), (60, 1))
    run.park_player((105.5, y))
    car, touches = run.adopt((100, -4.4), np.radians(angle)), []
    assert run.run(25, DT, lambda: touches.extend(run.traffic.touches) or is_under_way(run, car))
    assert touches == []


def test_only_the_wedged_car_asks_for_help(rig):
    run = rig(scenes.light_on_a_straight(("red", 100), ("green", 10)))
    run.park_player((-100, 0))
    waiting = [run.spawn((x, 0)) for x in (-10, -17, -115, -122)]
    for x in (57.3, 62.7):
        add_wall(run, (x, 0), (0.4, 12))
    wedged = run.adopt((60, 0))
    assert run.run(30, DT, until=lambda: causes(run))
    assert run.track(wedged)["throttle"].min() < 0, "it has to have tried backing"
    run.run(65, DT)
    assert causes(run) == {(wedged, Cause.WEDGED)}
    assert all(run.explain(car)["doing"] == "waiting" for car in waiting[:2])
    assert run.state(waiting[2]).position[0] > -100, "it has gone round the player"


def test_an_overturned_car_is_passed_and_drives_on_once_it_is_put_back(rig):
    run = rig(scenes.straight_road(1, 1))
    run.look(viewer((50, 0)))  # which puts off the recovery
    wreck, car = overturned(run, (100, LANE_Y)), run.spawn((80, LANE_Y), 4.0)
    run.run(2.8, DT)
    assert run.explain(wreck)["doing"] != "in_trouble"
    run.run(0.5, DT)
    assert run.explain(wreck)["doing"] == "in_trouble"
    assert run.run(11, DT, until=lambda: run.state(car).position[0] > 100)
    assert not causes(run)
    assert run.run(25, DT, until=lambda: is_under_way(run, wreck))
    assert run.caused(EventKind.RECOVERY_WANTED) == [(wreck, Cause.OVERTURNED)]
    assert run.explain(wreck)["doing"] == "driving"


@pytest.mark.parametrize("source", list(CommandSource))
def test_a_falling_car_is_reported_unless_it_is_the_players(rig, crossing, source):
    run = rig(crossing)
    car = run.adopt(inbound(WEST_ARM, 16))
    run.run(0.3, DT)
    assert len(run.sim.junction_members()) == 1
    run.sim.set_command_source(car, source)
    sunk = Transform((*inbound(WEST_ARM, 16), -2.0), facing(0.0))
    run.host.place_body(run.traffic.mirror.body_of(car), sunk)
    run.run(0.5, DT)
    assert len(run.sim.junction_members()) == 0
    run.run(1, DT)
    assert causes(run) == (set() if source == CommandSource.PLAYER else {(car, Cause.FALLEN)})


def test_a_car_far_from_any_lane_says_so_and_stays_put(rig):
    run = rig(scenes.straight_road(1, 1))
    car = run.adopt((100, -40))
    run.run(2.8, DT)
    assert not causes(run)
    assert not run.track(car)["throttle"].any()
    run.run(1, DT)
    assert causes(run) == {(car, Cause.OFF_ITS_LANE)}


@pytest.mark.parametrize(("seed", "is_adopted"), [(1, False), (2, True), (3, False), (4, True)])
def test_the_first_car_honks_at_the_player_and_the_others_at_the_jam(rig, seed, is_adopted):
    run = rig(scenes.straight_road(1, 0), seed)
    if is_adopted:
        run.sim.set_command_source(run.adopt((100, 0)), CommandSource.PLAYER)
    else:
        run.park_player((100, 0))
    first, second = run.spawn((88.5, 0)), run.spawn((82, 0))
    run.run(25, DT)
    honks = told(run, EventKind.HORN, Cause.OBSTACLE)
    assert {it.car for it in honks} == {first}
    assert 1.1 < honks[0].time < 1.6
    pauses = np.diff([it.time for it in honks])
    assert 2.5 <= pauses.min() < pauses.max() <= 5.55
    grumbles = told(run, EventKind.HORN, Cause.STALLED_TRAFFIC)
    assert {it.car for it in grumbles} == {second}
    assert grumbles[0].time > 8


def test_nobody_honks_at_a_player_who_waits_at_a_red_light(rig):
    run = rig(scenes.light_on_a_straight(("red", 20), ("green", 20)))
    run.park_player((-3, 0))
    first = run.spawn((-20, 0))
    run.spawn((-30, 0))
    run.run(19.9, DT)
    assert not told(run, EventKind.HORN)
    run.run(2, DT)
    assert first in run.reported(EventKind.HORN)


@pytest.mark.parametrize("seed", SEEDS)
def test_traffic_brakes_for_a_players_car_that_is_about_to_cross(rig, seed):
    run = rig(scenes.straight_road(1, 1), seed)
    car, player = run.spawn((73, LANE_Y), 12.0), run.adopt((100, -13), np.pi / 2, 5.0)
    run.sim.set_command_source(player, CommandSource.PLAYER)
    run.run(1.2, DT)
    assert run.state(player).position[1] < -6, "it has yet to reach the road"
    assert run.state(car).speed < 10.5
    run.run(4, DT)
    assert run.sim.stats().contacts == 0


@pytest.mark.parametrize(
    ("seed", "x"), [(1, -15), (2, 0), (3, 16)], ids=["at the line", "inside", "just past"]
)
def test_cars_get_past_a_player_at_a_junction_with_no_other_exit(rig, crossing, seed, x):
    run = rig(crossing, seed)
    run.park_player((x, LANE_Y))
    cars = [run.spawn(inbound(WEST_ARM, it), to=outbound(EAST_ARM, 60)) for it in (30, 38)]
    run.spawn(inbound(EAST_ARM, 110), 8.0, to=outbound(WEST_ARM, 60))
    run.spawn(inbound(SOUTH_ARM, 118), to=outbound(NORTH_ARM, 60))
    assert run.run(90, DT, until=lambda: len(run.reported(EventKind.ARRIVED)) == 4)
    assert all(np.abs(run.track(car)["y"]).max() < 6 for car in cars)
    assert run.sim.stats().contacts == 0
    assert not causes(run)


@pytest.mark.parametrize("seed", SEEDS)
def test_busy_traffic_gets_by_a_player_in_a_junction_and_recovers_after(rig, crossing, seed):
    run = rig(crossing, seed, physical=False)
    run.obstacles((3, 2, 4.5, 1.8))
    run.sim.populate(24)
    run.run(120, 0.1)
    before = len(run.reported(EventKind.CAR_REMOVED))
    run.run(60, 0.1)
    assert len(run.reported(EventKind.CAR_REMOVED)) - before >= 6
    run.obstacles()
    held = set(run.cars()["car"][np.abs(run.cars()["position"]).max(axis=1) < 30].tolist())
    assert run.run(90, 0.1, until=lambda: held <= set(run.reported(EventKind.CAR_REMOVED)))
    assert not run.reported(EventKind.CAR_RECOVERED)


def test_a_car_that_is_shoved_over_the_line_has_run_no_red_light(rig):
    run = rig(scenes.light_on_a_straight(("red", 100), ("green", 10)))
    car = run.spawn((-20, 0))
    run.run(10, DT)
    waited_at = run.state(car).position[0]
    run.traffic.players.append(run.body_at((waited_at - 12, 0), speed=14.0))
    run.run(4, DT)
    assert run.state(car).position[0] > waited_at + 1.0
    assert run.sim.stats().contacts > 0
    assert run.sim.stats().red_light_violations == 0


@pytest.mark.parametrize(
    ("speeds", "seconds"),
    [([0.5], 0), ([1.0], 0.5), ([4.0], 1.5), ([20.0], 4), ([0.5, 20.0], 4), ([20.0, 0.5], 4)],
)
def test_a_driver_brakes_for_longer_the_harder_it_is_hit(rig, speeds, seconds):
    run = rig(scenes.straight_road(1, 0))
    car, shaken = run.spawn((20, 0), speed=10), 0.0
    run.run(1)
    for frame in range(60):
        if frame % 3 == 0 and frame // 3 < len(speeds):
            run.sim.write_impacts(np.array([(car, 0, speeds[frame // 3], False)], IMPACT))
        run.run(0.1)
        shaken += 0.1 * (run.explain(car)["reason"] == "knocked")
    assert shaken == pytest.approx(seconds, abs=0.15)
