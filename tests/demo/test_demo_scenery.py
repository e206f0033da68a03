"""Signs, paint, lamps, trees and bridges stand where the map says, and on no road."""

from functools import cache

import numpy as np
import shapely

from drivengine import Material, RoadEditor, Rule, Turn
from drivengine.roads import (
    AddJunction,
    AddRoad,
    AttachRoad,
    CrossSection,
    Junction,
    Node,
    Port,
    Road,
    Slot,
)
from drivengine_demo.geometry import meshes
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.centre_lines import centre_lines
from drivengine_demo.level.plots import Kind, footprints, plan_buildings
from drivengine_demo.scene.scenery import edges, lamps, road_paint, signs, trees
from drivengine_demo.scene.scenery.approaches import find_approaches
from drivengine_demo.scene.scenery.buildings import Blocks
from drivengine_demo.scene.scenery.roadside import Roadside
from drivengine_demo.scene.scenery.signs import Sign

NO_POSTS = np.zeros((0, 3))
STREET = CrossSection((Slot(2, "lane", 3.5, "backward"),), (Slot(1, "lane", 3.5),))


def roadside_of(editor):
    network = editor.bake()
    return Roadside(network, Terrain(network.surface()), seed=1)


@cache
def left_hand_town():
    return roadside_of(RoadEditor.organic_town(seed=1, left_hand=True))


def plan_of(roadside, *materials):
    surface = roadside.network.surface()
    corners = surface["corners"][np.isin(surface["material"], materials)]
    return shapely.STRtree(shapely.convex_hull(shapely.multipoints(corners[..., :2])))


def rules_after(roadside, row):
    ways = roadside.lanes[roadside.lanes["is_connector"] & (roadside.lanes["classes"] != 0)]
    return set(ways["rule"][ways["approach"] == roadside.lanes["lane"][row]].tolist())


def test_signs_tell_the_rule_of_their_lane_from_its_kerb():
    roadside = left_hand_town()
    planned = signs.plan_signs(roadside, find_approaches(roadside), NO_POSTS)
    assert set(planned["kind"]) >= set(Sign) - {Sign.STOP}
    for sign in planned:
        lane = roadside.lanes[sign["row"]]
        places = roadside.places(np.full(200, sign["row"]), np.linspace(0, lane["length"], 200))
        place = places[np.linalg.norm(places["position"] - sign["foot"], axis=1).argmin()]
        leftward = meshes.placed([sign["foot"] - place["position"]], np.zeros(3), -place["yaw"])[
            0, 1
        ]
        is_for_oncoming = sign["kind"] == Sign.NO_ENTRY
        assert (np.cos(sign["yaw"] - place["yaw"]) < 0) == is_for_oncoming
        assert (leftward < 0) == is_for_oncoming
        if sign["kind"] == Sign.GIVE_WAY:
            assert not rules_after(roadside, sign["row"]) & {Rule.FREE, Rule.SIGNAL}
        if sign["kind"] == Sign.SPEED_LIMIT:
            assert sign["number"] == round(3.6 * lane["speed_limit"])
        if sign["kind"] in (Sign.ONE_WAY, Sign.NO_ENTRY):
            assert lane["is_one_way"]


def test_an_all_way_stop_has_a_sign_an_arrow_and_a_crossing_on_each_arm():
    editor = RoadEditor()
    (junction,) = editor.apply(AddJunction(Junction((0, 0, 0), control="all_way_stop")))
    for x, y in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nodes = Node((90 * x, 90 * y, 0), STREET), Node((12 * x, 12 * y, 0), STREET)
        (road,) = editor.apply(AddRoad(Road(nodes)))
        editor.apply(AttachRoad(Port(road, "end"), junction))
    roadside = roadside_of(editor)
    approaches = find_approaches(roadside)
    planned = signs.plan_signs(roadside, approaches, NO_POSTS)
    stops = planned[planned["kind"] == Sign.STOP]
    ahead, left, _ = meshes.placed(stops["foot"][:, None], np.zeros(3), -stops["yaw"])[:, 0].T
    assert len(stops) == 4
    assert ((ahead < -3.5) & (left < -3.5)).all()
    assert (approaches["turns"] & 1 << Turn.LEFT).all()
    asphalt = shapely.union_all(plan_of(roadside, Material.ASPHALT).geometries).buffer(0.02)
    arrows, stripes = (
        road_paint.arrow_mesh(roadside, approaches),
        road_paint.crossing_mesh(roadside),
    )
    for mesh, merging in ((arrows, 0.01), (stripes, 0.3)):
        paint = shapely.union_all(shapely.polygons(mesh["position"][..., :2]))
        assert asphalt.covers(paint)
        assert len(paint.buffer(merging).geoms) == 4


def test_nothing_stands_on_a_road_and_no_window_is_in_the_ground():
    roadside, rng = left_hand_town(), np.random.default_rng(1)
    buildings = plan_buildings(
        centre_lines(roadside.network), roadside.network.surface(), roadside.terrain, rng
    )
    posts = signs.plan_signs(roadside, find_approaches(roadside), NO_POSTS)["foot"]
    street_lamps, feet = (
        lamps.plan_lamps(roadside, posts),
        trees.plan_trees(roadside, buildings, posts),
    )
    blocks, asphalt = Blocks(buildings), plan_of(roadside, Material.ASPHALT)
    assert set(buildings["kind"]) == set(Kind)
    assert min(len(street_lamps), len(feet)) > 100
    built = (
        it["position"].reshape(-1, 3)
        for it in (blocks.solids, blocks.details, trees.tree_mesh(feet))
    )
    for points in (posts, street_lamps["foot"], *built):
        assert not asphalt.query(shapely.points(points[:, :2]), "intersects").size
    assert (
        not shapely.STRtree(footprints(buildings))
        .query(shapely.points(feet[:, :2]), "dwithin", 2)
        .size
    )
    for walls in blocks.walls.values():
        assert (walls["position"][..., 2] > roadside.terrain.heights_at(walls["position"])).all()


def test_a_bridge_has_parapets_and_piers_that_leave_the_road_below_open():
    editor = RoadEditor()
    for ends in ([(-90, 0, 7), (90, 0, 7)], [(0, -90, 0), (0, 90, 0)]):
        editor.apply(AddRoad(Road(tuple(Node(it, STREET) for it in ends))))
    roadside = roadside_of(editor)
    piers, parapets = edges.piers(roadside), edges.parapets(roadside)
    assert set(np.sign(piers[:, 0])) == {-1, 1}
    assert np.abs(piers[:, 0]).min() > 3.5 + 1.4
    assert parapets[..., 2].min() > 6
    assert np.abs(parapets[..., 1]).min() > 3.49
    walls = shapely.union_all(shapely.polygons(parapets[:, :4, :2])).buffer(0.4)
    assert all(walls.covers(shapely.LineString([(-5, y), (5, y)])) for y in (-3.8, 3.8))
