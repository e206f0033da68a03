"""Cars that park, stand and pull out."""

import math
from functools import cache

import numpy as np
import pytest
import shapely
from scipy.spatial import KDTree

from benchmarks.sketch import Sketch
from drivengine import (
    Area,
    Cause,
    CommandSource,
    DriverTask,
    EventKind,
    Indicator,
    RoadEditor,
    TaskKind,
    Transform,
    VehicleClass,
)
from drivengine.roads import (
    AddParking,
    AddRoad,
    AllowTrailers,
    CrossSection,
    Node,
    Road,
    SetCycleLanes,
    Slot,
)
from tests.driving.rig import viewer
from tests.street_life.streets import FIVE_SEEDS, Street, outline

KERB = 1.75 + 1.75 + 2.3  # m from the spine
seeds = pytest.mark.parametrize("seed", FIVE_SEEDS)
bodies = pytest.mark.parametrize("physical", [False, True], ids=["kinematic", "physical"])


@cache
def bays_between(first, last, left_hand=False):
    """A street along y = 0, with bays for eastbound cars."""
    sketch = Sketch(left_hand)
    road = sketch.road((0, 0), (400, 0))
    ends = ((x, 0, 0) for x in (first, last))
    sketch.editor.apply(AddParking(road, "left" if left_hand else "right", *ends))
    return sketch.bake()


def park(rig, car, point, reach=None):
    rig.sim.set_task(car, DriverTask(kind=TaskKind.PARK, position=tuple(point), distance=reach))


def endings(rig):
    return dict(rig.caused(EventKind.TASK_ENDED))


def between_two(rig, kind=VehicleClass.CAR):
    """Parks cars of the host's in the first and the last of three bays. Returns the middle one."""
    bays = rig.network.bays()
    assert len(bays) == 3
    for bay in bays[[2, 0]]:
        car = rig.spawn((150, math.copysign(1.75, bay["position"][1])), 0, kind)
        park(rig, car, bay["position"], 1.0)
        assert rig.run(60, until=lambda car=car: car in endings(rig))
        assert endings(rig)[car] == Cause.ARRIVED
    return bays[1]


@seeds
@bodies
def test_a_car_parks_between_two_others_and_pulls_out_again(seed, physical):
    left_hand = seed % 2 == 0
    rig, sign = Street(bays_between(193, 214, left_hand), seed, physical), 1 if left_hand else -1
    bay = between_two(rig, VehicleClass.VAN if seed > 3 else VehicleClass.CAR)
    car, follower = rig.spawn((100, sign * 1.75), 10), rig.spawn((75, sign * 1.75), 10)
    park(rig, car, bay["position"])
    assert rig.run(30, until=lambda: rig.state(car).speed < 0.1)
    assert rig.state(car).indicator == (Indicator.LEFT if left_hand else Indicator.RIGHT)
    stopped_at = rig.time
    assert rig.run(25, until=lambda: car in endings(rig))
    assert (endings(rig)[car], bay["length"]) == (Cause.ARRIVED, 6.5)
    assert rig.time - stopped_at > 10
    state = rig.state(car)
    assert car in rig.parked()
    assert abs(state.position[0] - bay["position"][0]) < 0.3
    assert 0.05 < KERB - sign * state.position[1] - state.width / 2 < 0.3
    assert abs(math.degrees(state.yaw)) < 3
    assert rig.run(15, until=lambda: rig.state(follower).position[0] > 230)

    rig.sim.set_destination(car, None)
    assert rig.run(25, until=lambda: rig.state(car).position[0] > 240)
    assert rig.state(car).position[1] == pytest.approx(sign * 1.75, abs=0.3)
    track = rig.track(car)
    corners = sign * track["y"] + 0.9 * np.cos(track["yaw"]) + 2.2 * np.abs(np.sin(track["yaw"]))
    assert corners.max() < KERB
    rig.assert_clean()


def test_a_car_that_comes_at_speed_gets_the_very_bay_that_it_is_sent_to():
    rig = Street(bays_between(193, 214), physical=False)
    bay, car = rig.network.bays()[1], rig.spawn((10, -1.75), 13)
    park(rig, car, bay["position"], 1.0)
    assert rig.run(60, until=lambda: car in endings(rig))
    assert endings(rig)[car] == Cause.ARRIVED
    assert math.dist(rig.state(car).position, bay["position"]) < 0.5


