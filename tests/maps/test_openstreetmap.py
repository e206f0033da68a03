"""OpenStreetMap to a SUMO net, through the real osmium and netconvert."""

import bz2
import gzip
import json
import re

import pytest
from lxml import etree

from drivengine import MapError
from drivengine_cli.osm import netconvert
from drivengine_cli.osm.convert import osm_to_sumo_net
from drivengine_cli.osm.pbf_file import read_pbf
from drivengine_cli.osm.source import format_of
from drivengine_cli.osm.streets import streets_of
from drivengine_cli.osm.xml_file import read_xml
from drivengine_cli.packing import unpacked
from tests.maps.osm_sketch import (
    CROSSROADS,
    ENDS,
    NODES,
    WAYS,
    as_pbf,
    no_left_turn,
    node,
    osm,
    way,
)


def net_of(*objects, left_hand=False):
    return etree.fromstring(osm_to_sumo_net(osm(*objects).encode(), left_hand=left_hand))


def edges(net):
    return {edge.get("id"): edge for edge in net.xpath("edge[not(@function)]")}


def turns(net):
    pairs = {(it.get("from"), it.get("to")) for it in net.findall("connection")}
    return {pair for pair in pairs if pair[0] in edges(net)}


def length_of(edge):
    return float(edge.find("lane").get("length"))


@pytest.fixture(scope="module")
def plain_net():
    return osm_to_sumo_net(CROSSROADS.encode())


def test_a_crossroads_has_its_names_and_every_turn_but_u_turns(plain_net):
    net = etree.fromstring(plain_net)
    assert edges(net)["11"].get("name") == "Große Straße"
    assert len(edges(net)) == 8
    assert len(turns(net)) == 12
    assert "+proj=utm" in net.find("location").get("projParameter")


def test_left_hand_traffic_keeps_to_the_other_side():
    for left_hand in (False, True):
        net = net_of(*NODES, *WAYS, left_hand=left_hand)
        eastbound, westbound = (
            float(edges(net)[name].find("lane").get("shape").split(",")[-1])
            for name in ("11", "-11")
        )
        assert (eastbound > westbound) == left_hand


SAVED = {
    "gzip": lambda text: gzip.compress(text.encode()),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "bzip2": lambda text: bz2.compress(text.encode()),
    "declared": lambda text: text.replace("UTF-8", "cp850").encode("cp850"),
    "crlf": lambda text: f"\n{text}".replace("\n", "\r\n").encode(),
    "prolog": lambda text: text.replace("<osm", "<!-- <a> --><!DOCTYPE osm><osm").encode(),
    "no version": lambda text: text.replace(' version="0.6"', "").encode(),
    "ways first": lambda _: osm(*WAYS[::-1], *NODES[::-1]).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_however_a_map_was_saved_it_gives_the_same_bytes(plain_net, form):
    data = unpacked(SAVED[form](CROSSROADS))
    assert format_of(data)
    assert osm_to_sumo_net(data) == plain_net


LIGHT = {"highway": "traffic_signals"}
SIGNALLED = osm(*ENDS, node(5, 0, 0, **LIGHT), *WAYS, no_left_turn(14, 5, 13))


def with_repeated_nodes():
    """As `out body; >; out skel qt;` gives it."""
    return SIGNALLED.replace("</osm>", "".join([*NODES, "</osm>"]))


def with_geometry():
    """As `out geom` gives it: only nodes with tags are listed."""
    root = etree.fromstring(SIGNALLED.encode())
    nodes = {it.get("id"): it for it in root.findall("node")}
    for point in root.iter("nd"):
        point.attrib.update({it: nodes[point.get("ref")].get(it) for it in ("lat", "lon")})
    for untagged in root.xpath("node[not(tag)]"):
        root.remove(untagged)
    return etree.tostring(root, encoding="unicode")


def as_json(text):
    def place(element):
        return {it: float(element.get(it)) for it in ("lat", "lon") if it in element.attrib}

    def converted(element):
        points = element.findall("nd")
        return place(element) | {
            "type": element.tag,
            "id": int(element.get("id")),
            "tags": {it.get("k"): it.get("v") for it in element.findall("tag")},
            "nodes": [int(it.get("ref")) for it in points],
            "geometry": [place(it) for it in points if place(it)],
            "members": [{**it.attrib, "ref": int(it.get("ref"))} for it in element.iter("member")],
        }

    elements = [converted(it) for it in etree.fromstring(text.encode())]
    return json.dumps({"version": 0.6, "elements": elements}, indent=1)


@pytest.mark.parametrize("written", [str, as_json], ids=["xml", "json"])
@pytest.mark.parametrize("query", [lambda: SIGNALLED, with_repeated_nodes, with_geometry])
def test_each_output_of_overpass_keeps_lights_and_restrictions(query, written):
    data = osm_to_sumo_net(written(query()).encode())
    net = etree.fromstring(data)
    assert (len(turns(net)), len(net.findall("tlLogic"))) == (11, 1)
    assert data == osm_to_sumo_net(SIGNALLED.encode())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (as_json(CROSSROADS)[:-40], "cut short"),
        (as_json(CROSSROADS).replace('"id": 11', '"id": "first"'), "damaged.*id"),
        ('{"elements": [], "remark": "runtime error: timed out"}', "cut short by its server"),
        ('{"elements": []}', "has no roads"),
    ],
)
def test_bad_json_is_refused_with_the_reason(text, complaint):
    with pytest.raises(MapError, match=complaint):
        osm_to_sumo_net(text.encode())


