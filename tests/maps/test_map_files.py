"""Reading maps: OpenDRIVE's geometry and lights, encodings, and files that are no map."""

import gzip
import json
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.special import fresnel

from benchmarks import audit
from drivengine import Colour, MapError, RoadEditor, Simulation, Turn
from tests.api.api_scenes import FIXTURES, densely, distances_to, quick, segments, signals_of

FORK = (FIXTURES / "signalled_fork.xodr").read_text("utf-8")
DOCUMENT = (FIXTURES / "roads_v1.json").read_text("utf-8")
REAL_MAPS = [
    *("a39_wolfsburg", "carla_town04", "carla_town10hd", "cloverleaf", "fabriksgatan"),
    *("lane_borders", "left_hand_network", "multi_intersections", "poly3_signals"),
    *("soderleden", "two_plus_one"),
]
WIDTH = '<width sOffset="0" a="4" b="0" c="0" d="0"/>'


def opened(text):
    return RoadEditor.from_bytes(text.encode())


def one_road(shape="<line/>", length=50.0, road="", profiles="", offset="", extent=WIDTH):
    """It begins at (10, 20) with a heading of 0.5, and has one lane to its right."""
    return f"""<OpenDRIVE>
    <road id="main" length="{length}" junction="-1" {road}>
      <planView><geometry s="0" x="10" y="20" hdg="0.5" length="{length}">{shape}</geometry>
      </planView>{profiles}
      <lanes>{offset}<laneSection s="0">
        <right><lane id="-1" type="driving">{extent}</lane></right>
      </laneSection></lanes>
    </road></OpenDRIVE>"""


def assert_lane_follows(text, local, leftwards=-2.0, height=0.0):
    """`local` is the reference line in the road's own frame, as dense complex numbers."""
    tangents = np.gradient(local, edge_order=2)
    plan = 10 + 20j + (local + 1j * leftwards * tangents / np.abs(tangents)) * np.exp(0.5j)
    true = np.column_stack([plan.real, plan.imag, np.broadcast_to(height, plan.shape)])
    line = opened(text).bake().lane_points()["position"]
    assert_allclose(line[[0, -1]], true[[0, -1]], atol=0.01)
    assert max(distances_to(point, true[:-1], true[1:]).min() for point in densely(line)) < 0.02


T = np.linspace(0, 1, 2001)
_SPIRAL = np.sqrt(np.pi * 50 / 0.04)
_CUBIC = 50 * T + 1j * (12 * T**2 - 5 * T**3)
_CUBIC_LENGTH = float(np.abs(np.diff(_CUBIC)).sum())
_BY_LENGTH = f'bU="{50 / _CUBIC_LENGTH}" cV="{12 / _CUBIC_LENGTH**2}" dV="{-5 / _CUBIC_LENGTH**3}"'
_ZEROS = 'aU="0" cU="0" dU="0" aV="0" bV="0"'
SHAPES = {
    "line": ("<line/>", 50 * T + 0j),
    "line after other data": ('<userData/><include file="x"/><line/>', 50 * T + 0j),
    "arc left": ('<arc curvature="0.05"/>', 20j * (1 - np.exp(2.5j * T))),
    "arc right": ('<arc curvature="-0.05"/>', -20j * (1 - np.exp(-2.5j * T))),
    "spiral": (
        '<spiral curvStart="0" curvEnd="0.04"/>',
        _SPIRAL * np.dot([1j, 1], fresnel(50 * T / _SPIRAL)),
    ),
    "even spiral": ('<spiral curvStart="0.05" curvEnd="0.05"/>', 20j * (1 - np.exp(2.5j * T))),
    "poly3": ('<poly3 a="0" b="0" c="0.0048" d="-0.00004"/>', _CUBIC),
    "paramPoly3": (f'<paramPoly3 {_ZEROS} bU="50" cV="12" dV="-5" pRange="normalized"/>', _CUBIC),
    "paramPoly3 by length": (f'<paramPoly3 {_ZEROS} {_BY_LENGTH} pRange="arcLength"/>', _CUBIC),
}


@pytest.mark.parametrize("kind", SHAPES)
def test_each_kind_of_geometry(kind):
    shape, local = SHAPES[kind]
    assert_lane_follows(one_road(shape, np.abs(np.diff(local)).sum()), local)


def test_elevation_banking_lane_offset_and_width_polynomials():
    text = one_road(
        profiles="""
        <elevationProfile><elevation s="0" a="5" b="0.02" c="0.001" d="0"/></elevationProfile>
        <lateralProfile><superelevation s="0" a="0.1" b="0" c="0" d="0"/></lateralProfile>""",
        offset='<laneOffset s="0" a="1" b="0" c="-0.001" d="0"/>',
        extent='<width sOffset="0" a="3" b="0.02" c="0" d="0"/>',
    )
    s = 50 * T
    across = 1 - 0.001 * s**2 - (3 + 0.02 * s) / 2
    height = 5 + 0.02 * s + 0.001 * s**2 + across * np.sin(0.1)
    assert_lane_follows(text, s + 0j, across * np.cos(0.1), height)


