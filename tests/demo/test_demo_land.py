"""The land under sloping, banked, stacked and far-away roads."""

import time
from contextlib import closing

import numpy as np
import pytest
import shapely
from demo_worlds import all_of

from drivengine import TRIANGLE, RoadEditor, Simulation
from drivengine.roads import AddRoad, CrossSection, Node, Road, Slot
from drivengine_demo.geometry import meshes
from drivengine_demo.land.terrain import ROUGHNESS, Terrain
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.level.plots import STOREY
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.host import BulletHost
from drivengine_demo.physics.traffic import PhysicalTraffic
from drivengine_demo.scene.scenery.decks import deck_mesh
from drivengine_demo.world.world import World

UTM = (605_000.0, 5_810_000.0, 70.0)
HUMP = [(-200, 0), (-100, 0), (-25, 1), (25, 1), (100, 0), (200, 0)]  # m along, share of the height


def network_of(*roads, shift=(0, 0, 0)):
    editor = RoadEditor()
    for points, bank in roads:
        lanes = CrossSection((Slot(2, "lane", 3.5, "backward"),), (Slot(1, "lane", 3.5),), 0, bank)
        nodes = tuple(Node(tuple(np.add(it, shift).tolist()), lanes) for it in np.array(points))
        editor.apply(AddRoad(Road(nodes)))
    return editor.bake()


def crossing(*heights, shift=(0, 0, 0)):
    """Roads that pass the origin at these heights, and are at zero 100 m from it."""
    ways = np.exp(1j * np.pi * np.arange(len(heights)) / len(heights))
    roads = (
        ([(s * way.real, s * way.imag, share * height) for s, share in HUMP], 0.0)
        for way, height in zip(ways, heights, strict=True)
    )
    return network_of(*roads, shift=shift)


def spiral(shift=(0, 0, 0)):
    """A banked ramp that climbs over itself."""
    turns = np.linspace(0, 3 * np.pi, 13)
    points = np.column_stack([40 * np.cos(turns), 40 * np.sin(turns), 2.4 * turns])
    return network_of((points, -0.08), shift=shift)


NETWORKS = {
    "underpass": lambda: crossing(-2.4, 2.4),
    "stacked": lambda: crossing(-9.6, -4.8, 0.0, 4.8),
    "spiral": spiral,
    "far away": lambda: spiral(UTM),
}


def mesh_heights(terrain, points):
    """The height of the land's own triangles at each point."""
    plans = shapely.STRtree(shapely.polygons(terrain.triangles[..., :2]))
    which, hits = plans.query(shapely.points(points[:, :2]), "intersects")
    a, b, c = terrain.triangles[hits].swapaxes(0, 1)
    normals, heights = np.cross(b - a, c - a), np.full(len(points), np.nan)
    heights[which] = a[:, 2] - ((points[which] - a) * normals)[:, :2].sum(1) / normals[:, 2]
    return heights


def scattered_on(surface):
    shares = np.vstack([np.eye(3), np.random.default_rng(1).dirichlet(np.ones(3), 20)])
    return (shares @ surface["corners"]).reshape(-1, 3)


@pytest.mark.parametrize("name", NETWORKS)
def test_the_land_is_one_sheet_under_every_road(name):
    surface = NETWORKS[name]().surface()
    terrain, points = Terrain(surface), scattered_on(surface)
    assert 0.01 < (points[:, 2] - mesh_heights(terrain, points)).min() < 0.07
    a, b, c = terrain.triangles.swapaxes(0, 1)
    areas = np.cross(b - a, c - a)[:, 2] / 2
    assert areas.min() > 0
    assert areas.sum() == pytest.approx(np.ptp(terrain.triangles, axis=(0, 1))[:2].prod())
    around = points + np.random.default_rng(2).uniform(-50, 50, points.shape)
    misses = mesh_heights(terrain, around) - terrain.heights_at(around)
    assert np.abs(misses).max() < 2 * ROUGHNESS


@pytest.mark.parametrize("name", ["a39_wolfsburg", "carla_town04", "cloverleaf"])
def test_the_land_is_close_under_a_real_map(shared_maps, name):
    data = (shared_maps / "xodr" / f"{name}.xodr").read_bytes()
    surface = RoadEditor.from_bytes(data).bake().surface()
    points = scattered_on(surface)[::7]
    gaps = points[:, 2] - mesh_heights(Terrain(surface), points)
    assert gaps.min() > 0.01
    assert np.quantile(gaps, 0.8) < 0.25


