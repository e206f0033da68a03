import math
from itertools import pairwise, permutations

import numpy as np
import pytest
from api_scenes import centre_lines, distances_to, editor_of, lane, quick, road, segments
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra
from shapely import LineString

from drivengine import UNREAL, LanePlace, RoadEditor, Rule, VehicleClass
from drivengine.roads import AddJunction, AddRoad, AttachRoad, CrossSection, Junction, Port


@pytest.fixture(scope="module")
def town():
    return RoadEditor.grid_town(2).bake()


@pytest.fixture(scope="module")
def town_with_flyover():
    editor = RoadEditor.grid_town(2)
    editor.apply(AddRoad(road((-90, -40, 0), (100, 130, 8), (300, 90, 0))))
    return editor.bake()


@quick
@given(st.integers(0, 10_000), st.sampled_from([0.5, 3.0, 20.0, 500.0]))
def test_nearest_lane_agrees_with_brute_force(town_with_flyover, seed, within):
    network, rng = town_with_flyover, np.random.default_rng(seed)
    points = network.lane_points()
    pieces = segments(points)
    for point in rng.choice(points["position"], 20) + rng.normal(0, min(within, 30), (20, 3)):
        least = distances_to(point, *pieces).min()
        place = network.nearest_lane(point, within)
        if place is None:
            assert least > within - 0.01
        else:
            line = points[points["lane"] == place.lane]
            found = [np.interp(place.distance, line["distance"], it) for it in line["position"].T]
            assert math.dist(found, point) == pytest.approx(least, abs=0.02, rel=0.005)
            assert least < within + 0.01


def test_a_bus_lane_is_found_and_routed_for_buses_only():
    section = CrossSection(right=(lane(1), lane(2, classes=("bus",))))
    network = editor_of(road((0, 0), (200, 0), section=section)).bake()
    general, reserved = network.lanes()["lane"].tolist()
    assert network.nearest_lane((50, -5.25, 0), 9).lane == general
    assert network.nearest_lane((50, -5.25, 0), 9, VehicleClass.BUS).lane == reserved
    ends = LanePlace(general, 0), LanePlace(reserved, 150)
    assert network.route(*ends) is None
    assert network.route(*ends, VehicleClass.BUS).lanes == (general, reserved)
    assert network.route(LanePlace(reserved, 0), LanePlace(reserved, 150)) is None


def test_an_empty_network_finds_nothing():
    network = RoadEditor().bake()
    assert network.nearest_lane((0, 0, 0), 1000) is None
    tables = network.lanes, network.lane_points, network.lights, network.surface, network.markings
    assert not any(len(table()) for table in tables)


def test_routes_agree_with_dijkstra_over_a_graph_rebuilt_from_the_geometry(town):
    lanes, lines = town.lanes(), list(centre_lines(town).values())
    index = {number: row for row, number in enumerate(lanes["lane"].tolist())}
    starts, ends = (np.array([line["position"][end] for line in lines]) for end in (0, -1))
    whole = np.array(
        [town.route(LanePlace(it.lane, 0), LanePlace(it.lane, it.length)).seconds for it in lanes]
    )
    roads = ~lanes["is_connector"]
    assert whole[roads] == pytest.approx((lanes["length"] / lanes["speed_limit"])[roads])
    assert (whole >= lanes["length"] / lanes["speed_limit"] - 1e-9).all()

    def apart(these, those):
        return np.linalg.norm(these[:, None] - those, axis=2)

    beside = np.isclose(apart(starts, starts), 3.5) & np.isclose(apart(ends, ends), 3.5)
    beside &= roads & roads[:, None]
    one, other = lanes["lane"][np.argwhere(beside)[0]]
    across = town.route(LanePlace(one, 0), LanePlace(other, 50))
    change = across.seconds - town.route(LanePlace(one, 0), LanePlace(one, 50)).seconds
    assert across.lanes == (one, other)
    assert change > 0
    costs = (apart(ends, starts) < 0.01) * whole[:, None] + beside * change
    reference = dijkstra(costs)
    for start, goal in np.random.default_rng(1).choice(np.flatnonzero(roads), (300, 2)):
        places = LanePlace(lanes[start].lane, 0), LanePlace(lanes[goal].lane, lanes[goal].length)
        route = town.route(*places)
        rows = [index[number] for number in route.lanes]
        assert (rows[0], rows[-1]) == (start, goal)
        assert all(costs[step] > 0 for step in pairwise(rows))
        assert sum(costs[step] for step in pairwise(rows)) == pytest.approx(reference[start, goal])
        assert route.seconds == pytest.approx(reference[start, goal] + whole[goal])


