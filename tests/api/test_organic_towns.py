"""Towns that look grown: what they hold, and that every one can be driven."""

import math
import os
import subprocess
import sys
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from benchmarks.organic import HEADROOM, headrooms, islands, survey
from benchmarks.soak import judged_run
from drivengine import UNREAL, ArgumentError, RoadEditor, VehicleClass
from drivengine.roads import AddRoad, MovementFilter, RemoveMovements
from drivengine_cli.headless import RunSettings

town = cache(RoadEditor.organic_town)


def lanes_of(road):
    section = road.nodes[0].section
    return [slot for slot in section.left + section.right if slot.kind == "lane"]


def angles_between(arms):
    """In degrees."""
    ways = [complex(*arm.direction[:2]) for arm in arms]
    return [abs(np.angle(one / other, deg=True)) for one, other in combinations(ways, 2)]


@pytest.mark.parametrize(
    ("blocks", "seed", "left_hand"),
    [
        *((blocks, seed, seed == 2) for blocks in (1, 2, 3, 4) for seed in (1, 2)),
        (5, 1, False),
        (7, 4, True),
    ],
)
def test_a_town_bakes_clean_and_connected_with_nothing_overlapping(blocks, seed, left_hand):
    editor = town(blocks, seed=seed, left_hand=left_hand)
    report = survey(editor)
    assert report["faults"] == []
    assert editor.bake().left_hand == left_hand
    assert math.isfinite(report["headroom"]) == (blocks >= 4)  # the flyover


def test_the_survey_finds_an_overlap_and_a_lane_with_no_way_on():
    editor = RoadEditor.organic_town(2)
    junction = editor.junction_ids()[0]
    editor.apply(*(RemoveMovements(MovementFilter(junction, it)) for it in (0, 1)))
    assert islands(editor.bake()) > 1
    editor.apply(AddRoad(editor.road(editor.road_ids()[0])))
    assert headrooms(editor).min() < 0.01 < HEADROOM


@pytest.mark.parametrize("blocks", [4, 5, 9])
@pytest.mark.parametrize("seed", range(1, 7))
def test_a_town_of_four_blocks_or_more_has_every_feature(blocks, seed):
    editor = RoadEditor.organic_town(blocks, seed=seed)
    roads = {it: editor.road(it) for it in editor.road_ids()}
    junctions = [editor.junction(it) for it in editor.junction_ids()]
    kinds = {(len(it), round(3.6 * it[0].speed_limit)) for it in map(lanes_of, roads.values())}
    assert kinds == {(4, 60), (2, 50), (2, 30), (1, 30)}
    controls = Counter(it.control for it in junctions)
    assert controls["roundabout"] >= 2
    assert controls["signals"] >= 1
    plain = [it for it in junctions if it.control != "roundabout"]
    assert any(len(it.arms) == 3 for it in plain)
    assert any(angle < 75 for it in plain for angle in angles_between(it.arms))
    for junction in plain:
        limits = {arm: lanes_of(roads[arm.port.road])[0].speed_limit for arm in junction.arms}
        signed = [limit for arm, limit in limits.items() if arm.sign]
        assert max(signed, default=0.0) <= sorted(limits.values())[-2:][0]
        if junction.control == "signals":
            assert max(limits.values()) == pytest.approx(60 / 3.6)
    turns = [max(angles_between(road.nodes)) for road in roads.values()]
    assert np.mean(np.greater(turns, 10)) > 0.3
    assert np.ptp([it.point[2] for it in junctions]) > 8.0
    assert all(road.name for road in roads.values())
    assert 0.6 < (len(roads) - len(junctions) + 2) / blocks**2 < 1.4  # by Euler, the blocks


def test_buses_can_use_most_of_the_main_roads():
    lanes = town(5, seed=1, left_hand=False).bake().lanes()
    main = lanes[~lanes["is_connector"] & (lanes["speed_limit"] > 40 / 3.6)]
    assert (main["classes"] >> VehicleClass.BUS & 1).mean() > 0.7


def test_the_command_line_makes_the_same_bytes_from_the_same_seed(tmp_path):
    path = tmp_path / "town.json"
    arguments = ["town", "--style", "organic", "--blocks", "4", "--seed", "2", "--left-hand"]
    subprocess.run(
        [sys.executable, "-m", "drivengine_cli", *arguments, "-o", path],
        check=True,
        env=os.environ | {"PYTHONHASHSEED": "77"},
    )
    assert path.read_bytes() == town(4, seed=2, left_hand=True).to_bytes()
    assert path.read_bytes() == town(4, seed=2, left_hand=True, frame=UNREAL).to_bytes()
    assert path.read_bytes() != town(4, seed=3, left_hand=True).to_bytes()
    assert RoadEditor.from_bytes(path.read_bytes()).to_bytes() == path.read_bytes()


@pytest.mark.parametrize("blocks", [0, 101])
def test_a_size_out_of_range_is_refused(blocks):
    with pytest.raises(ArgumentError, match="1 to 100 blocks"):
        RoadEditor.organic_town(blocks)


@pytest.mark.parametrize(("seed", "left_hand"), [(1, False), (2, True)])
def test_a_short_run_is_clean(seed, left_hand):
    network = town(4, seed=seed, left_hand=left_hand).bake()
    assert judged_run(network, RunSettings(80, 15, 30.0, seed))["faults"] == []
