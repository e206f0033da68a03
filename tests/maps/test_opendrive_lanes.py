"""OpenDRIVE's lanes: sections, directions, banking, limits, classes and lane changes."""

import numpy as np
import pytest
from lxml import etree

from drivengine import VehicleClass
from drivengine_core.formats.opendrive.reader import read_opendrive
from drivengine_core.vehicles import ALL_CLASSES
from tests.maps.named_classes import NAMED_CLASSES
from tests.maps.opendrive_texts import (
    document,
    lane,
    lane_at,
    leads,
    links,
    opened,
    road,
    section,
    signal,
    signals,
    star,
    to_road,
)


def kmh_at(network, *places, y=-1.75):
    return [round(3.6 * lane_at(network, x, y)["speed_limit"]) for x in places]


def test_a_single_sided_section_leaves_the_other_side_running():
    lanes = section(lane(-1, width='a="3" b="0.01"'), lane(1, links(after=1))) + section(
        left=lane(1, links(1)) + lane(2), s=40, more='singleSide="true"'
    )
    editor = opened(road("a", lanes))
    network = editor.bake()
    assert editor.repairs() == []
    assert leads(network, (10, -1.55), (90, -1.95))
    assert leads(network, (90, 1.75), (10, 1.75))
    assert lane_at(network, 90, 5.25)["length"] == pytest.approx(60, abs=0.01)


@pytest.mark.parametrize(
    ("lanes", "forwards", "repairs"),
    [
        (section(lane(-1, more='direction="reversed"')), [False], 0),
        (section(lane(-1, more='direction="both"') + lane(-2)), [False, True], 1),
        (section(lane(-1, kind="bidirectional") + lane(-2), lane(1)), [False, True], 1),
    ],
    ids=["reversed", "fills the missing way", "central turning lane"],
)
def test_lane_directions(lanes, forwards, repairs):
    editor = opened(road("a", lanes))
    points = editor.bake().lane_points()
    starts = points["position"][points["distance"] == 0]
    assert [x < 50 for x, _, _ in sorted(starts.tolist(), key=lambda it: -it[1])] == forwards
    assert len(editor.repairs()) == repairs


BANK = '<lateralProfile><superelevation s="0" a="0.1"/></lateralProfile>'


def test_level_lanes_keep_out_of_the_banking():
    lanes = section(lane(-1, kind="shoulder") + lane(-2, more='level="true"'))
    points = opened(road("a", lanes, inner=BANK)).bake().lane_points()["position"]
    assert np.allclose(points[:, 1:], (-3.5 * np.cos(0.1) - 1.75, -3.5 * np.sin(0.1)), atol=0.002)


def test_a_level_pavement_leaves_the_carriageway_banked():
    lanes = section(lane(-1) + lane(-2, kind="sidewalk", more='level="true"'))
    points = opened(road("a", lanes, inner=BANK)).bake().lane_points()["position"]
    assert np.allclose(points[:, 1:], (-1.75 * np.cos(0.1), -1.75 * np.sin(0.1)), atol=0.002)


def test_limits_change_along_a_section_and_a_lane_overrules_its_road():
    types = """<type s="0" type="town"><speed max="10"/></type>
        <type s="30" type="town"><speed max="25" unit="mph"/></type>"""
    own = '<speed sOffset="60" max="70" unit="km/h"/>'
    network = opened(road("a", section(lane(-1, own), lane(1)), inner=types)).bake()
    assert kmh_at(network, 29, 31, 59, 61) == [36, 40, 40, 70]
    assert kmh_at(network, 29, 61, y=1.75) == [36, 40]
    assert leads(network, (1, -1.75), (99, -1.75))


def test_a_road_changes_its_kind_within_a_section():
    types = "".join(
        f'<type s="{25 * place}" type="{name}"/>'
        for place, name in enumerate(["motorway", "rural", "town", "townPrivate"])
    )
    editor = opened(road("a", inner=types))
    kinds = [it.get("kind", "street") for it in document(editor)["roads"].values()]
    assert kinds == ["motorway", "street", "off_road"]
    assert kmh_at(editor.bake(), 10, 35, 60, 85) == [110, 80, 50, 30]
    assert leads(editor.bake(), (1, -1.75), (99, -1.75))


