"""No car waits for ever, and one that is sent somewhere gets there."""

import numpy as np
import pytest

from benchmarks.sketch import Sketch
from drivengine import EventKind, LanePlace, RoadEditor, RouteState, VehicleClass
from drivengine.roads import MovementFilter, Phase, SetLanes, SignalPlan
from tests.driving import scenes
from tests.driving.rig import SEEDS
from tests.driving.scenes import EAST_ARM, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound

DT = 0.1


def have_left(run, cars):
    return set(cars) <= set(run.reported(EventKind.CAR_REMOVED))


@pytest.mark.parametrize("wrecks_at", [(-3.5, 0.0), (0.0, 3.5)], ids=["kerb side", "far side"])
@pytest.mark.parametrize("start", [20, 188], ids=["from afar", "from right behind"])
def test_wrecks_close_two_lanes_of_three(rig, wrecks_at, start):
    run = rig(scenes.straight_road(3, 0), physical=False)
    run.obstacles(*[(200, y, 4.5, 1.9) for y in wrecks_at])
    cars = [run.spawn((start - 12 * row, y)) for row in range(2) for y in (-3.5, 0.0, 3.5)]
    assert run.run(120, DT, until=lambda: have_left(run, cars))
    run.assert_clean()


def test_a_car_gets_round_a_wreck_that_fills_a_one_way_street(rig):
    run = rig(scenes.straight_road(1, 0), physical=False)
    run.obstacles((200, 0, 4.5, 1.9))
    car = run.spawn((150, 0))
    assert not run.run(55, DT, until=lambda: run.state(car).position[0] > 195), "not at once"
    assert run.run(60, DT, until=lambda: have_left(run, [car]))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_does_not_stay_in_a_junction_behind_a_player_who_stops_just_past_it(rig, seed):
    run = rig(scenes.crossroads("priority")[0].bake(), seed)
    car = run.spawn(inbound(WEST_ARM, 25), 5.0, to=outbound(EAST_ARM, 90))
    run.run(10, until=lambda: run.state(car).position[0] > -6)
    run.park_player(outbound(EAST_ARM, 19))
    assert run.run(40, until=lambda: car in run.reported(EventKind.ARRIVED))
    run.assert_clean()


def test_a_car_drives_up_to_a_wreck_beyond_a_long_junction_and_round_it(rig):
    run = rig(scenes.crossroads("priority", setback=35)[0].bake(), physical=False)
    run.obstacles((*outbound(EAST_ARM, 42), 4.5, 1.9))
    car = run.spawn(inbound(WEST_ARM, 60), to=outbound(EAST_ARM, 90))
    assert not run.run(30, DT, until=lambda: run.state(car).position[0] > -35), "it might move"
    assert run.run(90, DT, until=lambda: car in run.reported(EventKind.ARRIVED))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_does_not_wait_for_one_that_is_far_off_in_a_large_junction(rig, seed):
    sketch = Sketch()
    junction = sketch.junction((0, 0))
    sketch.road((-300, 0), junction, setback=200)
    for end, sign in [((120, 0), None), ((0, -120), "give_way"), ((0, 120), "give_way")]:
        sketch.road(end, junction, signs=(None, sign))
    run = rig(sketch.bake(), seed, physical=False)
    far = run.spawn(inbound(WEST_ARM, 230), 10.0, to=outbound(EAST_ARM, 30))
    run.run(3, DT)
    near = run.spawn(inbound(SOUTH_ARM, 20), to=outbound(NORTH_ARM, 20))
    assert run.run(30, DT, until=lambda: len(run.reported(EventKind.ARRIVED)) == 2)
    assert run.reported(EventKind.ARRIVED) == [near, far]
    assert run.accelerations(far).min() > -0.5
    run.assert_clean()


def test_a_bus_drives_on_when_an_edit_closes_every_way_to_its_class(rig):
    editor = RoadEditor.grid_town(2)
    run = rig(editor.bake(), physical=False)
    bus = run.spawn((5.25, 150), kind=VehicleClass.BUS)
    editor.apply(SetLanes(11, 1, 1), SetLanes(14, 1, 1))
    run.sim.set_network(editor.bake())
    run.run(120, DT)
    assert np.abs(run.track(bus)["speed"]).sum() * DT > 300
    assert run.sim.stats().recoveries == 0


@pytest.fixture(scope="module")
def fork():
    """Two lanes that part for good at x = 0."""
    sketch = Sketch()
    junction, one = sketch.junction((0, 0), setback=15), sketch.section(1, 0)
    sketch.road((-150, 0), junction, section=sketch.section(2, 0))
    for y in (-70, 70):
        sketch.road(junction, (100, y), section=one)
    return sketch.bake()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("x", [-140, -55])