@pytest.mark.parametrize("border", [-5, 5])
def test_a_lane_given_by_its_border(border):
    text = one_road(extent=f'<border sOffset="0" a="{border}" b="0" c="0" d="0"/>')
    assert_lane_follows(text, 50 * T + 0j, -2.5)


def test_a_polynomial_is_not_run_backwards_from_where_it_begins():
    text = one_road(offset='<laneOffset s="30" a="0" b="0" c="0.002" d="0"/>')
    assert_lane_follows(text, 50 * T + 0j, 0.002 * (50 * T - 30).clip(0) ** 2 - 2)


def test_left_hand_traffic_runs_the_other_way():
    usual, left = (opened(one_road(road=rule)).bake() for rule in ("", 'rule="LHT"'))
    assert (usual.left_hand, left.left_hand) == (False, True)
    assert_allclose(left.lane_points()["position"], usual.lane_points()["position"][::-1])


def test_a_junction_its_light_and_its_speed_limit():
    editor = opened(FORK)
    network = editor.bake()
    assert network.problems() == []
    start = network.nearest_lane((-90, -1.75, 0), 0.01)
    for goal in [(90, -1.75, 0), (21.75, 90, 0)]:
        assert len(network.route(start, network.nearest_lane(goal, 0.01)).lanes) == 3
    lights, lanes = network.lights(), network.lanes()
    assert sorted(lights["turn"]) == [Turn.STRAIGHT, Turn.LEFT]
    assert set(lights["approach"]) == {start.lane}
    assert lanes["speed_limit"][lanes["lane"] == start.lane] == pytest.approx(10)
    assert json.loads(editor.to_bytes())["georeference"] == "+proj=utm +zone=32"
    assert len(opened(FORK.replace('dynamic="yes"', 'dynamic="no"')).bake().lights()) == 0


@pytest.mark.parametrize("name", REAL_MAPS)
def test_a_real_map_lies_within_5_cm_of_its_reference_points(
    drivengine, shared_maps, tmp_path, name
):
    source, exported = shared_maps / "xodr" / f"{name}.xodr", tmp_path / "lanes.csv"
    assert drivengine("export", source, "-o", exported).status == 0
    reference = json.loads(source.with_suffix(".ref.json").read_text())
    poses = np.array(reference["points"])[:, :4]
    poses[:, 2] += reference.get("superelevation_dz_m", 0.0)
    lanes = audit.read_lanes(exported)
    assert audit.share_on_lanes(lanes, poses) >= 0.99
    starts, ends = segments({"lane": lanes["lane"], "position": audit.points(lanes)})
    misses = [distances_to(point, starts, ends).min() for point in poses[:, :3]]
    assert np.quantile(misses, 0.99, method="lower") < 0.05  # in height too
    length = np.linalg.norm(ends - starts, axis=1).sum()
    assert length < 1.05 * reference["driving_lane_length_m"]  # movements repeat what they take in


def test_carla_town10hd_has_working_lights_and_survives_saving(shared_maps):
    data = (shared_maps / "xodr" / "carla_town10hd.xodr").read_bytes()
    editor = RoadEditor.from_bytes(data)
    network = editor.bake()
    assert RoadEditor.from_bytes(editor.to_bytes()).to_bytes() == editor.to_bytes()
    lights = network.lights()
    approaches = network.lanes()[np.isin(network.lanes()["lane"], lights["approach"])]
    assert len(set(approaches["source"])) >= 10
    simulation, seen = Simulation(network), set()
    simulation.populate(40)
    for _ in range(240):
        simulation.step(0.5)
        seen |= set(signals_of(simulation)[["lane", "colour"]].tolist())
    assert seen == {
        (lane, colour) for lane in lights["lane"].tolist() for colour in set(Colour) - {Colour.DARK}
    }


@pytest.mark.parametrize("text", [FORK, DOCUMENT], ids=["opendrive", "json"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("utf-32"),
        lambda text: f"\r\n{text}".replace("\n", "\r\n").encode(),
        lambda text: memoryview(text.replace("<OpenDRIVE", '<OpenDRIVE xmlns="urn:x"').encode()),
    ],
    ids=["gzip", "bom", "utf-16", "utf-16-be", "utf-32", "crlf", "namespace"],
)
def test_however_a_map_was_saved_it_reads_the_same(text, save):
    assert RoadEditor.from_bytes(save(text)).to_bytes() == opened(text).to_bytes()


@pytest.mark.parametrize("encoding", ["windows-1252", "ISO-8859-15", "Shift_JIS"])
def test_xml_is_read_in_the_encoding_that_it_declares(encoding):
    text = FORK.replace("Hauptstraße", "本町通り" if encoding == "Shift_JIS" else "Rue du Cœur")
    data = text.replace("UTF-8", encoding).encode(encoding)
    assert RoadEditor.from_bytes(data).to_bytes() == opened(text).to_bytes()


