"""People and cars where they meet."""

import numpy as np
import pytest

from drivengine import Activity, Colour, RoadEditor, Simulation, WalkSignal, WalkwayKind
from drivengine.roads import Phase, SignalPlan
from tests.api.api_scenes import signals_of
from tests.driving.scenes import WEST_ARM, axis_groups, crossroads, inbound
from tests.street_life.streets import (
    FIVE_SEEDS,
    KERB_Y,
    PAVEMENT_Y,
    Street,
    longest_run,
    people_of,
    street,
)

DT = 1 / 30
NORTH_SIDE, SOUTH_SIDE = (200, PAVEMENT_Y), (200, -PAVEMENT_Y)
seeds = pytest.mark.parametrize("seed", FIVE_SEEDS)


def is_in_road(people):
    return np.abs(people["position"][..., 1]) < KERB_Y


@seeds
def test_a_car_stops_at_a_zebra_and_drives_on(seed):
    rig = Street(street(crossing="zebra"), seed)
    car = rig.spawn((130, -1.75), 13)
    person = rig.walker(NORTH_SIDE, (210, -PAVEMENT_Y), 1.0)
    assert rig.run(15, until=lambda: rig.state(car).speed < 2)
    assert 192 < rig.state(car).position[0] < 197
    assert rig.explain(car)["reason"] == "people"
    assert rig.run(20, until=lambda: rig.has_arrived(person))
    assert rig.state(car).position[0] > 220
    assert rig.accelerations(car).min() > -4


@seeds
def test_nobody_steps_out_before_a_car_that_cannot_stop(seed):
    rig = Street(street(crossing="zebra"), seed)
    person, car = rig.walker((200, 0.7 - PAVEMENT_Y)), rig.spawn((150, -1.75), 13)
    rig.run(10, until=lambda: rig.state(car).position[0] > 180)
    rig.sim.send_person(person, (*NORTH_SIDE, 0))
    assert rig.run(20, until=lambda: rig.has_arrived(person))
    assert rig.track(car)["speed"].min() > 10


