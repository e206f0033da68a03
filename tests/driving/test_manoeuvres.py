"""Lane changes, passing, obstacles and destinations."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import (
    ArgumentError,
    Colour,
    EventKind,
    Indicator,
    RoadEditor,
    Simulation,
    Transform,
    VehicleClass,
)
from drivengine.roads import AddRoad, Node, Road
from drivengine_core.traffic.driver.manoeuvres.reversing import want_to_back
from drivengine_core.traffic.models.steering import turn_wheel
from drivengine_demo.physics.bullet import pybullet
from tests.driving import scenes
from tests.driving.rig import SEEDS, Rig


@pytest.fixture(scope="module")
def town():
    return RoadEditor.grid_town(2).bake()


@pytest.mark.parametrize("before_line", [15, 45])
@pytest.mark.parametrize("seed", SEEDS)
def test_two_cars_abreast_that_need_each_others_lane(rig, town, seed, before_line):
    run = rig(town, seed, knows_brakes=True)
    run.sim.set_clock(next(t for t in range(40) if is_fresh_green(run, t)))
    x = 120 - 14.5 - before_line - 2.2
    inner = run.spawn((x, 118.25), 6.0, to=(114.75, 60))
    outer = run.spawn((x, 114.75), 6.0, to=(121.75, 180))
    run.run(10)
    for car in (inner, outer):
        assert run.track(car)["speed"].min() > 1, "a missed lane change is no reason to stop"
        assert run.state(car).position[0] > x + before_line + 2.2
    assert run.run(300, until=lambda: len(run.reported(EventKind.ARRIVED)) == 2)
    run.assert_clean()


def is_fresh_green(run, clock):
    lights, signals = run.network.lights(), run.sim.signal_buffer()
    run.sim.set_clock(clock)
    run.sim.read_signals(signals)
    ours = np.linalg.norm(lights["position"] - (105.5, 118.25, 0), axis=1).argmin()
    return signals[ours].colour == Colour.GREEN and signals[ours].remaining > 14


@pytest.mark.parametrize("left_hand", [False, True], ids=["right", "left"])
@pytest.mark.parametrize("lanes", [2, 1], ids=["two lanes", "one each way"])
@pytest.mark.parametrize("seed", SEEDS)
def test_the_queue_passes_a_parked_player(rig, seed, lanes, left_hand):
    run = rig(scenes.straight_road(lanes, lanes, left_hand), seed, knows_brakes=True)
    side = 1 if left_hand else -1
    y = side * (3.5 * lanes - 1.75)
    run.park_player((200, y))
    kinds = [VehicleClass.CAR, VehicleClass.VAN, VehicleClass.CAR, VehicleClass.TRUCK]
    queue = [run.spawn((188 - 14 * place, y), 0.0, kind) for place, kind in enumerate(kinds)]
    for _ in range(22):  # with traffic in the lane that they need
        run.spawn((5, side * 1.75) if lanes == 2 else (395, -side * 1.75), 12.0)
        run.run(5)
    tracks = run.tracks()
    assert tracks[queue[0]]["time"][tracks[queue[0]]["x"] > 200][0] < 20
    assert set(queue) <= set(run.reported(EventKind.CAR_REMOVED))
    assert len(run.reported(EventKind.CAR_REMOVED)) >= 4 + 12, "the other lane should flow too"
    if lanes == 1:
        assert all(abs(tracks[car]["y"][-1] - y) < 0.3 for car in queue)
    run.assert_clean()


@pytest.mark.parametrize("lanes", [2, 1])
def test_cars_back_up_when_the_player_parks_too_close_to_steer_round(rig, lanes):
    run = rig(scenes.straight_road(lanes, lanes))
    y = 1.75 - 3.5 * lanes
    run.park_player((200, y))
    queue = [run.adopt((194 - 6 * place, y)) for place in range(3)]
    assert run.run(70, until=lambda: run.state(queue[-1]).position[0] > 220)
    assert run.track(queue[0])["throttle"].min() < 0
    run.assert_clean()


def test_a_car_eases_round_an_obstacle_that_only_overlaps_its_lane(rig):
    run = rig(scenes.straight_road(1, 1))
    run.park_player((200, -3.6))
    car = run.spawn((100, -1.75), 12.0)
    assert run.run(20, until=lambda: run.state(car).position[0] > 260)
    assert run.track(car)["speed"].min() > 5
    assert run.track(car)["y"].max() < -0.85
    run.assert_clean()


def test_a_car_does_not_pass_where_there_is_no_lane_to_pass_in(rig):
    run = rig(scenes.straight_road(1, 0))
    run.park_player((200, 0))
    car = run.spawn((100, 0), 12.0)
    run.run(40)
    assert run.explain(car)["reason"] == "obstacle"
    assert 185 < run.state(car).position[0] < 194
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_stops_for_a_pedestrian_who_is_about_to_step_out(rig, seed):
    run = rig(scenes.straight_road(1, 1), seed)
    car, nearest = run.spawn((130, -1.75), 12.0), np.inf
    for y in np.arange(-9.0, 9.0, 1.4 / 60):
        run.obstacles((200, y, 0.6, 0.6, 0.0, 1.4))
        run.frame()
        dx, dy, _ = np.abs(run.state(car).position - (200, y, 0))
        nearest = min(nearest, max(dx - 2.5, dy - 1.2))
    assert nearest > 0.3
    assert run.accelerations(car).min() > -4.6
    assert run.state(car).position[0] > 200


@pytest.mark.parametrize("seed", SEEDS)
def test_a_slow_car_is_overtaken_with_the_indicator_on_first(rig, seed):
    run = rig(scenes.straight_road(2, 2), seed)
    slow, fast = run.spawn((80, -5.25), 5.0), run.spawn((10, -5.25), 12.0)
    run.sim.set_personality(slow, replace(run.sim.personality_of(slow), speed_factor=0.35))
    assert run.run(25, until=lambda: run.state(fast).position[0] > run.state(slow).position[0] + 10)
    track = run.track(fast)
    indicating = track["time"][track["indicator"] == Indicator.LEFT]
    assert indicating[0] + 0.5 < track["time"][track["y"] > -5.2][0]
    assert np.abs(np.diff(track["y"]) * 60).max() < 2.5, "the move should be a smooth curve"
    assert run.track(slow)["speed"][120:].max() < 0.36 * 13.9
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_others_make_room_where_a_lane_ends(rig, seed):
    sketch = Sketch()
    two, one = sketch.section(2, 0), replace(sketch.section(1, 0), offset=3.5)
    nodes = [Node((x, 0, 0), it) for x, it in [(0, two), (200, two), (240, one), (400, one)]]
    sketch.editor.apply(AddRoad(Road(tuple(nodes))))
    run = rig(sketch.bake(), seed)
    cars = [run.spawn((x, y), 8.0) for x in range(150, 10, -18) for y in (1.75, -1.75)]
    assert run.run(100, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == len(cars))
    assert all(track["x"][-1] > 390 for track in run.tracks().values())
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_cars_reach_their_destinations_through_traffic(rig, town, seed):
    run = rig(town, seed, physical=False)
    starts = [(40, 118.25), (200, 121.75), (121.75, 40), (60, -5.25)]
    goals = [(200, 5.25), (40, 238.25), (1.75, 190), (45, -1.75)]
    cars = [run.spawn(start) for start in starts]
    for car, goal in zip(cars, goals, strict=True):
        run.sim.set_destination(car, run.place(goal))
    run.sim.populate(40)
    assert run.run(400, 0.05, until=lambda: len(run.reported(EventKind.ARRIVED)) == len(cars))
    run.run(20, 0.05)
    for car, goal in zip(cars, goals, strict=True):
        assert run.state(car).position[:2] == pytest.approx(goal, abs=1.0)
        assert run.explain(car)["doing"] == "parked"
    run.sim.set_destination(cars[0], None)
    assert run.run(5, 0.05, until=lambda: run.state(cars[0]).speed > 3)
    run.assert_clean()


def test_a_destination_that_cannot_be_reached_is_reported(rig):
    run = rig(scenes.straight_road(1, 1))
    car = run.spawn((100, -1.75), to=(50, -1.75))
    run.run(3)
    assert run.reported(EventKind.NO_ROUTE) == [car]
    assert run.state(car).speed > 3


def test_a_vehicle_is_routed_by_what_it_can_steer_and_not_by_its_label(rig):
    run = rig(scenes.crossroads("priority", setback=6.5)[0].bake())
    start, car = run.place(scenes.inbound(scenes.WEST_ARM, 60)), run.sim.standard_spec()
    limousine = run.sim.spawn(start, replace(car, length=8.0, wheelbase=5.0))
    run.sim.set_destination(limousine, run.place(scenes.outbound(scenes.SOUTH_ARM, 40)))
    run.run(1)
    assert run.reported(EventKind.NO_ROUTE) == [limousine]
    with pytest.raises(ArgumentError, match="turns with a radius"):
        run.sim.spawn(start, replace(car, steering_lock=0.2))


@pytest.mark.parametrize("seed", SEEDS)
def test_nobody_brakes_for_the_other_deck(rig, seed):
    sketch = Sketch()
    sketch.road((-150, 0), (150, 0))
    sketch.road((0, -150, 6), (0, 150, 6))
    run = rig(sketch.bake(), seed)
    run.park_player((-1.75, 1.75, 0), np.pi)  # under the upper deck's other lane
    run.park_player((1.75, -1.75, 6), np.pi / 2)  # above the lower deck's other lane
    cars = run.spawn((-100, -1.75, 0), 12.0), run.spawn((-1.75, 100, 6), 12.0)
    run.run(12)
    for car, height in zip(cars, (0, 6), strict=True):
        assert run.track(car)["speed"].min() > 11.5
        assert run.track(car)["z"] == pytest.approx(height, abs=0.05)
    run.assert_clean()


@pytest.mark.parametrize("shove", [1, -1], ids=["inwards", "outwards"])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_shoved_car_keeps_its_lane_and_its_route(rig, seed, shove):
    run = rig(scenes.crossroads("priority", 2, 15)[0].bake(), seed)
    car = run.spawn((-50, -1.75), 8.0, to=(1.75, 50))
    run.run(15, until=lambda: run.state(car).position[0] > -9)
    before = run.explain(car)["route"]
    handle, client = run.host.handles[run.traffic.mirror.body_of(car)], run.host.client
    position, rotation = pybullet.getBasePositionAndOrientation(handle, client)
    motion, yaw = pybullet.getBaseVelocity(handle, client), run.state(car).yaw
    aside = np.add(position, shove * np.array([-np.sin(yaw), np.cos(yaw), 0]))
    pybullet.resetBasePositionAndOrientation(handle, aside.tolist(), rotation, client)
    pybullet.resetBaseVelocity(handle, *motion, client)
    run.run(0.5)
    assert run.explain(car)["route"] == before
    assert run.run(15, until=lambda: run.reported(EventKind.ARRIVED))
    assert 0.85 < run.lane_errors(car).max() < 1.3
    assert run.lane_errors(car)[-1] < 0.1
    run.assert_clean()


def test_brake_lights_and_indicators_are_steady_and_come_in_time(rig):
    run = rig(scenes.crossroads("all_way_stop")[0].bake())
    car = run.spawn((-110, -1.75), 12.0, to=(-1.75, -50))
    assert run.run(30, until=lambda: run.reported(EventKind.ARRIVED))
    track = run.track(car)
    assert np.count_nonzero(np.diff(track["brake_lights"])) == 2
    assert track["brake_lights"][track["speed"] < 0.1].all()
    indicating = track["indicator"] == Indicator.RIGHT
    assert np.count_nonzero(np.diff(indicating)) == 2
    assert track["x"][indicating][0] < -12 - 25


def test_personalities_differ_by_seed_and_repeat_with_it(rig):
    def personalities(seed):
        run = rig(scenes.straight_road(1, 1), seed)
        return [run.sim.personality_of(run.spawn((x, -1.75))) for x in (50, 100)]

    assert personalities(1) == personalities(1) != personalities(2)
    assert len(set(personalities(1))) == 2


def test_the_decision_dump_says_why_and_for_whom_a_car_waits(rig):
    run = rig(scenes.light_on_a_straight(("red", 60), ("green", 20)))
    first, second = run.spawn((-20, 0)), run.spawn((-40, 0))
    run.run(20)
    before = run.sim.state_hash()
    front, back = run.explain(first), run.explain(second)
    assert (front["doing"], front["reason"], front["waits_for"]) == ("waiting", "light", None)
    assert (back["doing"], back["reason"], back["waits_for"]) == ("waiting", "car_ahead", first)
    assert front["junctions"][0]["clearance"] == "not_yet"
    assert front["standing_for"] > 5
    assert run.sim.state_hash() == before


@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.TRUCK])
def test_a_car_gets_across_two_lanes_that_end_together(rig, kind):
    sketch = Sketch()
    three, one = sketch.section(3, 0), replace(sketch.section(1, 0), offset=5.25)
    nodes = [Node((x, 0, 0), it) for x, it in [(0, three), (120, three), (200, one), (300, one)]]
    sketch.editor.apply(AddRoad(Road(tuple(nodes))))
    run = rig(sketch.bake())
    cars = [run.spawn((x, y), 0.0, kind) for x in (75, 55, 35) for y in (3.5, 0, -3.5)]
    assert run.run(150, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == len(cars))
    run.assert_clean()


@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.BUS, VehicleClass.ARTICULATED])
@pytest.mark.parametrize("taper", [60, 400])
def test_a_lane_is_left_however_far_from_its_end_that_has_to_be(kind, taper):
    sketch = Sketch()
    four, one = sketch.section(4, 0), replace(sketch.section(1, 0), offset=7.0)
    sections = (0, four), (300, four), (300 + taper, one), (400 + taper, one)
    sketch.editor.apply(AddRoad(Road(tuple(Node((x, 0, 0), it) for x, it in sections))))
    run = Rig(sketch.bake(), physical=False)
    car = run.spawn((170, -5.25), 0.0, kind)
    assert run.run(150, 1 / 20, until=lambda: run.reported(EventKind.CAR_REMOVED) == [car])
    run.assert_clean()


@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.BUS])
@pytest.mark.parametrize(
    ("lanes", "player", "start"),
    [(1, -34, -100), (2, -20, -100), (2, -20, -47), (2, 20, -100), (2, 20, -24), (2, 0, -100)],
)
def test_traffic_gets_past_a_player_parked_near_a_junction(rig, lanes, player, start, kind):
    run = rig(scenes.crossroads("signals", lanes, 15)[0].bake())
    y = 1.75 - 3.5 * lanes
    run.park_player((player, y))
    car = run.spawn((start, y), 0.0, kind, to=(90, y))
    assert run.run(100, until=lambda: run.reported(EventKind.ARRIVED) == [car])
    run.assert_clean()


def test_a_second_car_sent_to_the_same_place_parks_behind_the_first(rig):
    run = rig(scenes.straight_road(1, 1))
    cars = [run.spawn((x, -1.75)) for x in (150, 100)]
    for car in cars:
        run.sim.set_destination(car, run.place((200, -1.75)))
    assert run.run(40, until=lambda: run.reported(EventKind.ARRIVED) == cars)
    assert run.state(cars[1]).position[:2] == pytest.approx((188.6, -1.75), abs=1)
    run.assert_clean()


@pytest.mark.parametrize("stop", [True, False])
def test_a_destination_at_the_edge_of_the_map_is_reached(rig, stop):
    run = rig(scenes.straight_road(1, 1))
    car = run.spawn((300, -1.75))
    run.sim.set_destination(car, run.place((399.5, -1.75)), stop=stop)
    assert run.run(30, until=lambda: run.reported(EventKind.ARRIVED) == [car])


@pytest.mark.parametrize("gap", [0.2, 0.25, 0.3])
def test_a_bus_that_has_shunted_into_its_lane_waits_for_its_wheels(rig, gap):
    run, askew = rig(scenes.straight_road(1, 1), physical=False), 0.14
    bus = run.spawn((100, scenes.LANE_Y), 0.8, VehicleClass.BUS)
    row = run.sim._runtime.pool.car(bus)
    row.motion.yaw = askew
    turn_wheel(row, np.tan(0.9 * row.spec.steering_lock) / row.spec.wheelbase, 10.0)
    corner = scenes.LANE_Y + 6 * np.sin(askew) + row.spec.width / 2
    run.obstacles((106.5, corner + gap + 0.9, 4.5, 1.8))
    run.run(15, 0.05)
    track = run.track(bus)
    corners = track["y"] + 6 * np.sin(track["yaw"]) + row.spec.width / 2 * np.cos(track["yaw"])
    assert corners.max() < corner + gap
    assert track["x"][-1] > 130


@pytest.mark.parametrize("seed", SEEDS)
def test_no_pass_reaches_through_a_tapering_lane_into_the_next(rig, seed):
    """The oncoming lane beside the spine opens from nothing at x = 300 to its width at 100."""
    sketch = Sketch()
    wide = sketch.section(1, 2)
    narrow = replace(wide, left=(replace(wide.left[0], width=0.0), *wide.left[1:]))
    nodes = (Node((x, 0, 0), wide if x < 200 else narrow) for x in (0, 100, 300, 400))
    sketch.editor.apply(AddRoad(Road(tuple(nodes), taper="linear")))
    run = rig(sketch.bake(), seed, physical=False)
    y = wide.offset - 1.75
    run.obstacles((260, y, 4.5, 1.8))
    car = run.spawn((200, y), 8.0)
    for _ in range(15):
        run.spawn((395, y + 3.5), 12.0)
        run.run(2.5 + seed / 2, 0.05)
    run.run(40, 0.05)
    assert run.track(car)["x"].max() > 280
    assert min(run.accelerations(it).min() for it in run.tracks()) > -4.3
    run.assert_clean()


@pytest.mark.parametrize("gap", [0.3, 0.4, 0.5])
def test_a_car_that_backs_up_swings_its_nose_into_nothing(rig, gap):
    run = rig(scenes.straight_road(1, 1), physical=False)
    car = run.spawn((100, scenes.LANE_Y))
    row, y = run.sim._runtime.pool.car(car), scenes.LANE_Y + 0.44
    row.motion.y, row.motion.yaw = y, -0.03
    shift = row.lateral  # a short one, which it has begun and now retraces
    shift.start_s, shift.length, shift.from_offset = row.place.odometer - 0.8, 3.8, 0.5
    side = y + row.spec.width / 2 + gap
    run.obstacles((104.6, side + 1.25, 10.0, 2.5))
    want_to_back(run.sim._runtime.pool.world, row, 4.0, 10.0)
    run.run(6, 0.05)
    track = run.track(car)
    half_length, half_width = row.spec.length / 2, row.spec.width / 2
    nose_x = track["x"] + half_length * np.cos(track["yaw"])
    nose_y = track["y"] + half_length * np.sin(track["yaw"]) + half_width * np.cos(track["yaw"])
    assert nose_y[nose_x > 99.6].max() < side
    assert track["x"].min() < 99.99


@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.BUS, VehicleClass.TRUCK])
def test_from_every_heading_there_is_a_path_back_to_the_lane(kind):
    network = scenes.straight_road(1, 0)
    for yaw in np.arange(-0.3, 0.3, 0.02):
        sim = Simulation(network)
        pose = Transform((100, -5, 0), (0, 0, np.sin(yaw / 2), np.cos(yaw / 2)))
        car = sim.adopt(pose, sim.standard_spec(kind))
        sim.set_physical(car, False)
        for _ in range(400):
            sim.step(0.1)
            if sim.state_of(car).has_lane:
                break
        assert (sim.state_of(car).has_lane, sim.stats().recoveries) == (True, 0), yaw
