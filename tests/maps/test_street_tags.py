"""What OpenStreetMap's tags mean for traffic: its side, limits, signs, lights and bans."""

import cmath
from itertools import product

import numpy as np
import pytest

from benchmarks.soak import judged_run
from drivengine import LanePlace, RoadEditor, Rule, Turn
from drivengine_cli.headless import RunSettings
from drivengine_cli.osm.convert import osm_to_sumo_net
from tests.maps.named_classes import NAMED_CLASSES
from tests.maps.osm_sketch import ENDS, NODES, WAYS, node, osm, restriction, way

ARMS = "ENWS"


def imported(*objects, left_hand=None):
    return RoadEditor.from_bytes(osm_to_sumo_net(osm(*objects).encode(), left_hand=left_hand))


def arm_towards(yaw):
    return ARMS[round(2 * yaw / cmath.pi) % 4]


def ends_of(network, flag):
    """The place where the map is entered, or left, by its compass point."""
    lanes, is_exit = network.lanes(), flag == "is_exit"
    places = [
        LanePlace(it["lane"], it["length"] - 2 if is_exit else 2) for it in lanes[lanes[flag]]
    ]
    return {arm_towards(network.pose_of(it).yaw + cmath.pi * (not is_exit)): it for it in places}


def classes_from(network, origin, goal):
    start, end = ends_of(network, "is_entry").get(origin), ends_of(network, "is_exit").get(goal)
    kinds = (it for it in NAMED_CLASSES if start and end and network.route(start, end, it))
    return " ".join(it.name.lower() for it in kinds)


def straight_on(network):
    """Its connectors that do, by the arm that they come from."""
    lanes = network.lanes()
    return {
        arm_towards(network.pose_of(LanePlace(it["lane"], 0)).yaw + cmath.pi): it
        for it in lanes[lanes["is_connector"] & (lanes["turn"] == Turn.STRAIGHT)]
    }


def rules_of(network):
    return [Rule(straight_on(network)[arm]["rule"]) for arm in ARMS]


def crossroads(on_arms=None, centre=None, away=12, **of_east_arm):
    """With a node on each arm, which may have tags. Every way runs outwards."""
    inner = [
        node(21 + index, away * place.real, away * place.imag, **(on_arms or {}).get(arm, {}))
        for index, arm in enumerate(ARMS)
        for place in [1j**index]
    ]
    ways = [way(11 + it, [5, 21 + it, 1 + it], **({} if it else of_east_arm)) for it in range(4)]
    return *ENDS, node(5, 0, 0, **(centre or {})), *inner, *ways


PLACES = {
    "London": (51.51, -0.12, True),
    "Dover": (51.13, 1.31, True),
    "Calais": (50.95, 1.86, False),
    "Gibraltar": (36.14, -5.35, False),
    "Dublin": (53.35, -6.26, True),
    "Tokyo": (35.68, 139.77, True),
    "Seoul": (37.57, 126.98, False),
    "Hong Kong": (22.32, 114.17, True),
    "Shenzhen": (22.56, 114.06, False),
    "Bangkok": (13.76, 100.5, True),
    "Ubon Ratchathani": (15.24, 104.85, True),
    "Hanoi": (21.03, 105.85, False),
    "Delhi": (28.61, 77.21, True),
    "Nairobi": (-1.29, 36.82, True),
    "Sydney": (-33.87, 151.21, True),
    "New York": (40.71, -74.0, False),
}


def street(near=(1, 3), **tags):
    return node(1, 0, 0, near=near), node(2, 200, 0, near=near), way(1, [1, 2], **tags)


@pytest.mark.parametrize("place", PLACES)
def test_traffic_keeps_to_the_side_of_its_country(place):
    *near, is_left = PLACES[place]
    assert imported(*street(near)).bake().left_hand == is_left


@pytest.mark.parametrize(("place", "side"), [("London", "right"), ("Calais", "left")])
def test_tags_overrule_the_country_and_options_overrule_both(drivengine, tmp_path, place, side):
    source, output = tmp_path / "street.osm", tmp_path / "map.json"
    source.write_text(osm(*street(PLACES[place][:2], driving_side=side)))
    for option, is_left in [("", side == "left"), ("--left-hand", True), ("--right-hand", False)]:
        assert drivengine(f"import {option}", source, "-o", output).status == 0
        assert RoadEditor.from_bytes(output.read_bytes()).bake().left_hand == is_left


