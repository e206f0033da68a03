"""SUMO nets: lanes, permissions, right of way and programs."""

import json
import re

import numpy as np
import pytest
import shapely
from lxml import etree

from benchmarks.soak import judged_run
from drivengine import Colour, MapError, RoadEditor, RoadType, Simulation, Turn, VehicleClass
from drivengine.roads import MoveJunction, SetControl
from drivengine_cli.headless import RunSettings
from tests.api.api_scenes import signals_of
from tests.maps.named_classes import NAMED_CLASSES
from tests.maps.sumo_nets import crossroads, generated, net

LINE = {"a": (0, 0), "b": (200, 0)}
BENT = 'shape="0,0 60,0 110,20 150,20 200,0"'


def opened(text):
    return RoadEditor.from_bytes(text.encode())


def lane_at(network, x, y, kind=VehicleClass.CAR):
    place = network.nearest_lane((x, y, 0), 0.5, kind)
    return place and network.lanes()[network.lanes()["lane"] == place.lane][0]


@pytest.mark.parametrize(
    "text",
    [
        lambda: net(LINE, [f'a>b numLanes="3" {BENT}']),
        lambda: crossroads("", 'numLanes="2"', ""),
        lambda: crossroads("", "", "", "--lefthand"),
        lambda: net(
            LINE | {"c": (260, 70), "d": (200, -90)}, ["a=b", "b=c", "b=d"], turnarounds=True
        ),
    ],
    ids=["bent", "crossroads", "left_hand", "turnarounds"],
)
def test_every_shape_of_the_file_is_a_centre_line(text):
    text = text()
    points = opened(text).bake().lane_points()
    ours = shapely.multilinestrings(
        shapely.linestrings(
            points["position"], indices=np.unique(points["lane"], return_inverse=True)[1]
        )
    )
    for lane in etree.fromstring(text.encode()).iter("lane"):
        shape = shapely.LineString(
            [tuple(map(float, it.split(","))) for it in lane.get("shape").split()]
        )
        samples = shapely.points(shapely.get_coordinates(shape.segmentize(0.5)))
        assert shapely.distance(samples, ours).max() < 0.03, lane.get("id")


def test_slight_corners_do_not_slow_a_fast_road():
    road = 'a>b speed="30" shape="0,0 300,0 600,15 900,15"'
    network = opened(net({"a": (0, 0), "b": (900, 15)}, [road])).bake()
    report = judged_run(network, RunSettings(2, 0, 60))
    assert report["faults"] == []
    assert report["mean_speed"] > 23


@pytest.mark.parametrize(
    ("permission", "classes"),
    [
        ('allow="bus"', {"BUS"}),
        ('disallow="truck bus"', {"CAR", "VAN"}),
        ('allow="delivery bicycle"', {"VAN"}),
        ('allow="bicycle"', set()),
    ],
)
def test_permissions_become_classes(permission, classes):
    network = opened(net(LINE, [f'a>b numLanes="2"|<lane index="0" {permission}/>'])).bake()
    assert {it.name for it in NAMED_CLASSES if lane_at(network, 100, -4.8, it)} == classes
    assert all(lane_at(network, 100, -1.6, it) for it in NAMED_CLASSES)


@pytest.mark.parametrize("left_hand", [False, True])
def test_a_ban_on_changing_lanes_is_by_the_drivers_own_left_and_right(left_hand):
    side, outwards, inwards = (1, "Right", "Left") if left_hand else (-1, "Left", "Right")

    def may_leave_the_kerb(word):
        text = net(LINE, ['a>b numLanes="2"'], *["--lefthand"] * left_hand)
        network = opened(text.replace('id="ab_0"', f'id="ab_0" change{word}="emergency"')).bake()
        ends = (10, side * 4.8, 0), (190, side * 1.6, 0)
        return network.route(*(network.nearest_lane(it, 0.5) for it in ends)) is not None

    assert (may_leave_the_kerb(outwards), may_leave_the_kerb(inwards)) == (False, True)


def test_lanes_tell_what_kind_of_road_they_are_on():
    nodes = LINE | {"c": (0, 50), "d": (200, 50)}
    network = opened(net(nodes, ['a=b speed="8"', 'c>d speed="33"'])).bake()
    street, motorway = lane_at(network, 100, -1.6), lane_at(network, 100, 48.4)
    facts = ["road_type", "is_one_way", "speed_limit", "is_entry", "is_exit"]
    assert street[facts].tolist() == (RoadType.STREET, False, 8, True, True)
    assert motorway[facts].tolist() == (RoadType.MOTORWAY, True, 33, True, True)