@bodies
def test_a_van_parks_between_two_vans(physical):
    rig = Street(bays_between(193, 214), physical=physical)
    bay, van = between_two(rig, VehicleClass.VAN), rig.spawn((150, -1.75), 5, VehicleClass.VAN)
    park(rig, van, bay["position"])
    assert rig.run(50, until=lambda: van in rig.parked())
    rig.sim.set_destination(van, None)
    assert rig.run(25, until=lambda: rig.state(van).position[0] > 240)
    rig.assert_clean()


@seeds
@bodies
def test_of_two_who_want_one_bay_one_gets_it_and_the_other_drives_on(seed, physical):
    rig = Street(bays_between(199, 207), seed, physical)
    (bay,), occupant = rig.network.bays(), rig.spawn((150, -1.75))
    park(rig, occupant, bay["position"])
    assert rig.run(60, until=lambda: occupant in rig.parked())
    rig.sim.set_destination(occupant, None)
    rivals = [rig.spawn((x + 3 * seed, -1.75), 8) for x in (40, 15)]
    for car in rivals:
        park(rig, car, bay["position"])
    assert rig.run(30, until=lambda: rig.state(occupant).position[0] > 220)
    assert rig.run(90, until=lambda: endings(rig).keys() >= {*rivals})
    assert {endings(rig)[it] for it in rivals} == {Cause.ARRIVED, Cause.NO_BAY}
    loser = next(it for it in rivals if endings(rig)[it] == Cause.NO_BAY)
    assert rig.run(60, until=lambda: not rig.sim.has_car(loser))
    rig.assert_clean()


@seeds
def test_fifty_cars_that_find_no_bay_give_up_and_drive_on(seed):
    rig = Street(RoadEditor.grid_town(3, seed=seed).bake(), seed, physical=False)
    rig.sim.populate(50), rig.sim.populate_bays(1.0)
    rig.frame()
    cars = [it for it in rig.cars()["car"].tolist() if it not in rig.parked()]
    for car in cars:
        park(rig, car, (120, 180, 0), 80.0)
    assert rig.run(180, 0.1, lambda: len(endings(rig)) == 50)
    assert {*endings(rig).values()} == {Cause.NO_BAY}
    before = {it: rig.state(it).position.copy() for it in cars}
    rig.run(60, 0.1)
    moved = [math.dist(rig.state(it).position, before[it]) for it in cars]
    assert sorted(moved)[3] > 10


def test_a_bay_in_which_the_player_stands_is_passed_over():
    rig = Street(bays_between(193, 214))
    bays, car = rig.network.bays(), rig.spawn((60, -1.75), 10)
    park(rig, car, bays[1]["position"])
    rig.run(1)
    rig.park_player(bays[1]["position"][:2])
    assert rig.run(90, until=lambda: car in endings(rig))
    assert math.dist(rig.state(car).position, bays[1]["position"]) > 4
    rig.assert_clean()


def test_a_vehicle_that_fits_no_bay_ends_its_task():
    rig = Street(bays_between(100, 300), physical=False)
    truck = rig.spawn((20, -1.75), 0, VehicleClass.TRUCK)
    park(rig, truck, (200, -4, 0))
    assert rig.run(60, 0.1, lambda: endings(rig))
    assert endings(rig) == {truck: Cause.NO_BAY}


def test_parked_cars_keep_their_number_while_they_come_and_go():
    rig = Street(RoadEditor.grid_town(3).bake(), physical=False)
    rig.sim.populate(80), rig.sim.populate_bays(0.6)
    rig.frame()
    first, wanted = rig.cars(), round(0.6 * (rig.network.bays()["kind"] == 0).sum())
    parked = rig.parked()
    assert (len(parked), len(first)) == (wanted, wanted + 80)
    rig.run(300, 0.1)
    assert (rig.cars()["car"] == first["car"]).all()
    assert abs(len(rig.parked()) - wanted) <= 1
    assert len(rig.parked() - parked) > 10
    stats = rig.sim.stats()
    assert (stats.rematches, stats.recoveries, rig.reported(EventKind.NO_ROUTE)) == (0, 0, [])


