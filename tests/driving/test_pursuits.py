"""What the police do in a chase."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks import chases
from benchmarks.sketch import Sketch
from drivengine import (
    OBSTACLE,
    RECKLESS,
    VIEWER,
    Alarm,
    Cause,
    EventKind,
    Incident,
    IncidentKind,
    Service,
    Task,
    TaskKind,
    Transform,
)
from drivengine.roads import AddParking

from . import scenes
from .rig import Rig, viewer
from .stories import Story, organic


def avenue(lanes):
    sketch = Sketch()
    sketch.road((0, 0), (3000, 0), section=sketch.section(lanes, lanes))
    return sketch.bake()


def police(cars):
    return cars[cars["service"] == Service.POLICE]


def wanted(sim, level, **where):
    return sim.report_incident(Incident(kind=IncidentKind.WANTED, level=level, **where)).incident


@pytest.mark.parametrize("lanes", [1, 2])
def test_a_roadblock_is_whole_before_the_suspect_can_see_it(lanes):
    story = Story(avenue(lanes))
    car = story.spawn((500, scenes.LANE_Y), 13.0)
    story.direct = lambda: story.sim.write_viewers(
        np.array([viewer(story.position(car)[:2])], VIEWER)
    )
    story.run(0.2)
    wanted(story.sim, 3, car=car)
    assert story.run(20, lambda: story.sim.incidents()[0].roadblock)
    blockers = [it.car for it in story.sim.assignments() if it.task == Task.BLOCK]
    assert min(story.distance(car, it) for it in blockers) > 195
    across = np.sort([story.position(it)[1] for it in blockers])
    assert across == pytest.approx(3.5 * np.arange(-lanes, lanes) + 1.75, abs=0.3)
    assert {story.speed(it) for it in blockers} == {0.0}


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_arrest_is_made_from_beside_the_suspect(seed):
    story = Story(organic(seed), seed, traffic=80)
    car = story.spawn()
    story.give(car, TaskKind.PULL_OVER)
    incident = wanted(story.sim, 1, car=car)
    assert story.run(120, lambda: story.heard(EventKind.RESPONDER_ARRIVED))
    (crew,) = story.heard(EventKind.RESPONDER_ARRIVED)
    assert crew.incident == incident
    assert story.distance(car, int(crew.car)) < 12.5
    assert story.run(30, lambda: not story.sim.incidents())
    assert [it.cause for it in story.heard(EventKind.INCIDENT_CLOSED)] == [Cause.RESOLVED]


def test_a_pursuer_follows_a_suspect_over_open_ground():
    story = Story(avenue(1))
    incident = wanted(story.sim, 1, position=(500, -1.75, 0))

    def flee():
        """Along the road for 25 s, then across the fields."""
        along, aside = 12 * min(story.now, 45), 8 * np.clip(story.now - 25, 0, 20)
        velocity = 12.0 * (story.now < 45), -8.0 * (25 < story.now < 45), 0.0
        position = 500 + along, -1.75 - float(aside), 0.0
        report = Incident(kind=IncidentKind.WANTED, level=1, position=position, velocity=velocity)
        story.sim.update_incident(incident, report)

    story.direct = flee
    assert story.run(60, lambda: story.heard(EventKind.RESPONDER_ARRIVED))
    assert story.distance(int(police(story.cars)["car"][0]), (1040, -161.75)) < 12.5


@pytest.mark.parametrize("level", [2, 4])
def test_only_at_high_levels_do_the_police_ram_and_cut_off(level):
    rig = Rig(avenue(2))
    rig.sim.populate(0, physical=12)
    rig.sim.set_wanted_response(level, replace(rig.sim.wanted_response(level), roadblocks=False))
    car = rig.spawn((500, scenes.LANE_Y), 13.0)
    wanted(rig.sim, level, car=car)
    body, touches, lead = None, 0, -np.inf
    for _ in range(40 * 60):
        rig.look(viewer(rig.state(car).position[:2]))
        rig.frame()
        body = body or rig.traffic.mirror.body_of(car)
        touches += any(body in (it.body, it.other) for it in rig.traffic.touches)
        pursuers = [it.car for it in rig.sim.assignments() if it.task == Task.PURSUE]
        gaps = [rig.state(it).position[0] - rig.state(car).position[0] for it in pursuers]
        lead = max([lead, *(it for it in gaps if it < 20 and rig.time > 15)])
    assert (touches > 0, lead > 5) == (level == 4, level == 4)


def test_no_car_is_put_down_in_front_of_a_racing_one_on_any_lane():
    story = Story(avenue(1))
    car = story.spawn((500, scenes.LANE_Y), 20.0)
    story.sim.set_conduct(car, RECKLESS)
    story.run(1)
    x = story.position(car)[0]
    places = [story.sim.nearest_lane((x + it, 1.75, 0), 1.0) for it in (30, -30, 120)]
    assert [story.sim.spawn(it) is not None for it in places] == [False, True, True]


def test_a_roadblock_stands_clear_of_parked_cars():
    sketch = Sketch()
    sketch.editor.apply(AddParking(sketch.road((0, 0), (1200, 0)), "right"))
    story = Story(sketch.bake())
    story.sim.populate_bays(1.0)
    car = story.spawn((300, scenes.LANE_Y), 13.0)
    story.run(0.2)
    wanted(story.sim, 3, car=car)
    assert story.run(20, lambda: story.sim.incidents()[0].roadblock)
    blockers = [it.car for it in story.sim.assignments() if it.task == Task.BLOCK]
    details = story.sim.car_details()
    parked = set(details["car"][details["is_parked"]].tolist()) - set(blockers)
    assert 6 <= min(story.distance(it, other) for it in blockers for other in parked) < 15


def test_a_driver_does_not_pull_aside_into_a_car_beside_it():
    story = Story(avenue(1))
    car, siren = (story.spawn((x, scenes.LANE_Y), 13.0) for x in (500, 450))
    story.sim.set_alarm(siren, Alarm.SIREN)

    def keep_abreast():
        x, _, z = story.position(car)
        row = (x + 1, scenes.LANE_Y - 2.5, z), (0, 0, 0, 1), (story.speed(car), 0, 0), 4.4, 1.8
        story.sim.write_obstacles(np.array([row], OBSTACLE))

    story.direct = keep_abreast
    assert not story.run(8, lambda: story.position(car)[1] < scenes.LANE_Y - 0.45)


@pytest.mark.parametrize("ahead", [10, 14, 18])
def test_a_driver_stays_aside_for_a_car_that_it_could_not_stop_for(ahead):
    story = Story(avenue(1))
    car, siren = (story.spawn((x, scenes.LANE_Y), 13.0) for x in (500, 455))
    story.sim.set_alarm(siren, Alarm.SIREN)
    assert story.run(8, lambda: story.position(car)[1] < scenes.LANE_Y - 0.65)
    story.sim.remove(siren)
    x, y, _ = story.position(car)
    row = (x + ahead, y + 2.25, 0), (0, 0, 0, 1), (0, 0, 0), 4.4, 1.8
    story.sim.write_obstacles(np.array([row], OBSTACLE))
    assert not story.run(6, lambda: story.sim.state_of(car).brake > 0.4)
    assert story.position(car)[:2] == pytest.approx((x + 70, scenes.LANE_Y), rel=0.15)


def test_the_first_of_a_huddle_of_racing_cars_gets_away():
    """Those that stand aslant behind it are held up by it, and must not hold it up in turn."""
    story = Story(avenue(2))
    for x, y, yaw in (300, -1.8, 0.2), (294.9, 1.0, -0.4), (292, -2.5, 0.1):
        rotation = 0, 0, np.sin(yaw / 2), np.cos(yaw / 2)
        car = story.sim.adopt(Transform((x, y, 0), rotation))
        story.sim.set_physical(car, False)
        story.sim.set_conduct(car, RECKLESS)
    story.run(4)
    assert story.cars["position"][0, 0] > 315


def test_a_pursuer_brakes_for_a_van_that_pulls_aside_and_does_not_dive_past_it():
    figures = chases.chase(15, seconds=14)
    assert (figures["by_civilians"], figures["with_civilians"], figures["others"]) == (0, 0, 0)


@pytest.mark.parametrize("gap", [9, 14])
def test_a_racing_car_leaves_it_to_its_pursuers_to_keep_clear_in_a_corner(gap):
    def way_round(pursuers):
        story = Story(scenes.crossroads("priority", setback=6.0)[0].bake())
        cars = [story.spawn((-40 - gap * it, scenes.LANE_Y), 3.0) for it in range(1 + pursuers)]
        for car in cars:
            story.sim.set_conduct(car, RECKLESS)
        for car in cars[1:]:
            story.give(car, TaskKind.CHASE, car=cars[0])
        story.give(cars[0], TaskKind.GO_TO, position=(scenes.LANE_Y, -110.0, 0.0))
        story.run(9)
        return story.position(cars[0])

    assert way_round(3) == pytest.approx(way_round(0), abs=0.1)


@pytest.mark.parametrize(("seed", "seconds"), [(5, 41), (7, 46)])
def test_a_racing_car_hits_neither_a_post_nor_a_car_among_its_pursuers(seed, seconds):
    figures = chases.chase(seed, seconds=seconds)
    assert (figures["by_civilians"], figures["with_civilians"], figures["others"]) == (0, 0, 0)
