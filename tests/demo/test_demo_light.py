"""The picture by day and by night, at each quality, from the real renderer."""

from contextlib import closing

import numpy as np
import pytest
from demo_worlds import run, world_of
from panda3d.core import NodePath
from scipy.spatial.transform import Rotation

from drivengine_demo.graphics.display import open_screen
from drivengine_demo.graphics.screen import Quality
from drivengine_demo.scene.vehicles import poses
from drivengine_demo.scene.vehicles.fleet import Fleet
from drivengine_demo.scene.view import SceneView


@pytest.fixture(scope="module")
def world():
    with world_of("town", cars=80, physical=2) as world:
        run(world, 0.5)
        yield world


def picture(view):
    view.update()
    view.screen.render()
    texture = view.screen.output.get_screenshot()
    rows = np.frombuffer(bytes(texture.get_ram_image_as("RGB")), np.uint8)
    step = 2 * view.screen.pixel
    return rows.reshape(texture.y_size, -1, 3)[::-step, ::step].astype(int)


def test_night_is_dark_with_lights_in_it_and_high_quality_has_shadows(world):
    days = []
    for quality in Quality:
        with closing(open_screen(offscreen=True, quality=quality)) as screen:
            view = SceneView(screen, world)
            days.append(day := picture(view))
            view.toggle_night()
            night = picture(view)
            assert view.hour > 20
            assert night.mean() < 0.8 * day.mean()
            is_brighter = night[..., 0] > day[..., 0] + 30
            assert is_brighter[:150].mean() > 0.002  # windows
            road = night[250:, :, 0]
            assert np.quantile(road, 0.9) > 2 * np.quantile(road, 0.1)  # pools of light
    low, high = (it.mean(axis=-1) for it in days)
    assert (high < low - 20).mean() > 2 * (high > low + 20).mean()


def test_the_tint_reaches_far_cars(world):
    with closing(open_screen(offscreen=True, quality=Quality.LOW)) as screen:
        view, camera = SceneView(screen, world), world.camera
        camera.eye, camera.direction = np.array([0.0, -30, 300]), np.array([0, 0.1, -(0.99**0.5)])
        plain = picture(view)
        view.toggle_debug()
        changed = np.abs(picture(view) - plain).max(axis=-1) > 40
        assert not len(view.fleet.nearest)
        assert changed.sum() > 2 * len(view.fleet.models) > 40
        camera.cut()


def test_cars_are_where_they_belong_with_no_shaders(world):
    fleet = Fleet(NodePath("scene"), world, has_shaders=False)
    fleet.update()
    shown = [it for it in fleet.solids.children if not it.is_hidden()]
    boxes = np.array([it.get_tight_bounds() for it in shown])
    for model in fleet.models.values():
        middle = np.add(model.root.get_pos(), (0, 0, model.root.get_sz() / 2))
        assert ((boxes[:, 0] < middle) & (middle < boxes[:, 1])).all(axis=1).any()
    assert len({it.design for it in fleet.models.values()}) > 4


def test_a_wheel_is_steered_and_rolled_on_its_body():
    turn, hub, bodies = (
        Rotation.from_rotvec((0.2, -0.1, 2)),
        (1.3, 0.8, 0.3),
        np.zeros((1, 4, 4), "f4"),
    )
    bodies[:, :3, :3] = poses.rotations(turn.as_quat()[None])
    wheels = poses.Wheels(
        np.tile(hub, (1, 4, 1)), np.full((1, 4), 0.4), np.ones(1), np.full((1, 4), 0.1)
    )
    copy = poses.wheel_copies(bodies, wheels)[0]
    expected = (turn * Rotation.from_euler("ZY", (0.4, 1.0))).as_matrix() * (0.3, 1, 0.3)
    assert np.allclose(copy[:3, :3], expected, atol=1e-5)
    assert np.allclose(copy[:3, 3], turn.apply((1.3, 0.8, 0.4)), atol=1e-5)
