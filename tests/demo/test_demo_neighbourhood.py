"""A map's own buildings, water and names in the demo, built round the camera, and solid."""

from contextlib import closing
from functools import cache

import numpy as np
import pytest
import shapely
from demo_worlds import DT, all_of, level_of, run, world_of
from panda3d.core import NodePath

from drivengine import RoadEditor, Transform
from drivengine.roads import (
    AddRoad,
    CrossSection,
    Footprint,
    Node,
    Road,
    SetFootprints,
    SetSpeedUnit,
    Slot,
)
from drivengine_demo.graphics.display import open_screen
from drivengine_demo.graphics.screen import Quality
from drivengine_demo.hud.instruments import Instruments
from drivengine_demo.hud.street_plate import StreetPlate
from drivengine_demo.level.centre_lines import SPOT
from drivengine_demo.level.sign_sites import Sign
from drivengine_demo.level.solids import solids_of
from drivengine_demo.level.tile import key_at
from drivengine_demo.physics import ground
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.scene.view import SceneView
from drivengine_demo.world.editing import RoadEditing

LIMIT = 25 * 0.44704
STREET = CrossSection(
    (Slot(2, "lane", 3.5, "backward", LIMIT),), (Slot(1, "lane", 3.5, "forward", LIMIT),)
)


def ring(*box):
    return tuple((x, y, 0.0) for x, y in shapely.box(*box).exterior.coords[:-1])


def street(length, height=0.0):
    nodes = tuple(Node((x, 0, height), STREET) for x in (-length / 2, length / 2))
    return AddRoad(Road(nodes, street="Große Straße"))


@cache
def neighbourhood():
    editor = RoadEditor()
    footprints = (
        Footprint("building", ring(-60, 20, 0, 80), (ring(-45, 35, -15, 65),), 20.0),
        Footprint("building", ring(20, -30, 40, 30), height=12.0),  # across the street
        Footprint("water", ring(-100, -90, 0, -6)),
        Footprint("park", ring(50, 10, 140, 100)),
    )
    editor.apply(street(240), SetFootprints(footprints), SetSpeedUnit("mph"))
    return editor.bake()


def put(world, x, y, yaw):
    spot = np.zeros((), SPOT)
    spot["position"], spot["yaw"] = (x, y, 0.1), yaw
    world.player.set_down(spot)
    world.camera.cut()


def test_a_maps_own_footprints_take_the_place_of_made_up_buildings():
    level = level_of(neighbourhood())
    outlines, (x, y, _) = all_of(level, "outlines"), all_of(level, "trees").T
    assert not len(all_of(level, "buildings"))
    assert sorted((outlines["top"] - outlines["floor"]).round(3)) == [12, 12, 20]
    assert shapely.area(outlines["plan"]).max() == pytest.approx(60**2 - 30**2)
    assert shapely.distance(outlines["plan"], shapely.box(-120, -3.5, 120, 3.5)).min() > 2
    assert not shapely.contains_xy(shapely.box(-100, -90, 0, -6), x, y).any()
    assert shapely.contains_xy(shapely.box(50, 10, 140, 100), x, y).sum() > 15


def test_a_wall_stops_the_player_in_a_courtyard_and_the_street_stays_open():
    with world_of(neighbourhood(), cars=0, physical=0, people=0) as world:
        put(world, -25, 50, 0.0)
        run(world, 3, forward=True)
        assert world.player.position[0] == pytest.approx(-15 - 2.2, abs=0.3)
        put(world, 10, -1.75, 0.0)
        run(world, 5, forward=True)
        assert world.player.position[0] > 45


@pytest.mark.parametrize("part", ["trees", "lamps", "signs"])
def test_a_trunk_or_a_post_stops_the_player(part):
    with world_of(neighbourhood(), cars=0, physical=0, people=0) as world:
        things = all_of(world.level, part)
        feet = things if part == "trees" else things["position"]
        x, y, _ = feet[np.abs(feet[:, 1]).argmin()]
        put(world, x, -np.sign(y) * 2, np.sign(y) * np.pi / 2)
        run(world, 3, forward=True)
        assert 2.1 < abs(y) - abs(world.player.position[1]) < 2.7


