"""Where things are in the picture, in pixels from its top left corner."""

import numpy as np
from panda3d.core import Point2


def pixel_of(screen, point):
    """None if it is outside the picture."""
    spot, (width, height) = Point2(), screen.size
    seen = screen.camera.get_relative_point(screen.scene, tuple(point))
    if not screen.camera.node().get_lens().project(seen, spot):
        return None
    return round((1 + spot.x) * width / 2), round((1 - spot.y) * height / 2)


def nearest_in_view(screen, world):
    """The id and the pixel of the nearest car in the picture, besides the player's."""
    cars = world.cars()
    cars = cars[cars["car"] != world.player.car]
    for car in cars[np.linalg.norm(cars["position"] - world.camera.eye, axis=1).argsort()]:
        if pixel := pixel_of(screen, np.add(car["position"], (0, 0, 1))):
            return int(car["car"]), pixel
    return None


def panel_corners(screen, panel):
    """Left, top, right and bottom."""
    (left, _, bottom), (right, _, top) = panel.root.get_tight_bounds(screen.overlay)
    return [screen.size[1] / 2 * it for it in (left, 1 - top, right, 1 - bottom)]
