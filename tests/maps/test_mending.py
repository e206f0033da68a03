"""Messy maps: each kind of fault is repaired or closed, named, and then carries traffic."""

import re

import numpy as np
import pytest

from benchmarks import maps
from benchmarks.soak import judged_run
from drivengine import ArgumentError, Colour, ProblemKind, RoadEditor, Simulation
from drivengine_cli.headless import RunSettings
from drivengine_cli.maps import open_map
from tests.api.api_scenes import signals_of
from tests.maps.sumo_nets import crossroads, generated, net

CROSSING = {"w": (-200, 0), "e": (200, 0), "s": (0, -200), "n": (0, 200)}


def mended(text, cars, physical=0, seconds=120):
    """The network and the repairs' messages, once traffic has run on it cleanly."""
    editor = RoadEditor.from_bytes(text.encode())
    network = editor.bake()
    report = judged_run(network, RunSettings(cars, physical, seconds, hz=60 if physical else 30))
    assert report["faults"] == []
    assert {repair.kind for repair in editor.repairs()} <= {ProblemKind.REPAIRED}
    return network, " / ".join(repair.message for repair in editor.repairs())


def height_at(network, x, y):
    points = network.lane_points()
    lane = points[points["lane"] == network.nearest_lane((x, y, 0), 5.0).lane]["position"]
    return lane[np.abs(lane[:, :2]).max(axis=1).argmin(), 2]


def test_roads_that_cross_with_no_junction_get_a_bridge():
    network, said = mended(net(CROSSING, ['w=e speed="20"', "s=n"]), 20, 20, 60)
    assert height_at(network, 50, -1.6) == pytest.approx(2.4, abs=0.1)
    assert height_at(network, 1.6, 50) == pytest.approx(-2.4, abs=0.1)
    assert re.search("'(we|ew)'.*crosses.*'(sn|ns)'", said)


def test_a_layer_says_which_road_is_on_top():
    text = net(CROSSING, ['w=e speed="20"', 's=n |<param key="layer" value="1"/>'])
    network, said = mended(text, 20)
    assert height_at(network, 1.6, 50) - height_at(network, 50, -1.6) == pytest.approx(4.8, abs=0.2)
    assert said == ""


def test_a_road_that_overlaps_a_ramp_rises_with_it():
    nodes = CROSSING | {"a": (-150, -60), "b": (-20, -60)}
    beside = 'a>b shape="-150,-60 -110,-2.6 -45,-2.6 -20,-60"'
    network, _ = mended(net(nodes, ['w=e speed="20"', "s=n", beside]), 20, 20, 60)
    sim = Simulation(network)
    places = [network.nearest_lane((-60, y, 0), 3.0) for y in (1.6, -4.2)]
    heights = [sim.pose_of(place).position[2] for place in places]
    assert places[0].lane != places[1].lane
    assert min(heights) > 0.3
    assert np.ptp(heights) < 0.1


def test_roads_that_cross_with_no_room_for_ramps_get_a_junction():
    nodes = {"a": (-150, 0), "b": (0, 0), "c": (150, 30), "d": (150, -30)}
    edges = ["a>b", 'b>c shape="0,0 12,-7 32,7 150,30"', 'b>d shape="0,0 12,7 32,-7 150,-30"']
    network, said = mended(net(nodes, edges), 12)
    assert np.ptp(network.lane_points()["position"][:, 2]) == 0
    assert "could have touched" in said


def test_junctions_with_no_room_between_them_become_one():
    nodes = {
        "w": (-150, 0),
        "a": (0, 0),
        "b": (16, 0),
        "e": (150, 0),
        "n": (0, 150),
        "s": (16, -150),
    }
    network, said = mended(net(nodes, ["w=a", "a=b", "b=e", "a=n", "b=s"]), 20, 20, 60)
    lanes = network.lanes()
    assert len(set(lanes["source"][lanes["is_connector"]])) == 1
    assert lanes["is_connector"].sum() == 12
    assert "joins 'a', 'b'" in said


@pytest.mark.parametrize("gap", [10, 14])
def test_a_hairpin_can_be_driven_both_ways(gap):
    nodes = {"a": (0, 0), "b": (0, 60)}
    shape = [
        (0, 0),
        (120, 30 - gap),
        (150, 30 - gap / 2),
        (153, 30),
        (150, 30 + gap / 2),
        (120, 30 + gap),
        (0, 60),
    ]
    edges = [
        f'{ends} shape="{" ".join(f"{x},{y}" for x, y in shape[::step])}"'
        for ends, step in (("a>b", 1), ("b>a", -1))
    ]
    network, _ = mended(net(nodes, edges), 8, 8, 60)
    assert network.problems() == []