def test_ambient_cars_seldom_leave_the_street_for_a_track():
    nodes = LINE | {"c": (260, 0), "d": (200, 60)}
    text = net(nodes, ["a>b", "b>c", "b>d"]).replace(
        '<edge id="bc"', '<edge type="highway.track" id="bc"'
    )
    network = opened(text).bake()
    assert lane_at(network, 240, -1.6)["road_type"] == RoadType.OFF_ROAD
    sim, ahead, turned = Simulation(network), set(), set()
    sim.populate(12)
    cars = sim.car_buffer()
    for step in range(3000):
        sim.step(0.1)
        rows = cars[: sim.read_cars(cars) * (step > 200)]
        ahead.update(rows["car"][rows["position"][:, 0] > 230].tolist())
        turned.update(rows["car"][rows["position"][:, 1] > 30].tolist())
    assert len(turned) > 5 * len(ahead) + 20


def first_through(text):
    """Of two cars that arrive together: 0 for the one from the west, 1 from the south."""
    network = opened(text).bake()
    sim, side = Simulation(network), 1.6 if network.left_hand else -1.6
    cars = []
    for start, goal in [((-60, side), (100, side)), ((-side, -60), (-side, 100))]:
        start, goal = (network.nearest_lane((*it, 0), 1.0) for it in (start, goal))
        cars.append(sim.spawn(start, sim.standard_spec(), speed=10.0))
        sim.set_personality(cars[-1], sim.personality_of(cars[0]))
        sim.set_destination(cars[-1], goal, stop=False)
    for _ in range(300):
        sim.step(0.05)
        for index, car in enumerate(cars):
            if sim.state_of(car)["position"][index] > 0:
                return index
    return None


@pytest.mark.parametrize(
    ("arguments", "first"),
    [
        (("", 'priority="2"', 'priority="1"'), 0),
        (("", 'priority="1"', 'priority="2"'), 1),
        (('type="priority_stop"', 'priority="2"', 'priority="1"'), 0),
        (('type="right_before_left"', "", ""), 1),
        (('type="left_before_right"', "", ""), 0),
        (("", 'priority="1"', 'priority="2"', "--no-internal-links"), 1),
        (("", 'priority="2"', 'priority="1"', "--lefthand"), 0),
        (("", 'priority="2"', 'priority="1"', "--sidewalks.guess", "--crossings.guess"), 0),
    ],
)
def test_the_nets_right_of_way_holds(arguments, first):
    assert first_through(crossroads(*arguments)) == first


def with_program(phases, attributes='type="static" offset="0"'):
    """Each phase is its attributes and a letter for each of the south-north and west-east roads."""
    lines = [f'<phase {times} state="{(a * 3 + b * 3) * 2}"/>' for times, (a, b) in phases]
    program = f'<tlLogic id="c" programID="0" {attributes}>{"".join(lines)}</tlLogic>'
    return re.sub("<tlLogic.*</tlLogic>", program, crossroads('type="traffic_light"'), flags=re.S)


def colours_from_the_west(editor, seconds):
    network = editor.bake()
    sim, lights = Simulation(network), network.lights()
    light, signals = lights["lane"][np.argmin(lights["position"][:, 0])], sim.signal_buffer()
    shown = []
    for second in range(seconds):
        sim.set_clock(second + 0.5)
        sim.read_signals(signals)
        shown.append(Colour(signals["colour"][signals["lane"] == light][0]).name[0])
    return "".join(shown)


def timed(*phases):
    return [(f'duration="{seconds}"', state) for seconds, state in phases]


def test_a_program_keeps_its_times_and_its_offset():
    phases = timed((10, "rG"), (4, "ry"), (12, "Gr"), (4, "yr"))
    editor = opened(with_program(phases, 'type="static" offset="5"'))
    assert colours_from_the_west(editor, 36) == "R" * 5 + "G" * 10 + "A" * 4 + "R" * 16 + "G"
    assert editor.repairs() == []


def test_a_connection_with_a_link_index_of_minus_one_has_no_light():
    text = with_program(timed((10, "rG"), (4, "ry"), (12, "Gr"), (4, "yr")))
    unlit, count = re.subn(r'linkIndex="(9|10|11)"', 'linkIndex="-1"', text)
    assert count == 3
    assert colours_from_the_west(opened(unlit), 30) == "G" * 30


def test_a_next_phase_that_is_no_number_of_a_phase_is_passed_over():
    phases = [(f'duration="20" next="{"9" * 5000}"', "rG"), ('duration="20"', "Gr")]
    assert colours_from_the_west(opened(with_program(phases)), 21) == "G" * 17 + "AAAR"


