from itertools import pairwise

import numpy as np
import pytest
from api_scenes import ONE_WAY, cars_of, crossroads, editor_of, events_of, road, signals_of
from streamed import FRAMES, Game, loaded, split_town, town, viewer

from drivengine import (
    ArgumentError,
    Blocker,
    Cause,
    Colour,
    EventKind,
    LanePlace,
    Ranges,
    RegionState,
    RoadEditor,
    RouteState,
    Simulation,
    UnknownIdError,
)
from drivengine.host import RegionStreamer, SignalDirector
from drivengine.roads import AddJunction, AddRoad, AttachRoad, Junction, Port

WANTED, UNWANTED = EventKind.REGION_WANTED, EventKind.REGION_UNWANTED
SOUTH_WEST, NORTH_WEST, MIDDLE, NORTH_EAST = 1, 3, 5, 9
HOME, FAR = (60, 118.25, 0), (540, 598.25, 0)


def place(point):
    return town().nearest_lane(point, 1)


def streamed(ids=(), **rest):
    return loaded(*split_town(), ids, **rest)


def joined_roads(*ends, gap=0):
    """One-way roads along the x axis from each end to the next, with junctions between."""
    spans = pairwise(ends)
    editor = editor_of(*(road((a + gap, 0), (b - gap, 0), section=ONE_WAY) for a, b in spans))
    for number, x in enumerate(ends[1:-1], 1):
        (junction,) = editor.apply(AddJunction(Junction((x, 0, 0))))
        ports = Port(number, "end"), Port(number + 1, "start")
        editor.apply(*(AttachRoad(port, junction) for port in ports))
    return editor


@pytest.mark.parametrize("name", FRAMES)
def test_regions_are_wanted_round_a_viewer_and_ahead_of_it_with_hysteresis(name):
    frame, point, _ = FRAMES[name]
    metre, game = frame.units_per_metre, Game(streamed(frame=frame))
    game.sim.set_ranges(Ranges(inner=10 * metre, bodies=10 * metre, outer=40 * metre))

    def look(east, speed=0):
        game.events = []
        velocity = np.subtract(point(speed, 0), point(0, 0))
        game.sim.write_viewers(viewer(point(east, 100), velocity))
        game.run(2)
        return game.regions(WANTED), game.regions(UNWANTED)

    look(100)
    assert [it for it in range(1, 10) if game.sim.region_state(it).is_wanted] == [SOUTH_WEST]
    assert game.sim.region_state(SOUTH_WEST) == RegionState(is_wanted=True, is_loaded=False)
    assert look(215) == ([4], [])  # its roads begin at 254
    assert look(170) == look(215) == ([], [])
    assert look(100) == ([], [4])
    assert look(100, speed=25) == ([4], [])
    game.sim.load_region(split_town()[1][NORTH_EAST])
    assert game.sim.region_state(NORTH_EAST) == RegionState(is_wanted=False, is_loaded=True)


def test_a_viewer_that_jumps_does_not_ask_for_all_the_roads_between():
    editor = editor_of(*(road((x, 0), (x + 200, 0)) for x in range(0, 6000, 300)))
    manifest, regions = editor.bake().split()
    game = Game(Simulation(manifest), regions.get)
    game.sim.set_ranges(Ranges(inner=10, bodies=10, outer=200))
    game.sim.write_viewers(viewer((300, 0, 0)))
    game.sim.populate(5)
    game.run(3)
    game.streamer = None  # a slow host, which has yet to evict the old roads
    game.sim.write_viewers(viewer((4500, 0, 0)))
    game.run(3)
    assert {1, 16} < set(game.regions(WANTED))
    assert not set(game.regions(WANTED)) & set(range(7, 12))


