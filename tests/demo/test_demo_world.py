"""The town's buildings, player, cars, markings and lights, with no window."""

import numpy as np
import pytest
import shapely
from demo_worlds import DT, network_of, run, world_of
from panda3d.core import NodePath

from drivengine import MARKING, Colour, Indicator, Material, Paint
from drivengine_demo.car_queries import TWO_WHEELERS
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp
from drivengine_demo.graphics.batches import editable_mesh
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.level.plots import footprints
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.chassis import STANDARD_CHASSIS
from drivengine_demo.scene.scenery.gantries import plan_gantries
from drivengine_demo.scene.scenery.surfaces import marking_mesh
from drivengine_demo.scene.scenery.traffic_lights import LIT, TrafficLights
from drivengine_demo.scene.vehicles.fleet import Fleet
from drivengine_demo.town.density import DEFAULT_BODIES

SIGNALLED = ["town", "left_hand_town", "carla_town10hd"]
ALL = [*SIGNALLED, "a39_wolfsburg", "two_plus_one"]


def plan_of(triangles):
    return shapely.STRtree(shapely.convex_hull(shapely.multipoints(triangles["corners"][..., :2])))


def put_before_a_wall(world, gap, *, facing):
    """On the land, `gap` m from the player's centre to the front of a building."""
    building = world.level.buildings[0]
    local = [(0.0, -building["half_size"][1] - gap, 0.0)]
    spot = np.zeros((), SPOT)
    x, y, _ = place = meshes.placed(local, building["centre"], building["yaw"])[0]
    spot["position"] = x, y, world.level.terrain.heights_at(place) + 0.2
    spot["yaw"] = building["yaw"] + (np.pi / 2 if facing else -np.pi / 2)
    world.player.set_down(spot)
    return footprints(world.level.buildings)[0]


@pytest.mark.parametrize("name", ALL)
def test_buildings_keep_off_the_roads_and_each_other(name):
    with world_of(name, cars=0) as world:
        plans = footprints(world.level.buildings)
        assert len(plans) > 5
        assert not plan_of(world.simulation.network.surface()).query(plans, "dwithin", 1.0).size
        assert shapely.union_all(plans).area == pytest.approx(shapely.area(plans).sum())


def test_the_seed_decides_the_buildings():
    with world_of("town", 0, 1) as a, world_of("town", 0, 1) as b, world_of("town", 0, 2) as c:
        first, again, other = (world.level.buildings.tobytes() for world in (a, b, c))
        assert first == again != other


def test_a_building_stops_the_player():
    with world_of("town", cars=0) as world:
        wall = put_before_a_wall(world, 10.0, facing=True)
        run(world, 1.5, forward=True)
        assert world.player.speed > 3
        run(world, 3, forward=True)
        assert abs(world.player.speed) < 0.3
        assert wall.distance(shapely.Point(world.player.position)) == pytest.approx(2.2, abs=0.2)


def test_buildings_turn_solid_wherever_the_player_goes():
    with world_of("a39_wolfsburg", cars=0, physical=0) as world:
        run(world, DT)
        client, away = (
            world.traffic.host.client,
            world.level.buildings["centre"] - world.player.position,
        )
        fixtures = pybullet.getNumBodies(client) - len(world.traffic.host.handles)  # not the cars
        assert fixtures < len(world.level.buildings) / 2
        world.level.buildings = world.level.buildings[[np.linalg.norm(away, axis=1).argmax()]]
        wall = put_before_a_wall(world, 4.0, facing=True)
        run(world, 3, forward=True)
        assert wall.distance(shapely.Point(world.player.position)) == pytest.approx(2.2, abs=0.3)


def test_the_camera_stays_out_of_a_building():
    with world_of("town", cars=0) as world:
        wall = put_before_a_wall(world, 4.0, facing=False)
        world.camera.cut()
        assert wall.distance(shapely.Point(world.camera.eye)) > 0.5


@pytest.mark.parametrize("name", ALL)
def test_the_player_starts_on_a_lane_among_physical_traffic(name):
    with world_of(name) as world:
        start = world.player.position
        assert np.abs(start).max() < 1000
        assert world.simulation.network.nearest_lane(tuple(start.tolist()), 1.0) is not None
        run(world, 4)
        stats = world.simulation.stats()
        assert stats.cars >= 5
        assert 1 < stats.physical_cars <= DEFAULT_BODIES + 1
        assert stats.contacts == 0
        assert np.linalg.norm(world.player.position - start) < 0.2