def test_parapets_and_piers_are_solid():
    editor = RoadEditor()
    editor.apply(street(180, 7.0), AddRoad(Road(tuple(Node((0, y, 0), STREET) for y in (-90, 90)))))
    level = level_of(editor.bake())
    x, y, z = min(all_of(level, "piers").tolist(), key=lambda it: abs(it[0]))
    client = pybullet.connect(pybullet.DIRECT)
    for key in {key_at(x, y), key_at(2, 1)}:
        ground.add_solids(client, solids_of(level.tile(key)))
    rays = [(2, 0, 7.5), (x, y + 3, z - 1)], [(2, 9, 7.5), (x, y, z - 1)]
    parapet, pier = (it[3][1] for it in pybullet.rayTestBatch(*rays, physicsClientId=client))
    pybullet.disconnect(client)
    assert 3.5 < parapet < 4.1
    assert pier == pytest.approx(y + 0.6, abs=0.1)


def test_signs_and_instruments_show_the_maps_unit_and_the_street():
    with world_of(neighbourhood(), cars=0, physical=0, people=0) as world:
        signs, instruments = all_of(world.level, "signs"), Instruments(NodePath(""), world)
        assert set(signs["number"][signs["kind"] == Sign.SPEED_LIMIT]) == {25}
        instruments.rebuild()
        run(world, 1.5, forward=True)
        instruments.update()
        dial = instruments.speedometer
        assert dial.limit.node().text == "25"
        assert int(dial.figures.node().text) == round(world.player.speed / 0.44704) > 5
        assert instruments.street.root.node().text.startswith("Gro")


@pytest.mark.parametrize("name", ["銀座通り", "شارع", "a\1red\1b\2\0\n", "🚗" * 200, "%s {0}"])
def test_any_name_is_shown_as_plain_text(name, capfd):
    plate = StreetPlate(NodePath(""))
    plate.show(name)
    node = plate.root.node()
    assert node.generate()
    assert node.text.isprintable()
    assert len(node.text) == min(len(name), 48)
    assert not capfd.readouterr().err


def test_scenery_follows_the_camera_and_outlasts_an_edit_until_it_is_replaced():
    editor = RoadEditor()
    editor.apply(street(8000))
    with (
        world_of(editor.bake(), cars=0, physical=0, people=0) as world,
        closing(open_screen(offscreen=True, quality=Quality.LOW)) as screen,
    ):
        view = SceneView(screen, world)

        def built():
            bounds = [
                it.get_tight_bounds() for it in screen.scene.find_all_matches("**/town/ground")
            ]
            return np.array(bounds)[..., 0]

        view.update()
        assert view.townscape.is_complete
        assert np.abs(built() - world.player.position[0]).max() < 900
        put(world, 2000, -1.75, 0.0)
        view.update()
        assert ((built()[:, 0] < 2000) & (built()[:, 1] > 2000)).any()
        assert not view.townscape.is_complete
        world.pass_time(60.0)
        view.update()
        assert view.townscape.is_complete
        assert 650 < np.abs(built() - 2000).max() < 900

        editor.apply(street(8000, 8.0))
        editing, network, before = RoadEditing(world), editor.bake(), len(built())
        while not editing.is_ready_for(network):
            editing.step(DT)
        editing.change_roads(network)
        view.rebuild()
        editing.finish()
        view.update()
        assert len(built()) == before
        assert not view.townscape.is_complete


def test_a_large_maps_ground_is_laid_where_the_bodies_go(monkeypatch):
    monkeypatch.setattr(ground, "_MOST_LAID_WHOLE", 0)
    editor = RoadEditor()
    editor.apply(
        AddRoad(Road(tuple(Node((x, x % 400 / 20, 0), STREET) for x in range(0, 3001, 100))))
    )
    with world_of(editor.bake(), cars=0, physical=0, people=0) as world:
        host = world.traffic.host

        def is_solid(x):
            return pybullet.rayTest((x, 40, 9), (x, 40, -9), physicsClientId=host.client)[0][0] >= 0

        assert not is_solid(700)
        body = host.create_body(world.simulation.standard_spec())
        host.place_body(body, Transform((500, 40, 0), (0, 0, 0, 1), (50, 0, 0)))
        host.step(5.0)
        assert host.vehicles["centre"][body][0] > 650
        assert host.vehicles["grounded"][body]
        assert is_solid(700)
