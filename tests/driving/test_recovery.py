"""A car that cannot help itself is put back, and no other car is."""

import numpy as np
import pytest

from benchmarks.sight import Witness
from benchmarks.sketch import Sketch
from drivengine import (
    TRANSFORM,
    VIEWER,
    Body,
    Cause,
    CommandSource,
    EventKind,
    RoadEditor,
    Simulation,
    Transform,
)
from drivengine_demo.geometry.meshes import box
from drivengine_demo.physics.ground import add_solids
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
        add_solids(game.host.client, box((x, 0, 0.5), (0.3, 1.5, 0.5), (0, 0, 0))["position"])
    game.look(viewer((100, 0)))
    game.run(95, dt=1 / 30)
    assert game.caused(EventKind.CAR_RECOVERED) == [(wedged, Cause.WEDGED)]
    assert game.sim.stats().recoveries == 1
    assert game.state(wedged).position[0] > -40
    assert all(abs(game.state(car).speed) < 0.1 for car in [*queue, players])
    assert not game.sim.has_car(behind_player) or game.state(behind_player).position[0] > 100


@pytest.mark.parametrize("seed", SEEDS)
def test_a_wreck_is_put_back_in_free_space_once_the_viewer_looks_away(rig, seed):
    game, witness = rig(scenes.straight_road(2, 2), seed), Witness()
    game.look(looking := viewer((150, 0)))
    game.sim.populate(12, physical=12)
    cars = game.sim.car_buffer()
    game.sim.read_cars(cars)
    cars = cars[cars["vehicle_class"] == 0]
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


@pytest.mark.parametrize("answer", ["confirm_body", "refuse_body", "remove", "player"])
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
    assert sim.wants_body(car)
    if answer == "player":
        sim.set_command_source(car, CommandSource.PLAYER)
        assert EventKind.CAR_RECOVERED not in run(1)
        assert sim.state_of(car).position[2] == 1.4
    else:
        getattr(sim, answer)(car)
    assert not sim.wants_body(car)
    kinds = run(0)
    assert (EventKind.CAR_RECOVERED in kinds) == (answer == "confirm_body")
    assert (EventKind.BODY_RELEASED in kinds) == (answer == "remove")
    if answer == "refuse_body":
        assert EventKind.RECOVERY_WANTED not in run(8)
        assert sim.state_of(car).position[2] == 1.4
        assert EventKind.RECOVERY_WANTED in run(6)


def road_at(y):
    sketch = Sketch()
    sketch.road((0, y), (400, y))
    return sketch.bake()


def test_a_host_that_refuses_bodies_does_not_hold_up_a_recovery():
    sim = Simulation(road_at(0))
    sim.write_viewers(np.array([viewer((100, -20), -np.pi / 2)], VIEWER))
    sim.populate(0, physical=5)
    car = sim.spawn(sim.nearest_lane((100, LANE_Y, 0), 1))
    sim.set_network(road_at(60))
    for _ in range(60):
        if sim.wants_body(car):
            sim.refuse_body(car)
        sim.step(0.1)
    assert sim.stats().recoveries == 1


def test_ambient_cars_with_no_road_in_reach_are_replaced_and_counted():
    sim = Simulation(road_at(0))
    sim.populate(6)
    sim.set_network(road_at(900))
    for _ in range(160):
        sim.step(0.1)
    assert sim.stats().recoveries == 6
    assert sim.readiness_summary().ready == sim.stats().cars >= 5


def test_a_car_whose_region_is_late_waits_for_it_where_it_is():
    manifest, regions = RoadEditor.grid_town(4).bake().split()
    sim = Simulation(manifest)
    sim.load_region(regions[1])
    car = sim.adopt(Transform((420, 358.25, 0), (0, 0, 0, 1)))
    for _ in range(100):
        sim.step(0.1)
    assert sim.state_of(car).body == Body.PHYSICAL
    for data in regions.values():
        sim.load_region(data)
    sim.step(0.2)
    assert sim.state_of(car).has_lane
    assert sim.stats().recoveries == 0