def test_a_turn_that_the_file_draws_too_tight_is_given_room():
    network, _ = mended(crossroads("", "", "", "--default.junctions.radius", "1"), 16, 16, 60)
    assert network.problems() == []


def test_a_lane_on_top_of_another_roads_is_closed():
    nodes = {"a": (0, 0), "b": (400, 0), "c": (400, 4.5), "d": (0, 4.5)}
    editor = RoadEditor.from_bytes(
        net(nodes, [f'{it} numLanes="2" spreadType="center"' for it in ("a>b", "c>d")]).encode()
    )
    lanes = editor.bake().lanes()
    assert sorted(lanes["classes"] != 0) == [False, True, True, True]
    assert ["was closed" in repair.message for repair in editor.repairs()] == [True]
    assert judged_run(editor.bake(), RunSettings(12, 0, 90))["faults"] == ["open_share 0.75 < 0.9"]


def test_a_dead_end_inside_the_map_gets_a_turning_circle_and_its_edges_stay_open():
    nodes = CROSSING | {"c": (0, -120), "d": (0, 0), "w": (-300, -120), "e": (300, -120)}
    nodes |= {"n": (-300, 300), "s": (300, 300)}
    network, _ = mended(net(nodes, ["w=c", "c=e", "c=d", "n=s"]), 20)
    lanes = network.lanes()
    assert (lanes["is_entry"].sum(), lanes["is_exit"].sum()) == (4, 4)
    assert network.nearest_lane((0, 18.6, 0), 1.0) is not None


def test_a_connector_that_crosses_itself_keeps_its_cars_apart():
    nodes = {"a": (-150, 0), "b": (0, -150)}
    loop = 'a>b spreadType="center" shape="-150,0 8,0 12,4 12,8 8,12 4,12 0,8 0,-150"'
    _, said = mended(net(nodes, [loop]), 12, seconds=200)
    assert "could have touched" in said


@pytest.mark.parametrize("seed", range(4))
def test_random_nets_neither_crash_nor_lock(seed):
    options = [
        "--rand",
        "--rand.iterations",
        "30",
        "--seed",
        str(seed),
        "--rand.min-distance",
        "25",
    ]
    options += ["--rand.max-distance", "120", "--rand.min-angle", "25", "--tls.guess", "-L", "2"]
    options += ["--random-lanenumber", "--no-turnarounds"] + ["--lefthand"] * (seed % 2)
    network = RoadEditor.from_bytes(generated(*options).encode()).bake()
    lanes = network.lanes()
    cars = int(10 * lanes["length"][~lanes["is_connector"]].sum() / 1000)
    assert judged_run(network, RunSettings(cars, 0, 240, seed, hz=20))["faults"] == []


def test_progress_runs_from_0_to_1_and_never_back():
    reading, baking = [], []
    RoadEditor.from_bytes(crossroads().encode(), on_progress=reading.append).bake(
        on_progress=baking.append
    )
    for shares in (reading, baking):
        assert (shares[0], shares[-1]) == (0, 1)
        assert (np.diff(shares) > -1e-9).all()
    with pytest.raises(ArgumentError, match="on_progress"):
        RoadEditor().bake(on_progress=3)


@pytest.mark.parametrize(
    "name",
    [
        *("sumo/bologna_joined.net.xml", "xodr/carla_town04.xodr", "xodr/poly3_signals.xodr"),
        *("osm/helsinki.osm.pbf", "osm/leeds.osm", "osm/arizona_highways.osm"),
    ],
)
def test_a_short_cut_of_the_real_maps(shared_maps, name):
    """`benchmarks.maps` runs all of them, for longer."""
    reference, network = (
        maps.reference_of(shared_maps / name),
        open_map(shared_maps / name).bake(),
    )
    if "points" in reference:
        assert maps.share_on_lanes(network, reference) >= maps.LEAST_ON_LANES
    settings = RunSettings(maps.cars_for(reference), 0, 100, hz=30)
    assert judged_run(network, settings)["faults"] == []


def test_a_merged_junction_keeps_the_lights_of_each_that_it_takes_in():
    light = 'type="traffic_light"'
    nodes = {"w": (-150, 0), "a": (0, 0, light), "b": (16, 0, light), "e": (150, 0)}
    nodes |= {"n": (0, 150), "s": (16, -150)}
    network, said = mended(net(nodes, ["w=a", "a=b", "b=e", "a=n", "b=s"]), 16, seconds=240)
    assert "2 signal plans now run on one cycle" in said
    simulation, reds = Simulation(network), set()
    for _ in range(200):
        simulation.step(1.0)
        signals = signals_of(simulation)
        reds |= set(signals["lane"][signals["colour"] == Colour.RED].tolist())
    lights = network.lights()
    assert len(set(lights["approach"][np.isin(lights["lane"], list(reds))])) == 4
