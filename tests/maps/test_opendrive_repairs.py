"""A fault in one part of an OpenDRIVE file leaves that part out, and the rest works."""

import random
import re
from itertools import permutations

import numpy as np
import pytest
from lxml import etree

from drivengine import MapError, ProblemKind, RoadEditor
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

SOUND = road("sound", at=(0, 500, 0))
BAD = road("bad", at=(30, 40, 0))


def bad(lanes=None, **options):
    return road("bad", lanes, at=(30, 40, 0), **options)


def with_successor(first, second):
    return bad(section(first), link=to_road("successor", "next")) + road(
        "next", section(second), at=(130, 40, 0)
    )


STEEP = '<elevationProfile><elevation s="0" a="0" b="2"/></elevationProfile>'
FAULTS = {
    "road bad: the road is left out .*no shape": (BAD.replace('<arc curvature="0"/>', ""), 30, 1),
    "road bad: the road is left out .*attribute hdg": (BAD.replace('hdg="0"', ""), 30, 1),
    "road bad: the road is left out .*no lane section": (bad(""), 30, 1),
    "road sound: the road is left out .*repeats the id": (BAD.replace("bad", "sound"), 30, 1),
    "road bad: the part from s=0 to 100 is left out .*steeper": (bad(inner=STEEP), 30, 1),
    "road bad: its length is 180 m": (BAD.replace('"100" junction', '"180" junction'), 130, 2),
    "road bad: lane -2 is left out .*no width": (
        bad(section(lane(-1) + '<lane id="-2" type="driving"/>')),
        30,
        2,
    ),
    "road bad: lane -1 is left out .*repeats": (bad(section(lane(-1) * 2)), 30, 2),
    "road bad: a speed limit of lane -1 .*unknown unit": (
        bad(section(lane(-1, '<speed max="9" unit="knots"/>'))),
        30,
        2,
    ),
    "road bad: the link to its successor .*road gone": (
        bad(link=to_road("successor", "gone")),
        130,
        2,
    ),
    "road bad: the link to its predecessor .*junction J": (
        bad(link=to_junction("predecessor")),
        30,
        2,
    ),
    "road next: a link to lane -4": (with_successor(lane(-1, links(after=-4)), lane(-1)), 130, 3),
    "road bad: the way from lane -1 .* of road next .*only 0.5 m wide": (
        with_successor(lane(-1, links(after=-1)), lane(-1, width='a="0.5" b="0.03"')),
        130,
        3,
    ),
    "road bad: lane -1 is closed, as it does not lead": (bad(junction="J"), 30, 2),
    "junction J: connection 7 .*road gone": (
        bad(link=to_junction("successor"))
        + '<junction id="J"><connection id="7" incomingRoad="bad" connectingRoad="gone"/>'
        + "</junction>",
        130,
        2,
    ),
    "road bad: signal 9 is left out .*missing": (
        bad(inner=signals('<signalReference id="9" s="20"/>')),
        50,
        2,
    ),
    "road bad: signal 1 is left out .*toLane": (
        bad(inner=signals(signal("205", 20, inner='<validity fromLane="1"/>'))),
        50,
        2,
    ),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_part_is_left_out_and_reported_where_it_is(message):
    text, x, lanes = FAULTS[message]
    editor = opened(SOUND, text)
    repair, *mended = editor.repairs()
    assert all("could touch" in it.message for it in mended)  # ends that touch but are not linked
    assert re.search(message, repair.message)
    assert (repair.kind, repair.point) == (ProblemKind.REPAIRED, pytest.approx((x, 40, 0)))
    network = editor.bake()
    assert network.problems() == []
    assert len(network.lanes()) == lanes
    assert leads(network, (1, 498.25), (99, 498.25))


def test_a_repair_names_the_road_of_the_document():
    editor = opened(SOUND, bad(link=to_road("successor", "gone")))
    (repair,) = editor.repairs()
    assert document(editor)["roads"][str(repair.source)]["name"] == "Road bad"


def test_a_junction_works_without_a_broken_arm():
    editor = opened(star().replace("<planView>", "<lost>", 1).replace("</planView>", "</lost>", 1))
    network = editor.bake()
    assert "road 0: the road is left out" in editor.repairs()[0].message
    assert editor.repairs()[0].point == pytest.approx((20, 0, 0))  # where others link to it
    assert network.problems() == []
    assert network.lanes()["is_connector"].sum() == 6


@pytest.mark.parametrize("seed", range(30))
def test_no_missing_element_or_attribute_refuses_a_file_with_a_sound_road(seed):
    light = signals(signal("1000001", more='dynamic="yes"'), signal("274", 9, 'value="30"'))
    connection = """<connection incomingRoad="0" connectingRoad="0-2" contactPoint="start">
        <laneLink from="-1" to="-1"/></connection><priority high="0-2" low="1-3"/>"""
    root = etree.fromstring(f"<OpenDRIVE>{star(4, {0: light}, {}, connection)}</OpenDRIVE>")
    choose = random.Random(seed).choice
    for _ in range(25):
        element = choose(list(root.iterdescendants()))
        if name := choose([None, *element.attrib]):
            del element.attrib[name]
        else:
            element.getparent().remove(element)
    root.append(etree.fromstring(SOUND))
    editor = RoadEditor.from_bytes(etree.tostring(root))
    assert leads(editor.bake(), (1, 498.25), (99, 498.25))
    assert np.isfinite([repair.point for repair in editor.repairs()]).all()


def test_a_connecting_lane_for_buses_takes_only_buses():
    through = lane(-1, links(-1, 1))
    editor = opened(star().replace(through, through.replace("driving", "bus"), 1))
    lanes = editor.bake().lanes()
    assert sorted(lanes["classes"][lanes["is_connector"]] & 1) == [0] + [1] * 11


def test_lanes_that_meet_are_linked_where_only_their_roads_are():
    connections = "".join(
        f"""<connection incomingRoad="{a}" connectingRoad="{a}-{b}" contactPoint="start">
        <laneLink from="-1" to="-1"/></connection>"""
        for a, b in permutations(range(4), 2)
    )
    full = star(in_junction=connections)
    editor = opened(full.replace(links(-1, 1), ""))
    assert editor.repairs() == []
    assert editor.bake().lanes()["is_connector"].sum() == 12
    assert editor.to_bytes() == opened(full).to_bytes()


def test_a_connecting_lane_that_leads_nowhere_stays_as_a_closed_road():
    onward = to_road("successor", 1, 'contactPoint="end"')
    editor = opened(star().replace(onward, "", 1))
    lanes = editor.bake().lanes()
    assert ["is closed" in repair.message for repair in editor.repairs()] == [True]
    assert (lanes["is_connector"].sum(), (lanes["classes"] == 0).sum()) == (11, 1)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (BAD.replace('x="30"', 'x="3O"'), "not a finite number"),
        (bad(inner=signals(signal("274", more='value="fast"'))), "not a finite number"),
        (bad(length=2e5), "limit is 100 km"),
        (bad(section(lane(-64))), "limit of 63"),
        (bad(section(lane(-1, width='a="400"'))), "exceeds a limit"),
    ],
)
def test_malformed_numbers_and_exceeded_limits_refuse_the_whole_file(text, complaint):
    with pytest.raises(MapError, match=complaint):
        opened(SOUND, text)