def test_pbf_gives_the_same_bytes_and_is_refused_when_damaged(plain_net, tmp_path):
    data = as_pbf(CROSSROADS, tmp_path)
    assert format_of(data)
    assert osm_to_sumo_net(data) == plain_net
    for damaged in (data[:-9], data[:20], data + b"\0\0", data[:-20] + bytes(20)):
        with pytest.raises(MapError, match="damaged"):
            osm_to_sumo_net(damaged)


@pytest.mark.parametrize(
    ("tags", "is_kept"),
    [
        ({"highway": "service"}, False),
        ({"highway": "footway"}, False),
        ({"area": "yes"}, False),
        ({"access": "private"}, False),
        ({"access": "yes", "motor_vehicle": "no"}, False),
        ({"access": "no", "motorcar": "yes"}, True),
        ({"highway": "living_street", "access": "destination"}, True),
        ({"marks": 'action="delete" visible="true"'}, False),
        ({"marks": 'visible="false"'}, False),
    ],
)
def test_only_ways_for_cars_are_kept(tags, is_kept):
    assert ("14" in edges(net_of(*NODES, *WAYS[:3], way(14, [5, 4], **tags)))) == is_kept


def test_a_way_is_cut_where_nodes_are_missing_or_deleted():
    nodes = [node(it, 100 * it, 0) for it in (1, 2, 4, 5, 7, 8)]
    net = net_of(*nodes, node(6, 600, 0, 'action="delete"'), way(9, range(10), oneway="yes"))
    assert [length_of(it) for it in edges(net).values()] == pytest.approx([100] * 3, abs=1)


def test_a_restriction_holds_though_it_comes_first_and_its_way_is_cut():
    far = [node(6, 0, -900), node(7, 0, -800)]
    cut = way(14, [6, 7, 99, 4, 5])
    net = net_of(no_left_turn(14, 5, 13), *NODES, *far, *WAYS[:3], cut)
    assert {target for origin, target in turns(net) if origin == "15"} == {"11", "12"}


def test_a_restriction_onto_a_way_that_is_not_kept_is_dropped(plain_net):
    assert osm_to_sumo_net(osm(*NODES, *WAYS, no_left_turn(14, 5, 77)).encode()) == plain_net


def test_negative_ids_and_the_tags_of_nodes():
    text = "".join([*ENDS, node(5, 0, 0, highway="traffic_signals"), *WAYS])
    net = net_of(re.sub(r'\b(id|ref)="', r'\1="-', text + no_left_turn(14, 5, 13)))
    assert (len(edges(net)), len(turns(net)), len(net.findall("tlLogic"))) == (8, 11, 1)


@pytest.mark.parametrize(
    ("tags", "layer"),
    [
        ({"bridge": "viaduct"}, "1"),
        ({"tunnel": "yes"}, "-1"),
        ({"bridge": "yes", "layer": "+3"}, "3"),
        ({"tunnel": "yes", "layer": "low"}, "-1"),
        ({"bridge": "yes", "layer": "0"}, None),
        ({"bridge": "no"}, None),
    ],
)
def test_ways_merge_into_one_edge_unless_their_layers_differ(tags, layer):
    nodes = [node(it, 100 * it, 0) for it in range(1, 6)]
    net = net_of(*nodes, way(1, [1, 2]), way(2, [2, 3]), way(3, [3, 4], **tags), way(4, [4, 5]))
    found = [
        (round(length_of(it), -2), *it.xpath("param[@key='layer']/@value"))
        for it in edges(net).values()
    ]
    assert sorted(found) == sorted(2 * ([(200,), (100, layer), (100,)] if layer else [(400,)]))


