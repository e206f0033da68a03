"""The living city in the demo: the viewer, hand-overs, cuts, streaming and the designer's keys."""

from functools import cache

import numpy as np
import pytest
import shapely
from demo_worlds import DT, all_of, run, world_of
from panda3d.core import NodePath
from scipy.spatial.transform import Rotation

from benchmarks.sight import Witness
from drivengine import (
    EVENT,
    Blocker,
    Body,
    Cause,
    CommandSource,
    EventKind,
    Material,
    RoadEditor,
    Transform,
)
from drivengine.roads import AddRoad, CrossSection, Node, Road, Slot
from drivengine_demo.cameras.camera import VIEW_DISTANCE
from drivengine_demo.geometry import meshes
from drivengine_demo.graphics.batches import editable_mesh
from drivengine_demo.hud.markers import Markers
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.chassis import STANDARD_CHASSIS
from drivengine_demo.scene.vehicles.fleet import KINEMATIC_TINT, PHYSICAL_TINT, Fleet

COARSE = 1 / 20  # s


@cache
def straight_roads(length, *norths):
    editor, lanes = RoadEditor(), ((Slot(2, "lane", 3.5, "backward"),), (Slot(1, "lane", 3.5),))
    for y in norths:
        nodes = tuple(Node((x, y, 0.0), CrossSection(*lanes)) for x in (0.0, length))
        editor.apply(AddRoad(Road(nodes)))
    return editor.bake()


def others(world):
    cars = world.cars()
    return cars[cars["car"] != world.player.car]


def within(cars, point, radius):
    return cars[np.linalg.norm(cars["position"][:, :2] - point[:2], axis=1) < radius]


def put_player(world, x, y):
    spot = np.zeros((), SPOT)
    spot["position"] = x, y, world.level.terrain.heights_at(np.array([x, y])) + 0.2
    world.player.set_down(spot)


def drawn(world):
    scene = NodePath("scene")
    fleet = Fleet(scene, world)
    return fleet, Markers(scene, world, fleet)


def test_a_ride_shows_no_pop_and_no_hand_over_and_makes_no_body():
    with world_of("generated", cars=300, physical=6) as world:
        (fleet, _), witness, made = drawn(world), Witness(), len(world.traffic.host.handles)
        world.toggle_wheel()
        before, hand_overs = {}, set()
        for _ in range(round(30 / COARSE)):
            run(world, COARSE, COARSE)
            fleet.update()
            cars = world.cars()
            witness.see(world.time, cars, world.camera.viewer())
            now = {}
            for car in cars[np.isin(cars["car"], list(fleet.models))]:
                model = fleet.models[car["car"]]
                roll = np.radians(model.wheels[2].get_r()) if model.wheels else None
                now[car["car"]] = car["body"] == Body.PHYSICAL, model, model.root.get_pos(), roll
                if car["car"] in before:
                    was_physical, old_model, place, old_roll = before[car["car"]]
                    assert (model.design, model.paint) == (old_model.design, old_model.paint)
                    way = np.array(model.root.get_pos() - place)
                    assert np.linalg.norm(way - COARSE * car["velocity"]) < 0.1
                    if None not in (roll, old_roll):
                        turn = (
                            COARSE
                            * car["speed"]
                            / STANDARD_CHASSIS[car["vehicle_class"]].wheel_radius
                        )
                        assert np.cos(roll - old_roll - turn) > 0.999
                        if was_physical != now[car["car"]][0]:
                            hand_overs.add(was_physical)
            before = now
        assert hand_overs == {False, True}
        assert witness.pops == []
        assert world.simulation.stats().recycled > 0
        assert len(world.traffic.host.handles) == made


