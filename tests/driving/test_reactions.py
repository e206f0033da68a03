"""How traffic takes a threat, a horn and a gate."""

import pytest
from msgspec.structs import replace

from drivengine import RECKLESS, Area, Cause, EventKind, Pose

from . import scenes
from .rig import Rig
from .stories import FIVE_SEEDS, Story, organic

LANE_Y = scenes.LANE_Y
TIMID, USUAL, BOLD = 0.85, 0.96, 1.08


def driver(story, x, speed_factor, speed=0.0):
    car = story.spawn((x, LANE_Y), speed)
    story.sim.set_personality(
        car, replace(story.sim.personality_of(car), speed_factor=speed_factor)
    )
    return car


@pytest.mark.parametrize(
    ("temper", "cause", "least", "most"),
    [(TIMID, Cause.FROZE, 0, 12), (USUAL, Cause.BACKED_AWAY, -40, 0), (BOLD, Cause.FLED, 60, 200)],
)
def test_a_driver_takes_a_threat_by_temper_and_calms_down(temper, cause, least, most):
    story = Story(scenes.straight_road(1, 1))
    car, far = driver(story, 100, temper, 6.0), driver(story, 250, temper)
    story.run(0.2)
    story.sim.report_threat(Area((135, 6, 0), 50))
    story.run(7.5)
    assert least < story.position(car)[0] - 100 < most
    assert [(it.car, it.cause) for it in story.heard(EventKind.DRIVER_FRIGHTENED)] == [(car, cause)]
    assert story.speed(far) > 8
    assert story.run(8, lambda: story.heard(EventKind.DRIVER_CALMED))
    story.run(6)
    assert story.speed(car) > 6


def test_a_driver_who_calms_down_in_reverse_brakes_before_driving_on():
    story = Story(scenes.straight_road(1, 1))
    car = driver(story, 100, USUAL, 10.0)
    story.sim.set_personality(car, replace(story.sim.personality_of(car), acceleration=1.0))
    story.run(0.2)
    story.sim.report_threat(Area((135, 6, 0), 50))
    assert story.run(20, lambda: car in [it.car for it in story.heard(EventKind.DRIVER_CALMED)])
    x = story.position(car)[0]
    assert story.sim.state_of(car).speed < -1
    assert story.run(3, lambda: story.sim.state_of(car).speed > -0.1)
    assert x - story.position(car)[0] < 1.0


@pytest.mark.parametrize("seed", FIVE_SEEDS)
def test_after_a_panic_all_drive_on(seed):
    story = Story(organic(seed, 3), seed, traffic=80)
    story.run(30)
    story.sim.report_threat(Area(story.point(), 150))
    story.run(200)
    frightened = story.heard(EventKind.DRIVER_FRIGHTENED)
    assert len({it.cause for it in frightened}) > 1
    assert len(story.heard(EventKind.DRIVER_CALMED)) == len(frightened)


@pytest.mark.parametrize("temper", [TIMID, BOLD])
def test_a_horn_is_answered_by_the_bold_and_the_others_move_over(temper):
    story = Story(scenes.straight_road(1, 1))
    car, behind = driver(story, 100, temper, 10.0), driver(story, 30, BOLD, 10.0)
    story.run(1)
    before, beside = story.position(car), story.position(behind)[1]
    story.sim.sound_horn(Pose((before[0] - 12, LANE_Y, 0), 0.0))
    story.run(3)
    assert [it.car for it in story.heard(EventKind.HORN)] == [car] * (temper == BOLD)
    assert (story.position(car)[1] < before[1] - 0.4) == (temper == TIMID)
    assert story.position(behind)[1] == pytest.approx(beside, abs=0.25)


@pytest.mark.parametrize("lanes", [1, 2])
def test_cars_queue_at_a_gate_and_do_not_go_round(lanes):
    story = Story(scenes.straight_road(lanes, lanes))
    gate = story.sim.add_gate(Area((200, -1.75 * lanes, 0), 1.7 * lanes), is_open=False)
    cars = [story.spawn((x, LANE_Y), 8.0) for x in (150, 120, 90, 60)]
    story.run(150)
    state = story.sim.gate_state(gate)
    assert (state.is_open, state.is_clear, state.waiting) == (False, True, cars[0])
    assert 190 < story.position(cars[0])[0] < 197
    assert all(story.position(it)[0] < 197 and story.position(it)[1] < 0 for it in cars)
    assert story.heard(EventKind.HORN) == []
    story.sim.set_gate_open(gate, True)
    assert story.run(20, lambda: all(story.position(it)[0] > 205 for it in cars))


@pytest.mark.parametrize("places", [(200, 215), (215, 200)])
def test_a_racing_car_stops_at_the_nearer_of_two_gates(places):
    story = Story(scenes.straight_road(1, 1))
    for x in places:
        story.sim.add_gate(Area((x, LANE_Y, 0), 1.7), is_open=False)
    car = story.spawn((50, LANE_Y), 13.0)
    story.sim.set_conduct(car, RECKLESS)
    story.run(15)
    assert 190 < story.position(car)[0] < 197


def test_a_toll_lets_one_car_through_at_a_time():
    story, paid = Story(scenes.straight_road(1, 1)), []
    gate = story.sim.add_gate(Area((200, LANE_Y, 0), 1.5), is_open=False)
    cars = [story.spawn((x, LANE_Y), 8.0) for x in (150, 120, 90)]
    for _ in cars:
        assert story.run(30, lambda: story.sim.gate_state(gate).waiting)
        paid.append(story.sim.gate_state(gate).waiting)
        story.sim.set_gate_open(gate, True)
        assert story.run(10, lambda: story.position(paid[-1])[0] > 198)
        story.sim.set_gate_open(gate, False)
    assert paid == cars


def test_a_car_too_near_to_stop_goes_through_and_a_racing_body_stops():
    rig = Rig(scenes.straight_road(1, 1), knows_brakes=True)
    near, racer = rig.spawn((280, LANE_Y), 13.0), rig.spawn((20, LANE_Y), 13.0)
    rig.sim.set_conduct(racer, RECKLESS)
    rig.run(0.7)
    gate = rig.sim.add_gate(Area((300, 0, 0), 4.0), is_open=False)
    assert not rig.sim.gate_state(gate).is_clear
    rig.run(5)
    assert rig.state(near).position[0] > 330
    rig.run(40)
    assert 280 < rig.state(racer).position[0] < 296
    rig.sim.remove_gate(gate)
    assert rig.run(10, until=lambda: rig.state(racer).position[0] > 310)
