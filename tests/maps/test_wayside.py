"""The crossings, parking and bus lines that maps bring."""

import numpy as np
import pytest

from drivengine import BayKind, RoadEditor, WalkwayKind
from drivengine_cli.osm.convert import osm_to_sumo_net
from tests.maps import opendrive_texts as xodr
from tests.maps import sumo_nets
from tests.maps.osm_sketch import NODES, WAYS, as_pbf, node, osm, way
from tests.maps.test_street_tags import imported


def points_of(editor, kind):
    ways = editor.bake().walkways()
    return ways[ways["kind"] == kind.value]


def test_an_opendrive_crosswalk_is_a_zebra_between_the_sidewalks():
    sides = [xodr.lane(it) + xodr.lane(2 * it, kind="sidewalk", width='a="2"') for it in (-1, 1)]
    crosswalk = '<objects><object id="1" type="crosswalk" s="40" t="1"/></objects>'
    editor = xodr.opened(xodr.road(1, xodr.section(*sides), inner=crosswalk))
    x, y, _ = points_of(editor, WalkwayKind.ZEBRA)["position"].T
    assert (x.min(), x.max(), y.min(), y.max()) == pytest.approx((40, 40, -4.5, 4.5), abs=0.6)
    assert points_of(editor, WalkwayKind.PAVEMENT)["width"] == pytest.approx(2)


def test_sumos_crossings_at_lights_are_signalled():
    options = "--sidewalks.guess", "--crossings.guess"
    text = sumo_nets.crossroads('type="traffic_light"', "", "", *options)
    editor = RoadEditor.from_bytes(text.encode())
    assert sum(len(it.get("crossings", [])) for it in xodr.document(editor)["roads"].values()) == 4
    assert len({*points_of(editor, WalkwayKind.SIGNALLED)["walkway"].tolist()}) == 4
    assert len(points_of(editor, WalkwayKind.VERGE)) == 0


@pytest.mark.parametrize(
    ("tags", "kind"),
    [
        ({"crossing": "zebra"}, WalkwayKind.ZEBRA),
        ({"crossing:markings": "dashes"}, WalkwayKind.ZEBRA),
        ({"crossing": "unmarked"}, WalkwayKind.UNMARKED),
        ({"crossing": "no"}, None),
    ],
)
def test_openstreetmaps_crossing_lies_at_its_node(tags, kind):
    crossing = node(6, 80, 0, highway="crossing", **tags)
    ways = imported(*NODES, crossing, way(11, [5, 6, 1]), *WAYS[1:]).bake().walkways()
    east = ways["position"][:, 0] - ways["position"][:, 0].max() + 150
    found = (ways["kind"] >= WalkwayKind.UNMARKED.value) & (east > 30)
    assert {*ways["kind"][found].tolist()} == ({kind} if kind else set())
    assert east[found] == pytest.approx(80, abs=1.5)


def bays_of(network, kind=BayKind.PARKING):
    bays = network.bays()
    return bays[bays["kind"] == kind.value]


def test_an_opendrive_parking_lane_has_bays_and_the_road_is_no_wider_for_them():
    right = xodr.lane(-1) + xodr.lane(-2, kind="parking", width='a="2.5"')
    network = xodr.opened(xodr.road(1, xodr.section(right, xodr.lane(1)))).bake()
    assert len(bays := bays_of(network)) == 11
    assert bays["position"][:, 1] == pytest.approx(-6 + 2.3 / 2)
    assert network.surface()["corners"][..., 1].min() == pytest.approx(-6)


@pytest.mark.parametrize(
    ("tags", "sides"),
    [
        ({"parking:both": "lane"}, {-1, 1}),
        ({"parking:lane:left": "parallel"}, {1}),
        ({"parking:both": "street_side", "parking:left": "no"}, {-1}),
        ({"parking:right": "lane", "oneway": "-1"}, {-1}),
        ({"parking:lane:both": "no_stopping"}, set()),
    ],
)
def test_openstreetmaps_parking_lies_on_its_side_of_the_way(tags, sides):
    network = imported(*NODES, way(11, [5, 1], **tags), *WAYS[1:]).bake()
    middle = network.lane_points()["position"][:, 1]
    north = bays_of(network)["position"][:, 1] - (middle.max() + middle.min()) / 2
    assert {*np.sign(north).tolist()} == sides
    assert len(north) >= 14 * len(sides)


@pytest.mark.parametrize("role", ["platform", "stop"])
@pytest.mark.parametrize("is_pbf", [False, True])
def test_openstreetmaps_bus_route_calls_on_the_side_that_it_drives(role, is_pbf, tmp_path):
    south = -6 * (role == "platform")
    stops = node(6, -80, south), node(7, 80, south)
    ways = [way(11, [5, 7, 1]), way(13, [5, 6, 3])] if role == "stop" else [WAYS[0], WAYS[2]]
    members = "".join(f'<member type="node" ref="{it}" role="{role}"/>' for it in (99, 6, 7))
    tags = '<tag k="type" v="route"/><tag k="route" v="bus"/><tag k="ref" v="&lt;42&gt;"/>'
    routes = (f'<relation id="{it}">{members}{tags}</relation>' for it in (1, 2))
    text = osm(*NODES, *stops, *ways, WAYS[1], WAYS[3], *routes)
    data = as_pbf(text, tmp_path) if is_pbf else text.encode()
    network = RoadEditor.from_bytes(osm_to_sumo_net(data)).bake()
    (line,), bays = network.bus_lines(), bays_of(network, BayKind.STOP)
    bays = bays[np.argsort(bays["position"][:, 0])]
    assert (line.name, line.stops) == ("<42>", tuple(bays["bay"]))
    assert bays["yaw"] == pytest.approx(0, abs=0.05)
    assert np.diff(bays["position"][:, 0]) == pytest.approx(160, abs=2)


def test_cycle_lanes_come_from_opendrive_and_openstreetmap():
    right = xodr.lane(-1) + xodr.lane(-2, kind="biking", width='a="1.5"')
    editors = (
        xodr.opened(xodr.road(1, xodr.section(right, xodr.lane(1)))),
        imported(*NODES, way(11, [5, 1], **{"cycleway:right": "lane"}), *WAYS[1:]),
    )
    for editor in editors:
        assert sum(len(editor.road(it).cycle_lanes) for it in editor.road_ids()) == 1
