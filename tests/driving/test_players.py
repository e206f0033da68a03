"""A player is a road user, whether it is passed as an obstacle or as a `PLAYER` car."""

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks import audit
from benchmarks.gauntlet.referee import footprints
from drivengine import (
    CAR_STATE,
    OBSTACLE,
    TRANSFORM,
    Alarm,
    Colour,
    CommandSource,
    EventKind,
    Transform,
)
from drivengine.roads import Phase, SignalPlan
from tests.driving import scenes
from tests.driving.rig import facing
from tests.driving.scenes import EAST_ARM, NORTH_ARM, SOUTH_ARM, WEST_ARM, inbound, outbound

DT = 0.05
EITHER_WAY = pytest.mark.parametrize("as_car", [False, True], ids=["obstacle", "PLAYER car"])


class Player:
    """It moves in a straight line, whatever is in the way."""

    def __init__(self, run, point, yaw, speed=0.0, as_car=False, size=(4.4, 1.8)):
        self.run, self.yaw, self.speed, self.size = run, yaw, speed, size
        self.position, self.car = np.array([*point[:2], 0.0]), None
        if as_car:
            self.car = run.sim.adopt(Transform(tuple(self.position), facing(yaw)))
            run.sim.set_command_source(self.car, CommandSource.PLAYER)

    def drive(self, seconds, until=None):
        """Fails if it touches a car. Returns whether `until` came true."""
        sim, heading = self.run.sim, np.array([np.cos(self.yaw), np.sin(self.yaw), 0.0])
        for _ in range(round(seconds / DT)):
            self.position = self.position + heading * self.speed * DT
            motion = self.position, facing(self.yaw), heading * self.speed
            if self.car is None:
                sim.write_obstacles(np.array([(*motion, *self.size)], OBSTACLE))
            else:
                sim.write_transforms(np.array([(self.car, *motion, (0, 0, 0), True)], TRANSFORM))
            sim.step(DT)
            events = sim.event_buffer()
            self.run.events += list(events[: sim.read_events(events)])
            assert not self._touches(), f"it is hit at {self.position}"
            if until and until():
                return True
        return False

    def _touches(self):
        cars = np.zeros(len(self.run.sim.car_buffer()) + 1, CAR_STATE)
        cars = cars[: 1 + self.run.sim.read_cars(cars[1:])]
        cars[0].position, cars[0].yaw = self.position, self.yaw
        cars[0].length, cars[0].width = self.size
        others = 1 + np.flatnonzero(cars["car"][1:] != self.car)
        return audit.boxes_touch(footprints(cars), 0 * others, others).any()


@pytest.fixture(scope="module")
def give_way():
    signs = None, None, "give_way", "give_way"
    return scenes.crossroads("priority", reach=200.0, signs=signs)[0].bake()


@pytest.fixture(scope="module")
def actuated():
    sketch, junction = scenes.crossroads("signals")
    phases = [
        (Phase(6, permitted=(group,), longest=30), Phase(3, amber=(group,)), Phase(1))
        for group in (0, 1)
    ]
    sketch.signals(junction, SignalPlan(scenes.axis_groups(junction), (*phases[0], *phases[1])))
    return sketch.bake()


@EITHER_WAY
@pytest.mark.parametrize("turn", [NORTH_ARM, WEST_ARM, EAST_ARM])
def test_a_side_road_gives_way_to_the_player(rig, give_way, as_car, turn):
    for arrives_in in np.arange(4.0, 10.0, 0.5):
        run = rig(give_way, physical=False)
        car = run.spawn(inbound(SOUTH_ARM, 60), 10.0, to=outbound(turn, 30))
        player = Player(run, inbound(WEST_ARM, 13.9 * arrives_in), 0.0, 13.9, as_car)
        player.drive(arrives_in + 1.5)
        run.sim.remove(player.car) if as_car else run.obstacles()
        assert run.run(20, DT, until=lambda: car in run.reported(EventKind.ARRIVED))  # noqa: B023


@pytest.mark.parametrize("arrives_in", np.arange(5.0, 10.0, 0.5))
def test_a_car_that_turns_left_lets_the_oncoming_player_by(rig, give_way, arrives_in):
    run = rig(give_way, physical=False)
    car = run.spawn(inbound(EAST_ARM, 60), 10.0, to=outbound(SOUTH_ARM, 30))
    Player(run, inbound(WEST_ARM, 13.9 * arrives_in), 0.0, 13.9).drive(20)
    assert car in run.reported(EventKind.ARRIVED)


def test_the_main_road_does_not_slow_for_a_player_who_waits_at_the_sign(rig, give_way):
    run = rig(give_way, physical=False)
    car, speeds = run.spawn(inbound(WEST_ARM, 100), 12.0, to=outbound(EAST_ARM, 100)), []
    player = Player(run, inbound(SOUTH_ARM, 15), np.pi / 2)
    player.drive(10, until=lambda: speeds.append(run.state(car).speed))
    assert min(speeds) > 11.0


