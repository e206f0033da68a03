"""Each fact of the readiness gate as the first blocker, and what the car then does."""

import numpy as np
import pytest

from drivengine import (
    Blocker,
    Body,
    CommandSource,
    EventKind,
    Readiness,
    ReadinessStage,
    ReadinessSummary,
)
from tests.driving import scenes
from tests.driving.rig import SEEDS
from tests.driving.scenes import LANE_Y

READY = Readiness(ReadinessStage.READY, None)
FACTS = {
    Blocker.TRAFFIC_DISABLED: lambda sim, _car, is_met: sim.set_traffic_enabled(is_met),
    Blocker.DUMMY: lambda sim, car, is_met: sim.set_dummy(car, not is_met),
    Blocker.NO_DRIVER: lambda sim, car, is_met: sim.set_driver_seated(car, is_met),
    Blocker.COMMAND_SOURCE: lambda sim, car, is_met: sim.set_command_source(
        car, CommandSource.AI if is_met else CommandSource.NOBODY
    ),
}


@pytest.mark.parametrize("physical", [True, False])
@pytest.mark.parametrize("blocker", FACTS, ids=lambda it: it.name)
def test_a_car_that_lacks_one_fact_pulls_up_in_its_lane_and_drives_on_when_it_has_it(
    rig, blocker, physical
):
    game = rig(scenes.s_bend_and_turn(), physical=physical, knows_brakes=True)
    car = game.spawn((30, 0), speed=12)
    game.run(1)
    assert game.sim.readiness(car) == READY
    FACTS[blocker](game.sim, car, False)
    is_global = blocker == Blocker.TRAFFIC_DISABLED
    stage = ReadinessStage.SIMULATION if is_global else ReadinessStage.VEHICLE
    assert game.sim.readiness(car) == Readiness(stage, blocker)
    game.run(8)
    stopped = game.state(car).position.copy()
    assert game.network.nearest_lane(stopped, 0.3) is not None
    game.run(10)
    assert game.state(car).position == pytest.approx(stopped, abs=0.01)
    assert game.explain(car)["reason"] == "not_ready"
    FACTS[blocker](game.sim, car, True)
    assert game.sim.readiness(car) == READY
    game.run(5)
    assert game.state(car).speed > 5
    game.assert_clean()


def test_a_stale_id_is_an_invalid_handle_unless_traffic_is_disabled(rig):
    game = rig(scenes.straight_road(1, 0))
    game.sim.remove(car := game.spawn((30, 0)))
    assert game.sim.readiness(car) == Readiness(ReadinessStage.VEHICLE, Blocker.INVALID_HANDLE)
    game.sim.set_traffic_enabled(False)
    assert game.sim.readiness(car).blocker == Blocker.TRAFFIC_DISABLED


def test_a_car_far_from_the_roads_has_no_lane_and_a_parked_one_no_route(rig):
    game = rig(scenes.straight_road(1, 0))
    parked, lost = game.spawn((30, 0)), game.adopt((200, 20), np.pi / 2)
    game.sim.set_destination(parked, game.place((50, 0)))
    game.run(0.5)
    assert game.sim.readiness(lost) == Readiness(ReadinessStage.ROAD, Blocker.NO_LANE)
    game.sim.remove(lost)
    game.run(12)
    assert game.sim.readiness(parked) == Readiness(ReadinessStage.ROAD, Blocker.NO_ROUTE)
    game.sim.set_destination(parked, None)
    assert game.sim.readiness(parked) == READY


def test_the_gate_names_blockers_in_order_and_asking_changes_nothing(rig):
    game = rig(scenes.straight_road(1, 0))
    car, _ = game.adopt((200, 20), np.pi / 2), game.spawn((30, 0))
    game.run(0.2)
    for change in FACTS.values():
        change(game.sim, car, False)
    for blocker, change in FACTS.items():
        before = game.sim.state_hash()
        assert game.sim.readiness(car).blocker == blocker
        summary = game.sim.readiness_summary()
        assert getattr(summary, blocker.name.lower()) == 1 + (blocker == Blocker.TRAFFIC_DISABLED)
        assert game.sim.state_hash() == before
        change(game.sim, car, True)
    assert game.sim.readiness_summary() == ReadinessSummary(1, 0, 0, 0, 0, 1, 0)


def test_no_car_is_added_while_traffic_is_disabled(rig):
    game = rig(scenes.straight_road(2, 2), physical=False)
    game.sim.set_traffic_enabled(False)
    game.sim.populate(10)
    game.run(1)
    assert (game.sim.stats().cars, game.sim.stats().shortfall) == (0, 10)
    game.sim.set_traffic_enabled(True)
    game.run(0.5)
    assert game.sim.stats().cars == 10


@pytest.mark.parametrize("seed", SEEDS)
def test_traffic_goes_round_a_dummy(rig, seed):
    game = rig(scenes.straight_road(1, 1), seed)
    prop, car = game.spawn((120, LANE_Y)), game.spawn((30, LANE_Y), speed=10)
    game.sim.set_dummy(prop, True)
    assert game.run(40, until=lambda: game.state(car).position[0] > 160)
    assert game.state(prop).position[0] == pytest.approx(120, abs=0.05)
    game.assert_clean()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_is_handed_to_the_player_and_taken_back(rig, seed):
    game = rig(scenes.straight_road(1, 0), seed, physical=False)
    car, follower = game.spawn((80, 0), speed=8), game.spawn((30, 0), speed=10)
    game.sim.set_physical(follower, True)
    game.sim.set_command_source(car, CommandSource.PLAYER)
    game.frame()
    assert game.state(car).body == Body.PHYSICAL
    assert game.sim.readiness(car).blocker == Blocker.COMMAND_SOURCE
    controls, body = game.sim.controls_buffer(), game.traffic.mirror.body_of(car)
    assert controls["car"][: game.sim.read_controls(controls)].tolist() == [follower]
    game.host.vehicles["throttle"][body] = 1.0  # nothing overwrites the player's pedals
    game.run(3)
    assert game.state(car).speed > 16
    game.host.vehicles["throttle"][body], game.host.vehicles["brake"][body] = 0.0, 1.0
    game.run(20)
    assert game.state(follower).speed < 0.1
    game.sim.set_command_source(car, CommandSource.AI)
    game.run(8)
    assert min(game.state(car).speed, game.state(follower).speed) > 5
    assert game.state(car).body == Body.KINEMATIC
    assert game.reported(EventKind.CAR_LOST) == []
    game.assert_clean()
