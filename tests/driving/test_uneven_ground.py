"""No way that is open leads a body into the ground."""

import numpy as np
import pybullet
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import EventKind, RoadEditor, Transform, VehicleClass
from drivengine.roads import Movement, SetMovements, Waypoint
from tests.driving import scenes
from tests.driving.rig import facing


def crossing_on_a_hill(grade, setback=12.0):
    """The road along x climbs, and the other is level."""
    sketch = Sketch()
    junction = sketch.junction((0, 0), setback=setback)
    for end in ((-100, 0, -100 * grade), (100, 0, 100 * grade), (0, 100, 0), (0, -100, 0)):
        sketch.road(end, junction)
    return sketch.bake()


def fork(drop):
    """A one-way road parts into two that lie side by side, of which the right one is lower."""
    sketch = Sketch()
    junction, section = sketch.junction((0, 0), setback=20), sketch.section(1, 0)
    sketch.road((-100, 0), junction, section=section)
    sketch.road(junction, (100, 12), section=section)
    sketch.road(junction, (100, -12, -5 * drop), section=section)
    ways = [
        Movement(0, 1, arm, 1, (Waypoint((-20, 0, 0)), Waypoint((19.86, y, z))))
        for arm, y, z in ((1, 2.38, 0), (2, -2.38, -drop))
    ]
    sketch.editor.apply(SetMovements(junction, tuple(ways)))
    return sketch.editor.bake()


@pytest.mark.parametrize("grade", [0.0, 0.06, 0.12])
@pytest.mark.parametrize("kind", [VehicleClass.TRUCK, VehicleClass.BUS])
def test_a_long_vehicle_takes_no_turn_in_which_its_nose_would_strike_the_kerb(rig, grade, kind):
    run, touches = rig(crossing_on_a_hill(grade)), []
    run.spawn((50, 1.75, 50 * grade), 6.0, kind, to=(-1.75, -60))
    run.run(25, until=lambda: touches.extend(run.traffic.touches))
    assert touches == []


def test_a_long_vehicle_keeps_its_left_turns_on_level_ground():
    lanes = crossing_on_a_hill(0.0).lanes()
    long_ones = 1 << VehicleClass.BUS | 1 << VehicleClass.TRUCK
    assert (lanes["classes"][lanes["is_connector"]] & long_ones == long_ones).sum() == 8


def test_cars_keep_every_turn_on_a_steep_hill():
    assert crossing_on_a_hill(0.25, setback=8.0).lanes()["classes"].all()


def test_a_way_over_a_step_between_two_arms_is_closed_and_named():
    assert fork(0.2).problems() == []
    network = fork(2.0)
    closed = network.lanes()[network.lanes()["is_connector"]]["classes"] == 0
    assert closed.any()
    assert ["crosses a step" in it.message for it in network.problems()] == [True] * closed.sum()


def test_a_trucks_nose_swings_over_a_kerb_with_room_to_spare(rig):
    run = rig(RoadEditor.organic_town(5).bake(), knows_brakes=True, ground_clearance=0.35)
    start = run.network.lane_pair((222.5, 281.1, -2.5), 2.33, 3.0, VehicleClass.TRUCK).along
    goal = run.network.lane_pair((170.0, 290.0, -2.0), -2.56, 6.0, VehicleClass.TRUCK).along
    truck = run.sim.spawn(start, run.sim.standard_spec(VehicleClass.TRUCK), speed=8, physical=True)
    brisk = replace(run.sim.personality_of(truck), cornering=2.8, line_offset=0.0, wander=0.0)
    run.sim.set_personality(truck, brisk)
    run.sim.set_destination(truck, goal, stop=False)
    while not run.reported(EventKind.ARRIVED):
        run.frame()
        assert all(it[8] > 0.1 for it in pybullet.getContactPoints(physicsClientId=run.host.client))
        assert run.time < 20


@pytest.mark.parametrize("kind", [VehicleClass.CAR, VehicleClass.VAN])
@pytest.mark.parametrize(("angle", "steering"), [(30, -0.3), (90, -0.3), (90, -0.1), (90, 0.1)])
def test_a_nose_that_dives_and_leans_clears_the_kerb_that_it_mounts(rig, kind, angle, steering):
    run, yaw = rig(scenes.straight_road(2, 2)), -np.radians(angle)
    host, along = run.host, np.array([np.cos(yaw), np.sin(yaw), 0])
    body = host.create_body(run.sim.standard_spec(kind))
    for to_kerb in np.arange(4, 12, 0.5):
        start = (100, -7 + 0.9 * along[0], 0) - to_kerb * along
        host.place_body(body, Transform(tuple(start), facing(yaw), tuple(22 * along)))
        host.vehicles["brake"][body], host.vehicles["steering"][body] = 1.0, steering
        assert [it for _ in range(50) for it in host.step(1 / 60)] == []
