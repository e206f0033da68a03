"""What crashes leave, fires and the weather: in the rules, on real physics, and in the picture."""

from contextlib import closing
from functools import partial

import numpy as np
import pytest
from demo_worlds import run, world_of
from panda3d.core import GraphicsPipe, GraphicsPipeSelection, WindowProperties
from test_demo_dispatch import COARSE, collide, launch, ram, standing_car, wait
from test_demo_light import picture

from drivengine import Responders
from drivengine_demo.geometry.scars import Unit
from drivengine_demo.graphics import display
from drivengine_demo.graphics.screen import SIZE, Quality, Screen
from drivengine_demo.play.view import View
from drivengine_demo.scene.vehicles.dents import crumpled
from drivengine_demo.scene.vehicles.designs import Catalogue
from drivengine_demo.town.weather import Sky


def empty_town(**options):
    return world_of("town", cars=0, physical=0, people=0, **options)


def test_a_blow_dents_both_cars_where_they_met_and_a_nudge_does_not():
    with empty_town() as world:
        damage, player, other = world.rules.damage, world.player, standing_car(world, 4.6)
        collide(world, player.car, 1.5)
        assert (damage.dents, damage.spills) == ({}, ())
        world.simulation.remove(other)
        other, nose = standing_car(world, 4.8), player.ahead(player.length / 2)
        collide(world, player.car, 8.0)
        (front,), (back,) = (damage.dents[Unit(it, False)] for it in (player.car, other))
        assert front.point[:2] == pytest.approx((player.length / 2, 0), abs=0.3)
        assert back.point[:2] == pytest.approx((-player.length / 2, 0), abs=0.3)
        assert (front.inward, back.inward) == ((-1, 0, 0), (1, 0, 0))
        (spill,) = damage.spills
        assert spill.patch.point[:2] == pytest.approx(nose[:2], abs=1.0)
        assert spill.patch.point[2] == pytest.approx(
            nose[2] - player.chassis.centre_height, abs=0.05
        )
        assert not world.rules.crashes.fires.blazes
    whole = Catalogue().designs[0].near
    before, after = (it["position"].reshape(-1, 3) for it in (whole, crumpled(whole, [front])))
    assert after[np.abs(after[:, 1]) < 0.3, 0].max() < before[:, 0].max() - 0.1
    assert {*map(tuple, before[before[:, 0] < -1])} <= {*map(tuple, after)}


def test_a_fire_burns_until_the_crew_has_put_it_out():
    with empty_town() as world:
        fires, simulation = world.rules.crashes.fires, world.simulation
        simulation.set_fleet(Responders(fire=1))
        ram(world, 13.0)

        def has_begun():
            assert fires.blazes[0].strength > 0.8
            return any(it.progress for it in simulation.incidents())

        assert wait(world, 90, has_begun)
        assert wait(world, 30, lambda: fires.blazes[0].strength == 0)
        assert [it.progress for it in simulation.incidents() if it.arrived.fire] == [1]
        assert wait(world, 12, lambda: not fires.blazes)
        assert world.rules.damage.spills


def test_the_weather_is_declared_at_once_and_the_road_then_gets_as_slippery():
    with empty_town(sky=Sky.RAIN) as world:
        player, host, forecast = world.player, world.traffic.host, world.rules.forecast

        def braking():
            launch(world, player.car, 8.0)
            run(world, 0.5, full_brake=True)
            return (8.0 - player.speed) / 0.5

        for sky, grip in ((Sky.RAIN, 0.5), (Sky.SNOW, 0.3), (Sky.CLEAR, 1.0)):
            assert (forecast.sky, world.simulation.weather_at((0, 0, 0)).grip) == (sky, grip)
            assert host.grip > grip if sky == Sky.SNOW else host.grip == grip
            run(world, 3, COARSE)
            assert braking() == pytest.approx(9.81 * grip, rel=0.2)
            forecast.change()


def open_pandas_own():
    """The renderer for machines with no OpenGL, which has no shaders."""
    kind = "TinyOffscreenGraphicsPipe", "p3tinydisplay"
    pipe = GraphicsPipeSelection.get_global_ptr().make_pipe(*kind)
    return Screen(
        display._open(pipe, WindowProperties(size=SIZE), GraphicsPipe.BF_refuse_window, 0)
    )


@pytest.mark.parametrize("opener", [partial(display.open_offscreen, Quality.LOW), open_pandas_own])
def test_each_shows_in_the_picture_and_leaves_nothing_behind(opener):
    with closing(opener()) as screen, empty_town() as world:
        view, rules = View(screen, world), world.rules
        ram(world, 13.0)
        world.camera.eye = world.player.ahead(7.0) + np.array([0.0, 0.0, 3.0])
        way = world.player.position - world.camera.eye
        world.camera.direction = way / np.linalg.norm(way)
        pictures, mend = [picture(view)], partial(setattr, rules.damage, "dents", {})
        sweeps = rules.crashes.fires.sweep_up, rules.damage.sweep_up
        for change in (*sweeps, mend, *[rules.forecast.change] * len(Sky)):
            change()
            pictures.append(picture(view))
            assert (np.abs(pictures[-1] - pictures[-2]) > 20).sum() > 200
        assert (pictures[-1] == pictures[-1 - len(Sky)]).all()