@seeds
def test_one_who_crosses_gets_off_through_a_crowd_at_the_far_kerb(seed):
    rig = Street(street(crossing="unmarked"), seed)
    person = rig.walker(SOUTH_SIDE, (215, PAVEMENT_Y), 0.8)
    crowd = [rig.walker((198.5 + it % 7 * 0.55, 4.5 + it // 7 * 0.6)) for it in range(20)]
    rig.run(10, until=lambda: is_in_road(rig.person(person)))
    for x in range(140, 0, -25):
        rig.spawn((x, -1.75), 10), rig.spawn((400 - x, 1.75), 10)
    for it in crowd:
        rig.sim.send_person(it, (170, -PAVEMENT_Y, 0))
    assert rig.run(25, until=lambda: rig.person(person)["position"][1] > KERB_Y - 1)
    assert rig.run(5, until=lambda: not is_in_road(rig.person(person)))
    assert rig.run(120, DT, lambda: (rig.people["position"][1:, 1] < -KERB_Y).all())


@seeds
def test_a_queue_at_a_roundabout_keeps_its_zebra_clear(seed):
    network = crossroads("roundabout", setback=22)[0].bake()
    rig, ways = Street(network, seed, physical=False), network.walkways()
    zebras = ways["position"][ways["kind"] == WalkwayKind.ZEBRA.value]
    middle = zebras[zebras[:, 0] < -20, 0].mean()
    rig.sim.populate(40), rig.sim.populate_people(40)
    rig.run(240, 0.1)
    has_queued = False
    for track in rig.tracks().values():
        stands = (track["speed"] < 0.1) & (np.abs(track["y"] - inbound(WEST_ARM, 0)[1]) < 1)
        is_on_it = np.abs(track["x"] - middle) < track["length"] / 2 + 1.5
        has_queued |= (stands & (track["x"] < middle - 10)).any()
        assert longest_run(stands & is_on_it, 0.1) <= 3
    assert has_queued


@seeds
def test_people_go_round_a_players_car_on_a_crossing(seed):
    rig = Street(street(crossing="zebra"), seed)
    rig.park_player((199.4 + 0.3 * seed, -1.75))
    rig.run(1)
    people = [rig.walker((200 + x, PAVEMENT_Y), (210 + x, -PAVEMENT_Y), 1.3) for x in (-1, 0, 1)]
    while (rig.people["position"][:, 1] > -KERB_Y).any():
        rig.frame(DT)
        east, north = np.abs(rig.people["position"][:, :2] - (199.4 + 0.3 * seed, -1.75)).T
        assert ((east > 2.3) | (north > 1.0)).all()
        assert rig.time < 1 + 15
    assert rig.run(20, DT, lambda: all(map(rig.has_arrived, people)))


@seeds
def test_nobody_freezes_in_the_road_beside_a_player_who_keeps_braking(seed):
    rig, rng = Street(street(crossing="zebra", length=80), seed, False), np.random.default_rng(seed)
    rig.sim.populate_people(20)
    x, speed, stop_x, goes_at, standing, crossed = 0.0, 10.0, 36.0, np.inf, [], 0
    while rig.time < 600:
        speed = min(speed + 0.3, 10.0, (12 * max(stop_x - x, 0.0)) ** 0.5)
        x += speed * 0.1
        if speed == 0 and goes_at == np.inf:
            goes_at = rig.time + rng.uniform(1, 25)
        if rig.time > goes_at:
            stop_x, goes_at = 200.0, np.inf
        if x > 90:
            x, stop_x = -20.0, rng.uniform(33, 47)
        rig.obstacles((x, -1.75, 4.4, 1.8, speed))
        rig.frame(0.1)
        standing.append(is_in_road(rig.people) & (rig.people["speed"] < 0.2))
        crossed += is_in_road(rig.people).any()
    assert crossed > 500
    assert max(longest_run(it, 0.1) for it in np.transpose(standing)) < 10


@seeds
def test_people_dodge_a_player_on_the_pavement(seed):
    rig = Street(street(), seed)
    people = [rig.walker((x, PAVEMENT_Y), (x - 40, PAVEMENT_Y)) for x in range(100, 130, 5)]
    dodgers = set()
    while (x := 40 + 10 * rig.time) < 160:
        rig.obstacles((x, PAVEMENT_Y, 4.4, 1.8, 10))
        rig.frame(DT)
        east, north = np.abs(rig.people["position"][:, :2] - (x, PAVEMENT_Y)).T
        assert ((east > 2.45) | (north > 1.15)).all()
        dodgers |= {*rig.people["person"][rig.people["activity"] == Activity.DODGING.value]}
    assert dodgers == {*people}
    assert rig.run(60, DT, lambda: all(map(rig.has_arrived, people)))


@seeds
def test_the_wait_at_an_unmarked_crossing_is_the_highway_capacity_manuals(seed):
    rig, rng = Street(street(crossing="unmarked"), seed, False), np.random.default_rng(seed)
    person, waited, crossings = rig.walker(NORTH_SIDE), 0.0, 0
    while crossings < 80:
        for start in ((20, -1.75), (380, 1.75)):
            if rng.random() < 330 / 3600 * 0.1:  # of which a tenth find no room
                rig.spawn(start, 13)
        rig.frame(0.1)
        row = rig.person(person)
        waited += 0.1 * (row["activity"] == Activity.WAITING)
        if row["activity"] == Activity.STANDING:
            crossings += 1
            rig.sim.send_person(person, (210, -row["position"][1], 0))
    assert 2.5 < waited / crossings < 14


def lights(actuated):
    sketch, junction = crossroads("priority")
    longest = 30 if actuated else None
    phases = [
        it
        for group in (0, 1)
        for it in (
            Phase(6 if actuated else 20, protected=(group,), longest=longest),
            Phase(3, amber=(group,)),
            Phase(2),
        )
    ]
    sketch.signals(junction, SignalPlan(axis_groups(junction), tuple(phases)))
    return sketch.bake()


@seeds
@pytest.mark.parametrize("actuated", [False, True])
def test_whoever_steps_off_at_walk_is_across_before_the_cars_get_green(seed, actuated):
    rig, rng = Street(lights(actuated), seed, physical=False), np.random.default_rng(seed)
    rig.sim.populate(12)
    people = [rig.walker((-20, PAVEMENT_Y), pace=1.07) for _ in range(4)]
    lanes, ways, crossings = rig.network.lanes(), rig.network.walkways(), 0
    starts = rig.network.lane_points()
    starts = starts[
        (starts["distance"] == 0) & np.isin(starts["lane"], signals_of(rig.sim)["lane"])
    ]
    from_west = starts["lane"][starts["position"][:, 0] < -10]
    is_west = (ways["kind"] == WalkwayKind.SIGNALLED.value) & (ways["position"][:, 0] < -8)
    crossing, was_in_road = ways["walkway"][is_west][0], np.zeros(4, bool)
    assert len(from_west) == 3 < len(lanes)
    walk_at = -np.inf
    while rig.time < 400:
        rig.frame(0.1)
        for person in people:
            if (row := rig.person(person))["activity"] == Activity.STANDING and rng.random() < 0.01:
                rig.sim.send_person(person, (rng.uniform(-30, -18), -row["position"][1], 0))
        shown, walk = signals_of(rig.sim), rig.sim.walk_signal_buffer()
        if walk["signal"][walk["walkway"] == crossing] == WalkSignal.WALK.value:
            walk_at = rig.time
        in_road = np.abs(rig.people["position"][:, 1]) < KERB_Y - 0.5
        if (shown["colour"][np.isin(shown["lane"], from_west)] == Colour.GREEN.value).any():
            assert not in_road.any()
        if (in_road & ~was_in_road).any():
            assert rig.time - walk_at < 4
        crossings, was_in_road = crossings + (in_road & ~was_in_road).sum(), in_road
    assert crossings > 12


def test_nobody_in_a_throng_is_pushed_off_the_kerb_while_the_light_is_red():
    sim = Simulation(RoadEditor.grid_town(2).bake())
    sim.populate_people(2500)
    crowd, deepest = sim._runtime.pool.world.crowd, -1.0
    for _ in range(600):
        sim.step(0.1)
        people = crowd.people[(crowd.people["id"] != 0) & ~crowd.people["has_ticket"]]
        ways, ends = crowd.ways[people["leg"] >> 1], people["leg"] & 1
        beyond = (people["s"] - ways["kerbs"][np.arange(len(ways)), ends]) * (1 - 2 * ends)
        is_waiting = (ways["kind"] >= WalkwayKind.UNMARKED) & (
            people["activity"] == Activity.WAITING
        )
        deepest = max(deepest, beyond[is_waiting].max(initial=-1.0))
    assert -0.5 < deepest < 0.25


def test_one_who_has_jumped_off_the_end_of_a_crossing_is_minded_until_it_is_back():
    rig = Street(street(crossing="zebra"), physical=False)
    walker = rig.walker((200, -PAVEMENT_Y), (200, PAVEMENT_Y))
    assert rig.run(20, until=lambda: rig.person(walker)["activity"] == Activity.CROSSING)
    crowd = rig.sim._runtime.pool.world.crowd
    (slot,) = np.flatnonzero(crowd.people["id"] == walker)
    crowd.people["y"][slot] = -PAVEMENT_Y - 5  # where another road might be
    rig.people = people_of(rig.sim)
    rig.run(0.3)
    while rig.person(walker)["position"][1] < -PAVEMENT_Y - 1.5:
        assert crowd.strays[slot]
        rig.frame()
    rig.run(3)
    assert not crowd.strays[slot]