def test_a_parked_car_is_solid_near_the_player_and_can_be_stolen():
    rig = Street(bays_between(20, 380))
    rig.look(viewer((200, 0)))
    rig.sim.populate(0, physical=6), rig.sim.populate_bays(1.0)
    rig.run(2)
    cars = rig.cars()
    solid = cars[cars["body"] == 2]
    assert len(solid) == 6
    assert np.abs(solid["position"][:, 0] - 200).max() < 25
    rig.run(5)
    assert rig.cars()["position"][:, :2] == pytest.approx(cars["position"][:, :2], abs=0.05)
    stolen = int(solid["car"][0])
    rig.sim.set_command_source(stolen, CommandSource.PLAYER)
    rig.run(1)
    assert stolen not in rig.parked()
    rig.sim.set_command_source(stolen, CommandSource.AI)
    assert rig.run(30, until=lambda: rig.state(stolen).speed > 8)
    rig.assert_clean()


def test_a_parked_car_that_is_shoved_into_the_lane_is_an_obstacle():
    rig = Street(bays_between(199, 207))
    rig.look(viewer((200, 0)))
    rig.sim.populate(0, physical=1), rig.sim.populate_bays(1.0)
    rig.run(1)
    (shoved,) = rig.cars()
    transform = Transform((203, -2.5, 0), (0, 0, 0, 1))
    rig.host.place_body(rig.traffic.mirror.body_of(int(shoved["car"])), transform)
    car = rig.spawn((100, -1.75), 12)
    assert rig.run(40, until=lambda: rig.state(car).position[0] > 230)
    assert rig.track(car)["y"].max() > -0.5
    assert rig.sim.stats().contacts == 0


def test_a_cyclist_waits_behind_the_bay_that_a_car_backs_into():
    sketch = Sketch()
    road = sketch.road((0, 0), (400, 0))
    sketch.editor.apply(AddParking(road, "right", (193, 0, 0), (214, 0, 0)))
    sketch.editor.apply(SetCycleLanes(road, ("right",)))
    rig = Street(sketch.bake(), 1, False)
    bay = rig.network.bays()[1]
    car = rig.spawn((150, -1.75), 8)
    bike = rig.spawn((140, -1.75), 4, VehicleClass.BICYCLE)
    park(rig, car, bay["position"], 1.0)
    assert rig.run(40, until=lambda: rig.state(car).speed < -0.3)
    assert rig.run(40, until=lambda: car in endings(rig))
    assert endings(rig)[car] == Cause.ARRIVED
    assert rig.state(bike).position[0] < bay["position"][0] - bay["length"] / 2
    assert rig.run(20, until=lambda: rig.state(bike).position[0] > 230)
    rig.assert_clean()


def test_a_parked_car_takes_no_turn_from_a_queue_that_hardly_moves():
    rig = Street(bays_between(193, 214), 1, False)
    parked = rig.spawn((150, -1.75))
    park(rig, parked, rig.network.bays()[1]["position"], 1.0)
    assert rig.run(60, until=lambda: parked in endings(rig))
    gates = [rig.sim.add_gate(Area((x, -1.75, 0), 1.5), is_open=False) for x in (225, 232)]
    queue = [rig.spawn((x, -1.75), 5) for x in range(180, 60, -18)]
    rig.run(40)
    rig.sim.set_destination(parked, None)
    rig.run(10)
    rig.sim.set_gate_open(gates[0], True)
    rig.run(20)
    assert np.diff([rig.state(it).position[0] for it in queue]).min() > -7.5
    rig.sim.set_gate_open(gates[1], True)
    assert rig.run(60, until=lambda: rig.state(parked).position[0] > 240)


