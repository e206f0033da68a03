"""Buildings, water, parks, names and the unit of speed, from OpenStreetMap to a host."""

import io
import json
from functools import cache

import numpy as np
import pytest
import shapely
import trimesh
from lxml import etree

from drivengine import (
    UNREAL,
    ArgumentError,
    CommandError,
    FootprintKind,
    Network,
    RoadEditor,
    Simulation,
    SpeedUnit,
)
from drivengine.roads import Footprint, SetFootprints, SetSpeedUnit, SetStreetName
from drivengine_cli.osm.areas import height_of, kind_of
from drivengine_cli.osm.convert import osm_to_sumo_net
from tests.maps.osm_sketch import NODES, as_pbf, node, osm, tagged, way

STREETS = [
    way(11, [5, 1], name="銀座通り", maxspeed="25 mph"),
    *(way(10 + it, [5, it], highway="tertiary", lit="yes") for it in (2, 3, 4)),
]


def line(number, nodes, **tags):
    references = "".join(f'<nd ref="{it}"/>' for it in nodes)
    return f'<way id="{number}">{references}{tagged(tags)}</way>'


def corners(first, *box):
    points = shapely.box(*box).exterior.coords[:-1]
    return [node(first + index, x, y) for index, (x, y) in enumerate(points)]


def ring(first):
    return [*range(first, first + 4), first]


MEMBERS = "".join(
    f'<member type="way" ref="{number}" role="{role}"/>'
    for number, role in ((23, "inner"), (21, "outer"), (22, "outer"))
)
TOWN = osm(
    *NODES,
    *corners(100, 20, 20, 80, 80),
    *corners(110, 40, 40, 60, 60),
    *corners(120, -60, -10, -40, 10),
    *corners(130, -100, 30, -30, 100),
    *(node(140, 200, 300), node(141, 200, -300)),
    *STREETS,
    *(line(21, [100, 101, 102]), line(22, [100, 103, 102]), line(23, ring(110))),
    line(24, ring(120), building="yes", **{"building:levels": "2"}),  # across a street
    line(25, ring(130), leisure="park"),
    line(26, [141, 140], natural="coastline"),
    line(27, [900, 901, 902, 900], building="yes"),  # whose nodes the extract lacks
    f'<relation id="1">{MEMBERS}'
    + tagged({"type": "multipolygon", "building": "yes", "height": "21 m"})
    + "</relation>",
)


@cache
def net():
    return osm_to_sumo_net(TOWN.encode())


def imported():
    return RoadEditor.from_bytes(net())


def as_json(text, *, with_geometry):
    root = etree.fromstring(text.encode())
    places = {
        it.get("id"): {key: float(it.get(key)) for key in ("lat", "lon")}
        for it in root.iter("node")
    }
    ways = {it.get("id"): [nd.get("ref") for nd in it.iter("nd")] for it in root.iter("way")}

    def geometry(number):
        return {"geometry": [places.get(it) for it in ways[number]]} if with_geometry else {}

    elements = []
    for it in root:
        number, tags = it.get("id"), {tag.get("k"): tag.get("v") for tag in it.iter("tag")}
        members = [dict(own.attrib) | geometry(own.get("ref")) for own in it.iter("member")]
        element = {"type": it.tag, "id": number, "tags": tags, "members": members}
        if it.tag == "way":
            element |= {"nodes": ways[number]} | geometry(number)
        if tags or not with_geometry:
            elements.append(element | (places[number] if it.tag == "node" else {}))
    return json.dumps({"elements": elements}).encode()


def test_every_kind_of_file_gives_the_same_scenery(tmp_path):
    files = [as_json(TOWN, with_geometry=it) for it in (False, True)]
    for data in (as_pbf(TOWN, tmp_path), *files):
        assert osm_to_sumo_net(data) == net()


def test_footprints_lie_where_the_map_has_them_and_outlast_saving_and_baking():
    editor = RoadEditor.from_bytes(imported().to_bytes())
    network = Network.from_bytes(editor.bake().to_bytes())
    middle = max(map(editor.junction, editor.junction_ids()), key=lambda it: len(it.arms)).point
    points = network.footprints()
    block, house, park, sea = (points[points["footprint"] == it] for it in range(4))
    assert points["footprint"].max() == 3
    assert [it["kind"][0] for it in (block, house, park, sea)] == [
        *(FootprintKind.BUILDING, FootprintKind.BUILDING, FootprintKind.PARK, FootprintKind.WATER)
    ]
    assert (block["height"][0], house["height"][0]) == (21, 6.4)
    for number, bounds in enumerate([(20, 20, 80, 80), (40, 40, 60, 60)]):
        plan = shapely.Polygon((block["position"] - middle)[block["ring"] == number])
        assert plan.bounds == pytest.approx(bounds, abs=0.6)
    assert (sea["position"] - middle)[:, 0].min() == pytest.approx(200, abs=1)
    assert [it.name for it in network.street_names()] == ["銀座通り"]
    assert network.street_names()[0].road in network.lanes()["source"]
    assert network.speed_unit == SpeedUnit.MPH
    assert network.in_frame(UNREAL).footprints()["height"].max() == 2100