def colour_of(run, arm):
    lights, signals = run.network.lights(), run.sim.signal_buffer()
    run.sim.read_signals(signals)
    distances = np.linalg.norm(lights["position"][:, :2] - inbound(arm, 12)[:2], axis=1)
    return signals[distances.argmin()].colour


@EITHER_WAY
@pytest.mark.parametrize("distance", [16, 13], ids=["short of the line", "astride it"])
def test_the_player_calls_an_actuated_light(rig, actuated, as_car, distance):
    run = rig(actuated, physical=False)
    run.run(20, DT)
    assert colour_of(run, SOUTH_ARM) == Colour.RED
    player = Player(run, inbound(SOUTH_ARM, distance), np.pi / 2, as_car=as_car)
    assert player.drive(11, until=lambda: colour_of(run, SOUTH_ARM) == Colour.GREEN)


def test_the_player_extends_an_actuated_light(rig, actuated):
    run = rig(actuated, physical=False)
    run.spawn(inbound(SOUTH_ARM, 25))
    player = Player(run, inbound(WEST_ARM, 110), 0.0, 12.0)
    assert player.drive(20, until=lambda: colour_of(run, WEST_ARM) != Colour.GREEN)
    assert player.position[0] > -16, "it would have turned after 6 s, with 38 m to go"


@EITHER_WAY
def test_nobody_honks_at_a_player_who_waits_for_a_gap_or_goes_round(rig, give_way, as_car):
    run = rig(give_way, physical=False)

    def keep_coming():
        for arm, opposite in ((WEST_ARM, EAST_ARM), (EAST_ARM, WEST_ARM)):
            run.spawn(inbound(arm, 80), 12.0, to=outbound(opposite, 150))

    player = Player(run, inbound(SOUTH_ARM, 15), np.pi / 2, as_car=as_car)
    behind = run.spawn(inbound(SOUTH_ARM, 45), 6.0)
    for _ in range(20):
        keep_coming()
        player.drive(3)
    assert run.reported(EventKind.HORN) == []
    assert run.explain(behind)["mode"] == "on_lane"
    assert run.state(behind).position[1] < -20

    assert player.drive(60, until=lambda: run.state(behind).position[1] > -10), "the road is empty"
    assert behind in run.reported(EventKind.HORN)


def test_traffic_makes_way_for_the_players_siren(rig, give_way):
    for arrives_in in np.arange(4.0, 7.0, 0.5):
        run = rig(give_way, physical=False)
        run.spawn(inbound(WEST_ARM, 70), 13.0, to=outbound(EAST_ARM, 100))
        ahead = run.spawn(outbound(NORTH_ARM, 20), 5.0)
        run.sim.set_personality(ahead, replace(run.sim.personality_of(ahead), speed_factor=0.7))
        player = Player(run, inbound(SOUTH_ARM, 15 * arrives_in), np.pi / 2, 15.0, as_car=True)
        run.sim.set_alarm(player.car, Alarm.SIREN)
        player.drive(arrives_in + 1.5)
    assert run.explain(ahead)["manoeuvre"] == "pull_aside"


def test_a_car_leaves_its_lane_to_a_player_who_comes_the_wrong_way(rig):
    run = rig(scenes.straight_road(2, 2), physical=False)
    car = run.spawn((40, -1.75), 13.0)
    Player(run, (250, -1.75), np.pi, 12.0).drive(15)
    assert run.state(car).position[1] == pytest.approx(-5.25, abs=0.3)


def test_with_no_other_lane_it_pulls_aside_and_stops(rig):
    run = rig(scenes.straight_road(1, 1), physical=False)
    car = run.spawn((40, -1.75), 13.0)
    player = Player(run, (250, -1.75), np.pi, 10.0)
    player.drive(20, until=lambda: player.position[0] - run.state(car).position[0] < 8)
    assert run.state(car).speed < 1.5
    assert run.state(car).position[1] < -2.2


@pytest.mark.parametrize("lanes", [1, 2])
@pytest.mark.parametrize(("speed", "length"), [(1.4, 0.6), (5.0, 1.8)], ids=["walker", "cyclist"])
def test_someone_slow_at_the_kerb_is_passed(rig, lanes, speed, length):
    run = rig(scenes.straight_road(lanes, lanes), physical=False)
    car = run.spawn((10, 1.75 - 3.5 * lanes), 12.0)
    slow = Player(run, (70, 0.7 - 3.5 * lanes), 0.0, speed, size=(length, 0.6))
    assert slow.drive(30, until=lambda: run.state(car).position[0] > slow.position[0] + 30)
    slow.drive(3)
    assert run.state(car).position[1] < -1.4


def test_a_pass_is_given_up_when_the_player_speeds_up(rig):
    run = rig(scenes.straight_road(1, 1), physical=False)
    car = run.spawn((10, -1.75), 8.0)
    player = Player(run, (50, -1.75), 0.0, 2.0)
    assert player.drive(30, until=lambda: run.state(car).position[0] > player.position[0] - 3)
    player.speed = 9.0
    player.drive(15)
    assert run.state(car).position[0] < player.position[0]
    assert run.state(car).position[1] == pytest.approx(-1.75, abs=0.2)