def test_fetching_finds_a_free_lane():
    with world_of("town", cars=120) as world:
        put_before_a_wall(world, 3.0, facing=True)
        world.fetch_player()
        place = tuple(world.player.position.tolist())
        assert world.simulation.network.nearest_lane(place, 1.0) is not None
        run(world, 4)
        assert world.simulation.stats().contacts == 0


def test_models_follow_cars_that_come_and_go():
    with world_of("town", cars=60, physical=4) as world:
        scene, seen = NodePath("scene"), set()
        fleet = Fleet(scene, world)
        nodes = scene.count_num_descendants()
        world.toggle_wheel()
        for _ in range(30):
            run(world, 1, 0.1)
            fleet.update()
            seen.update(fleet.models)
            assert fleet.models.keys() <= set(world.cars()["car"].tolist())
            copies = sum(
                it.get_instance_count() for it in fleet.solids.children if not it.is_hidden()
            )
            near = [*fleet.models][: len(fleet.nearest)]
            bikes = sum(world.simulation.state_of(it).vehicle_class in TWO_WHEELERS for it in near)
            assert copies == len(fleet.models) + 4 * (len(near) - bikes)
        assert len(seen) > len(fleet.models)
        assert scene.count_num_descendants() == nodes


def test_near_cars_show_their_wheels_and_lamps():
    with world_of("town", cars=80, physical=4) as world:
        fleet, host, lit = Fleet(NodePath("scene"), world), world.traffic.host, set()
        world.toggle_wheel()
        for _ in range(160):
            run(world, 0.25, 0.05)
            fleet.update()
            for car in world.cars():
                model = fleet.models.get(car["car"])
                if model is None or not model.wheels:
                    continue
                assert (Lamp.BRAKE in model.lamps) == car["brake_lights"]
                flashing = {Indicator[it.name] for it in model.lamps & {Lamp.LEFT, Lamp.RIGHT}}
                assert flashing <= {car["indicator"]}
                body = world.traffic.mirror.body_of(int(car["car"]))
                lit |= {(side, body is None) for side in flashing}
                travel = 0.0 if body is None else host.vehicles["travel"][body, 3]
                hub = model.wheels[3].get_z() - STANDARD_CHASSIS[car["vehicle_class"]].wheel_radius
                assert hub == pytest.approx(travel, abs=1e-4)
                assert model.wheels[0].get_h() * car["steering"] <= 0
        assert {side for side, _ in lit} == {Indicator.LEFT, Indicator.RIGHT}
        assert {is_kinematic for _, is_kinematic in lit} == {False, True}


def test_dashes_run_on_over_the_pieces_of_a_line():
    cuts = [0.0, 1.0, 9.5, 30.0, 40.0]
    pieces = np.zeros(len(cuts) - 1, MARKING)
    pieces["along"] = pieces["start"][:, 0] = cuts[:-1]
    pieces["end"][:, 0], pieces["paint"] = cuts[1:], Paint.DASHED
    paint = shapely.union_all(shapely.polygons(marking_mesh(pieces)["position"][..., :2]))
    spans = sorted(part.bounds[::2] for part in paint.geoms)
    assert np.allclose(spans, [(start, start + 3) for start in range(0, 40, 8)])


@pytest.mark.parametrize("name", SIGNALLED)
def test_lamps_show_the_colours_of_the_simulation(name):
    with world_of(name, cars=0) as world:
        simulation, seen = world.simulation, set()
        lights = TrafficLights(
            NodePath("scene"), world.new_director(), world.level.network, world.level.terrain
        )
        readings = simulation.signal_buffer()
        places = simulation.network.lights()
        for _ in range(60):
            simulation.step(1.0)
            lights.director.update()
            simulation.read_signals(readings)
            assert lights.director.unmatched == 0
            assert (readings["lane"] == places["lane"]).all()
            heads = editable_mesh(lights.lamps).reshape(len(readings), -1).copy()
            for colour, lit in LIT.items():
                glowing = (heads["colour"][..., :3] == lit).all(axis=-1).any(axis=-1)
                assert (glowing == (readings["colour"] == colour)).all()
            seen.update(readings["colour"].tolist())
        assert seen == set(Colour) - {Colour.DARK}
        assert np.linalg.norm(heads["position"].mean(axis=1) - places["position"], axis=1).max() < 8


@pytest.mark.parametrize("name", SIGNALLED)
def test_every_signalled_lane_has_a_post_off_the_asphalt(name):
    network = network_of(name)
    gantries, surface = plan_gantries(network), network.surface()
    assert len(gantries.arms) == len(np.unique(network.lights()["approach"]))
    asphalt = plan_of(surface[surface["material"] == Material.ASPHALT])
    assert not asphalt.query(shapely.points(gantries.posts[:, :2]), "dwithin", 0.5).size
