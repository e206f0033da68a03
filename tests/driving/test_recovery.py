"""A car that cannot help itself is put back, and no other car is."""

import numpy as np
import pytest

from benchmarks.sight import Witness
from drivengine import (
    TRANSFORM,
    VIEWER,
    Body,
    Cause,
    CommandSource,
    EventKind,
    Simulation,
    Transform,
)
from drivengine_demo.physics.ground import add_box
from tests.driving import scenes
from tests.driving.rig import SEEDS, viewer
from tests.driving.scenes import LANE_Y

UPSIDE_DOWN = (1.0, 0.0, 0.0, 0.0)


def overturn(game, car):
    game.frame()
    x, y, _ = game.state(car).position
    game.host.place_body(game.traffic.mirror.body_of(car), Transform((x, y, 1.6), UPSIDE_DOWN))


@pytest.mark.parametrize("seed", SEEDS)
def test_of_an_idle_player_a_long_red_and_a_wedged_car_only_the_last_is_recovered(rig, seed):
    game = rig(scenes.light_on_a_straight(("red", 100), ("green", 100)), seed)
    players = game.spawn((100, 0))
    game.sim.set_command_source(players, CommandSource.PLAYER)
    behind_player, wedged = game.spawn((60, 0)), game.spawn((-150, 0))
    queue = [game.spawn((x, 0)) for x in (-20, -40, -60)]
    for x in (-152.8, -147.2):  # bollards that the simulation knows nothing of
        add_box(game.host.client, np.array((x, 0, 0.5)), np.array((0.3, 1.5, 0.5)), 0.0)
    game.look(viewer((100, 0)))
    game.run(95, dt=1 / 30)
    assert game.caused(EventKind.CAR_RECOVERED) == [(wedged, Cause.WEDGED)]
    assert game.sim.stats().recoveries == 1
    assert game.state(wedged).position[0] > -40
    assert all(abs(game.state(car).speed) < 0.1 for car in [*queue, players, behind_player])


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wreck_is_put_back_in_free_space_once_the_viewer_looks_away(rig, seed):
    game, witness = rig(scenes.straight_road(2, 2), seed), Witness()
    game.look(looking := viewer((150, 0)))
    game.sim.populate(12, physical=12)
    cars = game.sim.car_buffer()
    game.sim.read_cars(cars)
    wreck = int(cars["car"][np.abs(cars["position"][:, 0] - 240).argmin()])
    overturn(game, wreck)
    game.run(12)
    assert game.sim.stats().recoveries == 0
    game.look(looking := viewer((150, 0), np.pi))
    for _ in range(5 * 60):
        game.frame()
        witness.see(game.time, game.cars(), np.array([looking], VIEWER))
    assert game.caused(EventKind.CAR_RECOVERED) == [(wreck, Cause.OVERTURNED)]
    assert wreck not in [car for _, car, _ in witness.pops]
    contacts = game.sim.stats().contacts
    game.run(3)
    assert game.state(wreck).speed > 2
    assert game.sim.stats().contacts == contacts


def test_a_mission_car_that_stays_in_view_is_put_back_in_the_end_with_its_own_body(rig):
    game = rig(scenes.straight_road(1, 1))
    game.look(viewer((0, 0), view_distance=1000))
    car = game.adopt((100, LANE_Y))
    body = game.traffic.mirror.body_of(car)
    game.sim.set_destination(car, game.place((200, LANE_Y)))
    overturn(game, car)
    assert not game.run(15, until=lambda: game.sim.stats().recoveries)
    assert game.run(30, until=lambda: game.reported(EventKind.ARRIVED))
    assert game.traffic.mirror.body_of(car) == body


def test_a_car_far_from_its_lane_is_put_back(rig):
    game = rig(scenes.straight_road(1, 1), physical=False)
    car = game.adopt((100, 45))
    game.run(8)
    assert game.caused(EventKind.CAR_RECOVERED) == [(car, Cause.OFF_ITS_LANE)]
    assert game.state(car).has_lane


@pytest.mark.parametrize("answer", ["confirm_body", "refuse_body", "remove"])
def test_a_recovery_is_pending_until_the_host_answers(answer):
    sim = Simulation(scenes.straight_road(1, 1))
    rows, events = np.zeros(1, TRANSFORM), sim.event_buffer()
    rows["position"], rows["rotation"] = (100, LANE_Y, 1.4), UPSIDE_DOWN
    rows["car"] = car = sim.adopt(Transform((100, LANE_Y, 1.4), UPSIDE_DOWN, grounded=False))

    def run(seconds):
        for _ in range(10 * seconds):
            sim.write_transforms(rows[: sim.has_car(car)])
            sim.step(0.1)
        return [EventKind(it.kind) for it in events[: sim.read_events(events)]]

    assert run(6).count(EventKind.RECOVERY_WANTED) == 1
    assert (sim.state_of(car).body, sim.state_of(car).position[2]) == (Body.PENDING, 0)
    getattr(sim, answer)(car)
    kinds = run(0)
    assert (EventKind.CAR_RECOVERED in kinds) == (answer != "refuse_body")
    assert (EventKind.BODY_RELEASED in kinds) == (answer == "remove")
    if answer == "refuse_body":
        assert EventKind.RECOVERY_WANTED not in run(8)
        assert sim.state_of(car).position[2] == 1.4
        assert EventKind.RECOVERY_WANTED in run(6)