def limits_of(*objects):
    lanes = imported(*objects).bake().lanes()
    return sorted({round(3.6 * it) for it in lanes["speed_limit"][~lanes["is_connector"]]})


@pytest.mark.parametrize(
    ("tags", "limit"),
    [
        ({}, 100),
        ({"lit": "yes"}, 50),
        ({"sidewalk": "both"}, 50),
        ({"maxspeed": "DE:urban"}, 50),
        ({"maxspeed:type": "DE:rural", "lit": "yes"}, 100),
        ({"maxspeed": "40 mph", "lit": "yes"}, 64),
    ],
)
def test_a_lone_main_road_is_in_a_town_if_its_tags_say_so(tags, limit):
    assert limits_of(*street(highway="primary", **tags)) == [limit]


def test_a_main_road_has_a_town_limit_only_among_streets():
    main = [node(100 + it, 100 * it, 0) for it in range(20)]
    sides = [node(200 + 10 * it + end, 100 * it, 300 * end - 150) for it, end in SIDE_ENDS]
    streets = [way(2 + it, [200 + 10 * it, 100 + it, 201 + 10 * it]) for it in (1, 2, 3)]
    lanes = imported(*main, *sides, way(1, range(100, 120), highway="secondary"), *streets).bake()
    limit_at = {
        x: round(3.6 * lanes.lanes()["speed_limit"][lanes.lanes()["lane"] == place.lane][0])
        for x in (150, 1500)
        for place in [lanes.nearest_lane((x, 150, 0), 10)]
    }
    assert limit_at == {150: 50, 1500: 100}


SIDE_ENDS = list(product((1, 2, 3), (0, 1)))
STOP, GIVE_WAY, LIGHT = ({"highway": it} for it in ("stop", "give_way", "traffic_signals"))


@pytest.mark.parametrize(
    ("signs", "rules"),
    [
        (({"N": STOP, "S": STOP},), "FREE STOP FREE STOP"),
        (({"E": GIVE_WAY, "W": STOP},), "GIVE_WAY FREE STOP FREE"),
        ((dict.fromkeys("EW", STOP | {"direction": "backward"}),), "STOP FREE STOP FREE"),
        ((dict.fromkeys(ARMS, STOP),), "STOP STOP STOP STOP"),
        (({}, STOP), "STOP STOP STOP STOP"),
        (({"N": LIGHT, "E": LIGHT},), "SIGNAL SIGNAL SIGNAL SIGNAL"),
        (({}, {"highway": "mini_roundabout"}), "GIVE_WAY GIVE_WAY GIVE_WAY GIVE_WAY"),
    ],
)
def test_signs_and_lights_rule_their_junction(signs, rules):
    network = imported(*crossroads(*signs)).bake()
    assert [it.name for it in rules_of(network)] == rules.split()
    assert judged_run(network, RunSettings(10, 0, 120, hz=20))["faults"] == []


def test_a_sign_overrules_the_rank_of_its_road():
    sides = node(21, 12, 0, **STOP), node(23, -12, 0, **STOP)
    main = way(11, [1, 21, 5, 23, 3], highway="primary", maxspeed="50")
    network = imported(*NODES, *sides, main, WAYS[1], WAYS[3]).bake()
    assert rules_of(network) == [Rule.STOP, Rule.FREE] * 2


@pytest.mark.parametrize(
    "objects",
    [
        crossroads({"N": STOP | {"direction": "forward"}}),
        crossroads({"N": STOP}, away=90),
        crossroads({"N": LIGHT | {"crossing": "traffic_signals"}}, away=25),
    ],
    ids=["facing away", "far off", "for a crossing"],
)
def test_a_sign_or_light_for_something_else_leaves_a_junction_alone(objects):
    assert rules_of(imported(*objects).bake()) == rules_of(imported(*crossroads()).bake())


@pytest.mark.parametrize(("left_hand", "first"), [(False, "W"), (True, "E")])
def test_at_a_mini_roundabout_traffic_that_comes_round_goes_first(left_hand, first):
    objects = crossroads(centre={"highway": "mini_roundabout"})
    network = imported(*objects, left_hand=left_hand).bake()
    ways, conflicts = straight_on(network), network.conflicts()
    own = conflicts[(conflicts["lane"] == ways["S"]["lane"]) & conflicts["gives_way"]]
    assert [arm for arm in ARMS if ways[arm]["lane"] in own["other"]] == [first]