@pytest.mark.parametrize("aspect", [16 / 9, 0.6])
def test_the_cars_in_the_picture_are_drawn_and_the_viewer_holds_them(aspect):
    with world_of("generated", cars=600, physical=10, aspect=aspect) as world:
        (fleet, _), camera = drawn(world), world.camera
        fleet.is_tinted = True
        fleet.update()
        cars, (width, height) = world.cars(), camera.half_picture
        node = NodePath("scene").attach_new_node("camera")
        node.set_pos(*camera.eye)
        node.look_at(*(camera.eye + 100 * camera.direction))
        right, ahead, up = np.array(
            [node.get_relative_point(node.parent, tuple(it)) for it in cars["position"].tolist()]
        ).T
        distances = np.linalg.norm(cars["position"] - camera.eye, axis=1)
        is_inside = (abs(right) < width * ahead) & (abs(up) < height * ahead)
        is_drawn = np.isin(cars["car"], list(fleet.models))
        assert is_drawn[is_inside & (distances < VIEW_DISTANCE)].all()
        assert 20 < is_drawn.sum() < len(cars) / 3
        assert width / height == pytest.approx(aspect)
        corner = np.arccos(1 / np.linalg.norm([1, width, height]))
        assert camera.viewer()["field_of_view"] == pytest.approx(2 * corner)
        for car, distance in zip(cars[is_drawn], distances[is_drawn], strict=True):
            model = fleet.models[car["car"]]
            tint = PHYSICAL_TINT if car["body"] == Body.PHYSICAL else KINEMATIC_TINT
            assert np.allclose(np.multiply(model.paint, 255), tint, atol=1)
            assert model.root.get_sx() <= max((VIEW_DISTANCE - distance) / 50, 0.011)
        assert set(cars["body"][is_drawn]) == {Body.KINEMATIC, Body.PHYSICAL}


@pytest.mark.parametrize("stream", [False, True])
def test_a_long_cut_brings_its_traffic_at_once_and_a_short_one_keeps_it(stream):
    with world_of(straight_roads(1200, 0, 1500), physical=8, stream=stream) as world:
        cars = set(world.cars()["car"].tolist())
        world.fetch_player()
        assert set(world.cars()["car"].tolist()) == cars
        away = world.player.position * (0, -1, 1)  # the middle of the other road
        put_player(world, *away[:2])
        world.fetch_player()
        assert len(within(others(world), away, VIEW_DISTANCE)) >= 5
        assert cars & set(world.cars()["car"].tolist()) == {world.player.car}
        if stream:
            assert (world.loader.regions.loaded, world.loader.regions.total) == (1, 2)
        witness = Witness()
        for _ in range(60):
            witness.see(world.time, world.cars(), world.camera.viewer())
            run(world, COARSE, COARSE)
        assert witness.pops == []
        assert world.simulation.readiness_summary().no_lane == 0


@pytest.mark.parametrize("physical", [0, 10])
def test_the_player_takes_over_cars_and_each_that_is_left_drives_on(physical):
    with world_of("town", cars=50, physical=physical) as world:
        simulation, player, made = world.simulation, world.player, len(world.traffic.host.handles)
        first, start = player.car, player.position
        cars = others(world)
        nearest = cars["car"][np.linalg.norm(cars["position"] - start, axis=1).argmin()]
        world.take_over()
        assert player.car == nearest
        assert simulation.readiness(player.car).blocker == Blocker.COMMAND_SOURCE
        assert np.linalg.norm(world.camera.eye - player.position) < 20
        run(world, 3, COARSE, full_brake=True)
        run(world, 1, COARSE, backward=True)
        assert player.speed < -1
        run(world, 1, COARSE, full_brake=True)
        world.toggle_wheel()
        here = player.position
        run(world, 40, COARSE, full_brake=True)  # which the AI does not heed
        assert np.linalg.norm(player.position - here) > 30
        assert np.linalg.norm(simulation.state_of(first).position - start) > 30
        world.take_over()
        sources = world.cars()["command_source"]
        assert world.cars()["car"][sources == CommandSource.PLAYER].tolist() == [player.car]
        assert player.car != nearest
        run(world, 2, COARSE, full_brake=True)
        assert simulation.stats().physical_cars <= physical + 1
        assert len(world.traffic.host.handles) == made


