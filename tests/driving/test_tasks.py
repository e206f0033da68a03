"""What a game tells a driver to do, and how that ends."""

from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.sketch import Sketch
from drivengine import (
    RECKLESS,
    Cause,
    CommandSource,
    Conduct,
    DriverTask,
    EventKind,
    LanePlace,
    RoadEditor,
    RouteState,
    TaskKind,
    Turn,
)

from . import scenes
from .rig import Rig
from .stories import FIVE_SEEDS, Story, organic

LANE_Y = scenes.LANE_Y


@pytest.mark.parametrize("seed", FIVE_SEEDS)
@pytest.mark.parametrize("offset", [(0, 0, 40), (14, 11, 0), (-25, 5, 12)])
def test_a_goal_above_or_beside_the_road_is_reached_on_the_first_approach(seed, offset):
    story, distances = Story(organic(seed), seed, traffic=50), []
    car, goal = story.spawn(), tuple(np.add(story.point(), offset).tolist())
    nearest = story.sim.pose_of(story.sim.nearest_lane(goal, 100)).position
    story.direct = lambda: distances.append(story.distance(car, nearest))
    story.give(car, TaskKind.GO_TO, position=goal)
    assert story.finish(car, 400) == Cause.ARRIVED
    assert distances[-1] < 35
    came = np.argmax(np.array(distances) < 8) or len(distances) - 1
    assert max(distances[came:]) < 35
    assert story.sim.route_state(car) == RouteState.PARKED


def test_without_a_stop_it_drives_on():
    story = Story(scenes.straight_road(1, 1))
    car = story.spawn((20, LANE_Y))
    story.give(car, TaskKind.GO_TO, position=(200, -6, 0), stops=False)
    assert story.finish(car, 40) == Cause.ARRIVED
    assert 195 < story.position(car)[0] < 225
    assert story.speed(car) > 10


@pytest.mark.parametrize("seed", FIVE_SEEDS)
def test_waypoints_given_inside_a_junction_are_passed_in_order_even_in_a_jam(seed):
    story = Story(organic(seed, 3), seed, traffic=130)
    story.longest_wait = 600
    car, lanes = story.spawn(), story.sim.lanes()
    connectors = set(lanes["lane"][lanes["is_connector"]].tolist())
    assert story.run(300, lambda: story.sim.state_of(car).lane in connectors)
    points, misses = [story.point() for _ in range(4)], []
    story.sim.drive_waypoints(car, points)

    def count_passes():
        if len(story.heard(EventKind.WAYPOINT_PASSED)) > len(misses):
            misses.append(story.distance(car, points[len(misses)]))
        return story.endings(car)

    assert story.run(1500, count_passes)
    assert story.endings(car) == [Cause.ARRIVED]
    assert len(misses) == 4
    assert max(misses) < 20


def test_a_route_is_taken_up_on_every_connector():
    network = RoadEditor.grid_town(2).bake()
    lanes = network.lanes()
    for lane, length in lanes[lanes["is_connector"]][["lane", "length"]].tolist():
        story = Story(network)
        car = story.spawn(LanePlace(lane, length / 2), speed=3.0)
        story.sim.drive_waypoints(car, [story.point()])
        assert story.finish(car, 200) == Cause.ARRIVED


@pytest.mark.parametrize("seed", FIVE_SEEDS)
def test_a_fixed_route_is_kept_to_lane_by_lane(seed):
    story, driven = Story(organic(seed), seed, traffic=120), []
    start, via, goal = (story.somewhere() for _ in range(3))
    car = story.spawn(start)
    lanes = [*story.sim.route(start, via).lanes, *story.sim.route(via, goal).lanes[1:]]
    story.sim.drive_route(car, lanes, goal.distance)
    story.direct = lambda: driven.append(int(story.sim.state_of(car).lane))
    assert story.finish(car, 900) == Cause.ARRIVED
    table = story.sim.lanes()
    connectors = set(table["lane"][table["is_connector"]].tolist())
    taken = [it for before, it in pairwise(driven) if it != before and it in connectors]
    assert taken == [it for it in lanes if it in connectors]
    assert story.distance(car, story.sim.pose_of(goal).position) < 15


def test_a_loop_goes_on_until_it_is_cancelled():
    story = Story(RoadEditor.grid_town(2).bake(), traffic=15)
    car = story.spawn()
    story.sim.drive_waypoints(car, [story.point() for _ in range(3)], loops=True)
    assert story.run(900, lambda: len(story.heard(EventKind.WAYPOINT_PASSED)) == 7)
    assert story.sim.task_of(car).waypoint == 1
    story.sim.cancel_task(car)
    story.sim.cancel_task(car)
    assert story.finish(car, 1) == Cause.CANCELLED
    assert story.sim.route_state(car) == RouteState.WANDERING