def test_cars_wait_for_their_gap_where_a_miss_has_no_way_back(rig, fork, seed, x):
    run = rig(fork, seed, physical=False)
    rows = range(5 if x > -100 else 1)
    cars = [
        run.spawn((x - 9 * row, y), to=(60, -42 * np.sign(y)))
        for row in rows
        for y in (-1.75, 1.75)
    ]
    assert run.run(150, DT, until=lambda: len(run.reported(EventKind.ARRIVED)) == len(cars))
    run.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_cars_that_are_sent_to_one_place_all_park_near_it(rig, seed):
    run = rig(RoadEditor.grid_town(3).bake(), seed, physical=False)
    lane, goal = run.place((60, -5.25)).lane, (300, 365.25)
    cars = [run.sim.spawn(LanePlace(lane, distance)) for distance in (50, 35, 20)]
    run.sim.populate(100)
    for car in cars:
        run.sim.set_destination(car, run.place(goal))
    assert run.run(400, DT, until=lambda: len(run.reported(EventKind.ARRIVED)) == 3)
    for car in cars:
        assert run.sim.route_state(car) == RouteState.PARKED
        assert np.linalg.norm(run.state(car).position[:2] - goal) < 45


def test_a_car_takes_no_other_exit_that_only_leads_back_to_its_own(rig):
    sketch = Sketch()
    one_way, (merge, fork) = sketch.section(1, 0), (sketch.junction((x, 0)) for x in (-120, 0))
    loop = fork, (0, 60), (-60, 110), (-120, 60), merge
    for places in (((-250, 0), merge), (merge, fork), (fork, (150, 0)), loop):
        sketch.road(*places, section=one_way)
    run = rig(sketch.bake(), physical=False)
    run.sim.set_destination(parked := run.spawn((17, 0)), run.place((17.5, 0)))
    car = run.spawn((-40, 0), to=(120, 0))
    run.run(25, DT)
    run.sim.remove(parked)
    assert run.run(25, DT, until=lambda: car in run.reported(EventKind.ARRIVED))
    assert run.sim.stats().other_exits == 0


@pytest.mark.parametrize("lane", [0, 1])
@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.BUS])
@pytest.mark.parametrize("seed", SEEDS)
def test_a_queue_at_a_light_gets_round_a_player_who_stays_at_green(rig, lane, kind, seed):
    """The other lane is always full, and cars want to change both ways for their turns."""
    sketch, junction = scenes.crossroads("signals", lanes=2, reach=200.0)
    phases = Phase(60, permitted=(1,)), Phase(3), Phase(12, permitted=(0,)), Phase(3, amber=(0,))
    sketch.signals(junction, SignalPlan(scenes.axis_groups(junction), phases))
    run = rig(sketch.bake(), seed, physical=False)
    run.obstacles((*inbound(WEST_ARM, 40, lane), 4.5, 1.8))
    car = run.spawn(inbound(WEST_ARM, 70, lane), kind=kind)
    for distance in (40, 50, 60, 70):
        run.spawn(inbound(WEST_ARM, distance, 1 - lane))
    for second in range(2 * 78):  # two cycles
        run.spawn(inbound(WEST_ARM, 190, 1 - lane if second % 4 else lane), speed=5.0)
        run.run(1, DT)
    assert run.track(car)["x"].max() > -35
    run.assert_clean()


def test_a_light_that_is_green_only_while_others_stand_in_the_junction_starves_nobody(rig):
    sketch = Sketch()
    junction, meter = sketch.junction((0, 0), setback=30), sketch.junction((90, 0), setback=5)
    one_way = sketch.section(1, 0)
    for start in (-200, 0), (0, -200), (0, 200):
        sketch.road(start, junction, section=one_way)
    for ends in (junction, meter), (meter, (200, 0)):
        sketch.road(*ends, section=one_way)
    groups = (MovementFilter(junction, 0),), tuple(MovementFilter(junction, it) for it in (1, 2))
    others = Phase(82, permitted=(1,)), Phase(3, amber=(1,))
    ours = Phase(8, protected=(0,)), Phase(3, amber=(0,))
    sketch.signals(junction, SignalPlan(groups, others + ours))
    sketch.signals(meter, scenes.one_group_plan(meter, ("red", 140), ("green", 2), ("amber", 4)))
    run = rig(sketch.bake(), 1, False)
    for _ in range(70):
        run.spawn((0, -190), 8.0), run.spawn((0, 190), 8.0), run.run(4, 0.1)
    starved = run.spawn((-60, 0))
    assert run.run(200, 0.1, until=lambda: run.state(starved).position[0] > -20)
    run.assert_clean()