@pytest.mark.parametrize("cars", [0, 4])
def test_a_player_whom_the_ai_drives_off_the_map_gets_another_car(cars):
    with world_of(straight_roads(250, 0), cars=cars) as world:
        first, (fleet, _) = world.player.car, drawn(world)
        world.toggle_wheel()
        while world.player.car == first and world.time < 60:
            run(world, COARSE, COARSE)
            fleet.update()
        assert not world.simulation.has_car(first)
        assert world.player.is_driving
        assert world.player.car in fleet.models


def test_with_no_car_near_the_keys_say_so():
    with world_of("town", cars=0) as world:
        world.take_over()
        world.rules.errand.toggle()
        assert ["no car" in line for line in world.rules.notices.lines] == [True, True]
        run(world, 6, COARSE)
        assert world.rules.notices.lines == []


def test_the_area_ahead_is_cleared_and_then_closed_and_reopened():
    with world_of("town", cars=120, physical=10) as world:
        verbs, (_, markers) = world.rules.verbs, drawn(world)
        count = len(world.cars())
        verbs.clear_ahead()
        assert len(world.cars()) < count
        left = within(world.cars(), np.array(verbs.cleared.centre), verbs.cleared.radius)
        assert set(left["car"]) <= {world.player.car}
        verbs.toggle_closure()
        markers.update()
        assert {area for area, _ in markers.areas} == {verbs.cleared, verbs.closed}
        centre = np.array(verbs.closed.centre)

        def visitors(seconds):
            found = set()
            for _ in range(seconds):
                run(world, 1, 0.1)
                found.update(within(world.cars(), centre, 8.0)["car"].tolist())
            return found

        visitors(60)  # those that were on a closed lane drive out, once the lights let them
        assert visitors(20) == set()
        verbs.toggle_closure()
        assert visitors(40) != set()
        markers.update()
        assert markers.areas == {}


def test_a_speed_zone_slows_traffic_and_tints_just_its_roads():
    with world_of("town", cars=80, physical=10) as world:
        (_, markers), here = drawn(world), tuple(world.player.position.tolist())
        world.rules.verbs.toggle_speed_zone()
        run(world, 8, COARSE)
        zone, speeds = world.rules.verbs.slowed, []
        for _ in range(10):
            run(world, 1, COARSE)
            speeds += within(world.cars(), np.array(here), zone.radius - 5)["speed"].tolist()
        assert 2 < max(speeds) < 1.25 * world.simulation.speed_zone_limit(here)
        markers.update()
        (node,) = markers.areas.values()
        tint = shapely.area(shapely.polygons(editable_mesh(node)["position"][..., :2])).sum()
        surface = world.level.network.surface()
        roads = shapely.polygons(
            surface["corners"][surface["material"] == Material.ASPHALT][..., :2]
        )
        disc = shapely.Point(here).buffer(zone.radius)
        assert tint == pytest.approx(shapely.area(shapely.intersection(roads, disc)).sum(), 0.01)
        world.rules.verbs.toggle_speed_zone()
        assert world.simulation.speed_zone_limit(here) is None


@pytest.mark.parametrize("cars", [None, 150])
def test_traffic_thins_and_thickens(cars):
    with world_of("generated", cars=cars, physical=0) as world:
        counts = [len(world.cars())]
        for change in (world.rules.density.less, world.rules.density.more):
            change()
            run(world, 15, 0.1)
            counts.append(len(world.cars()))
        assert counts[0] > 1.15 * counts[1] < counts[2] <= (cars or 1000) + 1


def test_disabled_traffic_stands_and_the_player_does_not():
    with world_of("town", cars=20, physical=5) as world:
        world.rules.verbs.toggle_traffic()
        run(world, 10, COARSE)
        run(world, 1, COARSE, forward=True)
        assert abs(others(world)["speed"]).max() < 0.1
        assert world.player.speed > 2
        world.rules.verbs.toggle_traffic()
        run(world, 5, COARSE, full_brake=True)
        assert others(world)["speed"].max() > 5