def test_embankments_lead_up_to_a_bridge_that_is_open_below():
    network = crossing(2.4, -2.4)
    terrain, points = Terrain(network.surface()), network.lane_points()["position"]
    gaps = points[:, 2] - terrain.heights_at(points)
    assert gaps[(np.abs(points[:, 0]) > 25) | (points[:, 2] < 0)].max() < 0.1
    assert terrain.heights_at(np.zeros(2)) < -2.4
    beside = terrain.heights_at(np.array([(40.0, y) for y in (0, 8, 30)]))
    assert beside[0] > beside[1] > beside[2]
    assert beside[0] - beside[1] < 1.5
    deck = deck_mesh(network.surface()["corners"], terrain)
    undersides = deck["position"][deck["normal"][:, 0, 2] < -0.9]
    assert undersides[..., 2].min() > 1.5
    assert shapely.union_all(shapely.polygons(undersides[..., :2])).covers(
        shapely.box(-4, -3, 4, 3)
    )


def test_a_flat_town_has_flat_land_of_few_triangles():
    terrain = Terrain(RoadEditor.grid_town(2).bake().surface())
    assert np.ptp(terrain.triangles[..., 2]) < 1e-6
    assert len(terrain.triangles) < 200


def test_there_is_land_with_no_roads():
    assert Terrain(np.zeros(0, TRIANGLE)).heights_at(np.zeros(2)) == pytest.approx(0, abs=0.1)


def test_the_land_of_a_hilly_city_is_quick_to_build():
    """750 km of two-lane road over 13 by 15 km."""
    ribbons = []
    for axes, length, breadth in [([0, 1], 13_000, 15_000), ([1, 0], 15_000, 13_000)]:
        along, across = np.meshgrid(np.arange(0, length, 10.0), np.linspace(0, breadth, 27))
        quads = np.dstack([along, across])[:, :, None] + [(0, 0), (10, 0), (10, 7), (0, 7)]
        ribbons.append(quads[..., meshes.QUAD_HALVES, :][..., axes].reshape(-1, 3, 2))
    plans = np.concatenate(ribbons)
    surface = np.zeros(len(plans), TRIANGLE)
    surface["corners"] = np.dstack([plans, 20 * np.sin(plans / 700).sum(axis=2)])
    Terrain(surface[:1])  # compiles
    started = time.process_time()
    terrain = Terrain(surface)
    assert time.process_time() - started < 10
    assert len(terrain.triangles) < 4 * len(surface)
    middles = surface["corners"].mean(axis=1)
    assert 0 < (gaps := middles[:, 2] - terrain.heights_at(middles)).min() <= gaps.max() < 0.1


def test_the_physics_has_the_same_land():
    with closing(BulletHost(crossing(2.4, -2.4, shift=UTM))) as host:
        places = np.add(UTM, [(40, 9, 0), (12, 30, 0), (-70, -60, 0), (900, 0, 0)])
        rays = (np.add(places, (0, 0, up)).tolist() for up in (50, -50))
        hits = [hit[3][2] for hit in pybullet.rayTestBatch(*rays, physicsClientId=host.client)]
        assert hits == pytest.approx(mesh_heights(host.terrain, places), abs=0.01)


@pytest.mark.parametrize("name", NETWORKS)
def test_physical_cars_touch_nothing_and_keep_the_maps_coordinates(name):
    simulation = Simulation(network := NETWORKS[name](), seed=1)
    simulation.populate(8, physical=8)
    traffic, cars = PhysicalTraffic(simulation), simulation.car_buffer()
    with closing(traffic.host):
        for _ in range(20 * 60):
            traffic.frame(1 / 60)
    stats, cars = simulation.stats(), cars[: simulation.read_cars(cars)]
    assert (stats.contacts, stats.recoveries) == (0, 0)
    assert stats.physical_cars >= 6
    assert cars["speed"].mean() > 5
    assert all(network.nearest_lane(tuple(it), 0.5) for it in cars["position"].tolist())


def test_buildings_stand_on_the_land_and_the_camera_stays_above_it():
    with closing(World(crossing(4.8, -4.8, shift=UTM), cars=0, seed=1)) as world:
        buildings, terrain = all_of(world.level, "buildings"), world.level.terrain
        corners = meshes.box_corners(buildings["centre"], buildings["half_size"], buildings["yaw"])
        feet, roofs = corners[:, :4].reshape(-1, 3), corners[:, 4:].reshape(-1, 3)
        land = mesh_heights(terrain, feet)
        assert len(buildings) > 20
        assert np.ptp(land) > 3
        assert ((land - 5 < feet[:, 2]) & (feet[:, 2] < land)).all()
        assert (land + STOREY < roofs[:, 2]).all()
        spot = np.zeros((), SPOT)  # in the cutting, with its back to the bank
        spot["position"], spot["yaw"] = (5, 9, terrain.heights_at(np.array([5, 9]))), np.pi
        world.player.set_down(spot)
        world.camera.cut()
        eye = world.camera.eye
        assert eye[2] > terrain.heights_at(eye) + 0.8
