"""OpenDRIVE's junctions: direct and virtual ones, right of way and signal plans."""

import math

import pytest

from drivengine import Colour, Simulation
from tests.api.api_scenes import signals_of
from tests.maps.opendrive_texts import (
    document,
    lane,
    leads,
    links,
    opened,
    road,
    section,
    signal,
    signals,
    star,
    to_junction,
    to_road,
)

LIGHT = 'orientation="+" dynamic="yes"'


def rules_of(editor):
    """The control of the largest junction, and its signs by the name of the road."""
    saved = document(editor)
    junction = max(saved["junctions"].values(), key=lambda it: len(it["arms"]))
    return junction.get("control", "priority"), {
        saved["roads"][str(arm["port"]["road"])]["name"].removeprefix("Road "): arm["sign"]
        for arm in junction["arms"]
        if "sign" in arm
    }


@pytest.mark.parametrize("pairs", ['<laneLink from="-1" to="-1"/>', ""], ids=["listed", "implied"])
def test_a_direct_junction(pairs):
    editor = opened(
        road("in", section(lane(-1) + lane(-2)), link=to_junction("successor")),
        road("on", at=(100, 0, 0), link=to_junction("predecessor")),
        road("off", at=(100, -3.5, 0), bend=-0.005, link=to_junction("predecessor")),
        f"""<junction id="J" type="direct">
          <connection incomingRoad="in" linkedRoad="on" contactPoint="start">{pairs}</connection>
          <connection incomingRoad="in" linkedRoad="off"><laneLink from="-2" to="-1"/></connection>
        </junction>""",
    )
    network = editor.bake()
    assert editor.repairs() == network.problems() == []
    assert not network.lanes()["is_connector"].any()
    assert leads(network, (95, -1.75), (150, -1.75))
    assert leads(network, (95, -5.25), (101, -5.25))


def driveway(*parts):
    main = road("main", section(lane(-1), lane(1)))
    side = road("side", section(lane(-1), lane(1)), at=(50, -10, -math.pi / 2))
    return opened(main, side, *parts)


def test_a_virtual_junction_branches_off_an_uncut_main_road():
    quarter = {"length": 5 * math.pi, "bend": -0.1, "junction": "V"}
    editor = driveway(
        road(
            "in",
            section(lane(-1, links(after=-1))),
            at=(40, 0, 0),
            link=to_road("predecessor", "main", 'elementS="40" elementDir="+"')
            + to_road("successor", "side"),
            **quarter,
        ),
        road(
            "out",
            section(lane(-1, links(1, -1))),
            at=(50, -10, math.pi / 2),
            link=to_road("predecessor", "side")
            + to_road("successor", "main", 'elementS="60" elementDir="+"'),
            **quarter,
        ),
        """<junction id="V" type="virtual" mainRoad="main" sStart="40" sEnd="60" orientation="+">
          <connection incomingRoad="main" connectingRoad="in" contactPoint="start">
            <laneLink from="-1" to="-1"/></connection></junction>""",
    )
    network = editor.bake()
    assert editor.repairs() == network.problems() == []
    assert network.lanes()["is_connector"].sum() == 4  # through traffic has two
    assert leads(network, (5, -1.75), (48.25, -50))
    assert leads(network, (51.75, -50), (95, -1.75))
    assert leads(network, (5, -1.75), (95, -1.75))
    assert leads(network, (95, 1.75), (5, 1.75))
    assert rules_of(editor) == ("priority", {"side": "give_way"})


def test_a_virtual_connection_gets_a_curve_from_the_bake():
    ends = to_road("predecessor", "side") + to_road("successor", "main", 'elementS="60"')
    network = driveway(
        f"""<junction id="V" type="virtual"><connection type="virtual">{ends}
        <laneLink from="1" to="-1"/></connection></junction>"""
    ).bake()
    assert network.problems() == []
    assert leads(network, (51.75, -50), (95, -1.75))
    assert leads(network, (5, -1.75), (95, -1.75))


def test_a_two_way_connecting_lane_is_driven_both_ways():
    both, narrow = section(lane(-1), lane(1)), 'a="0.1"'
    ends = to_road("predecessor", "a", 'contactPoint="end"') + to_road("successor", "b")
    shared = lane(-1, links(-1, -1) + links(1, 1), "bidirectional", narrow)
    editor = opened(
        road("a", both),
        road("b", both, at=(120, 0, 0)),
        road("c", section(shared), at=(100, 0, 0), length=20, link=ends, junction="J"),
    )
    (junction,) = document(editor)["junctions"].values()
    west, east = sorted(way["curve"][0]["point"][0] for way in junction["movements"])
    assert west <= 100 < 120 <= east  # with room to swerve onto the shared lane


