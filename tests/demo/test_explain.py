"""The explaining overlay, drawn offscreen."""

import json
from contextlib import closing

import numpy as np
import pytest
import shapely
from demo_worlds import DT, network_of, run, world_of
from explain_pixels import nearest_in_view, panel_corners, pixel_of
from panda3d.core import PNMImage

from drivengine import Colour, LanePlace, RoadEditor
from drivengine_demo import stopwatch
from drivengine_demo.explain import palette
from drivengine_demo.explain.conflicts import Conflicts
from drivengine_demo.explain.lanes import Lanes
from drivengine_demo.graphics.batches import editable_mesh
from drivengine_demo.graphics.display import open_offscreen
from drivengine_demo.play.view import View
from drivengine_demo.world.editing import RoadEditing


@pytest.fixture(scope="module")
def town():
    with closing(open_offscreen()) as screen, world_of("town", cars=60, physical=6) as world:
        view = View(screen, world)
        run(world, 10, dt=1 / 20)
        yield world, view


@pytest.fixture
def shown(town):
    world, view = town
    view.explainer.picked = None
    view.explainer.toggle()
    refresh(view)
    yield world, view, view.explainer
    view.explainer.toggle()


def refresh(view):
    view.update()
    return view.explainer.update()


def words_of(explainer):
    cards = explainer.panel.root.children
    return [it.node().text for card in cards for it in card.children if it.name == "label"]


def corners_of(node):
    return editable_mesh(node)["position"].reshape(-1, 3).astype(float)


def decisions(world):
    return [json.loads(world.simulation.explain(car)) for car in world.cars()["car"].tolist()]


def centre_line(network, lanes):
    points = network.lane_points()
    parts = [points["position"][points["lane"] == lane, :2] for lane in lanes]
    return shapely.LineString(np.concatenate(parts))


def test_the_first_picture_is_complete_and_nothing_is_left_when_it_is_off(town):
    world, view = town
    roots = view.screen.scene, view.screen.overlay
    children = [root.get_num_children() for root in roots]
    view.update()
    view.explainer.click(*nearest_in_view(view.screen, world)[1])  # which picks nothing yet
    assert refresh(view) == []
    assert [root.get_num_children() for root in roots] == children
    view.explainer.toggle()
    view.draw(None)
    picture = PNMImage()
    view.screen.output.get_screenshot(picture)
    view.explainer.toggle()
    assert refresh(view) == []
    assert [root.get_num_children() for root in roots] == children

    pin = view.explainer.marks.own.root.find("pin")
    x, y = pixel_of(view.screen, pin.get_pos(view.screen.scene))
    colour = picture.get_xel(x * view.screen.pixel, (y - 8) * view.screen.pixel) * 255
    assert tuple(colour) == pytest.approx(palette.PICKED, abs=4)
    left, top, right, bottom = panel_corners(view.screen, view.explainer.panel)
    assert 640 < left < right < 1280
    assert 0 < top < bottom < 360
    words = words_of(view.explainer)
    assert {"Your car", "You drive", "no: command source is not the AI"} <= set(words)
    assert float(words[words.index("DrivEngine") + 1]) == pytest.approx(
        1000 * world.stopwatch.usual_frame()["traffic"], abs=0.06
    )
    assert f"light calls {view.lights.director.calls}" in view.overlay.debug.node().text
    assert "unmatched readings 0" in view.overlay.debug.node().text


def test_connectors_have_the_colours_of_their_lights(shown):
    world, view, explainer = shown
    signals = world.simulation.signal_buffer()

    def middles_painted(colour):
        batches = explainer.roads.root.find_all_matches("**/signalled")
        mesh = np.concatenate([editable_mesh(batch) for batch in batches])
        mesh = mesh[(mesh["colour"][:, 0, :3] == palette.SIGNALS[colour]).all(axis=1)]
        return shapely.points(mesh["position"].mean(axis=1)[:, :2])

    world.simulation.read_signals(signals)
    for colour in Colour.RED, Colour.GREEN:
        lanes = signals["lane"][signals["colour"] == colour]
        lines = shapely.MultiLineString([centre_line(world.level.network, [it]) for it in lanes])
        assert shapely.distance(middles_painted(colour), lines).max() < 0.5
    assert not len(middles_painted(Colour.DARK))
    light = int(signals["lane"][0])
    world.simulation.override_light(light, Colour.DARK)
    refresh(view)
    gaps = shapely.distance(middles_painted(Colour.DARK), centre_line(world.level.network, [light]))
    world.simulation.override_light(light, None)
    assert gaps.max() < 0.5


@pytest.mark.parametrize("name", ["town", "fabriksgatan"])  # where some pairs meet twice
def test_each_crossing_of_two_connectors_is_marked(name):
    network = network_of(name)
    marks = shapely.MultiPoint(Conflicts(network, Lanes(network)).points()[:, :2])
    pairs = network.conflicts()[["lane", "other"]].tolist()
    assert len(marks.geoms) == len(pairs) / 2
    lines = {lane: centre_line(network, [lane]) for lane, _ in pairs}
    crossings = [lines[lane].intersection(lines[other]) for lane, other in pairs]
    crossings = [it for it in crossings if it.geom_type == "Point"]
    assert len(crossings) > 20
    assert shapely.distance(crossings, marks).max() < 0.5


