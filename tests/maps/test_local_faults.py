"""A fault costs only the metres that have it, and what is open can be driven."""

import math
import re

import numpy as np
import pytest

from benchmarks.connectors import drive_every_connector
from benchmarks.soak import judged_run
from drivengine import RoadEditor, VehicleClass
from drivengine_cli.headless import RunSettings
from drivengine_core.vehicles import BAKED_CLASSES
from tests.maps import rough_maps
from tests.maps.opendrive_texts import lane, lane_at, leads, links, opened, road, section, to_road
from tests.maps.sumo_nets import net

BOTH_WAYS = section(lane(-1), lane(1))
SHORT = 1 << VehicleClass.CAR | 1 << VehicleClass.VAN


def heights(*records):
    lines = (f'<elevation s="{s}" a="{a}" b="{b}"/>' for s, a, b in records)
    return f"<elevationProfile>{''.join(lines)}</elevationProfile>"


def open_metres(network):
    lanes = network.lanes()
    return lanes["length"][lanes["classes"] != 0].sum()


def runs_cleanly(network, cars):
    return judged_run(network, RunSettings(cars, 0, 180, hz=20))["faults"] == []


@pytest.mark.parametrize("side", [1, -1])
def test_a_pavement_that_folds_closes_no_lane(side):
    right, left = (
        lane(it, links(it, it)) + lane(2 * it, kind="sidewalk", width='a="6"') for it in (-1, 1)
    )
    lanes, arc = section(right, left), 8 * math.pi / 2
    editor = opened(
        road("a", lanes, at=(-100, 0, 0), link=to_road("successor", "b")),
        road("b", lanes, length=arc, bend=side / 8, link=to_road("successor", "c")),
        road("c", lanes, at=(8, 8 * side, side * math.pi / 2)),
    )
    network = editor.bake()
    assert network.problems() == []
    assert open_metres(network) == pytest.approx(2 * (200 + arc), abs=2)
    assert runs_cleanly(network, 4)


@pytest.mark.parametrize(
    "records",
    [
        [(0, 0, 15), (0.8, 12, 0)],
        [(0, 12, 0), (299.5, 12, -24)],
        [(0, 12, 0), (150, 12, 20), (150.5, 22, -20), (151, 12, 0)],
    ],
    ids=["start", "end", "middle"],
)
def test_a_spike_in_the_height_is_levelled_and_named(records):
    editor = opened(road("a", BOTH_WAYS, length=300, inner=heights(*records)))
    network = editor.bake()
    assert open_metres(network) == pytest.approx(600, abs=0.1)
    assert network.lane_points()["position"][:, 2] == pytest.approx(12, abs=0.01)
    assert ["its height jumps" in it.message for it in editor.repairs()] == [True]


@pytest.mark.parametrize(("storey", "classes"), [(2.7, SHORT), (3.2, SHORT), (5.0, 15)])
def test_a_car_parks_spiral_is_kept_for_what_fits_under_it(storey, classes):
    turn = math.tau * 70
    spiral = road(
        "a", BOTH_WAYS, length=2 * turn, bend=1 / 70, inner=heights((0, 0, storey / turn))
    )
    network = opened(spiral).bake()
    assert (network.lanes()["classes"] & BAKED_CLASSES).tolist() == [classes] * 2
    assert runs_cleanly(network, 6)


@pytest.mark.parametrize(
    "lanes",
    [
        *(section(lane(-1, width=f'a="{it}"'), lane(1, width=f'a="{it}"')) for it in (1.6, 2.2)),
        section(lane(-1, kind="bidirectional")),
    ],
    ids=["3.2 m", "4.4 m", "one lane for both"],
)
def test_a_narrow_road_carries_traffic_both_ways(lanes):
    editor = opened(road("a", lanes, length=300))
    network = editor.bake()
    assert "too narrow for cars to pass" in editor.repairs()[0].message
    assert np.all(network.lanes()["classes"])
    assert (network.lanes()["is_entry"].sum(), network.lanes()["is_exit"].sum()) == (2, 2)
    assert runs_cleanly(network, 4)


def test_a_lane_that_no_car_fits_into_is_closed_and_its_width_named():
    editor = opened(road("a", section(lane(-1) + lane(-2, width='a="1.5"'))))
    network = editor.bake()
    assert ["only 1.5 m" in it.message for it in editor.repairs()] == [True]
    assert lane_at(network, 50, -4.25)["classes"] == 0
    assert leads(network, (1, -1.75), (99, -1.75))


def test_a_line_that_doubles_back_is_driven_straight_on():
    shape = "14.79,4.17 11.8,3.25 8.74,2.68 4.02,2.25 6.79,2.45 5.81,2.38 -0.1,1.98"
    nodes = {"a": (110, 34), "b": (7, 1), "c": (-100, -5)}
    text = net(nodes, ["a>b", "b>c"])
    for name, line in [
        ("ab_0", "110,34 14.79,4.17"),
        (":b_0_0", shape),
        ("bc_0", "-0.1,1.98 -100,-5"),
    ]:
        text, count = re.subn(f'(<lane id="{name}".*shape=")[^"]*', rf"\g<1>{line}", text)
        assert count == 1
    outcome = drive_every_connector(RoadEditor.from_bytes(text.encode()))
    assert len(outcome.excess) == len(VehicleClass) - 1  # the map is not baked for lorries
    assert outcome.faults() == []


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("made", [rough_maps.document, rough_maps.opendrive, rough_maps.sumo])
def test_on_a_rough_map_every_class_can_drive_all_that_is_open_to_it(made, seed):
    editor = made(seed)
    network = editor.bake()
    assert drive_every_connector(editor).faults() == []
    lanes = network.lanes()
    assert open_metres(network) > 0.9 * lanes["length"].sum()
    said = [it.message for it in editor.repairs() if "closed" in it.message] + network.problems()
    assert said or lanes["classes"].all()
