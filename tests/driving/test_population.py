"""Cars are spent round the viewers, and never come or go before their eyes."""

from functools import cache

import numpy as np
import pytest

from benchmarks.sight import Witness, in_view
from drivengine import (
    GROUND_TILE,
    UNREAL,
    VIEWER,
    Area,
    Blocker,
    Body,
    Cause,
    CommandSource,
    EventKind,
    LanePlace,
    Ranges,
    RoadEditor,
    Simulation,
)
from tests.driving import scenes
from tests.driving.rig import SEEDS, viewer

MIDDLE = (480.0, 480.0)
DT = 1 / 20


@cache
def town():
    return RoadEditor.grid_town(8).bake()


class City:
    """Kinematic traffic, with a witness."""

    def __init__(self, *viewers, seed=1, network=None):
        self.sim, self.witness = Simulation(network or town(), seed=seed), Witness()
        self.time, self.events = 0.0, []
        self.look(*viewers)

    def look(self, *viewers):
        self.viewers = np.array(list(viewers), VIEWER)
        self.sim.write_viewers(self.viewers)

    def cars(self):
        buffer = self.sim.car_buffer()
        return buffer[: self.sim.read_cars(buffer)]

    def run(self, seconds, viewers_at=None):
        events = self.sim.event_buffer()
        self.witness.see(self.time, self.cars(), self.viewers)
        for _ in range(round(seconds / DT)):
            if viewers_at:
                self.look(*viewers_at(self.time))
            self.sim.step(DT)
            self.time += DT
            self.witness.see(self.time, self.cars(), self.viewers)
            while count := self.sim.read_events(events):
                self.events += list(events[:count].copy())

    def removed(self, cause):
        found = (it for it in self.events if it.kind == EventKind.CAR_REMOVED)
        return {int(it.car) for it in found if it.has_cause and it.cause == cause}

    def distances(self, point):
        return np.linalg.norm(self.cars()["position"][:, :2] - point, axis=1)


@pytest.mark.parametrize("seed", SEEDS)
def test_two_viewers_that_pace_and_spin_see_nothing_pop(seed):
    def pacing(time):
        along, speed = 2.5 * np.sin(time), 2.5 * np.cos(time)
        return [
            viewer((360 + along, 360), 0.4 * time, (speed, 0)),
            viewer((600, 600 - along), -0.25 * time, (0, -speed)),
        ]

    city = City(*pacing(0), seed=seed)
    city.sim.populate(150)
    city.run(100, pacing)
    assert city.witness.pops == []
    assert len(city.witness.lives) > 30
    assert min(city.witness.lives) >= 5
    assert city.sim.stats().shortfall <= 2


def test_the_cars_follow_a_viewer_and_arrive_moving_and_mostly_towards_it():
    def driving(time):
        return [viewer((12 * time, 480), 0.0, (12, 0))]

    city = City(*driving(0))
    city.sim.populate(80)
    city.run(80, driving)
    assert city.witness.pops == []
    assert len(city.removed(Cause.FAR_AWAY)) > 40
    assert len(city.cars()) == 80
    assert (city.sim.stats().red_light_violations, city.sim.stats().rematches) == (0, 0)
    assert np.median(city.distances((960, 480))) < 350
    assert min(car["speed"] for car in city.witness.came) >= 2.9


def test_unseen_cars_are_replaced_by_ones_that_head_for_the_viewer():
    city = City(viewer(MIDDLE))
    city.sim.populate(150)
    city.run(90)
    came = np.array(city.witness.came)
    to_viewer = MIDDLE - came["position"][:, :2]
    assert len(city.removed(Cause.UNSEEN)) > 50
    assert np.mean((came["velocity"][:, :2] * to_viewer).sum(axis=1) > 0) > 0.7
    assert np.linalg.norm(to_viewer, axis=1).min() > city.sim.ranges().inner - 1


def test_cars_that_were_seen_a_moment_ago_stay_however_far_the_viewer_goes():
    city = City(viewer(MIDDLE))
    city.sim.populate(100)
    city.run(12)
    seen = set(city.cars()["car"][in_view(city.cars(), city.viewers)].tolist())
    city.look(viewer((0, 0), np.pi))
    city.run(6)
    assert len(seen) > 3
    assert all(map(city.sim.has_car, seen))
    city.run(10)
    assert not any(map(city.sim.has_car, seen))


def test_a_large_budget_widens_the_range_and_a_smaller_one_is_reached_out_of_sight():
    city = City(viewer(MIDDLE))
    city.sim.populate(600)
    assert city.sim.stats().shortfall == 0
    assert city.distances(MIDDLE).max() > 1.2 * city.sim.ranges().outer
    city.run(1)
    city.sim.populate(200)
    city.run(25)
    assert len(city.cars()) == 200
    assert city.witness.pops == []


@pytest.mark.parametrize("viewers", [[], [viewer(MIDDLE)]])
def test_a_density_is_cars_for_each_km_of_lane(viewers):
    city, reach = City(*viewers), 350 if viewers else np.inf
    lanes, points = town().lanes(), town().lane_points()
    lanes = lanes[~lanes["is_connector"]]
    middles = [points["position"][points["lane"] == it][:, :2].mean(axis=0) for it in lanes["lane"]]
    km = lanes["length"][np.linalg.norm(np.subtract(middles, MIDDLE), axis=1) < reach].sum() / 1000
    for density in (8, 3):
        city.sim.set_density(density)
        city.run(30)
        assert (city.distances(MIDDLE) < reach).sum() == pytest.approx(density * km, rel=0.2)
    city.sim.populate(20)
    city.run(30)
    assert len(city.cars()) == 20
    assert city.witness.pops == [] or not viewers