def test_a_click_picks_a_car_until_it_is_gone_or_nothing_is_clicked(shown):
    world, view, explainer = shown
    car, pixel = nearest_in_view(view.screen, world)
    explainer.click(*pixel)
    assert explainer.car == car
    explainer.click(640, 2)
    assert explainer.car == world.player.car
    explainer.click(*pixel)
    refresh(view)
    assert words_of(explainer)[0].endswith(f" {car}")
    world.simulation.remove(car)
    refresh(view)
    assert words_of(explainer)[0] == "Your car"


def test_a_cars_path_its_reason_and_its_holder_are_shown(shown):
    world, view, explainer = shown
    decision = next(it for it in decisions(world) if it["waits_for"] and len(it["route"]) > 1)
    explainer.picked = decision["car"]
    refresh(view)
    words, marks = words_of(explainer), explainer.marks
    assert decision["why"].capitalize() in words
    assert any(it.startswith("Held up by") for it in words)
    assert "yes: simulation, vehicle and road" in words
    holder = world.simulation.state_of(decision["waits_for"])
    assert not marks.holder.root.is_hidden()
    assert tuple(marks.holder.root.get_pos()) == pytest.approx(holder["position"], abs=1.0)
    path = shapely.points(corners_of(marks.path)[:, :2])
    assert len(path) > 100
    assert shapely.distance(path, centre_line(world.level.network, decision["route"])).max() < 0.7


def test_a_car_that_a_light_stops_has_its_gate_at_the_stop_line(shown):
    world, view, explainer = shown
    decision = next(it for it in decisions(world) if it["reason"] == "light")
    explainer.picked = decision["car"]
    refresh(view)
    lights = world.level.network.lights()
    (line,) = lights["position"][lights["lane"] == decision["junctions"][0]["connector"]]
    assert not explainer.marks.gate.is_hidden()
    assert np.linalg.norm(explainer.marks.gate.get_pos() - line) < 1.5


def test_a_car_shows_where_it_gives_way_to_traffic_that_has_no_red_light(shown):
    world, view, explainer = shown
    conflicts, signals = world.level.network.conflicts(), world.simulation.signal_buffer()
    world.simulation.read_signals(signals)
    red = signals["lane"][signals["colour"] == Colour.RED]
    minded = conflicts[conflicts["gives_way"] & ~np.isin(conflicts["other"], red)]
    ways = {
        it["car"]: it["junctions"][0]["connector"] for it in decisions(world) if it["junctions"]
    }
    explainer.picked, way = next(it for it in ways.items() if it[1] in minded["lane"])
    refresh(view)
    drawn = shapely.points(corners_of(explainer.marks.crossings)[:, :2])
    others = minded["other"][minded["lane"] == way]
    lines = shapely.MultiLineString([centre_line(world.level.network, [it]) for it in others])
    assert shapely.distance(drawn, lines).max() < 0.7
    for zone in conflicts[np.isin(conflicts["lane"], others) & (conflicts["other"] == way)]:
        for end in "enter", "leave":
            pose = world.level.network.pose_of(LanePlace(int(zone["lane"]), float(zone[end])))
            assert shapely.distance(drawn, shapely.Point(pose.position[:2])).min() < 0.7


def test_the_bars_and_the_arc_follow_the_player_while_text_waits(shown):
    world, view, explainer = shown
    bars, before = explainer.panel.car.bars, words_of(explainer)
    centre = bars["steering"].path.get_x()
    run(world, 9 * DT, forward=True, left=True)
    refresh(view)
    assert bars["throttle"].path.get_sx() > 200
    assert bars["brake"].path.get_sx() < 1
    assert bars["steering"].path.get_x() < centre - 20
    assert corners_of(explainer.marks.path)[:, 1].mean() > 1  # to the left
    assert words_of(explainer) == before
    run(world, 9 * DT, forward=True)
    refresh(view)
    assert "100%" in words_of(explainer)


def test_the_lines_are_built_again_only_when_the_roads_change(shown):
    world, view, explainer = shown
    roads = explainer.roads
    explainer.toggle()
    explainer.toggle()
    refresh(view)
    assert explainer.roads is roads
    explainer.picked = nearest_in_view(view.screen, world)[0]
    editing = RoadEditing(world)
    editing.change_roads(RoadEditor.grid_town(1).bake())
    view.rebuild()
    editing.finish()
    assert "unmatched readings 0" in refresh(view)[-1]
    assert roads.root.is_empty()
    assert explainer.roads.lanes.table.tobytes() == world.level.network.lanes().tobytes()
    for explainer.picked in world.cars()["car"].tolist():
        refresh(view)
        assert words_of(explainer)[2]


def test_a_pause_does_not_show_in_the_usual_frame(monkeypatch):
    clock = [0.0]
    monkeypatch.setattr(stopwatch, "perf_counter", lambda: clock[0])
    watch = stopwatch.Stopwatch()
    assert watch.usual_frame() == {}
    for seconds in 0.002, 30.0, 0.002:
        for stage in "game", "physics", "game":
            clock[0] += seconds
            watch.lap(stage)
        watch.start_frame()
    assert watch.usual_frame() == pytest.approx({"game": 0.004, "physics": 0.002})
