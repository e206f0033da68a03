"""Driving in an emergency, and making way for it."""

from functools import cache

import numpy as np
import pytest

from drivengine import Alarm, Service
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


def through_the_queue(scene, alarm, lanes, left_hand):
    """Returns the ambulance, and when it was 60 m beyond the junction. The scene runs 15 s more."""
    for lane in range(lanes):
        for place in range(10):
            start = inbound(WEST_ARM, 22 + 9 * place, lane, left_hand)
            assert scene.spawn(start, to=outbound(EAST_ARM, 300, lane, left_hand))
    ambulance = ambulance_at(scene, inbound(WEST_ARM, 170, 0, left_hand), alarm, speed=10.0)
    goal = scene.place(outbound(EAST_ARM, 380, 0, left_hand))
    scene.sim.set_destination(ambulance, goal, stop=False)
    for distance in (40, 80, 120):
        for arm in (SOUTH_ARM, NORTH_ARM):
            scene.spawn(inbound(arm, distance, 0, left_hand), speed=10.0)
    while scene.time < 150 and scene.state(ambulance).position[0] < 60:
        for arm, to_arm in ((SOUTH_ARM, NORTH_ARM), (NORTH_ARM, SOUTH_ARM)):
            start, end = inbound(arm, 160, 0, left_hand), outbound(to_arm, 300, 0, left_hand)
            scene.spawn(start, speed=10.0, to=end)
        scene.run(3.0, until=lambda: scene.state(ambulance).position[0] >= 60)
    beyond_at = scene.time
    scene.sim.set_alarm(ambulance, Alarm.OFF)
    scene.run(15.0)
    return ambulance, beyond_at


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("lanes", "left_hand"), [(1, False), (1, True), (2, False)])
def test_an_ambulance_gets_past_ten_cars_at_a_red(rig, seed, lanes, left_hand):
    network = red_from_the_west(lanes, left_hand)
    scene = rig(network, seed)
    ambulance, beyond_at = through_the_queue(scene, Alarm.SIREN, lanes, left_hand)
    _, as_civilian = through_the_queue(rig(network, seed, False), Alarm.OFF, lanes, left_hand)
    scene.assert_clean()
    print(beyond_at, as_civilian)
    assert beyond_at < RED_FOR < as_civilian
    track = scene.track(ambulance)
    assert track["speed"][np.argmax(track["x"] > -14 - track["length"] / 2)] < 7.5
    for car in scene.cars()["car"].tolist():
        assert scene.explain(car)["doing"] not in ("pulling_aside", "overtaking", "passing")
        assert scene.lane_errors(car)[-1] < 0.3