@pytest.mark.parametrize(
    ("sign", "limit"),
    [
        (signal("274", 40, 'orientation="+" value="70" unit="km/h"'), 70),
        (signal("274", 40, 'orientation="+" subtype="53" value="-1"'), 30),
        (signal("274", 40, 'orientation="+" subtype="80" dynamic="yes"'), 80),
        (signal("R2-1", 40, 'orientation="+" country="US" value="25"'), 40),
        (
            signal("x", 40, inner='<semantics><speed type="maximum" value="60"/></semantics>'),
            60,
        ),
    ],
)
def test_a_sign_sets_the_limit_for_its_direction_until_another_ends_it(sign, limit):
    lanes = section(lane(-1, links(-1, -1)), lane(1, links(1, 1)))
    first = road("a", lanes, link=to_road("successor", "b"), inner=signals(sign))
    second = road("b", lanes, at=(100, 0, 0), inner=signals(signal("278", 50, name="2")))
    network = opened(first, second).bake()
    assert kmh_at(network, 39, 41, 149, 151) == [50, limit, limit, 50]
    assert kmh_at(network, 20, 120, y=1.75) == [50, 50]


def test_a_sign_overrules_the_records_of_its_lane_and_road():
    sign = signals(signal("274", 40, 'value="70"'))
    record = '<type s="0" type="town"><speed max="10"/></type>'
    lanes = section(lane(-1) + lane(-2, '<speed sOffset="0" max="25"/>'))
    network = opened(road("a", lanes, inner=record + sign)).bake()
    assert kmh_at(network, 20, 80) + kmh_at(network, 20, 80, y=-5.25) == [36, 70, 90, 70]


@pytest.mark.parametrize(("onward", "limit"), [(10, 70), (25, 90)])
def test_a_sign_holds_up_to_a_road_that_states_another_limit(onward, limit):
    def record(speed):
        return f'<type s="0" type="town"><speed max="{speed}"/></type>'

    lanes, sign = section(lane(-1, links(-1, -1))), signals(signal("274", 40, 'value="70"'))
    first = road("a", lanes, link=to_road("successor", "b"), inner=record(10) + sign)
    second = road("b", lanes, at=(100, 0, 0), inner=record(onward))
    assert kmh_at(opened(first, second).bake(), 150) == [limit]


@pytest.mark.parametrize(
    ("valid_for", "limits"), [((-1, 1), [30, 50]), ((1, 1), [50, 30])], ids=["both", "one"]
)
def test_orientation_chooses_where_a_signs_lanes_run_both_ways(valid_for, limits):
    validity = '<validity fromLane="{}" toLane="{}"/>'.format(*valid_for)
    sign = signals(signal("274", 50, 'orientation="+" value="30"', validity))
    network = opened(road("a", section(lane(-1), lane(1)), inner=sign)).bake()
    assert kmh_at(network, 80) + kmh_at(network, 20, y=1.75) == limits


def test_the_headers_regulations_go_before_the_usual_limits():
    header = """<header><defaultRegulations><roadRegulations type="rural"><semantics>
        <speed type="maximum" value="60" unit="mph"/></semantics></roadRegulations>
        </defaultRegulations></header>"""
    types = '<type s="0" type="rural"/><type s="50" type="lowSpeed"/>'
    assert kmh_at(opened(header, road("a", inner=types)).bake(), 20, 80) == [97, 30]


def test_a_cross_section_surface_banks_the_road():
    strips = "".join(
        f'<strip id="{side}"><linear><coefficients s="0" a="0.1"/></linear></strip>'
        for side in (1, -1)
    )
    surface = f"<crossSectionSurface><surfaceStrips>{strips}</surfaceStrips></crossSectionSurface>"
    both, profile = section(lane(-1), lane(1)), f"<lateralProfile>{surface}</lateralProfile>"
    editor = opened(road("a", both, inner=profile))
    _, y, z = editor.bake().lane_points()["position"].T
    assert z == pytest.approx(0.1 * y, abs=0.002)
    assert editor.repairs() == []
    crowned = opened(road("a", both, inner=profile.replace("0.1", "-0.1", 1)))
    assert ["cross section" in it.message for it in crowned.repairs()] == [True]