def test_a_missing_amber_is_added_within_the_cycle():
    editor = opened(with_program(timed((20, "rG"), (20, "Gr"))))
    assert colours_from_the_west(editor, 41) == "G" * 17 + "A" * 3 + "R" * 20 + "G"
    assert ["amber" in it.message for it in editor.repairs()] == [True]


def test_an_endless_red_is_cut():
    editor = opened(with_program(timed((20, "rG"), (4, "ry"), (300, "Gr"), (4, "yr"))))
    assert max(map(len, re.findall("R+", colours_from_the_west(editor, 200)))) <= 75
    assert ["a red of 308 s" in it.message for it in editor.repairs()] == [True]


def test_an_actuated_program_keeps_its_limits():
    phases = [
        ('duration="20" minDur="6" maxDur="40"', "rG"),
        *timed((4, "ry"), (9, "Gr"), (4, "yr")),
    ]
    saved = json.loads(opened(with_program(phases, 'type="actuated"')).to_bytes())
    (plan,) = saved["signal_plans"].values()
    assert [(it["duration"], it.get("longest")) for it in plan["phases"]][:2] == [
        (6, 40),
        (4, None),
    ]


def test_the_two_rings_of_a_nema_program_run_together():
    grid = ["--grid", "--grid.number", "3", "--grid.length", "150", "-L", "2", "--no-turnarounds"]
    editor = opened(generated(*grid, "--tls.set", "B1", "--tls.default-type", "NEMA"))
    network = editor.bake()
    sim, lights = Simulation(network), network.lights()
    straight = lights[lights["turn"] == Turn.STRAIGHT]
    arms = np.round(np.angle((straight["position"] - (150, 150, 0)) @ (1, 1j, 0)) / np.pi * 2) % 4
    sim.populate(80)
    greens = set()
    for _ in range(600):
        sim.step(0.5)
        signals = signals_of(sim)
        is_green = np.isin(straight["lane"], signals["lane"][signals["colour"] == Colour.GREEN])
        greens.add(tuple(np.unique(arms[is_green])))
    assert greens == {(), (0, 2), (1, 3)}


def test_netconverts_own_u_turns_do_not_fail_a_check(drivengine, tmp_path):
    (path := tmp_path / "grid.net.xml").write_text(generated("--grid", "--grid.number", "3"))
    assert drivengine("check", path).status == 0


def test_the_georeference_includes_the_nets_offset():
    place = 'netOffset="-400000.00,-5000000.00" projParameter="+proj=utm +zone=33 +ellps=WGS84"'
    text = re.sub("<location .*/>", f"<location {place}/>", net(LINE, ["a>b"]))
    terms = set(json.loads(opened(text).to_bytes())["georeference"].split())
    assert {"+proj=tmerc", "+lon_0=15", "+x_0=100000.00", "+y_0=-5000000.00"} <= terms


def test_an_imported_net_can_be_saved_and_edited():
    nodes = LINE | {"c": (300, 0), "d": (200, -90)}
    editor = opened(net(nodes, [f"a>b {BENT}", "b=c", "b=d"]))
    before = editor.bake().lane_points()
    editor = RoadEditor.from_bytes(editor.to_bytes())
    assert (editor.bake().lane_points() == before).all()
    ((number, junction),) = json.loads(editor.to_bytes())["junctions"].items()
    moved = tuple(np.add(junction["point"], (3, 2, 0)).tolist())
    editor.apply(MoveJunction(int(number), moved), SetControl(int(number), "all_way_stop"))
    assert b"gives_way_to" not in editor.to_bytes()
    assert editor.bake().problems() == []
    assert judged_run(editor.bake(), RunSettings(6, 0, 60))["faults"] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            'shape="0.00,-1.60',
            'shape="0.00,oops',
            "<lane> has a shape that is not a list of points",
        ),
        ('shape="0.00,-1.60', 'shape="nan,-1.60', "not finite or out of range"),
        ('shape="0.00,-1.60', 'shape="-900000,-1.60', "longer than the limit of 100 km"),
        ('speed="13.89"', 'speed="fast"', "speed='fast'"),
        ('speed="13.89"', 'speed="9" allow="pedestrian"', "no edge that a car"),
        (' from="a"', "", "<edge> lacks the attribute from"),
        ("</net>", "", "cut short"),
    ],
)
def test_a_faulty_net_is_refused_with_its_cause(old, new, message):
    text = net(LINE, ["a>b"])
    assert old in text
    with pytest.raises(MapError, match=message):
        opened(text.replace(old, new))
