"""The town's buildings, player, cars, markings and lights, with no window."""

import numpy as np
import pytest
import shapely
from demo_worlds import DT, all_of, level_of, network_of, run, tiles_of, world_of
from panda3d.core import NodePath

from drivengine import MARKING, Colour, Indicator, Material, Paint, Turn
from drivengine_demo.car_queries import TWO_WHEELERS
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.emission import Lamp
from drivengine_demo.graphics.batches import editable_mesh
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.level.plots import footprints
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.chassis import STANDARD_CHASSIS
from drivengine_demo.scene.scenery.surfaces import marking_mesh
from drivengine_demo.scene.scenery.traffic_lights import LIT, TrafficLights
from drivengine_demo.scene.vehicles.fleet import Fleet
from drivengine_demo.town.density import DEFAULT_BODIES

SIGNALLED = ["town", "left_hand_town", "carla_town10hd"]
ALL = [*SIGNALLED, "a39_wolfsburg", "two_plus_one"]


def plan_of(triangles):
    return shapely.STRtree(shapely.convex_hull(shapely.multipoints(triangles["corners"][..., :2])))


def put_before_a_wall(world, gap, *, facing, which=0):
    """On the land, `gap` m from the player's centre to the front of a building."""
    building = all_of(world.level, "buildings")[which]
    local = [(0.0, -building["half_size"][1] - gap, 0.0)]
    spot = np.zeros((), SPOT)
    x, y, _ = place = meshes.placed(local, building["centre"], building["yaw"])[0]
    spot["position"] = x, y, world.level.terrain.heights_at(place) + 0.2
    spot["yaw"] = building["yaw"] + (np.pi / 2 if facing else -np.pi / 2)
    world.player.set_down(spot)
    return footprints(building[None])[0]


@pytest.mark.parametrize("name", ALL)
def test_buildings_keep_off_the_roads_and_each_other(name):
    with world_of(name, cars=0) as world:
        plans = footprints(all_of(world.level, "buildings"))
        assert len(plans) > 5
        assert not plan_of(world.simulation.network.surface()).query(plans, "dwithin", 1.0).size
        assert shapely.union_all(plans).area == pytest.approx(shapely.area(plans).sum())


def test_the_seed_decides_the_buildings():
    levels = [level_of(network_of("town"), seed) for seed in (1, 1, 2)]
    for tile in tiles_of(levels[1])[::-1]:  # and the order of planning decides nothing
        [*tile.plan_furniture()]
    for part in ("buildings", "trees"):
        first, again, other = (all_of(it, part).tobytes() for it in levels)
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
        host, buildings = world.traffic.host, all_of(world.level, "buildings")
        farthest = np.linalg.norm(buildings["centre"] - world.player.position, axis=1).argmax()
        x, y, _ = middle = buildings["centre"][farthest].tolist()
        assert pybullet.rayTest((x, y, 500), middle, physicsClientId=host.client)[0][0] < 0
        wall = put_before_a_wall(world, 4.0, facing=True, which=farthest)
        run(world, 3, forward=True)
        assert wall.distance(shapely.Point(world.player.position)) == pytest.approx(2.2, abs=0.3)


def test_the_camera_stays_out_of_a_building():
    with world_of("town", cars=0) as world:
        wall = put_before_a_wall(world, 4.0, facing=False)
        world.camera.cut()
        assert wall.distance(shapely.Point(world.camera.eye)) > 0.5


def test_the_camera_stays_back_while_the_car_scrapes_along_a_wall():
    with world_of("town", cars=0) as world:
        wall = put_before_a_wall(world, 0.85, facing=False)
        spot = np.zeros((), SPOT)
        spot["position"], spot["yaw"] = world.player.position, world.player.yaw + np.pi / 2
        world.player.set_down(spot)
        world.camera.cut()
        assert wall.distance(shapely.Point(world.player.position)) < 0.9
        assert np.hypot(*(world.camera.eye - world.player.position)[:2]) > 5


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
        lights, level = TrafficLights(world.new_director(), world.level.network), world.level
        gantries = [it.gantries for it in tiles_of(level) if len(it.gantries.heads)]
        lamps = [lights.hang(NodePath(""), it, level.terrain).find("lamps") for it in gantries]
        readings, places = (
            simulation.signal_buffer(),
            np.concatenate([it.lights for it in gantries]),
        )
        for _ in range(60):
            simulation.step(1.0)
            lights.director.update()
            simulation.read_signals(readings)
            assert lights.director.unmatched == 0
            colours = readings["colour"][readings["lane"].searchsorted(places["lane"])]
            heads = meshes.joined(map(editable_mesh, lamps)).reshape(len(places), -1)
            for colour, lit in LIT.items():
                glowing = (heads["colour"][..., :3] == lit).all(axis=-1).any(axis=-1)
                assert (glowing == (colours == colour)).all()
            seen.update(readings["colour"].tolist())
        assert seen == set(Colour) - {Colour.DARK}
        assert np.linalg.norm(heads["position"].mean(axis=1) - places["position"], axis=1).max() < 8


@pytest.mark.parametrize("name", SIGNALLED)
def test_every_signalled_lane_has_a_head_for_each_way_and_a_post_off_the_asphalt(name):
    network = network_of(name)
    gantries, surface = [it.gantries for it in tiles_of(level_of(network))], network.surface()
    across = Turn.RIGHT if network.left_hand else Turn.LEFT
    ways = network.lights()[["approach", "turn"]].tolist()
    heads = np.concatenate([it.lights for it in gantries])[["approach", "turn"]].tolist()
    assert sorted(heads) == sorted(
        {(lane, across if it == Turn.U_TURN else it) for lane, it in ways}
    )
    assert sum(len(it.arms) for it in gantries) == len({lane for lane, _ in ways})
    posts = np.concatenate([it.posts for it in gantries])
    asphalt = plan_of(surface[surface["material"] == Material.ASPHALT])
    assert not asphalt.query(shapely.points(posts[:, :2]), "dwithin", 0.5).size