NO_MAPS = {
    "empty": b"",
    "is empty": b" \r\n",
    "not a map": b"\x89PNG\r\n\x1a\n\0\0",
    "no edge that a car": b"<net/>",
    "has no roads": b"<OpenDRIVE/>",
    "not a road document": b'{"roads": []}',
    "line 6 .*save it as UTF-8": FORK.encode("latin-1"),
    "line 1 .*save it as UTF-8": FORK.replace("UTF-8", "utf-16").encode(),
    "line 48 .*save it as UTF-8": DOCUMENT.encode("latin-1"),
    "gzipped map is damaged": gzip.compress(FORK.encode())[:-20],
    "cut short": FORK[:900].encode(),
    "JSON is malformed or cut short.*line": DOCUMENT[:900].encode(),
    "malformed": b'{"a":' * 100_000,
    "entities": b'<!DOCTYPE a [<!ENTITY b "c">]><OpenDRIVE>&b;</OpenDRIVE>',
    "version 99": DOCUMENT.replace('"version": 1', '"version": 99').encode(),
    "road 1 .*unknown field `wdith`": DOCUMENT.replace('"width"', '"wdith"').encode(),
    "whole number": DOCUMENT.replace('"version": 1', '"version": "1"').encode(),
    "holds NaN": DOCUMENT.replace("3.5", "NaN").encode(),
    "no road 77": DOCUMENT.replace('"road": 2', '"road": 77').encode(),
    'repeats the key "1"': DOCUMENT.replace('"2": {', '"1": {').encode(),
    'repeats the key "width"': DOCUMENT.replace('"width"', '"width": 9, "width"').encode(),
}


@pytest.mark.parametrize("complaint", NO_MAPS)
def test_what_is_no_map_is_refused_with_the_reason(complaint):
    with pytest.raises(MapError, match=complaint):
        RoadEditor.from_bytes(NO_MAPS[complaint])


def test_a_small_file_that_unpacks_past_the_limit_is_refused():
    with pytest.raises(MapError, match="limit of 256 MiB"):
        RoadEditor.from_bytes(gzip.compress(b" " * (1 << 20)) * 257)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('hdg="0.5"', "", "line 3: <geometry> lacks the attribute hdg"),
        ('hdg="0.5"', 'hdg="0,5"', "line 3: <geometry> has hdg='0,5'"),
        ('x="10"', 'x="NaN"', "line 3: .* not a finite number"),
        ('x="10"', 'x="1e10"', "line 2: <road>"),
        ('length="50.0"', 'length="1e9"', "line 2: .* limit is 100 km"),
        ('id="main"', "", "line 2: <road> lacks the attribute id"),
        ("<line/>", "", "line 3: <geometry> has no shape"),
        ("<line/>", "<wiggle/>", "line 3: <wiggle> is not a kind of geometry"),
        ("<line/>", "<arc/>", "line 3: <arc> lacks the attribute curvature"),
        ("<line/>", '<spiral curvStart="0"/>', "line 3: <spiral> lacks the attribute curvEnd"),
        ("<line/>", '<poly3 a="0" b="0" d="0"/>', "line 3: <poly3> lacks the attribute c"),
        ('a="4"', "", "line 6: <width> lacks the attribute a"),
        ('a="4"', 'a="400"', "line 2: <road> .*width"),
        (WIDTH, "", "line 6: <lane> has no width"),
        ('id="-1"', 'id="-1.5"', "line 6: <lane> .* whole number"),
        ('id="-1"', 'id="-64"', "line 6: <lane> .* limit of 63"),
        ("laneSection", "lanesection", "line 2: <road> has no lane section"),
        ("planView", "planview", "line 2: <road> has no geometry"),
    ],
)
def test_opendrive_with_no_sound_road_is_refused_by_line_and_element(old, new, complaint):
    with pytest.raises(MapError, match=complaint):
        opened(one_road().replace(old, new))


def test_line_numbers_count_leading_blank_lines():
    with pytest.raises(MapError, match="line 5: <geometry>"):
        opened("\n\n" + one_road(shape=""))


@pytest.mark.parametrize("text", [FORK, DOCUMENT], ids=["opendrive", "json"])
@quick
@given(st.randoms(use_true_random=False))
def test_a_map_with_a_damaged_number_is_refused_or_baked(text, random):
    for _ in range(3):
        number = random.choice(list(re.finditer(r"(?<![\w.])-?\d[\d.]*", text)))
        value = random.choice(["0", "-1", "2", "0.001", "-7.5", "60", "1e-300", "1e300", ""])
        damaged = text[: number.start()] + value + text[number.end() :]
        try:
            editor = opened(damaged)
        except MapError:
            continue
        assert np.isfinite(editor.bake().lane_points()["position"]).all()
