"""Right of way, and junctions that stay clear."""

from collections import Counter

import numpy as np
import pytest

from benchmarks.sketch import Sketch
from drivengine import (
    TRANSFORM,
    Clearance,
    Conduct,
    EventKind,
    RoadEditor,
    Simulation,
    Transform,
    Turn,
    VehicleClass,
)
from drivengine.roads import Phase, SignalPlan
from tests.driving import scenes
from tests.driving.rig import SEEDS, facing
from tests.driving.scenes import EAST_ARM, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound

SIDES = pytest.mark.parametrize("left_hand", [False, True], ids=["right", "left"])
OPPOSITE = {WEST_ARM: EAST_ARM, EAST_ARM: WEST_ARM, SOUTH_ARM: NORTH_ARM, NORTH_ARM: SOUTH_ARM}
LEFT_OF = {WEST_ARM: NORTH_ARM, NORTH_ARM: EAST_ARM, EAST_ARM: SOUTH_ARM, SOUTH_ARM: WEST_ARM}


def send(run, origin, target, distance=70, speed=10.0, left_hand=False, kind=VehicleClass.CAR):
    start, goal = inbound(origin, distance, 0, left_hand), outbound(target, 45, 0, left_hand)
    return run.spawn(start, speed, kind, to=goal)


def nearest_time(run, car):
    """When the car came nearest to the middle of the junction."""
    track = run.track(car)
    return track["time"][np.hypot(track["x"], track["y"]).argmin()]


def slowest(run, car):
    return run.track(car)["speed"].min()


def all_arrive(run, cars, seconds):
    return run.run(seconds, until=lambda: set(cars) <= set(run.reported(EventKind.ARRIVED)))


@SIDES
@pytest.mark.parametrize("sign", ["give_way", "stop"])
def test_a_signed_arm_waits_for_the_main_road(rig, sign, left_hand):
    sketch, _ = scenes.crossroads("priority", signs=(None, None, sign, sign), left_hand=left_hand)
    run = rig(sketch.bake())
    minor = send(run, SOUTH_ARM, NORTH_ARM, 45, left_hand=left_hand)
    main = [send(run, WEST_ARM, EAST_ARM, far, 12.0, left_hand) for far in (65, 90, 115)]
    assert all_arrive(run, [minor, *main], 40)
    assert nearest_time(run, minor) > nearest_time(run, main[-1])
    assert min(slowest(run, car) for car in main) > 10
    run.assert_clean()


@pytest.mark.parametrize(("sign", "halts"), [("give_way", False), ("stop", True)])
def test_on_an_empty_road_only_a_stop_sign_halts_a_car(rig, sign, halts):
    run = rig(
        scenes.crossroads("priority", signs=(None, None, sign, sign))[0].bake(), knows_brakes=True
    )
    car = send(run, SOUTH_ARM, NORTH_ARM)
    assert all_arrive(run, [car], 30)
    assert slowest(run, car) < 0.3 if halts else slowest(run, car) > 4


def test_an_all_way_stop_goes_in_the_order_of_arrival(rig):
    run = rig(scenes.crossroads("all_way_stop")[0].bake(), knows_brakes=True)
    arms = [NORTH_ARM, WEST_ARM, SOUTH_ARM, EAST_ARM]
    cars = [send(run, arm, LEFT_OF[arm], 50 + 14 * turn) for turn, arm in enumerate(arms)]
    assert all_arrive(run, cars, 50)
    assert max(slowest(run, car) for car in cars) < 0.3
    assert sorted(cars, key=lambda car: nearest_time(run, car)) == cars
    run.assert_clean()


@SIDES
def test_priority_to_the_right_is_to_the_kerb_side(rig, left_hand):
    run = rig(scenes.crossroads("priority_to_the_right", left_hand=left_hand)[0].bake())
    eastbound = send(run, WEST_ARM, EAST_ARM, left_hand=left_hand)
    from_its_right = send(run, SOUTH_ARM, NORTH_ARM, left_hand=left_hand)
    assert all_arrive(run, [eastbound, from_its_right], 30)
    assert (nearest_time(run, from_its_right) < nearest_time(run, eastbound)) != left_hand
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_four_cars_that_each_have_one_on_their_right_all_get_across(rig, seed):
    run = rig(scenes.crossroads("priority_to_the_right")[0].bake(), seed)
    assert all_arrive(run, [send(run, arm, OPPOSITE[arm]) for arm in range(4)], 35)
    run.assert_clean()