def test_the_streamer_waits_for_bytes_and_changes_one_region_a_frame():
    regions, ready, simulation = split_town()[1], set(), streamed()
    game = Game(simulation, lambda region: regions[region] if region in ready else None)
    simulation.write_viewers(viewer((300, 300, 0)))
    game.run(1)
    assert game.regions(WANTED)[0] == MIDDLE
    assert (game.streamer.pending, simulation.resident_bytes()) == (9, 0)
    ready |= set(regions) - {MIDDLE}
    for count in range(1, 9):
        game.run(0.1)
        assert sum(simulation.region_state(it).is_loaded for it in regions) == count
    simulation.evict_region(SOUTH_WEST)  # it is asked for again
    game.run(0.1)
    assert simulation.region_state(SOUTH_WEST).is_loaded
    simulation.write_viewers(viewer((9000, 0, 0))[:0])
    game.run(1)
    assert (game.streamer.pending, simulation.resident_bytes()) == (0, 0)
    with pytest.raises(ArgumentError, match="manifest"):
        RegionStreamer(Simulation(town()), regions.get)


def test_wanderers_keep_off_the_lanes_that_lead_only_to_unloaded_roads():
    game = Game(streamed([1, 2, 4]))
    game.sim.populate(80)
    game.run(180)
    game.assert_clean()
    x, y = np.concatenate([cars["position"] for cars in game.frames])[:, :2].T
    assert max(x.max(), y.max()) < 495
    assert not ((x > 256) & (y > 256)).any()
    assert min(np.ptp([cars["position"] for cars in game.frames[-900:]], axis=0).max(axis=1)) > 50


@pytest.mark.parametrize("gap", [0, 12], ids=["touching", "connector"])
@pytest.mark.parametrize("offset", [-20, 20], ids=["near junction", "far junction"])
def test_cars_stop_before_the_edge_and_go_on_when_the_road_comes(gap, offset):
    network = joined_roads(0, 300 + offset, 580, gap=gap).bake()
    manifest, regions = network.split(300)
    game = Game(loaded(manifest, regions, [1]))
    cars = [game.sim.spawn(network.nearest_lane((x, 0, 0), 5), speed=12) for x in (100, 60, 20)]
    game.run(60)
    states = cars_of(game.sim)
    assert (np.abs(states["speed"]) < 0.1).all()
    assert 250 < states["position"][:, 0].max() + 2.2 < 300 + offset - gap
    assert len(game.sim.junction_members()) == 0
    assert game.sim.region_state(2).is_wanted
    game.sim.load_region(regions[2])
    game.run(60)
    game.assert_clean()
    assert [(it.car, it.cause) for it in game.events if it.has_cause] == [
        (car, Cause.OPEN_END) for car in cars
    ]


def test_a_long_road_has_traffic_though_it_leads_only_to_unloaded_ones():
    manifest, regions = joined_roads(*range(0, 12_001, 2000), gap=12).bake().split()
    game = Game(Simulation(manifest), regions.get)
    game.sim.write_viewers(viewer((4900, 0, 0)))
    game.sim.populate(8)
    game.run(10)
    assert game.sim.stats().cars == 8
    assert not game.sim.region_state(len(regions)).is_loaded


def test_an_eviction_removes_ambient_cars_and_the_others_wait_and_rejoin():
    game = Game(streamed(range(1, 10)))
    own = game.sim.spawn(place((300, 358.25, 0)))
    game.sim.populate(200)
    manifest, before = game.sim.manifest, cars_of(game.sim)
    there = [it.car for it in before if manifest.region_of(it.lane) == MIDDLE and it.car != own]
    game.sim.set_protected(kept := there.pop(), True)
    game.sim.evict_region(MIDDLE)
    removed = [(it.car, it.cause) for it in events_of(game.sim) if it.has_cause]
    assert removed == [(car, Cause.REGION_EVICTED) for car in there] != []
    game.run(30)
    for car in (own, kept):
        assert not game.sim.state_of(car).has_lane
        assert game.sim.route_state(car) == RouteState.WAITING_FOR_ROADS
    assert game.sim.region_state(MIDDLE) == RegionState(is_wanted=True, is_loaded=False)
    game.sim.load_region(split_town()[1][MIDDLE])
    game.run(3)
    for car in (own, kept):
        assert game.sim.state_of(car).has_lane
        assert game.sim.state_of(car).speed > 1
    game.assert_clean()