def test_the_headers_offset_becomes_a_false_origin():
    header = """<header><geoReference>+proj=utm +zone=32 +datum=WGS84</geoReference>
        <offset x="691000" y="5334000" z="0" hdg="0"/></header>"""
    terms = set(document(opened(header, road("a")))["georeference"].split())
    assert {"+proj=tmerc", "+lon_0=9", "+x_0=-191000.00", "+y_0=-5334000.00"} <= terms


def test_a_connecting_road_brings_its_lowest_limit():
    types = """<type s="0" type="town"><speed max="8"/></type>
        <type s="20" type="town"><speed max="5"/></type>"""
    network = opened(star(on_way={(2, 0): types})).bake()
    assert kmh_at(network, 0) + kmh_at(network, 0, y=1.75) == [18, 50]


@pytest.mark.parametrize(
    ("kind", "access", "admitted"),
    [
        ("mwyEntry", "", "car van bus truck"),
        ("shared", "", "car van bus truck"),
        ("shared", '<access rule="allow" restriction="bicycle"/>', ""),
        ("bus", "", "bus"),
        ("taxi", "", "bus"),
        ("HOV", "", "bus"),
        ("driving", '<access sOffset="0" restriction="truck"/>', "car van bus"),
        ("driving", '<access rule="deny" restriction="bicycle"/>', "car van bus truck"),
        ("driving", '<access rule="allow" restriction="pedestrian"/>', ""),
        (
            "driving",
            '<access rule="allow" restriction="bus"/><access rule="allow" restriction="delivery"/>',
            "van bus",
        ),
        (
            "driving",
            '<access rule="deny"><restriction type="bus"/><restriction type="trucks"/></access>',
            "car van",
        ),
    ],
)
def test_types_and_access_records_decide_who_may_use_a_lane(kind, access, admitted):
    (bits,) = opened(road("a", section(lane(-1, access, kind)))).bake().lanes()["classes"]
    assert [it.name.lower() for it in NAMED_CLASSES if bits >> it & 1] == admitted.split()


def test_a_later_access_record_replaces_an_earlier_one():
    access = """<access sOffset="0" rule="allow" restriction="bus"/>
        <access sOffset="50" rule="deny" restriction="none"/>"""
    network = opened(road("a", section(lane(-1, access)))).bake()
    assert [lane_at(network, x)["classes"] for x in (49, 51)] == [
        1 << VehicleClass.BUS,
        ALL_CLASSES,
    ]


def test_permission_to_change_lanes_changes_along_a_section():
    marks = "".join(
        f'<roadMark sOffset="{s}" laneChange="{way}"/>'
        for s, way in [(0, "decrease"), (100, "none"), (200, "increase")]
    )
    network = opened(road("a", section(lane(-1, marks) + lane(-2)), length=300)).bake()
    for start, outwards, inwards in [(5, True, False), (105, False, False), (205, False, True)]:
        assert leads(network, (start, -1.75), (start + 90, -5.25)) == outwards
        assert leads(network, (start, -5.25), (start + 90, -1.75)) == inwards


@pytest.mark.parametrize("width", ['a="3.5" c="-0.00035"', 'a="0" b="0.07" c="-0.00035"'])
def test_marks_cannot_shut_off_a_lane_that_opens_or_closes(width):
    lanes = section(lane(-1, '<roadMark sOffset="4" laneChange="none"/>') + lane(-2, width=width))
    editor = opened(road("a", lanes))
    network = editor.bake()
    assert network.lanes()["classes"].all()
    assert "lane -2 opens or closes" in editor.repairs()[0].message


def test_progress_rises_to_the_end():
    shares = []
    read_opendrive(etree.fromstring(f"<OpenDRIVE>{star()}</OpenDRIVE>"), shares.append)
    assert len(set(shares)) > 20
    assert np.diff(shares).min() > -1e-9
    assert (shares[0], shares[-1]) == (0, pytest.approx(1))
