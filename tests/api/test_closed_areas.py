import numpy as np
import pytest
from api_scenes import cars_of, editor_of, lane, road
from streamed import FRAMES, Game, loaded, split_town, town

from drivengine import Area, ArgumentError, EventKind, RoadEditor, Simulation, UnknownIdError
from drivengine.roads import CrossSection, MoveJunction, Node, Road

SQUARE = Area((300, 300, 0), 100)  # four junctions, and the mouths of the eight roads to them


def inside(cars, area=SQUARE):
    return np.linalg.norm(cars["position"] - area.centre, axis=1) < area.radius


def assert_all_move(game):
    """Over the last 100 s."""
    assert np.ptp([cars["position"] for cars in game.frames[-1000:]], axis=0).max(axis=1).min() > 30


@pytest.mark.parametrize(
    ("area", "cars", "seed"),
    [(SQUARE, 300, 1), (Area((240, 240, 0), 5), 300, 2), (Area((60, 0, 0), 10), 300, 3)],
    ids=["square", "junction", "road on the edge"],
)
def test_cars_drive_out_of_a_closed_area_and_stay_out_until_it_opens(area, cars, seed):
    game = Game(Simulation(town(), seed=seed))
    game.sim.populate(cars)
    game.run(30)
    assert any(inside(it, area).any() for it in game.frames)
    closure = game.sim.close_area(area)
    game.run(240)
    assert not any(inside(it, area).any() for it in game.frames[-1200:])
    assert_all_move(game)
    game.sim.open_area(closure)
    assert game.run(90, lambda: inside(game.frames[-1], area).any())
    game.assert_clean()
    assert game.count(EventKind.CAR_REMOVED) == 0


def test_a_car_that_had_planned_through_it_goes_round_and_one_sent_into_it_arrives():
    game = Game(Simulation(town()))
    start, beyond, within = (town().nearest_lane((x, 238.25, 0), 1) for x in (160, 540, 300))
    car = game.sim.spawn(start)
    game.sim.set_destination(car, beyond)
    game.run(0.3)
    through, area = game.sim.route(start, beyond), Area((420, 240, 0), 20)
    game.sim.close_area(area)
    around = game.sim.route(start, beyond)
    assert through.seconds < around.seconds < 3 * through.seconds
    assert game.run_to_an_end(car) == [EventKind.ARRIVED]
    assert not any(inside(it, area).any() for it in game.frames)
    game.sim.close_area(SQUARE)
    assert game.sim.route(beyond, within).seconds < 200
    game.sim.set_destination(car, within)
    assert game.run_to_an_end(car) == [EventKind.ARRIVED]
    game.assert_clean()


def test_cars_change_lanes_before_a_closed_one():
    two, shoulder = (lane(1), lane(2)), lane(3, speed_limit=5.0, classes=())
    sections = [
        (0, two),
        (300, two),
        (320, (*two, shoulder)),
        (400, (*two, shoulder)),
        (420, two),
        (600, two),
    ]
    nodes = tuple(Node((x, 0, 0), CrossSection(right=slots)) for x, slots in sections)
    network, area = editor_of(Road(nodes)).bake(), Area((360, -1.75, 0), 1.5)
    game = Game(Simulation(network))
    game.sim.close_area(area)
    for x in (20, 60, 100):
        for y in (-1.75, -5.25):
            assert game.sim.spawn(network.nearest_lane((x, y, 0), 1), speed=10)
    game.run(120)
    assert not any(inside(it, area).any() for it in game.frames)
    assert game.sim.stats().cars == 0
    game.assert_clean()


@pytest.mark.parametrize("name", FRAMES)
def test_an_area_with_a_height_closes_one_deck(name):
    frame, point, _ = FRAMES[name]
    network = editor_of(road((-99, 0), (99, 0)), road((0, -99, 8), (0, 99, 8))).bake()
    simulation, metre = Simulation(network, frame=frame), frame.units_per_metre
    simulation.close_area(Area(point(0, 0, 8), 10 * metre, 4 * metre))
    simulation.populate(8)
    sources = dict(network.lanes()[["lane", "source"]].tolist())
    assert {sources[it] for it in cars_of(simulation)["lane"]} == {1}


def test_a_closure_outlasts_edits_and_streaming():
    def is_closed(simulation, area):
        return simulation.random_place(1, area) is None

    editor, area = RoadEditor.grid_town(2), Area((60, 120, 0), 15)
    simulation = Simulation(editor.bake())
    closure = simulation.close_area(area)
    editor.apply(MoveJunction(5, (122, 121, 0)))
    simulation.set_network(editor.bake())
    assert is_closed(simulation, area)
    manifest, regions = split_town()
    simulation.set_network(manifest)
    simulation.load_region(regions[1])
    assert is_closed(simulation, area)
    simulation.open_area(closure)
    assert not is_closed(simulation, area)


def test_the_registry_is_bounded_and_ids_are_not_reused():
    simulation = loaded(*split_town(), [1])
    closures = [simulation.close_area(Area((x, 0, 0), 1)) for x in range(64)]
    with pytest.raises(ArgumentError, match="at most 64"):
        simulation.close_area(SQUARE)
    simulation.open_area(closures[-1])
    with pytest.raises(UnknownIdError, match="closed area"):
        simulation.open_area(closures[-1])
    with pytest.raises(ArgumentError, match="area"):
        simulation.close_area(Area((0, 0, 0), float("nan")))
    assert simulation.close_area(SQUARE) not in closures