def test_a_minor_road_is_not_starved_by_an_endless_stream(rig):
    run = rig(scenes.crossroads("priority", signs=(None, None, "stop", "stop"))[0].bake(), 1, False)
    for _ in range(60):
        run.run(0.25)
        send(run, WEST_ARM, EAST_ARM, 115, 12.0)
    minor = send(run, SOUTH_ARM, NORTH_ARM, 30, 0.0)
    while minor not in run.reported(EventKind.ARRIVED):
        run.run(0.25)
        send(run, WEST_ARM, EAST_ARM, 115, 12.0)
        assert run.time < 90
    run.assert_clean()


def two_into_one(control):
    sketch = Sketch()
    junction, one_way = sketch.junction((0, 0), control, 30), sketch.section(1, 0, 25.0)
    sketch.road((-400, 0), junction, section=one_way)
    sketch.road((-400, -110), junction, section=one_way)
    sketch.road(junction, (300, 0), section=one_way)
    return sketch.bake()


def test_queues_at_a_zipper_take_turns(rig):
    run = rig(two_into_one("zipper"))
    cars = {run.spawn((-x, -x * 0.275 * arm)): arm for x in range(36, 100, 8) for arm in (0, 1)}
    run.run(45)
    order = [cars[car] for car in sorted(cars, key=lambda car: nearest_time(run, car))]
    assert np.abs(np.diff(order)).sum() >= len(order) - 3
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_joins_a_busy_motorway_without_stopping(rig, seed):
    run = rig(two_into_one("merge"), seed)
    main = [run.spawn((-x, 0), 22.0) for x in range(240, 400, 50)]
    joining = run.spawn((-300, -82.5), 20.0)
    assert run.run(30, until=lambda: run.state(joining).position[0] > 100)
    assert min(slowest(run, car) for car in [joining, *main]) > 10
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_truck_clears_a_turn_or_is_not_sent_through_it(rig, seed):
    outcomes = set()
    for lanes, setback, target in [
        (lanes, setback, target)
        for lanes, setbacks in ((1, (6.5, 9, 12, 15)), (2, (11, 14.5)))
        for setback in setbacks
        for target in (SOUTH_ARM, NORTH_ARM)
    ]:
        run = rig(scenes.crossroads("priority", lanes, setback)[0].bake(), seed)
        lane = lanes - 1 if target == SOUTH_ARM else 0
        truck = run.spawn(inbound(WEST_ARM, 50, lane), 8.0, VehicleClass.TRUCK)
        run.sim.set_destination(truck, run.place(outbound(target, 40, lane)), stop=False)
        highest_wheel = 0.0
        while run.sim.has_car(truck) and not run.reported(EventKind.ARRIVED):
            run.frame()
            highest_wheel = max(highest_wheel, run.host.vehicles["ground_point"][0, :, 2].max())
            assert run.time < 30
        assert highest_wheel < 0.05, "a wheel mounted the kerb"
        assert bool(run.reported(EventKind.ARRIVED)) != bool(run.reported(EventKind.NO_ROUTE))
        outcomes.add(bool(run.reported(EventKind.ARRIVED)))
        run.assert_clean()
    assert outcomes == {True, False}


def signalled_crossroads(lanes=1):
    sketch, junction = scenes.crossroads("signals", lanes, 12 + 3 * (lanes - 1))
    phases = [(Phase(16, permitted=(g,)), Phase(3, amber=(g,)), Phase(1)) for g in (0, 1)]
    sketch.signals(junction, SignalPlan(scenes.axis_groups(junction), (*phases[0], *phases[1])))
    return sketch.bake()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_blocked_exit_leaves_the_junction_clear(rig, seed):
    run = rig(signalled_crossroads(), seed)
    run.obstacles((32, 0, 2, 9))
    crossing = set()
    for _ in range(30):
        send(run, WEST_ARM, EAST_ARM, 115)
        crossing |= {send(run, arm, OPPOSITE[arm], 115) for arm in (SOUTH_ARM, NORTH_ARM)}
        run.run(4)
    for track in run.tracks().values():
        inside = np.maximum(np.abs(track["x"]), np.abs(track["y"])) < 12
        assert (inside & (track["speed"] < 0.3)).sum() < 60, "a car stood in the junction"
    arrivals = [e.time for e in run.events if e.kind == EventKind.ARRIVED and e.car in crossing]
    assert np.histogram(arrivals, [20, 60, 100, 120])[0].min() >= 8
    run.assert_clean()


