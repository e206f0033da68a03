"""Signs, paint, lamps, trees and bridges stand where the map says, and on no road."""

from functools import cache

import numpy as np
import pytest
import shapely
from demo_worlds import all_of, level_of, tiles_of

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
    SetControl,
    Slot,
)
from drivengine_demo.geometry import meshes
from drivengine_demo.level.plots import Kind, footprints
from drivengine_demo.level.sign_sites import Sign
from drivengine_demo.scene.scenery import road_paint, trees
from drivengine_demo.scene.scenery.buildings import Blocks

STREET = CrossSection((Slot(2, "lane", 3.5, "backward"),), (Slot(1, "lane", 3.5),))


@cache
def left_hand_town():
    return level_of(RoadEditor.organic_town(seed=1, left_hand=True).bake())


def plan_of(level, *materials):
    surface = level.network.surface()
    corners = surface["corners"][np.isin(surface["material"], materials)]
    return shapely.STRtree(shapely.convex_hull(shapely.multipoints(corners[..., :2])))


def rules_after(level, row):
    ways = level.atlas.lines.lanes[
        level.atlas.lines.lanes["is_connector"] & (level.atlas.lines.lanes["classes"] != 0)
    ]
    return set(ways["rule"][ways["approach"] == level.atlas.lines.lanes["lane"][row]].tolist())


def test_signs_tell_the_rule_of_their_lane_from_its_kerb():
    level = left_hand_town()
    planned = all_of(level, "signs")
    assert set(planned["kind"]) >= set(Sign) - {Sign.STOP}
    for sign in planned:
        lane = level.atlas.lines.lanes[sign["row"]]
        places = level.atlas.lines.spots(
            np.full(200, sign["row"]), np.linspace(0, lane["length"], 200)
        )
        place = places[np.linalg.norm(places["position"] - sign["position"], axis=1).argmin()]
        leftward = meshes.placed(
            [sign["position"] - place["position"]], np.zeros(3), -place["yaw"]
        )[0, 1]
        is_for_oncoming = sign["kind"] == Sign.NO_ENTRY
        assert (np.cos(sign["yaw"] - place["yaw"]) < 0) == is_for_oncoming
        assert (leftward < 0) == is_for_oncoming
        if sign["kind"] == Sign.GIVE_WAY:
            assert not rules_after(level, sign["row"]) & {Rule.FREE, Rule.SIGNAL}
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
    level = level_of(editor.bake())
    approaches = level.atlas.approaches.rows
    planned = all_of(level, "signs")
    stops = planned[planned["kind"] == Sign.STOP]
    ahead, left, _ = meshes.placed(stops["position"][:, None], np.zeros(3), -stops["yaw"])[:, 0].T
    assert len(stops) == 4
    assert ((ahead < -3.5) & (left < -3.5)).all()
    assert (approaches["turns"] & 1 << Turn.LEFT).all()
    asphalt = shapely.union_all(plan_of(level, Material.ASPHALT).geometries).buffer(0.02)
    arrows, stripes = (
        meshes.joined(paint(it.roadside) for it in tiles_of(level))
        for paint in (road_paint.arrow_mesh, road_paint.crossing_mesh)
    )
    for mesh, merging in ((arrows, 0.01), (stripes, 0.3)):
        paint = shapely.union_all(shapely.polygons(mesh["position"][..., :2]))
        assert asphalt.covers(paint)
        assert len(paint.buffer(merging).geoms) == 4


def test_nothing_stands_on_a_road_and_no_window_is_in_the_ground():
    level = left_hand_town()
    buildings, street_lamps, feet = (all_of(level, it) for it in ("buildings", "lamps", "trees"))
    posts = all_of(level, "signs")["position"]
    blocks, asphalt = Blocks(buildings), plan_of(level, Material.ASPHALT)
    assert set(buildings["kind"]) == set(Kind)
    assert min(len(street_lamps), len(feet)) > 100
    built = (
        it["position"].reshape(-1, 3)
        for it in (blocks.solids, blocks.details, trees.tree_mesh(feet, np.full(len(feet), 50)))
    )
    for points in (posts, street_lamps["position"], *built):
        assert not asphalt.query(shapely.points(points[:, :2]), "intersects").size
    assert (
        not shapely.STRtree(footprints(buildings))
        .query(shapely.points(feet[:, :2]), "dwithin", 2)
        .size
    )
    for walls in blocks.walls.values():
        assert (walls["position"][..., 2] > level.terrain.heights_at(walls["position"])).all()


def test_a_bridge_has_parapets_and_piers_that_leave_the_road_below_open():
    editor = RoadEditor()
    for ends in ([(-90, 0, 7), (90, 0, 7)], [(0, -90, 0), (0, 90, 0)]):
        editor.apply(AddRoad(Road(tuple(Node(it, STREET) for it in ends))))
    level = level_of(editor.bake())
    piers, parapets = all_of(level, "piers"), all_of(level, "parapets")
    assert set(np.sign(piers[:, 0])) == {-1, 1}
    assert np.abs(piers[:, 0]).min() > 3.5 + 1.4
    assert parapets[..., 2].min() > 6
    assert np.abs(parapets[..., 1]).min() > 3.49
    walls = shapely.union_all(shapely.polygons(parapets[:, :4, :2])).buffer(0.4)
    assert all(walls.covers(shapely.LineString([(-5, y), (5, y)])) for y in (-3.8, 3.8))


def test_no_signal_reaches_up_through_a_bridge():
    editor = RoadEditor.grid_town(1)
    editor.apply(*(SetControl(it, "signals") for it in editor.junction_ids()))
    light = editor.bake().lights()[0]
    ends = meshes.placed([(4, -60, 5.5), (4, 60, 5.5)], light["position"], light["yaw"])
    editor.apply(AddRoad(Road(tuple(Node(tuple(it), STREET) for it in ends.tolist()))))
    heads = np.concatenate([it.gantries.heads for it in tiles_of(level_of(editor.bake()))])
    near = heads[np.linalg.norm(heads - light["position"], axis=1) < 14]
    assert len(near)
    assert shapely.distance(shapely.LineString(ends), shapely.points(near)).min() > 3.5


@pytest.mark.parametrize(("apart", "is_a_block"), [(32, False), (80, True)])
def test_nothing_stands_between_two_carriageways(apart, is_a_block):
    editor, one_way = RoadEditor(), CrossSection((), (Slot(1, "lane", 3.5),))
    for sense in (1, -1):
        ends = ((sense * x, -sense * apart / 2, 0) for x in (-150, 150))
        editor.apply(AddRoad(Road(tuple(Node(it, one_way) for it in ends))))
    level = level_of(editor.bake())
    for x, y, _ in (all_of(level, "trees").T, all_of(level, "buildings")["centre"].T):
        beside = np.abs(y[np.abs(x) < 150])
        assert (beside > apart / 2).sum() > 8
        assert (beside < apart / 2).any() == is_a_block