@pytest.mark.parametrize("seed", [1, 2])
def test_traffic_stays_clean_while_regions_are_evicted_at_random(seed):
    rng, regions = np.random.default_rng(seed), split_town()[1]
    game = Game(streamed(regions, seed=seed))
    game.sim.populate(400)
    for _ in range(16):
        region = int(rng.integers(1, 10))
        if game.sim.region_state(region).is_loaded and rng.random() < 0.6:
            game.sim.evict_region(region)
        else:
            game.sim.load_region(regions[region])
        game.run(4)
        cars = game.frames[-1]
        assert cars["has_lane"].all()
        assert np.isin(cars["lane"], game.sim.lanes()["lane"]).all()
    game.assert_clean()


@pytest.mark.parametrize(
    "preloaded", [[SOUTH_WEST], [SOUTH_WEST, NORTH_EAST]], ids=["into", "through"]
)
def test_a_route_waits_for_its_regions_and_then_arrives(preloaded):
    regions, is_ready = split_town()[1], []
    game = Game(streamed(preloaded), lambda region: regions[region] if is_ready else None)
    car = game.sim.spawn(place(HOME), speed=8)
    assert game.sim.route_state(car) == RouteState.WANDERING
    game.sim.set_destination(car, place(FAR))
    game.run(60)
    assert game.sim.route_state(car) == RouteState.WAITING_FOR_ROADS
    assert game.sim.readiness(car).blocker == Blocker.NO_ROUTE
    assert abs(game.sim.state_of(car).speed) < 0.1
    assert game.sim.region_state(NORTH_EAST).is_wanted
    is_ready.append(True)
    assert game.run(5, lambda: game.sim.route_state(car) == RouteState.UNDER_WAY)
    assert game.run_to_an_end(car) == [EventKind.ARRIVED]
    assert game.sim.route_state(car) == RouteState.PARKED
    assert game.sim.state_of(car).position == pytest.approx(FAR, abs=1.5)
    game.run(2)
    assert not game.sim.region_state(SOUTH_WEST).is_loaded
    game.assert_clean()


def test_a_route_outlasts_the_eviction_of_its_goal_and_of_the_way_there():
    regions = split_town()[1]
    game = Game(streamed(regions), regions.get)
    car = game.sim.spawn(place(HOME))
    game.sim.set_destination(car, place(FAR))
    game.run(5)
    for region in range(2, 10):
        game.sim.evict_region(region)
    assert game.sim.route_state(car) == RouteState.WAITING_FOR_ROADS
    assert game.run_to_an_end(car) == [EventKind.ARRIVED]


def test_routes_end_as_they_do_on_the_whole_network(shared_maps):
    path = next(shared_maps.rglob("multi_intersections.xodr*"))
    network = RoadEditor.from_bytes(path.read_bytes()).bake()
    (manifest, regions), ends = network.split(60), set()
    for seed in range(8):
        start, goal = network.random_place(seed), network.random_place(100 + seed)
        game = Game(loaded(manifest, regions, [manifest.region_of(start.lane)]), regions.get)
        car = game.sim.spawn(start)
        game.sim.set_destination(car, goal, stop=False)
        expected = EventKind.ARRIVED if network.route(start, goal) else EventKind.NO_ROUTE
        assert game.run_to_an_end(car, 600) == [expected], seed
        ends.add(expected)
    assert EventKind.ARRIVED in ends


def test_no_route_comes_when_there_is_none_and_without_loading_the_map():
    editor = joined_roads(*range(0, 3001, 300), gap=12)
    (island,) = editor.apply(AddRoad(road((400, 100), (500, 100))))
    network = editor.bake()
    manifest, regions = network.split()
    start, behind = (network.nearest_lane((x, 0, 0), 5) for x in (700, 100))
    for goal in (behind, network.nearest_lane((450, 100, 0), 5), LanePlace(island << 26 | 99, 0)):
        game = Game(loaded(manifest, regions, [manifest.region_of(start.lane)]), regions.get)
        car = game.sim.spawn(start)
        game.sim.set_destination(car, goal)
        assert game.run_to_an_end(car, 5) == [EventKind.NO_ROUTE]
        assert game.sim.route_state(car) == RouteState.WANDERING
        assert max(game.regions(WANTED)) < 6