def test_a_bridge_keeps_its_layer_where_its_end_node_is_doubled():
    nodes = [node(1, 0, 0), node(2, 100, 0), node(3, 100, 0), node(4, 200, 0)]
    net = net_of(*nodes, way(1, [1, 2]), way(2, [3, 4], bridge="yes"))
    assert len(edges(net)) == 4
    assert net.xpath("edge[param/@key='layer']/@id") == ["-2", "2"]


NO_MAPS = {
    "has no roads: no way": osm(*NODES, way(1, [1, 2], highway="footway")),
    "lacks the nodes": osm(*WAYS),
    "cut short.*line": CROSSROADS[:-50],
    "entities": CROSSROADS.replace("<osm", '<!DOCTYPE osm [<!ENTITY a "b">]><osm'),
    "depth.*line 3": osm("<a>" * 300 + "</a>" * 300),
    "damaged.*north": CROSSROADS.replace('lat="1.0000000"', 'lat="north"'),
    "damaged.*id": CROSSROADS.replace('id="11"', 'id="first"'),
    "way 7 is 150 km long.*100 km": osm(node(1, 0, 0), node(2, 0, 150e3), way(7, [1, 2])),
    "limit is 5,000 km": osm(
        node(1, 0, 0), node(2, 0, 90e3), *(way(it, [1, 2]) for it in range(1, 60))
    ),
    "cut short by its server.*timed out": osm(*NODES, "<remark>runtime error: timed out</remark>"),
    "netconvert could not.*project": osm(
        *NODES, *WAYS, node(8, 1e7, 0), node(9, 1e7, 100), way(20, [8, 9])
    ),
    "no roads: netconvert": osm(node(1, 0, 0), node(2, 0, 0), way(7, [1, 2])),
}


@pytest.mark.parametrize("complaint", NO_MAPS)
def test_a_bad_map_is_refused_with_the_reason(complaint):
    data = NO_MAPS[complaint].encode()
    assert format_of(data)
    with pytest.raises(MapError, match=complaint):
        osm_to_sumo_net(data)


def test_a_small_file_that_unpacks_past_the_limit_is_refused(tmp_path):
    gzipped = gzip.compress(b"<osm>") + gzip.compress(b" " * (1 << 20)) * 256
    header, blob = b"\n\x07OSMData\x18\x05", b"\x10\x80\x80\x80\x08"  # says it unpacks to 16 MiB
    pbf = as_pbf(CROSSROADS, tmp_path) + (len(header).to_bytes(4) + header + blob) * 16
    for data in (gzipped, bz2.compress(b" " * (1 << 20)) * 257, pbf):
        with pytest.raises(MapError, match="limit of 256 MiB"):
            osm_to_sumo_net(unpacked(data))


def test_text_in_another_encoding_than_the_files_own_is_refused_by_line():
    with pytest.raises(MapError, match=r"line 8 .*save it as UTF-8"):
        osm_to_sumo_net(CROSSROADS.encode("cp1252"))


def test_netconvert_is_stopped_when_it_takes_too_long(monkeypatch):
    monkeypatch.setattr(netconvert, "TIME_LIMIT", 1e-4)
    with pytest.raises(MapError, match="did not finish"):
        osm_to_sumo_net(CROSSROADS.encode())


@pytest.mark.parametrize("name", ["leeds.osm", "helsinki.osm.pbf", "berlin_grosser_stern.osm.gz"])
def test_a_real_map_has_its_reference_length_and_lights(shared_maps, name):
    path = shared_maps / "osm" / name
    reference = json.loads(path.with_name(name.split(".")[0] + ".ref.json").read_text())
    net = etree.fromstring(osm_to_sumo_net(unpacked(path.read_bytes())))
    assert (net.get("lefthand") == "true") == (reference["driving_side"] == "left")
    length = sum(map(float, net.xpath("edge[not(@function)]/lane/@length")))
    assert length / 1000 == pytest.approx(reference["netconvert"]["lane_km"], rel=0.02)
    # There, close junctions share a program, and those with lights on only some arms have none.
    assert reference["netconvert"]["traffic_lights"] <= len(net.findall("tlLogic"))
    extract = (read_pbf if name.endswith("pbf") else read_xml)(unpacked(path.read_bytes()))
    nodes = streets_of(extract).nodes
    lights = [it for it in nodes.values() if it.tags.get("highway") == "traffic_signals"]
    for junction in net.xpath("junction[@type='traffic_light']"):
        own = junction.xpath("string(param[@key='origId']/@value)") or junction.get("id")
        assert min(abs(nodes[int(it)].towards(x)) for it in own.split() for x in lights) < 36