@pytest.mark.parametrize(
    ("tags", "classes"),
    [
        ({"barrier": "bollard"}, ""),
        ({"barrier": "bollard", "motor_vehicle": "yes"}, "car van bus truck"),
        ({"barrier": "toll_booth"}, "car van bus truck"),
        ({"barrier": "gate", "access": "private"}, ""),
        ({"barrier": "height_restrictor", "maxheight": "2.1"}, "car"),
        ({"highway": "crossing", "access": "no"}, "car van bus truck"),
    ],
)
def test_a_barrier_stops_those_that_it_is_meant_for(tags, classes):
    network = imported(*crossroads({"E": tags}, away=75)).bake()
    lanes = network.lanes()
    eastmost = max(lanes[lanes["is_exit"]], key=lambda it: end_of(network, it)[0])
    start, goal = network.nearest_lane((10, 148, 0), 3), LanePlace(eastmost["lane"], 30)
    kinds = [it.name.lower() for it in NAMED_CLASSES if network.route(start, goal, it)]
    assert kinds == classes.split()
    assert classes_from(network, "S", "N") == "car van bus truck"


def end_of(network, lane):
    return network.pose_of(LanePlace(lane["lane"], lane["length"])).position


@pytest.mark.parametrize(
    ("tags", "classes"),
    [
        ({"hgv": "no"}, "car van bus"),
        ({"maxweight": "7.5"}, "car van"),
        ({"maxweight": "2800 kg"}, "car"),
        ({"maxheight": "3.5 m"}, "car van bus"),
        ({"maxheight": "9'6&quot;"}, "car van"),
        ({"maxheight": "default"}, "car van bus truck"),
        ({"maxwidth": "2,2"}, "car van"),
    ],
)
def test_limits_on_a_way_keep_classes_out(tags, classes):
    assert classes_from(imported(*crossroads(**tags)).bake(), "W", "E") == classes


@pytest.mark.parametrize(
    ("tags", "classes"),
    [
        ({"restriction": "no_straight_on"}, ""),
        ({"restriction:motorcar": "no_straight_on", "except": "bus;hgv"}, "bus truck"),
        ({"restriction:hgv": "no_straight_on"}, "car van bus"),
        ({"restriction": "no_straight_on", "except": "psv"}, "bus"),
        ({"restriction:bicycle": "no_straight_on"}, "car van bus truck"),
    ],
)
def test_a_restriction_holds_for_the_classes_that_it_names(tags, classes):
    network = imported(*NODES, *WAYS, restriction(13, 5, 11, **tags)).bake()
    assert classes_from(network, "W", "E") == classes
    assert classes_from(network, "E", "W") == "car van bus truck"


@pytest.mark.parametrize(
    ("apart", "value", "open_to"),
    [*((it, "no_u_turn", "EN") for it in (14, 40, 120)), (40, "only_u_turn", "W")],
)
def test_a_restriction_through_a_way(apart, value, open_to):
    """A street crosses two carriageways, of which the southern one runs east."""
    corners = [(-200, 0), (0, 0), (200, 0), (200, apart), (0, apart), (-200, apart)]
    nodes = [node(1 + it, *place) for it, place in enumerate([*corners, (0, -200), (0, 350)])]
    ways = [
        way(11 + it, pair, oneway="yes") for it, pair in enumerate([(1, 2), (2, 3), (4, 5), (5, 6)])
    ]
    ways += [way(21 + it, pair) for it, pair in enumerate([(7, 2), (2, 5), (5, 8)])]
    network = imported(*nodes, *ways, restriction(11, [22], 14, restriction=value)).bake()
    assert "".join(it for it in "ENW" if classes_from(network, "W", it)) == open_to
    assert "car" in classes_from(network, "S", "W")


@pytest.mark.parametrize("length", [60, 600])
def test_a_street_with_room_for_one_car_is_driven_both_ways_in_turns(length):
    ends = node(1, 0, 0), node(2, 100, 0), node(3, 100 + length, 0), node(4, 200 + length, 0)
    ways = way(1, [1, 2]), way(2, [2, 3], lanes="1"), way(3, [3, 4])
    network = imported(*ends, *ways).bake()
    assert "car" in classes_from(network, "W", "E")
    assert "car" in classes_from(network, "E", "W")
    assert np.all(network.lanes()["classes"])
    assert judged_run(network, RunSettings(6, 0, 300, hz=20))["faults"] == []
