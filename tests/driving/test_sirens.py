"""Driving in an emergency, and making way for it."""

import math
from functools import cache
from itertools import product

import numpy as np
import pytest

from benchmarks.sketch import Sketch
from drivengine import (
    Alarm,
    Body,
    Cause,
    EventKind,
    Incident,
    IncidentKind,
    RoadEditor,
    Service,
    Task,
)
from drivengine.roads import Phase, SignalPlan
from tests.driving import scenes
from tests.driving.rig import SEEDS
from tests.driving.scenes import EAST_ARM, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound

RED_FOR = 60.0  # s


@cache
def red_from_the_west(lanes=1, left_hand=False):
    sketch, junction = scenes.crossroads("signals", lanes, 14.0, 400.0, left_hand=left_hand)
    phases = (
        *(Phase(RED_FOR - 4, permitted=(1,)), Phase(3, amber=(1,)), Phase(1)),
        *(Phase(40, permitted=(0,)), Phase(3, amber=(0,)), Phase(1)),
    )
    sketch.signals(junction, SignalPlan(scenes.axis_groups(junction), phases))
    return sketch.bake()


def ambulance_at(scene, point, alarm=Alarm.SIREN, speed=0.0):
    spec = scene.sim.responder_spec(Service.AMBULANCE)
    place = scene.place(point, spec.vehicle_class)
    car = scene.sim.spawn(place, spec, speed=speed, physical=scene.physical or None)
    scene.sim.set_alarm(car, alarm)
    return car


def cross_traffic(scene, left_hand, distance=160):
    for arm, to_arm in ((SOUTH_ARM, NORTH_ARM), (NORTH_ARM, SOUTH_ARM)):
        start, end = inbound(arm, distance, 0, left_hand), outbound(to_arm, 300, 0, left_hand)
        scene.spawn(start, speed=10.0, to=end)


def through_the_queue(scene, alarm, lanes, left_hand):
    """Runs until the ambulance is 60 m beyond the junction, and returns it."""
    for lane, place in product(range(lanes), range(10)):
        start = inbound(WEST_ARM, 22 + 9 * place, lane, left_hand)
        assert scene.spawn(start, to=outbound(EAST_ARM, 300, lane, left_hand))
    for distance in (40, 80, 120):
        cross_traffic(scene, left_hand, distance)
    ambulance = None
    while scene.time < 150:
        cross_traffic(scene, left_hand)
        if not ambulance and scene.time > 11:  # the queue has closed up
            ambulance = ambulance_at(scene, inbound(WEST_ARM, 150, 0, left_hand), alarm, 10.0)
            goal = scene.place(outbound(EAST_ARM, 380, 0, left_hand))
            scene.sim.set_destination(ambulance, goal, stop=False)
        if scene.run(3.0, until=lambda car=ambulance: car and scene.state(car).position[0] > 60):
            break
    return ambulance


@pytest.mark.parametrize(
    ("seed", "lanes", "left_hand"), [*((it, 1, False) for it in SEEDS), (1, 1, True), (2, 2, False)]
)
def test_an_ambulance_behind_ten_cars_at_a_red(rig, seed, lanes, left_hand):
    network = red_from_the_west(lanes, left_hand)
    scene, as_civilian = rig(network, seed), rig(network, seed, physical=False)
    ambulance = through_the_queue(scene, Alarm.SIREN, lanes, left_hand)
    through_the_queue(as_civilian, Alarm.OFF, lanes, left_hand)
    assert scene.time < RED_FOR < as_civilian.time
    passed = [it.car for it in scene.cars() if it.position[0] < 50 and abs(it.yaw) < 0.5]
    scene.run(15.0)
    scene.assert_clean()
    track = scene.track(ambulance)
    assert track["speed"][np.argmax(track["x"] > -14 - track["length"] / 2)] < 7.5
    errors = [scene.lane_errors(it) for it in passed if scene.sim.has_car(it)]
    assert max(it.max() for it in errors) > 0.5  # some did pull aside
    # On the wide road some still queue where they pulled aside, which is within their lane.
    assert max(it[-1] for it in errors) < (0.3 if lanes == 1 else 0.8)


def test_a_siren_goes_over_the_limit_and_lights_alone_do_not(rig):
    speeds = {}
    for alarm in Alarm:
        scene = rig(scenes.straight_road(1, 1))
        ambulance = ambulance_at(scene, (10, scenes.LANE_Y), alarm, speed=10.0)
        scene.run(18.0)
        speeds[alarm] = scene.state(ambulance).speed / scene.network.lanes()["speed_limit"].max()
    assert speeds[Alarm.OFF] == speeds[Alarm.LIGHTS] < 1.06 < speeds[Alarm.SIREN]