@pytest.mark.parametrize(
    ("sign", "meaning"),
    [
        (signal("205"), "give_way"),
        (signal("206", more='country="CN"'), "stop"),
        (signal("R1-1", more='country="US"'), "stop"),
        (signal("R1", more='country="USA" subtype="2"'), "give_way"),
        (signal("R-1", more='country="ES"'), "give_way"),
        (signal("AB3a", more='country="FR"'), "give_way"),
        (signal("b", more='country="se" subtype="2"'), "stop"),
        (signal("?", inner='<semantics><priority type="yield"/></semantics>'), "give_way"),
        (signal("B1", more='country="FR"'), None),
        (signal("205", more='orientation="-"'), None),
        (signal("205", s=20), None),
        (signal("205", inner='<validity fromLane="1" toLane="1"/>'), None),
    ],
)
def test_priority_signs(sign, meaning):
    signs = {"1": meaning} if meaning else {}
    assert rules_of(opened(star(on_arm={1: signals(sign)}))) == ("priority", signs)


@pytest.mark.parametrize(
    ("code", "arms", "rules"),
    [
        ("206", range(4), ("all_way_stop", dict.fromkeys("0123", "stop"))),
        ("306", (1, 2), ("priority", dict.fromkeys("03", "give_way"))),
        ("102", range(4), ("priority_to_the_right", {})),
    ],
)
def test_signs_that_decide_for_the_whole_junction(code, arms, rules):
    assert rules_of(opened(star(on_arm=dict.fromkeys(arms, signals(signal(code)))))) == rules


@pytest.mark.parametrize(
    ("ranks", "rules"),
    [
        ("1-3>0-2 3-1>2-0 1-3>3-2", ("priority", dict.fromkeys("02", "give_way"))),
        ("1-3>0-2 2-0>1-3 3-1>2-0 0-2>3-1", ("priority_to_the_right", {})),
    ],
)
def test_priority_records(ranks, rules):
    records = ('<priority high="{}" low="{}"/>'.format(*it.split(">")) for it in ranks.split())
    assert rules_of(opened(star(in_junction="".join(records)))) == rules


def test_a_reference_means_the_nearest_signal_with_its_id():
    far, near = (signals(signal(*it, 'orientation="-"')) for it in [("206", 5), ("205", 95)])
    reference = signals('<signalReference id="1" s="1" orientation="+"/>')
    editor = opened(star(on_arm={0: far, 1: near}, on_way={(1, 3): reference}))
    assert rules_of(editor) == ("priority", {"1": "give_way"})


def controller(name, *lights, sequence=0):
    controls = "".join(f'<control signalId="{light}"/>' for light in lights)
    return f'<controller id="{name}" sequence="{sequence}">{controls}</controller>'


def lights_on(arms):
    return {arm: signals(signal("1000001", more=LIGHT, name=arm)) for arm in arms}


def test_controllers_take_turns_in_their_sequence():
    editor = opened(
        star(on_arm=lights_on(range(4))),
        controller("a", 0, 2, sequence=3),
        controller("b", 1, sequence=1),
        controller("c", 3, sequence=2),
    )
    saved = document(editor)
    (junction,), (plan,) = saved["junctions"].values(), saved["signal_plans"].values()
    roads = {arm["id"]: saved["roads"][str(arm["port"]["road"])] for arm in junction["arms"]}
    turns = [{roads[way["from_arm"]]["name"][-1] for way in group} for group in plan["groups"]]
    greens = [group for phase in plan["phases"] for group in phase.get("permitted", [])]
    assert [turns[group] for group in greens] == [{"1"}, {"3"}, {"0", "2"}]


EACH_WAY = {
    (a, b): signals(signal("1000001", 1, LIGHT, name=f"{a}{b}")) for a in range(4) for b in range(4)
}


@pytest.mark.parametrize(
    "text",
    [
        star(on_way=EACH_WAY) + "".join(controller(f"{a}{b}", f"{a}{b}") for a, b in EACH_WAY),
        star(on_arm=lights_on([0])) + controller("a", 0),
        star(on_arm=lights_on(range(4))) + controller("a", 0, 1, 2, 3),
        star(7, on_arm=lights_on(range(7))) + "".join(controller(n, n) for n in range(7)),
        star(on_arm=lights_on([0])),
    ],
    ids=["twelve controllers", "one light", "one controller", "seven arms", "no controller"],
)
def test_every_movement_gets_green_and_no_red_lasts_over_90_seconds(text):
    network = opened(text).bake()
    assert network.problems() == []
    assert len(network.lights()) == network.lanes()["is_connector"].sum()
    simulation, red_for, longest = Simulation(network), 0, 0
    for _ in range(240):
        simulation.step(1.0)
        colours = signals_of(simulation)["colour"]
        assert (colours != Colour.GREEN).any()
        red_for = (red_for + 1) * (colours == Colour.RED)
        longest = max(longest, red_for.max())
    assert 10 < longest <= 90