@pytest.mark.parametrize("stream", [False, True])
def test_the_nearest_car_is_sent_to_the_marker(stream):
    with world_of("town", cars=20, physical=5, stream=stream) as world:
        errand, (_, markers) = world.rules.errand, drawn(world)
        errand.toggle()
        car = errand.car
        world.simulation.repopulate()  # which spares only protected cars
        while "The car has arrived" not in world.rules.notices.lines and world.time < 240:
            run(world, 1, 0.1)
        markers.update()
        assert not markers.beam.is_hidden()
        assert np.linalg.norm(world.simulation.state_of(car).position - markers.beam.get_pos()) < 5
        errand.toggle()
        run(world, 4, COARSE)
        markers.update()
        assert markers.beam.is_hidden()
        assert np.linalg.norm(world.simulation.state_of(car).position - errand.goal) > 5


def test_a_horn_shows_over_its_car_for_a_moment():
    with world_of("town", cars=60) as world:
        fleet, markers = drawn(world)
        fleet.update()
        car, event = max(fleet.models), np.zeros(1, EVENT).view(np.recarray)[0]
        event.car, event.has_car, event.kind, event.cause = (
            car,
            True,
            EventKind.HORN,
            Cause.OBSTACLE,
        )
        world.rules.hear(event)
        markers.update()
        (label,) = markers.labels.children
        x, y, z = label.get_pos() - fleet.models[car].root.get_pos()
        assert (x, y) == (0, 0)
        assert z > 1.5
        run(world, 1.5, COARSE)
        markers.update()
        assert not markers.labels.children


def test_a_driver_sounds_the_horn_at_a_player_who_blocks_the_road():
    with world_of(straight_roads(1200, 0), cars=30) as world:
        put_player(world, 0, -1.75)
        world.fetch_player()
        while not world.rules.horns.sounding and world.time < 60:
            run(world, 0.5, 0.1)
        near = within(others(world), np.zeros(2), 40)
        assert world.rules.horns.sounding.keys() & set(near["car"])


def test_a_recovery_says_why():
    with world_of("town", cars=10) as world:
        cars = others(world)
        car = cars[cars["body"] == Body.PHYSICAL][0]
        x, y, _ = world.player.ahead(-40.0)  # behind the camera
        body = world.traffic.mirror.body_of(car["car"])
        world.traffic.host.place_body(body, Transform((x, y, 1.6), (1.0, 0.0, 0.0, 0.0)))
        while not world.rules.notices.lines and world.time < 70:
            run(world, 1, COARSE)
        assert world.rules.notices.lines == ["A car was put back on the road: it had overturned"]


def test_a_building_far_from_the_player_is_solid_for_a_car_with_no_lane():
    with world_of("generated", cars=30) as world:
        buildings = all_of(world.level, "buildings")
        away = np.linalg.norm(buildings["centre"] - world.player.position, axis=1)
        building, car = buildings[away.argmax()], int(others(world)["car"][0])
        x, y, _ = centre = building["centre"]

        def is_solid():
            top, client = (x, y, 500.0), world.traffic.host.client
            return pybullet.rayTest(top, centre.tolist(), physicsClientId=client)[0][0] >= 0

        world.simulation.set_physical(car, True)
        run(world, DT)
        assert not is_solid()
        behind = meshes.placed([(0, building["half_size"][1] + 4, 0)], centre, building["yaw"])[0]
        behind[2] = world.level.terrain.heights_at(behind)
        rotation = Rotation.from_euler("Z", building["yaw"] - np.pi / 2).as_quat().tolist()
        transform = Transform(tuple(behind.tolist()), tuple(rotation))
        world.traffic.host.place_body(world.traffic.mirror.body_of(car), transform)
        run(world, 0.3)
        assert is_solid()


def test_the_generated_town_names_its_districts():
    with world_of("generated", cars=0) as world:
        names = [world.player.zone]
        for x, y in ((0, 300), (-300, 0), (900, 0)):
            put_player(world, x, y)
            names.append(world.player.zone)
        assert names == ["Old Town", "Northside", "West End", None]