@pytest.mark.parametrize("is_watched", [True, False])
def test_a_jam_clears_only_if_nobody_watches_it(is_watched):
    city = City(
        viewer((380, -20), np.pi if is_watched else 0.0), network=scenes.straight_road(1, 0)
    )
    network = city.sim.network
    wreck = city.sim.spawn(network.nearest_lane((280, 0, 0), 3))
    city.sim.set_driver_seated(wreck, False)
    city.sim.populate(6)
    city.run(70)
    assert bool(city.removed(Cause.JAMMED)) != is_watched
    assert city.sim.stats().cleared_from_jams == len(city.removed(Cause.JAMMED))
    assert city.sim.has_car(wreck)


def test_a_queue_at_a_long_red_is_no_jam():
    network = scenes.light_on_a_straight(("red", 200), ("green", 20))
    city = City(viewer((60, 0)), network=network)
    city.sim.populate(5)
    city.run(90)
    assert (city.cars()["speed"] < 0.1).sum() >= 2
    assert city.removed(Cause.JAMMED) == set()


def test_protected_driven_and_sent_cars_are_neither_recycled_nor_cleared():
    city = City(viewer((0, 0), np.pi))
    city.sim.populate(30)
    protected, driven, sent, *others = city.cars()["car"].tolist()
    city.sim.set_protected(protected, True)
    city.sim.set_command_source(driven, CommandSource.PLAYER)
    city.sim.set_destination(sent, town().nearest_lane((900, 958, 0), 5))
    city.look(viewer((960, 0)))
    city.run(20)
    assert not any(map(city.sim.has_car, others))
    assert city.sim.has_car(sent)
    assert city.sim.clear_area(Area((480, 480, 0), 2000)) == 28
    assert city.cars()["car"].tolist() == [protected, driven]
    city.sim.set_protected(protected, False)
    city.run(1)
    assert protected in city.removed(Cause.FAR_AWAY)


@pytest.mark.parametrize("viewers", [[], [viewer((480, 300), np.pi)]])
def test_a_cleared_area_is_empty_and_its_cars_come_back_elsewhere(viewers):
    city = City(*viewers)
    city.sim.populate(300)
    inside = (city.distances(MIDDLE) < 150).sum()
    assert city.sim.clear_area(Area((*MIDDLE, 30), 150, height=20)) == 0
    assert 5 < inside <= city.sim.clear_area(Area((*MIDDLE, 0), 150))
    assert city.distances(MIDDLE).min() > 150
    city.run(4)
    assert len(city.cars()) == 300
    assert all(np.linalg.norm(it["position"][:2] - MIDDLE) > 150 for it in city.witness.came)


def test_after_a_cut_the_new_view_can_be_filled_at_once():
    city = City(viewer((0, 0)))
    city.sim.populate(100)
    city.run(1)
    city.look(viewer((840, 840), np.pi))
    city.sim.repopulate()
    assert city.distances((840, 840)).max() < 400
    assert in_view(city.cars(), city.viewers).sum() > 3


def test_viewers_and_ranges_are_in_the_frame_of_the_host():
    native, unreal = Simulation(town()), Simulation(town(), frame=UNREAL)
    axes = np.array(
        [np.sign(it) * np.eye(3)[abs(it) - 1] for it in (UNREAL.east, UNREAL.north, UNREAL.up)]
    )
    rows = np.array([viewer(MIDDLE, 0.5, (3.0, 1.0))], VIEWER)
    native.write_viewers(rows)
    for name in ("position", "velocity", "direction"):
        rows[name] = 100 * rows[name] @ axes
    rows["field_of_view"], rows["view_distance"] = np.degrees(1.6), 20_000
    unreal.write_viewers(rows)
    native.set_ranges(Ranges(inner=40, bodies=100, outer=300))
    unreal.set_ranges(Ranges(inner=4000, bodies=10_000, outer=30_000))
    assert unreal.ranges().outer == pytest.approx(30_000)
    states = []
    for simulation in (native, unreal):
        simulation.populate(60)
        for _ in range(300):
            simulation.step(0.1)
        states.append(simulation.car_buffer())
        simulation.read_cars(states[-1])
    assert native.stats().recycled > 5
    assert states[0]["car"].tolist() == states[1]["car"].tolist()
    assert 100 * states[0]["position"] @ axes == pytest.approx(states[1]["position"], abs=0.1)


def test_a_car_that_was_sent_is_no_surplus_and_stays_parked_however_far_off():
    city = City()
    city.sim.populate(20)
    newest = city.cars()[-1]
    goal = town().nearest_lane(newest.position, 5)
    city.sim.set_destination(newest.car, LanePlace(goal.lane, goal.distance + 3))
    city.sim.populate(5)
    city.look(viewer((-3000, 0), np.pi))
    city.run(30)
    assert city.sim.readiness(newest.car).blocker == Blocker.NO_ROUTE


def test_a_change_in_play_is_spread_over_frames_and_finished_when_the_viewers_go():
    city = City(viewer(MIDDLE))
    city.sim.write_ground(np.array([([(-99, -99, 0), (1999, 1999, 0)],)], GROUND_TILE))
    city.sim.populate(150, physical=30)
    city.run(1)
    city.sim.populate(200, physical=30)
    city.look(viewer((-900, 0)))
    city.run(DT)
    assert len(city.cars()) < 160
    assert (city.cars()["body"] == Body.PENDING).sum() > 20
    city.sim.populate(10)
    city.look()
    city.run(DT)
    assert len(city.cars()) == 10


def test_repopulating_works_while_traffic_is_disabled():
    city = City(viewer(MIDDLE))
    city.sim.populate(20)
    city.sim.set_traffic_enabled(False)
    city.sim.repopulate()
    assert len(city.cars()) == 20