def test_scenery_changes_no_lane_and_no_state():
    def driven(network):
        simulation = Simulation(network, seed=1)
        simulation.populate(10)
        simulation.step(1.0)
        return network.lanes().tobytes(), network.surface().tobytes(), simulation.state_hash()

    editor = imported()
    before = editor.bake()
    editor.apply(
        SetFootprints(()), SetSpeedUnit("km/h"), SetStreetName(before.street_names()[0].road, "")
    )
    bare = editor.bake()
    assert (len(bare.footprints()), bare.street_names(), bare.speed_unit) == (0, [], SpeedUnit.KMH)
    assert driven(RoadEditor.from_bytes(editor.to_bytes()).bake()) == driven(before)
    assert editor.undo()
    assert editor.to_bytes() == imported().to_bytes()


def test_the_model_has_the_scenery_if_asked_with_the_roads_left_open(drivengine, tmp_path):
    (source := tmp_path / "town.json").write_bytes(imported().to_bytes())
    assert drivengine("export --scenery -o", tmp_path / "town.glb", source).status == 0
    refused = drivengine("export --scenery -o", tmp_path / "town.csv", source)
    assert (refused.status, "--scenery is for .glb" in refused.err) == (2, True)
    scene = trimesh.load_scene(io.BytesIO((tmp_path / "town.glb").read_bytes()), "glb")
    plans = {}
    for mesh in scene.dump():
        corners = mesh.triangles[..., [0, 2]]
        plans.setdefault(mesh.visual.material.name, []).extend(shapely.polygons(corners))
        if mesh.visual.material.name in ("roof", "water", "park"):
            assert np.allclose(mesh.face_normals, (0, 1, 0))
    roofs, asphalt = (shapely.union_all(plans[it]) for it in ("roof", "asphalt"))
    assert plans.keys() >= {"wall", "water", "park"}
    assert roofs.distance(asphalt) > 1.3
    assert sorted(it.area for it in roofs.geoms)[2] == pytest.approx(60**2 - 20**2, rel=0.02)
    assert scene.bounds[1, 1] == pytest.approx(21)
    assert "銀座通り" in scene.graph.nodes


SQUARE = (0, 0, 0), (9, 0, 0), (9, 9, 0), (0, 9, 0)


@pytest.mark.parametrize(
    ("footprint", "error", "words"),
    [
        (Footprint("building", SQUARE), CommandError, "needs a height"),
        (Footprint("park", (*SQUARE[:2], SQUARE[3], SQUARE[2])), CommandError, "not a simple area"),
        (Footprint("park", SQUARE[:2]), ArgumentError, "length >= 3"),
        (Footprint("castle", SQUARE), ArgumentError, "castle"),
    ],
)
def test_a_bad_footprint_is_refused(footprint, error, words):
    editor = RoadEditor()
    with pytest.raises(error, match=words):
        editor.apply(SetFootprints((footprint,)))
    assert editor.to_bytes() == RoadEditor().to_bytes()


@pytest.mark.parametrize(
    ("tags", "height"),
    [
        ({"height": "12,5", "building:levels": "9"}, 12.5),
        ({"height": "30'6\""}, 9.3),
        ({"height": "tall", "building:levels": "3;4"}, 9.6),
        ({"height": "-5", "building": "garage"}, 3.2),
        ({"height": "nan"}, 6.4),
    ],
)
def test_heights_as_mappers_write_them(tags, height):
    assert height_of({"building": "yes"} | tags, 100.0) == pytest.approx(height, abs=0.01)


def test_what_is_underground_or_overhead_has_no_walls():
    for tags in ({"building": "roof"}, {"location": "underground"}, {"min_height": "6"}):
        assert kind_of({"building": "yes"} | tags) is None


@pytest.mark.parametrize("tags", [{"type": "route"}, {}])
def test_every_kind_of_file_gives_the_same_bus_line(tmp_path, tags):
    stops = [node(90, 80, -5, highway="bus_stop"), node(91, -80, -5, highway="bus_stop")]
    members = "".join(f'<member type="node" ref="{it}" role="platform"/>' for it in (91, 90))
    route = f'<relation id="7">{members}{tagged(tags | {"route": "bus", "ref": "42"})}</relation>'
    text = osm(*NODES, *stops, *STREETS, route)
    converted = osm_to_sumo_net(text.encode())
    assert b'<busLine name="42"' in converted
    assert osm_to_sumo_net(as_pbf(text, tmp_path)) == converted