def test_a_siren_that_falls_silent_while_overtaking_finishes_the_move(rig):
    scene = rig(scenes.straight_road(1, 1))
    slow = scene.spawn((60, scenes.LANE_Y))
    ambulance = ambulance_at(scene, (10, scenes.LANE_Y), speed=10.0)
    assert scene.run(15.0, until=lambda: scene.explain(ambulance)["doing"] == "overtaking")
    scene.sim.set_alarm(ambulance, Alarm.OFF)
    scene.run(16.0)
    scene.assert_clean()
    assert scene.state(ambulance).position[0] > scene.state(slow).position[0]
    assert scene.lane_errors(ambulance)[-1] < 0.3 < scene.state(slow).speed


def test_a_siren_waits_for_a_train(rig):
    sketch = Sketch()
    crossing, section = sketch.junction((0, 0), "rail_crossing", 4), sketch.section(1, 0)
    sketch.road((-150, 0), crossing, section=section)
    sketch.road(crossing, (150, 0), section=section)
    scene = rig(sketch.bake())
    scene.sim.announce_train(crossing, arrives_in=5.0, duration=40.0)
    ambulance = ambulance_at(scene, (-140, 0), speed=10.0)
    scene.run(30.0)
    assert scene.state(ambulance).position[0] < -4
    scene.assert_clean()


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_police_pursue_a_suspect_and_block_the_road_ahead(rig, seed):
    scene = rig(RoadEditor.grid_town(4).bake(), seed, physical=False)
    sim = scene.sim
    sim.populate(80, physical=4)
    suspect = next(filter(None, (sim.spawn(sim.random_place(it)) for it in range(seed, 50, 3))))
    incident = sim.report_incident(
        Incident(kind=IncidentKind.WANTED, car=suspect, level=3)
    ).incident

    def standing(task):
        return [it.car for it in sim.assignments() if it.task == task and it.arrived_at]

    def distance_to_pursuers():
        pursuers = (it.car for it in sim.assignments() if it.task == Task.PURSUE)
        here = sim.state_of(suspect).position
        return min(
            (math.dist(sim.state_of(it).position, here) for it in pursuers), default=math.inf
        )

    assert scene.run(200, 0.05, lambda: standing(Task.BLOCK))
    scene.run(0.5, 0.05)
    (state,), blocker = sim.incidents(), sim.state_of(standing(Task.BLOCK)[0])
    assert (state.incident, blocker.body, blocker.alarm) == (incident, Body.PHYSICAL, Alarm.LIGHTS)
    assert math.dist(blocker.position, state.roadblock) < 15
    assert scene.run(200, 0.05, lambda: not sim.incidents() or distance_to_pursuers() < 30)
    sim.set_driver_seated(suspect, False)
    assert scene.run(120, 0.05, lambda: not sim.incidents())
    assert scene.caused(EventKind.INCIDENT_CLOSED) == [(0, Cause.RESOLVED)]
    scene.assert_clean()


def test_traffic_routes_round_a_roadblock_and_comes_back_afterwards(rig):
    scene = rig(RoadEditor.grid_town(4).bake(), physical=False)
    sim, lanes = scene.sim, scene.network.lanes()
    sim.populate(200, physical=6)
    place = sim.random_place(1)
    pose = sim.pose_of(place)
    velocity = 10 * math.cos(pose.yaw), 10 * math.sin(pose.yaw), 0.0
    report = Incident(kind=IncidentKind.WANTED, position=pose.position, velocity=velocity, level=3)
    incident = sim.report_incident(report).incident
    assert scene.run(5, 0.1, lambda: sim.incidents()[0].roadblock)
    blocked = scene.network.nearest_lane(sim.incidents()[0].roadblock, 10.0).lane
    road = lanes["lane"][lanes["source"] == lanes["source"][lanes["lane"] == blocked]]

    def civilians_on_it():
        cars = scene.cars()
        return set(cars["car"][np.isin(cars["lane"], road) & (cars["service"] == 0)].tolist())

    def newcomers(seconds):
        before, seen = civilians_on_it(), set()
        scene.run(seconds, 0.1, lambda: seen.update(civilians_on_it()))
        return seen - before

    scene.run(35, 0.1)  # for those who have no other way left
    assert not newcomers(45)
    blockers = [it for it in sim.assignments() if it.task == Task.BLOCK]
    assert len(blockers) == len(road)
    assert all(it.arrived_at for it in blockers)
    sim.cancel_incident(incident)
    assert newcomers(70)
    scene.assert_clean()