def pair_on_a_long_lane(story):
    lanes = story.sim.lanes()
    lane = int(lanes["lane"][(lanes["length"] * ~lanes["is_connector"]).argmax()])
    return story.spawn(LanePlace(lane, 45.0)), story.spawn(LanePlace(lane, 20.0))


@pytest.mark.parametrize("seed", FIVE_SEEDS)
@pytest.mark.parametrize("how", ["car", "new task", "moved point"])
def test_a_follower_whose_target_is_set_in_every_frame_stays_near(seed, how):
    story, distances = Story(organic(seed), seed, traffic=80), []
    leader, car = pair_on_a_long_lane(story)
    may = Conduct(runs_lights=True, runs_signs=True, exceeds_limit=True, uses_oncoming_lane=True)
    story.sim.set_conduct(car, may)
    story.give(car, TaskKind.FOLLOW, car=leader)

    def direct():
        state = story.sim.state_of(leader)
        position, velocity = tuple(state.position.tolist()), tuple(state.velocity.tolist())
        if how == "new task":
            story.give(car, TaskKind.FOLLOW, position=position, velocity=velocity)
        elif how == "moved point":
            story.sim.move_target(car, position, velocity)
        distances.append(story.distance(car, leader))

    story.direct = direct
    story.run(600)
    assert np.mean(np.array(distances) < 60) >= 0.95


@pytest.mark.parametrize("seed", FIVE_SEEDS)
def test_a_lawful_follower_runs_no_light_and_blocks_no_junction(seed):
    story, distances = Story(organic(seed), seed, traffic=80), []
    leader, car = pair_on_a_long_lane(story)
    story.give(car, TaskKind.FOLLOW, car=leader)
    story.direct = lambda: distances.append(story.distance(car, leader))
    story.run(600)
    assert story.sim.stats().red_light_violations == 0
    assert np.quantile(distances, 0.25) < 45  # once a red light parts them, it may not catch up


@pytest.mark.parametrize("seed", FIVE_SEEDS)
@pytest.mark.parametrize(("traffic", "held_up"), [(0, 0), (100, 1)])
def test_from_twenty_starts_a_car_flees_300_m_in_45_s_and_takes_no_dead_end(seed, traffic, held_up):
    network = organic(seed, 5)
    lanes = network.lanes()
    turnarounds = set(lanes["lane"][lanes["turn"] == Turn.U_TURN].tolist())
    seconds = []
    for start in range(20):
        story, driven = Story(network, 20 * seed + start, traffic=traffic), set()
        car = story.spawn()
        state, bearing = story.sim.state_of(car), 2 * np.pi * start / 20
        threat = tuple(
            (state.position + 15 * np.array([np.cos(bearing), np.sin(bearing), 0])).tolist()
        )
        story.sim.set_conduct(car, RECKLESS)
        story.give(car, TaskKind.FLEE, position=threat, distance=300.0)
        story.direct = lambda story=story, car=car, driven=driven: driven.add(
            int(story.sim.state_of(car).lane)
        )
        assert story.finish(car, 150) == Cause.ESCAPED, start
        assert not driven & turnarounds, start
        seconds.append(story.heard(EventKind.TASK_ENDED)[0].time)
    assert sum(it >= 45 for it in seconds) <= held_up  # by a jam that it cannot get round


def test_a_chase_ends_beside_a_target_that_stands():
    story = Story(organic(1), traffic=60)
    car, other = story.spawn(), story.spawn()
    story.give(other, TaskKind.PULL_OVER)
    story.sim.set_conduct(car, RECKLESS)
    story.give(car, TaskKind.CHASE, car=other)
    assert story.finish(car, 150) == Cause.CAUGHT
    assert story.distance(car, other) < 13


def long_road():
    sketch = Sketch()
    sketch.road((0, 0), (1500, 0))
    return sketch.bake()


def test_a_blocker_gets_in_front_and_stops_its_target():
    story = Story(long_road())
    other, car = story.spawn((80, LANE_Y), 12.0), story.spawn((20, LANE_Y), 12.0)
    story.sim.set_conduct(car, RECKLESS)
    story.give(car, TaskKind.BLOCK, car=other)
    assert story.finish(car, 60) == Cause.CAUGHT
    assert 4 < story.position(car)[0] - story.position(other)[0] < 14


