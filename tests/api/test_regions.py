import zlib

import numpy as np
import pytest
from api_scenes import crossroads, editor_of, road
from streamed import FRAMES, loaded, split_town, town

from drivengine import ArgumentError, Manifest, MapError, RoadEditor, Simulation, UnknownIdError


@pytest.mark.parametrize("name", FRAMES)
def test_each_lane_is_in_one_region_whose_bounds_cover_it(name):
    frame = FRAMES[name][0]
    network = town().in_frame(frame)
    manifest, regions = network.split(250 * frame.units_per_metre)
    assert (manifest.to_bytes(), regions) == (split_town()[0].to_bytes(), split_town()[1])
    manifest, points, seen = (
        Manifest.from_bytes(manifest.to_bytes(), frame=frame),
        network.lane_points(),
        [],
    )
    for region, (low, high) in manifest.regions().tolist():
        lanes = loaded(manifest, regions, [region], frame=frame).lanes()["lane"]
        assert {manifest.region_of(lane) for lane in lanes} == {region}
        own = points["position"][np.isin(points["lane"], lanes)]
        assert ((own >= low - 1e-6) & (own <= high + 1e-6)).all()
        assert (high - low).max() < 400 * frame.units_per_metre
        seen += lanes.tolist()
    assert sorted(seen) == network.lanes()["lane"].tolist()
    assert manifest.region_of(5) is manifest.region_of(1 << 70) is None


def test_a_second_bake_of_a_document_gives_the_same_bytes():
    (one, ours), (other, theirs) = (crossroads().bake().split(100) for _ in range(2))
    assert (one.to_bytes(), ours) == (other.to_bytes(), theirs)


def test_an_empty_network_has_no_regions():
    manifest, regions = RoadEditor().bake().split()
    simulation = Simulation(manifest)
    simulation.step(0.1)
    assert (regions, len(manifest.regions()), len(simulation.lanes())) == ({}, 0, 0)


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 1]) + data[index + 1 :]


def resealed(data):
    return data[:16] + zlib.crc32(data[20:]).to_bytes(4, "little") + data[20:]


def test_bad_bytes_are_refused_and_change_nothing():
    manifest, regions = split_town()
    simulation, good = loaded(manifest, regions, [1]), regions[2]
    simulation.populate(20)
    before = simulation.state_hash(), simulation.road_revision, simulation.resident_bytes()
    first_id = int(loaded(manifest, regions, [2]).lanes()["lane"][0]).to_bytes(8, "little")
    refusals = {
        b"": "not a region",
        manifest.to_bytes(): "but a manifest",
        good[:12]: "damaged",
        good[:-1]: "damaged",
        good + b"\0": "damaged",
        flipped(good, len(good) // 2): "checksum",
        flipped(good, 30): "checksum",
        flipped(good, 8): "another version",
        flipped(good, 12): "another version",
        resealed(flipped(good, good.index(first_id) + 6)): "malformed",
        town().split(150)[1][2]: "from bake",
        editor_of(road((0, 0), (99, 0))).bake().split()[1][1]: "from bake",
    }
    for data, complaint in refusals.items():
        with pytest.raises(MapError, match=complaint):
            simulation.load_region(data)
    with pytest.raises(ArgumentError, match="bytes"):
        simulation.load_region("region")
    for call in (simulation.evict_region, simulation.region_state):
        for region in (0, 10):
            with pytest.raises(UnknownIdError, match="region"):
                call(region)
    assert before == (
        simulation.state_hash(),
        simulation.road_revision,
        simulation.resident_bytes(),
    )
    for data in (good, manifest.to_bytes()[:-3], flipped(manifest.to_bytes(), 99)):
        with pytest.raises(MapError, match="manifest"):
            Manifest.from_bytes(data)


def test_calls_for_the_other_kind_of_simulation_say_so():
    manifest, regions = split_town()
    with pytest.raises(ArgumentError, match="whole network"):
        Simulation(town()).load_region(regions[1])
    with pytest.raises(ArgumentError, match="streamed"):
        Simulation(manifest).network.lanes()
    for size in (0, float("nan"), 1e6):
        with pytest.raises(ArgumentError, match="size"):
            town().split(size)