@pytest.mark.parametrize("has_destination", [False, True])
def test_a_car_takes_another_exit_unless_that_costs_it_its_destination(rig, has_destination):
    run = rig(scenes.crossroads("all_way_stop")[0].bake())
    run.obstacles((18, 0, 2, 9), (0, 18, 9, 2))
    cars = [
        run.spawn(inbound(WEST_ARM, 20), to=outbound(EAST_ARM, 45) if has_destination else None)
    ]
    cars += [run.spawn(inbound(WEST_ARM, distance)) for distance in (30, 40, 50)]
    assert run.run(150, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == len(cars))
    assert (nearest_time(run, cars[0]) > 45) == has_destination
    assert run.reported(EventKind.ARRIVED) == cars[:has_destination]
    stats = run.sim.stats()
    assert stats.other_exits > 0
    assert (stats.contacts, stats.recoveries, stats.rematches) == (0, 0, 0)
    run.assert_apart()


@pytest.mark.parametrize("control", ["priority", "signals"])
@pytest.mark.parametrize("seed", SEEDS)
def test_opposing_left_turns_across_two_close_junctions(rig, seed, control):
    sketch = Sketch()
    west, east = (sketch.junction((x, 0), control, 16) for x in (-19, 19))
    wide = sketch.section(1, 1, shoulder=2.0)
    for ends in [((-140, 0), west), (west, east), (east, (140, 0))]:
        sketch.road(*ends, section=wide)
    sketch.road(west, (-19, -120), section=wide)
    sketch.road(east, (19, 120), section=wide)
    run = rig(sketch.bake(), seed)
    cars = []
    for sign in (1, -1):
        for place, kind in enumerate([VehicleClass.BUS, VehicleClass.CAR, VehicleClass.BUS]):
            start, goal = (-sign * (60 + 25 * place), -sign * 1.75), (sign * 20.75, sign * 60)
            cars.append(run.spawn(start, 6.0, kind, to=goal))
        cars.append(run.spawn((-sign * 17.25, -sign * 60), 6.0, to=(sign * 20.75, sign * 60)))
    assert all_arrive(run, cars, 200)
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_saturated_roundabout_keeps_flowing(seed):
    network = scenes.crossroads("roundabout", setback=17, reach=80)[0].bake()
    sim, arrivals, goals = Simulation(network, seed=seed), Counter(), {}
    events = sim.event_buffer()
    entries = [network.nearest_lane((*inbound(arm, 76), 0), 1) for arm in range(4)]
    exits = [network.nearest_lane((*outbound(LEFT_OF[arm], 40), 0), 1) for arm in range(4)]
    for second in range(1800):
        for arm in range(4):
            if car := sim.spawn(entries[arm]):
                sim.set_destination(car, exits[arm], stop=False)
                goals[car] = arm
        for _ in range(20):
            sim.step(0.05)
        for event in events[: sim.read_events(events)]:
            if event.kind == EventKind.ARRIVED:
                arrivals[second // 120, goals.pop(int(event.car))] += 1
                arrivals[second // 60] += 1
            assert event.kind != EventKind.CAR_REMOVED or event.car not in goals
    assert min(arrivals[minute] for minute in range(30)) >= 8
    assert min(arrivals[period, arm] for period in range(15) for arm in range(4)) >= 2
    assert sim.stats().recoveries == sim.stats().other_exits == 0


@SIDES
def test_physical_cars_share_a_saturated_roundabout_without_touching(rig, left_hand):
    run = rig(scenes.crossroads("roundabout", setback=17, left_hand=left_hand)[0].bake())
    third_exit = {v: k for k, v in LEFT_OF.items()} if left_hand else LEFT_OF
    for _ in range(40):
        for arm in range(4):
            send(run, arm, third_exit[arm], 60, 0.0, left_hand)
        run.run(3)
    assert len(run.reported(EventKind.ARRIVED)) >= 20
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_an_oncoming_car_stops_for_a_left_turner_held_inside(rig, seed):
    run = rig(signalled_crossroads(), seed, knows_brakes=True)
    turner = send(run, WEST_ARM, NORTH_ARM, 25, 5.0)
    run.run(10, until=lambda: run.state(turner).position[0] > -9)
    run.obstacles((1.75, 11, 1, 1))  # a pedestrian steps out
    oncoming = send(run, EAST_ARM, WEST_ARM, 75, 13.0)
    run.run(9)
    assert run.state(turner).speed < 0.1
    assert run.state(turner).position[1] > -1.3, "it should be across the oncoming lane"
    assert run.state(oncoming).position[0] > 0
    assert run.explain(oncoming)["waits_for"] == turner
    run.obstacles()
    assert all_arrive(run, [turner, oncoming], 60)
    run.assert_clean()


def test_a_left_turner_waits_inside_and_clears_when_the_green_ends(rig):
    run = rig(signalled_crossroads(2), knows_brakes=True)
    for distance in range(20, 110, 8):
        run.spawn(inbound(EAST_ARM, distance), to=outbound(WEST_ARM, 45))
        run.spawn(inbound(EAST_ARM, distance, 1), to=outbound(WEST_ARM, 45, 1))
    turner = send(run, WEST_ARM, NORTH_ARM, 25, 0.0)
    run.run(12)
    members = run.sim.junction_members()
    assert members["clearance"][members["car"] == turner] == Clearance.TO_WAIT_LINE
    assert run.state(turner).position[0] > -14
    assert all_arrive(run, [turner], 18)
    run.assert_clean()


def test_cross_traffic_passes_a_car_that_is_stalled_short_of_its_path(rig):
    run = rig(scenes.crossroads("priority", 2, 18, signs=("stop", "stop", None, None))[0].bake())
    stalled = send(run, WEST_ARM, EAST_ARM, 25, 0.0)
    run.run(15, until=lambda: run.state(stalled).position[0] > -19)
    run.obstacles((-9, 0, 1, 20))  # too wide to go round
    crossing = send(run, SOUTH_ARM, NORTH_ARM, 100)
    assert all_arrive(run, [crossing], 25)
    assert run.state(stalled).position[0] < -11
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_four_cars_wedged_in_a_pinwheel_free_themselves_by_reversing(rig, seed):
    run = rig(scenes.crossroads("priority_to_the_right")[0].bake(), seed)
    yaws = {WEST_ARM: 0, EAST_ARM: np.pi, SOUTH_ARM: np.pi / 2, NORTH_ARM: -np.pi / 2}
    cars = [run.adopt(inbound(arm, 2.0), yaw) for arm, yaw in yaws.items()]
    run.run(8)
    assert {run.explain(car)["waits_for"] for car in cars} == set(cars)
    assert run.run(60, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == 4)
    assert run.sim.stats().reversals >= 1
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_full_ring_of_streets_with_no_other_way_out_is_set_turning(rig, seed):
    sketch = Sketch()
    corners = [sketch.junction(place, setback=8) for place in [(0, 0), (60, 0), (60, 60), (0, 60)]]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        sketch.road(start, end, section=sketch.section(1, 0))
    run = rig(sketch.bake(), seed, physical=False)
    for along in np.arange(49.0, 10.0, -6.4):
        for place in [(along, 0), (60, along), (60 - along, 60), (0, 60 - along)]:
            assert run.spawn(place)
    run.run(240, 0.05)
    assert run.sim.stats().creeps >= 1
    for track in run.tracks().values():
        assert np.abs(track["speed"]).sum() * 0.05 > 20
    run.assert_clean()


def test_membership_follows_a_car_that_is_moved_or_removed():
    sketch, junction = scenes.crossroads("all_way_stop", reach=300)
    sim = Simulation(sketch.bake())
    moved, removed = (sim.adopt(Transform((-x, -1.75, 0), facing(0))) for x in (15, 25))
    far = sim.adopt(Transform((-280, -1.75, 0), facing(0)))
    sim.step(0.1)
    members = sim.junction_members()
    assert members[["junction", "car"]].tolist() == [(junction, moved), (junction, removed)]
    assert members["clearance"].tolist() == [Clearance.THROUGH, Clearance.NOT_YET]
    sim.remove(removed)
    assert sim.junction_members()["car"].tolist() == [moved]
    sim.write_transforms(np.array([(moved, (200, -1.75, 0), facing(0), 0, 0, True)], TRANSFORM))
    sim.step(0.1)
    assert len(sim.junction_members()) == 0
    assert sim.state_of(moved).has_lane
    assert sim.has_car(far)


def test_ambient_cars_go_straight_three_times_as_often_as_they_take_a_turn():
    network = scenes.crossroads("signals", 2, 15, 200)[0].bake()
    sim, taken = Simulation(network), {}
    sim.populate(24)
    cars, lanes = sim.car_buffer(), network.lanes()
    turns = dict(lanes[lanes["is_connector"]][["lane", "turn"]].tolist())
    for _ in range(4000):
        for _ in range(10):
            sim.step(0.1)
        rows = cars[: sim.read_cars(cars)][["car", "lane"]].tolist()
        taken |= {car: turns[lane] for car, lane in rows if lane in turns}
    counts = Counter(taken.values())
    assert counts.total() > 1200
    assert counts[Turn.STRAIGHT] / counts[Turn.LEFT] == pytest.approx(3, rel=0.2)
    assert counts[Turn.STRAIGHT] / counts[Turn.RIGHT] == pytest.approx(3, rel=0.2)
    assert counts[Turn.U_TURN] == 0


@pytest.mark.parametrize(("taken_at", "share"), [(None, 0.25), ((-2, -30), 0), ((2, -70), 0)])
def test_ambient_cars_seldom_enter_a_dead_end_and_never_one_with_a_car_in_it(taken_at, share):
    sketch = Sketch()
    junction = sketch.junction((0, 0), "signals")
    for end in (-150, 0), (0, 150), sketch.junction((0, -100)):
        sketch.road(end, junction)
    network = sketch.bake()
    sim, sides = Simulation(network), Counter()
    start = network.nearest_lane((*inbound(WEST_ARM, 25), 0.0), 1.0)
    for _ in range(400 if share else 50):
        others = [sim.spawn(network.nearest_lane((*taken_at, 0.0), 2.0))] if taken_at else []
        for it in others:
            sim.set_conduct(it, Conduct(speed=1.0))
        sim.step(0.1)
        car = sim.spawn(start, speed=5.0)
        while abs(y := sim.state_of(car).position[1]) < 5:
            sim.step(0.1)
        sides["dead end" if y < 0 else "open"] += 1
        for it in car, *others:
            sim.remove(it)
    assert sides["dead end"] / sides["open"] == pytest.approx(share, rel=0.32)


@SIDES
def test_a_car_turns_round_at_a_dead_end(rig, left_hand):
    sketch = Sketch(left_hand)
    sketch.road((-100, 0), sketch.junction((0, 0)))
    run = rig(sketch.bake())
    car = run.spawn(inbound(WEST_ARM, 60, 0, left_hand))
    assert run.run(40, until=lambda: not run.sim.has_car(car))
    assert run.track(car)["x"][-1] < -95
    assert run.lane_errors(car).max() < 0.35
    run.assert_clean()


@pytest.mark.parametrize("seed", [1, 2])
def test_no_dead_end_of_a_busy_town_keeps_a_queue(seed):
    network = RoadEditor.organic_town(5, seed=seed).bake()
    lanes, sim, queues = network.lanes(), Simulation(network), []
    streets = lanes["approach"][lanes["is_connector"] & (lanes["turn"] == Turn.U_TURN)]
    sim.populate(330)
    buffer = sim.car_buffer()
    for _ in range(240):
        sim.step(1.0)
        cars = buffer[: sim.read_cars(buffer)]
        queues.append((cars["lane"][cars["speed"] < 0.5, None] == streets).sum(axis=0) > 1)
    assert np.mean(queues[60:], axis=0).max() < 0.1