@pytest.mark.parametrize(("direct_limit", "quicker"), [(3.0, 3), (14.0, 2)])
def test_the_quicker_road_wins_over_the_shorter(direct_limit, quicker):
    def one_way(*points, limit=14.0):
        return road(*points, section=CrossSection(right=(lane(1, speed_limit=limit),)))

    editor = editor_of(
        one_way((-100, 0), (-15, 0)),
        one_way((15, 0), (285, 0), limit=direct_limit),
        one_way((15, 15), (150, 120), (285, 15)),
        one_way((315, 0), (400, 0)),
    )
    editor.apply(
        AddJunction(Junction((0, 0, 0))),
        AddJunction(Junction((300, 0, 0))),
        *(AttachRoad(Port(*port), 5) for port in [(1, "end"), (2, "start"), (3, "start")]),
        *(AttachRoad(Port(*port), 6) for port in [(2, "end"), (3, "end"), (4, "start")]),
    )
    network = editor.bake()
    sources = dict(network.lanes()[["lane", "source"]].tolist())
    start, goal = (network.nearest_lane((east, 0, 0), 3) for east in (-90, 390))
    assert [sources[it] for it in network.route(start, goal).lanes] == [1, 5, quicker, 6, 4]
    assert network.route(goal, start) is None


def test_a_goal_behind_the_start_is_reached_round_the_block(town):
    number = town.nearest_lane((60, 118, 0), 1).lane
    route = town.route(LanePlace(number, 60), LanePlace(number, 30))
    assert route.lanes[0] == route.lanes[-1] == number
    assert len(route.lanes) >= 9


def test_a_forbidden_lane_change_is_no_edge():
    section = CrossSection(right=(lane(1, change_right=False), lane(2)))
    network = editor_of(road((0, 0), (200, 0), section=section)).bake()
    left, right = network.lanes()["lane"].tolist()
    assert network.route(LanePlace(left, 0), LanePlace(right, 150)) is None
    assert network.route(LanePlace(right, 0), LanePlace(left, 150)).lanes == (right, left)


def test_a_connector_names_its_approach_and_its_rule(town):
    lanes, lines = town.lanes(), centre_lines(town)
    connectors = lanes[lanes["is_connector"]]
    for connector, approach in connectors[["lane", "approach"]].tolist():
        assert math.dist(lines[approach]["position"][-1], lines[connector]["position"][0]) < 0.02
    signalled = connectors["lane"][connectors["rule"] == Rule.SIGNAL]
    assert len(signalled) > 0
    assert signalled.tolist() == town.lights()["lane"].tolist()


def test_connectors_that_cross_conflict_where_they_cross(town):
    lanes, lines = town.lanes(), centre_lines(town)
    conflicts = town.conflicts()
    zones = {(it["lane"], it["other"]): it for it in conflicts}
    paths = {
        lane: LineString(lines[lane]["position"]) for lane in lanes["lane"][lanes["is_connector"]]
    }
    approach = dict(lanes[["lane", "approach"]].tolist())
    crossings = [
        (own, other)
        for own, other in permutations(paths, 2)
        if approach[own] != approach[other] and paths[own].crosses(paths[other])
    ]
    assert len(crossings) > 20
    for own, other in crossings:
        zone, meeting = zones[own, other], paths[own].intersection(paths[other]).centroid
        assert zone["enter"] - 0.1 <= paths[own].project(meeting) <= zone["leave"] + 0.1
        assert not (zone["gives_way"] and zones[other, own]["gives_way"])
    assert town.in_frame(UNREAL).conflicts()["leave"] == pytest.approx(100 * conflicts["leave"])