@pytest.mark.parametrize("kind", [TaskKind.RAM, TaskKind.CHASE])
def test_a_body_touches_its_target_only_when_told_to(kind):
    rig = Rig(long_road(), knows_brakes=True)
    other, car = rig.spawn((80, LANE_Y), 12.0), rig.spawn((20, LANE_Y), 12.0)
    rig.sim.set_conduct(car, RECKLESS)
    rig.sim.set_task(car, DriverTask(kind=kind, car=other))
    has_touched = rig.run(30, until=lambda: rig.traffic.touches)
    rig.run(1)
    assert has_touched == (kind == TaskKind.RAM)
    assert rig.caused(EventKind.TASK_ENDED) == [(car, Cause.RAMMED)] * has_touched
    assert rig.state(other).position[0] - rig.state(car).position[0] < 20


@pytest.mark.parametrize("left_hand", [False, True])
def test_a_car_pulls_over_to_the_kerb_and_stays(left_hand):
    story, side = Story(scenes.straight_road(2, 2, left_hand)), 1 if left_hand else -1
    car = story.spawn((30, 1.75 * side), 13.0)
    story.give(car, TaskKind.PULL_OVER)
    assert story.finish(car, 30) == Cause.ARRIVED
    story.run(10)
    assert story.position(car)[1] * side > 5.25
    assert story.speed(car) == 0


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda sim, _, other: sim.remove(other), Cause.TARGET_GONE),
        (lambda sim, car, _: sim.set_destination(car, None), Cause.REPLACED),
        (
            lambda sim, car, _: sim.set_command_source(car, CommandSource.PLAYER),
            Cause.TAKEN_OVER,
        ),
        (lambda *_: None, Cause.TIMED_OUT),
    ],
)
def test_whatever_ends_a_task_is_told_once(act, cause):
    story = Story(scenes.straight_road(1, 1))
    other, car = story.spawn((60, LANE_Y)), story.spawn((20, LANE_Y))
    story.give(car, TaskKind.FOLLOW, car=other, time_limit=5.0)
    story.run(1)
    act(story.sim, car, other)
    story.run(8)
    assert story.endings(car) == [cause]


def test_a_task_ends_with_its_car_and_where_no_road_leads():
    story = Story(scenes.straight_road(1, 0))
    car, other, third = (story.spawn((x, 0)) for x in (200, 100, 150))
    story.give(other, TaskKind.FOLLOW, car=car)
    story.give(car, TaskKind.GO_TO, position=(20, 0, 0))
    story.give(third, TaskKind.GO_TO, position=(200, 900, 0))
    story.sim.remove(other)
    story.run(3)
    assert story.endings(car) == story.endings(third) == [Cause.NO_ROUTE]
    assert story.endings(other) == [Cause.BY_THE_HOST]


@pytest.mark.parametrize(
    ("conduct", "speed"),
    [
        (Conduct(speed=6.0), 6.0),
        (Conduct(speed=30.0), 50 / 3.6),
        (Conduct(speed=30.0, exceeds_limit=True), 30.0),
    ],
)
def test_a_speed_is_kept_within_the_limit_unless_that_may_be_broken(conduct, speed):
    story = Story(long_road())
    car = story.spawn((20, LANE_Y))
    story.sim.set_conduct(car, conduct)
    story.run(30)
    assert story.sim.conduct_of(car) == conduct
    assert story.speed(car) == pytest.approx(speed, rel=0.03)


@pytest.mark.parametrize("races", [False, True])
@pytest.mark.parametrize("runs_lights", [False, True])
def test_a_red_light_is_run_only_by_leave(runs_lights, races):
    story = Story(scenes.light_on_a_straight(("red", 100), ("green", 10)))
    car = story.spawn((-150, 0), 10.0)
    story.sim.set_conduct(car, Conduct(runs_lights=runs_lights, exceeds_limit=races))
    assert story.run(30, lambda: story.position(car)[0] > 0) == runs_lights


@pytest.mark.parametrize("rule", [None, "uses_oncoming_lane", "uses_pavements"])
def test_a_racer_passes_only_where_it_may(rule):
    story, places = Story(long_road()), []
    slow, car = story.spawn((80, LANE_Y), 5.0), story.spawn((20, LANE_Y), 12.0)
    story.sim.set_conduct(slow, Conduct(speed=5.0))
    story.sim.set_conduct(
        car, replace(Conduct(exceeds_limit=True), **({rule: True} if rule else {}))
    )
    story.direct = lambda: places.append(story.position(car)[1])
    story.run(25)
    assert (story.position(car)[0] > story.position(slow)[0]) == bool(rule)
    assert (max(places) > 0) == (rule == "uses_oncoming_lane")
    assert (min(places) < -3.5) == (rule == "uses_pavements")