def test_a_bad_destination_in_an_unloaded_region_is_refused():
    simulation, lanes = streamed([SOUTH_WEST]), town().lanes()
    car = simulation.spawn(place(HOME))
    with pytest.raises(ArgumentError, match="inside a junction"):
        simulation.set_destination(car, LanePlace(lanes["lane"][lanes["is_connector"]][-1], 0))
    with pytest.raises(UnknownIdError, match="no lane"):
        simulation.set_destination(car, LanePlace(9999 << 26, 0))
    assert simulation.route_state(car) == RouteState.WANDERING


def test_a_destination_outlasts_a_change_to_streamed_roads_and_back():
    manifest, regions = split_town()
    game = Game(Simulation(town()))
    car = game.sim.spawn(place(HOME))
    game.sim.set_destination(car, place(FAR))
    game.sim.set_network(manifest)
    game.run(2)
    assert game.sim.route_state(car) == RouteState.WAITING_FOR_ROADS
    game.sim.load_region(regions[SOUTH_WEST])
    game.sim.set_network(town())
    assert game.run_to_an_end(car) == [EventKind.ARRIVED]
    assert sorted(game.regions(WANTED)) == sorted(game.regions(UNWANTED))


def test_streamed_lights_show_what_the_whole_networks_do():
    regions, whole, simulation, shown = split_town()[1], Simulation(town()), streamed(), {}
    director = SignalDirector(simulation)
    for lane in town().lights()["lane"].tolist():
        director.add_light(lane, lambda colour, lane=lane: shown.__setitem__(lane, colour))
    for come, gone in [(MIDDLE, 2), (SOUTH_WEST, 2), (NORTH_WEST, MIDDLE), (MIDDLE, SOUTH_WEST)]:
        simulation.evict_region(gone)
        simulation.load_region(regions[come])
        for _ in range(13):
            whole.step(1)
            simulation.step(1)
            director.update()
        lights, expected = simulation.lights(), signals_of(whole)
        is_loaded = np.isin(expected["lane"], lights["lane"])
        assert np.array_equal(lights, town().lights()[is_loaded])
        assert np.array_equal(signals_of(simulation), expected[is_loaded])
        assert [shown[lane] for lane in lights["lane"]] == expected["colour"][is_loaded].tolist()
    assert director.unmatched == 0


def test_a_train_can_be_announced_before_its_crossing_is_loaded():
    manifest, regions = crossroads("rail_crossing").bake().split(100)
    game = Game(Simulation(manifest))
    game.sim.announce_train(5, arrives_in=16, duration=20)
    with pytest.raises(ArgumentError, match="rail crossing"):
        game.sim.announce_train(1, arrives_in=16, duration=20)
    game.run(10)
    for data in regions.values():
        game.sim.load_region(data)
    game.run(1)
    assert set(signals_of(game.sim)["colour"]) == {Colour.RED}


def test_queries_see_what_is_loaded():
    simulation = streamed([SOUTH_WEST])
    home, near = place(HOME), place((180, 238.25, 0))
    assert simulation.nearest_lane(HOME, 1) == home
    assert simulation.nearest_lane(FAR, 100) is None
    assert simulation.route(home, near) == town().route(home, near)
    assert simulation.lane_pair(HOME, 0, 5) == town().lane_pair(HOME, 0, 5)
    assert simulation.pose_of(near) == town().pose_of(near)
    drawn = [simulation.random_place(seed).lane for seed in range(30)]
    assert {simulation.manifest.region_of(lane) for lane in drawn} == {SOUTH_WEST}
    with pytest.raises(UnknownIdError, match="no lane"):
        simulation.route(home, place(FAR))