@pytest.mark.parametrize("kind", [VehicleClass.BUS, VehicleClass.ARTICULATED])
@pytest.mark.parametrize("turn", [1, -1])
@pytest.mark.parametrize("width", [3.05, 3.5])
def test_long_vehicles_clear_parked_vans_on_either_side_of_a_bend(kind, turn, width):
    sketch, radius, angles = Sketch(), 84.0, np.linspace(0, np.pi / 2, 7)
    section = CrossSection((), (Slot(1, "lane", width), Slot(2, "pavement", 2.5)), width / 2)
    points = [(radius * np.sin(it), turn * radius * (1 - np.cos(it))) for it in angles]
    directions = [(np.cos(it), turn * np.sin(it), 0.0) for it in (0, *angles)]
    road = sketch.road((-60, 0), *points, directions=directions, section=section)
    sketch.editor.apply(AddParking(road, "right", (0, 0, 0)))
    rig = Street(sketch.bake(), physical=False)
    bays = rig.network.bays()
    assert len(bays) > 12
    for bay in bays[:3:-4]:
        car = rig.spawn((-20, 0), 0, VehicleClass.VAN)
        park(rig, car, bay["position"], 1.0)
        assert rig.run(90, 1 / 20, until=lambda car=car: car in rig.parked())
    passing = rig.spawn((-40, 0), 8.0, kind)
    while rig.sim.has_car(passing):
        cars = rig.sim.car_buffer()
        bodies = [*cars[: rig.sim.read_cars(cars)], *rig.sim.trailers()]
        own = shapely.union_all([outline(it) for it in bodies if it["car"] == passing])
        assert min(own.distance(outline(it)) for it in bodies if it["car"] != passing) > 0.15
        rig.frame(1 / 20)


def test_bays_lie_in_one_line_beside_a_shoulder_that_widens():
    sketch = Sketch()
    nodes = (
        Node((0, 0, 0), sketch.section(shoulder=2.0)),
        Node((90, 0, 0), sketch.section(shoulder=3)),
    )
    (road,) = sketch.editor.apply(AddRoad(Road(nodes)))
    sketch.editor.apply(AddParking(road, "right"))
    assert sketch.bake().bays()["position"][:, 1] == pytest.approx([-(KERB - 2.3 / 2)] * 10)


@pytest.mark.parametrize("sticks_out", [0.6, 0.7, 0.8, 0.9, 1.0])
def test_a_car_that_pulls_out_does_not_graze_one_that_is_badly_parked(sticks_out):
    rig = Street(bays_between(193, 214), physical=False)
    (x, y, _), car = rig.network.bays()[1]["position"], rig.spawn((150, -1.75))
    park(rig, car, (x, y, 0), 1.0)
    assert rig.run(60, 1 / 20, until=lambda: car in rig.parked())
    x, y = x + 6.5, y + sticks_out
    rig.obstacles((x, y, 5.3, 2.0))
    rig.sim.set_destination(car, None)
    van = shapely.box(x - 2.65, y - 1.0, x + 2.65, y + 1.0)
    while rig.state(car).position[0] < 240:
        rig.frame(1 / 20)
        assert outline(rig.state(car)).distance(van) > 0.02
        assert rig.time < 200


def test_nobody_parks_where_it_would_pull_out_across_a_stop_line():
    editor = RoadEditor.organic_town(5, seed=2, left_hand=True)
    editor.apply(AllowTrailers())  # for which lines are set far back
    rig = Street(editor.bake(), physical=False)
    rig.sim.populate_bays(1.0)
    rig.run(1.0)
    bays, lights = rig.network.bays(), rig.network.lights()["position"]
    to_lights = (
        (lights[:, None, :2] - bays["position"][:, :2]) @ [1, 1j] * np.exp(-1j * bays["yaw"])
    )
    is_at_line = ((abs(to_lights.imag) < 3.5) & (abs(to_lights.real) < 12)).any(axis=0)
    is_taken = KDTree(rig.cars()["position"]).query(bays["position"])[0] < 1.0
    assert is_at_line.any()
    assert not is_taken[is_at_line].any()
    assert is_taken.mean() > 0.8


def test_a_tight_corner_takes_no_bay_far_from_its_lane():
    sketch, east, north = Sketch(), (1.0, 0.0, 0.0), (0.0, 1.0, 0.0)
    points = (-40, 0), (0, 0), (12, 12), (12, 120)
    road = sketch.road(*points, directions=[east, east, north, north])
    sketch.editor.apply(AddParking(road, "right"))
    x, y, _ = sketch.bake().bays()["position"].T
    assert (y > 12).sum() > 10
    assert x[y > 12].max() - 12 < KERB - 2.3 / 2 + 0.46
