import math

import numpy as np
import pytest
from api_scenes import ONE_WAY, TWO_WAY, arc, editor_of, lane, road
from streamed import FRAMES, town

from drivengine import Area, ArgumentError, LanePlace, Simulation, UnknownIdError, VehicleClass
from drivengine.roads import CrossSection


@pytest.mark.parametrize("name", FRAMES)
def test_a_pose_is_where_a_car_is_put(name):
    frame, point, yaw = FRAMES[name]
    network = editor_of(arc(100, 90, TWO_WAY)).bake().in_frame(frame)
    metre, angle = frame.units_per_metre, math.radians(30)
    expected = point(101.75 * math.cos(angle), 101.75 * math.sin(angle))
    place = network.nearest_lane(expected, metre)
    pose = network.pose_of(place)
    assert pose.position == pytest.approx(expected, abs=0.02 * metre)
    assert pose.yaw == pytest.approx(yaw(120), rel=0.01)
    simulation = Simulation(network, frame=frame)
    assert simulation.state_of(simulation.spawn(place)).position == pytest.approx(pose.position)
    end = LanePlace(place.lane, network.lanes()["length"].max())
    assert network.pose_of(end).position == pytest.approx(point(0, 101.75), abs=0.02 * metre)
    with pytest.raises(ArgumentError, match="beyond"):
        network.pose_of(LanePlace(place.lane, 200 * metre))
    with pytest.raises(UnknownIdError):
        network.pose_of(LanePlace(1, 0))


@pytest.mark.parametrize("name", FRAMES)
def test_a_lane_pair_goes_by_the_heading(name):
    frame, point, yaw = FRAMES[name]
    network, metre = town().in_frame(frame), frame.units_per_metre
    for east, heading, along, against in [(60, 10, 114.75, 121.75), (100, 170, 121.75, 118.25)]:
        pair = network.lane_pair(point(east, 114), yaw(heading), 10 * metre)
        for place, north in ((pair.along, along), (pair.against, against)):
            assert network.pose_of(place).position == pytest.approx(point(east, north), abs=1e-3)
    assert network.lane_pair(point(60, 114), yaw(180), 3 * metre) is None


def test_only_a_lane_abreast_and_on_the_same_deck_opposes():
    def against(*others):
        roads = [road(*ends, section=ONE_WAY) for ends in [((0, 0), (200, 0)), *others]]
        network = editor_of(*roads).bake()
        found = network.lane_pair((100, 0, 0), 0, 5).against
        return found and network.pose_of(found).position

    side_street, twin = ((104, 4), (104, 99)), ((200, 12), (0, 12))
    assert against() is against(side_street) is against(((200, 12, 8), (0, 12, 8))) is None
    assert against(side_street, twin) == pytest.approx((100, 13.75, 0))


def test_random_places_are_even_repeatable_and_by_class():
    buses = CrossSection(right=(lane(1, classes=("bus",)),))
    roads = [
        road((0, y), (x, y), section=it)
        for x, y, it in [(100, 0, ONE_WAY), (300, 50, ONE_WAY), (400, 99, buses)]
    ]
    network = editor_of(*roads).bake()
    places = [network.random_place(seed) for seed in range(600)]
    assert places[:9] == [network.random_place(seed) for seed in range(9)]
    x, y, _ = np.transpose([network.pose_of(it).position for it in places])
    assert (y < 60).all()
    shares = [(y < 9).mean(), *(np.histogram(x[y > 9], 3, (0, 300))[0] / 600)]
    assert shares == pytest.approx([0.25] * 4, abs=0.06)
    bus_lane = Area((200, 99, 0), 20)
    assert network.random_place(1, bus_lane) is None
    assert network.random_place(1, bus_lane, VehicleClass.BUS) is not None
    with pytest.raises(ArgumentError, match="seed"):
        network.random_place(-1)


@pytest.mark.parametrize("name", FRAMES)
def test_random_places_fill_an_area_and_keep_out_of_junctions(name):
    frame, point, _ = FRAMES[name]
    network, metre = town().in_frame(frame), frame.units_per_metre
    area = Area(point(120, 120, 1), 40 * metre, 3 * metre)
    places = [network.random_place(seed, area) for seed in range(100)]
    distances = [math.dist(network.pose_of(it).position, point(120, 120)) / metre for it in places]
    assert 14 < min(distances) < 18 < 38 < max(distances) < 40.001
    assert len({it.lane for it in places}) > 13
    assert network.random_place(1, Area(point(120, 120, 5), 40 * metre, 3 * metre)) is None
