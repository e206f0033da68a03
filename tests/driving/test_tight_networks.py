"""What imported maps are full of: short lanes, close junctions and lanes that lead nowhere."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import EventKind, VehicleClass
from drivengine.roads import (
    AddRoad,
    AttachRoad,
    CrossSection,
    Movement,
    Node,
    Port,
    Road,
    SetMovements,
    Slot,
)
from drivengine_core.traffic.state.reservations import reservation_of
from tests.driving import scenes


@pytest.mark.parametrize("green", np.arange(7.0, 10.0, 0.25))
def test_a_car_that_brakes_for_a_turn_at_amber_stops_or_crosses_with_time_to_spare(rig, green):
    run = rig(scenes.light_then_turn(("green", float(green)), ("amber", 3), ("red", 30)), 1, False)
    car = run.spawn((-140, 0), speed=13.0)
    run.run(green + 2.7)
    has_crossed = run.state(car).position[0] + 2.2 > 0
    run.run(6)
    assert has_crossed or run.state(car).position[0] + 2.2 < 0
    run.assert_clean()


def test_a_car_that_pulls_out_sees_the_one_ahead_on_the_next_stretch_of_its_lane(rig):
    sketch = Sketch()
    sections = []
    for speed in (13.0, 12.0):  # a new limit begins a new stretch
        section = sketch.section(2, 0, speed)
        for_cars = replace(section.right[0], classes=("car",))
        sections.append(replace(section, right=(for_cars, *section.right[1:])))
    nodes = [Node((x, 0, 0), sections[x > 0]) for x in (0, 100, 300)]
    sketch.editor.apply(AddRoad(Road(tuple(nodes))))
    run = rig(sketch.bake(), 1, False)
    run.spawn((102, -1.75), kind=VehicleClass.VAN)
    car = run.spawn((95.5, -1.75))
    run.obstacles((113, -1.75, 2, 2))
    run.run(12)
    assert run.state(car).position[0] < 100
    run.run(18)  # in which the van goes round the obstacle
    run.assert_clean()


@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.BUS])
def test_a_vehicle_gets_through_long_junctions_with_no_room_between_them(rig, kind):
    sketch, before = Sketch(), (-100, 0)
    for x in range(50, 900, 106):
        junction = sketch.junction((x, 0), setback=50)
        sketch.road(before, junction, section=sketch.section(1, 0))
        before = junction
    sketch.road(before, (1000, 0), section=sketch.section(1, 0))
    run = rig(sketch.bake(), 1, False)
    run.spawn((-80, 0), kind=kind)
    assert run.run(150, dt=0.05, until=lambda: run.reported(EventKind.CAR_REMOVED))
    run.assert_clean()


def single_track():
    """A junction of 300 m whose two ways cross at so fine an angle that they share its middle."""
    sketch = Sketch()
    junction = sketch.junction((0, 0), setback=0.1)
    lane = CrossSection(right=(Slot(1, "lane", 3.0, "forward", 4.0),), offset=1.5)
    roads = [
        sketch.editor.apply(AddRoad(Road(tuple(Node((x, y, 0), lane) for x in xs))))[0]
        for xs, y in [((-300, -150), 2), ((150, 300), -2), ((300, 150), 2), ((-150, -300), -2)]
    ]
    for road, end in zip(roads, ["end", "start"] * 2, strict=True):
        sketch.editor.apply(AttachRoad(Port(road, end), junction))
    ways = (Movement(arm, 1, arm + 1, 1, gives_way_to=()) for arm in (0, 2))
    sketch.editor.apply(SetMovements(junction, tuple(ways)))
    return sketch.bake()


def test_cars_that_wait_for_a_single_track_take_it_in_convoys(rig):
    run, cars = rig(single_track(), 1, False), []
    for side in (-1, 1, -1, 1, -1):
        cars.append(run.spawn((160 * side, 2), speed=4.0))
        run.run(12, dt=0.05)
    assert run.run(300, dt=0.05, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == 5)
    assert [cars.index(car) for car in run.reported(EventKind.CAR_REMOVED)] == [0, 1, 3, 2, 4]
    run.assert_clean()


def test_nobody_splits_a_convoy_whose_leader_was_let_up_to_its_wait_line_early(rig):
    run, cars = rig(single_track(), 1, False), []
    for side in (-1, 1, 1, -1):
        cars.append(run.spawn((160 * side, 2), speed=4.0))
        run.run(8, dt=0.05)
        if len(cars) == 3:
            world = run.sim._runtime.pool.world
            early = reservation_of(world, run.sim._runtime.pool.car(cars[1]), 0)
            early.entry_sequence, world.graph.lanes[early.lane].wait_line = 1, 300.0
    assert run.run(300, dt=0.05, until=lambda: len(run.reported(EventKind.CAR_REMOVED)) == 4)
    assert run.reported(EventKind.CAR_REMOVED) == cars
    run.assert_clean()
