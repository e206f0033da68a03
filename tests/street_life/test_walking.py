"""People among themselves, against RiMEA's tests and Weidmann's speeds."""

import numpy as np
import pytest
import shapely
from scipy.spatial.distance import pdist

from benchmarks.sketch import Sketch
from drivengine import Activity, Area, Pose
from tests.driving.scenes import EAST, NORTH
from tests.street_life.streets import FIVE_SEEDS, KERB_Y, PAVEMENT_Y, Street, street, with_pavements

DT = 0.1
seeds = pytest.mark.parametrize("seed", FIVE_SEEDS)


@seeds
def test_one_person_walks_a_corridor_at_its_pace(seed):
    rig = Street(street(), seed)
    person = rig.walker((20, PAVEMENT_Y), (70, PAVEMENT_Y), pace=1.33)
    assert rig.run(60, DT, lambda: rig.person(person)["position"][0] >= 60)
    assert 30 < rig.time < 31
    assert rig.run(20, DT, lambda: rig.has_arrived(person))
    assert rig.person(person)["position"][0] == pytest.approx(70, abs=0.3)
    assert rig.person(person)["distance"] == pytest.approx(50, abs=0.5)


@seeds
@pytest.mark.parametrize("side", [1, -1], ids=["inside", "outside"])
def test_twenty_people_round_a_corner_and_keep_to_the_pavement(seed, side):
    sketch, points = Sketch(), [(-40, 0), (-8, 0), (0, 8), (0, 60)]
    section = with_pavements(sketch.section(), 2.0)
    sketch.road(*points, section=section, directions=[EAST, EAST, NORTH, NORTH])
    rig, y = Street(network := sketch.editor.bake(), seed), side * (KERB_Y + 1)
    for place in range(20):
        rig.walker((-12 - place // 2 * 0.8, y + place % 2 * 0.8 - 0.4), (-y, 55 - place))
    ways = network.walkways()
    lines = [ways["position"][ways["walkway"] == it] for it in np.unique(ways["walkway"])]
    centre = shapely.MultiLineString(lines)
    while rig.people["position"][:, 1].min() < 15 and rig.time < 70:
        rig.frame(DT)
        assert shapely.distance(shapely.points(rig.people["position"]), centre).max() < 1.0
    assert rig.time < 70


@seeds
@pytest.mark.parametrize(("density", "speed"), [(0.5, 1.30), (1, 1.06), (2, 0.61), (3, 0.33)])
def test_a_crowd_is_as_slow_as_weidmann_found(seed, density, speed):
    rig, rng = Street(street(pavement=3.0), seed), np.random.default_rng(seed)
    abreast = 3 if density < 2 else 4
    for x in np.arange(10, 70, abreast / (3.0 * density)):
        for y in KERB_Y + (np.arange(abreast) + 0.5) * 3.0 / abreast:
            rig.walker((x + rng.uniform(-0.1, 0.1), y), (390, y), pace=1.34)
    rig.run(3, DT)
    before = rig.people
    rig.run(5, DT)
    is_inside = np.abs(before["position"][:, 0] - 35) < 10
    gained = (rig.people["position"] - before["position"])[is_inside, 0]
    assert gained.mean() / 5 == pytest.approx(speed, abs=0.15)


@seeds
def test_two_who_meet_head_on_pass_and_lose_under_a_second(seed):
    rig = Street(street(), seed)
    pair = [rig.walker((x, PAVEMENT_Y), (104 - x, PAVEMENT_Y), 1.3) for x in (40, 64)]
    while rig.person(pair[0])["position"][0] < 60 or rig.person(pair[1])["position"][0] > 44:
        rig.frame(DT)
        assert pdist(rig.people["position"]) > 0.5
        assert rig.time < 20 / 1.3 + 1


@seeds
def test_nobody_jams_on_a_narrow_pavement(seed):
    rig, rng, y = Street(street(pavement=1.7), seed), np.random.default_rng(seed), KERB_Y + 0.85
    goals, moved_at, through = {}, {}, 0
    while rig.time < 300:
        for start in (100, 140):
            if rng.random() < 600 / 3600 * DT:
                person = rig.walker((start, y), (120 + 3 * (120 - start), y))
                goals[person], moved_at[person] = 240 - start, rig.time
        rig.frame(DT)
        for person, (x, *_), speed in rig.people[["person", "position", "speed"]].tolist():
            moved_at[person] = rig.time if speed > 0.2 else moved_at[person]
            assert rig.time - moved_at[person] < 5
            if abs(x - goals[person]) < 0.5:
                rig.sim.remove_person(person)
                through += 1
    assert through > 60


@pytest.mark.parametrize(("left_hand", "sign"), [(False, -1), (True, 1)])
def test_people_keep_to_the_side_that_cars_do(left_hand, sign):
    rig = Street(street(left_hand=left_hand))
    person = rig.walker((20, PAVEMENT_Y), (70, PAVEMENT_Y))
    rig.run(10, DT)
    assert sign * (rig.person(person)["position"][1] - PAVEMENT_Y) > 0.2


def test_people_differ_as_weidmann_found():
    rig = Street(street(length=2000))
    rig.sim.populate_people(300)
    rig.run(2, DT)
    speeds = rig.people["speed"][rig.people["activity"] == Activity.WALKING.value]
    assert (speeds.mean(), speeds.std()) == pytest.approx((1.34, 0.26), abs=0.07)
    assert len(np.unique(rig.people["look"])) == 300


def test_people_run_from_a_threat_and_calm_down():
    rig = Street(street())
    near = [rig.walker((x, PAVEMENT_Y), (400 - x, PAVEMENT_Y)) for x in (190, 210)]
    far = rig.walker((100, PAVEMENT_Y))
    rig.run(1, DT)
    rig.sim.report_threat(Area((200, 0, 0), 40))
    rig.run(6, DT)
    assert [rig.person(it)["activity"] for it in near] == [Activity.FLEEING] * 2
    assert rig.person(near[0])["position"][0] < 180 < 220 < rig.person(near[1])["position"][0]
    assert rig.person(far)["activity"] == Activity.STANDING
    assert rig.run(120, DT, lambda: all(map(rig.has_arrived, near)))


def test_one_who_is_taken_over_stops_traffic_and_walks_on_when_handed_back():
    rig = Street(street())
    person, car = rig.walker((200, -PAVEMENT_Y), (240, -PAVEMENT_Y)), rig.spawn((120, -1.75), 12)
    rig.sim.take_over_person(person, Pose((200, -1.75, 0), 0))
    rig.people = rig.people[:0]
    rig.run(8)
    assert rig.person(person)["activity"] == Activity.TAKEN_OVER
    assert rig.person(person)["position"].tolist() == [200, -1.75, 0]
    rig.sim.hand_back_person(person)
    assert rig.run(60, until=lambda: rig.has_arrived(person))
    assert rig.person(person)["position"][:2] == pytest.approx((240, -PAVEMENT_Y), abs=1)
    assert not rig.sim.has_car(car) or rig.state(car).position[0] > 250
