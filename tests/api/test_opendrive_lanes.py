"""OpenDRIVE's lanes: sections, directions, banking, limits, classes and lane changes."""

import numpy as np
import pytest
from lxml import etree
from opendrive_texts import (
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

from drivengine import VehicleClass
from drivengine_core.formats.opendrive.reader import read_opendrive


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
        (section(lane(-1, kind="bidirectional")), [True], 1),
        (section(lane(-1, more='direction="both"') + lane(-2)), [False, True], 1),
        (section(lane(-1, kind="bidirectional") + lane(-2), lane(1)), [False, True], 1),
    ],
    ids=["reversed", "single track", "fills the missing way", "central turning lane"],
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


def test_a_record_overrules_a_sign():
    sign = signals(signal("274", 40, 'value="70"'))
    record = '<type s="0" type="town"><speed max="10"/></type>'
    assert kmh_at(opened(road("a", inner=record + sign)).bake(), 80) == [36]


def test_a_connecting_road_brings_its_lowest_limit():
    types = """<type s="0" type="town"><speed max="8"/></type>
        <type s="20" type="town"><speed max="5"/></type>"""
    network = opened(star(on_way={(2, 0): types})).bake()
    assert kmh_at(network, 0) + kmh_at(network, 0, y=1.75) == [18, 50]


@pytest.mark.parametrize(
    ("kind", "access", "admitted"),
    [
        ("mwyEntry", "", "car van bus truck"),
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
    assert [it.name.lower() for it in VehicleClass if bits >> it & 1] == admitted.split()


def test_a_later_access_record_replaces_an_earlier_one():
    access = """<access sOffset="0" rule="allow" restriction="bus"/>
        <access sOffset="50" rule="deny" restriction="none"/>"""
    network = opened(road("a", section(lane(-1, access)))).bake()
    assert [lane_at(network, x)["classes"] for x in (49, 51)] == [1 << VehicleClass.BUS, 15]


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
