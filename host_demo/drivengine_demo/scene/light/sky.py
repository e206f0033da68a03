"""A dome that moves with the camera: far hills, clouds, the sun or the moon, and stars."""

import numpy as np
from panda3d.core import NodePath

from drivengine_demo.arrays import Floats
from drivengine_demo.geometry import meshes
from drivengine_demo.geometry.meshes import Mesh
from drivengine_demo.graphics.batches import attach
from drivengine_demo.graphics.screen import SIGHT
from drivengine_demo.scene.light.daylight import Daylight

_RADIUS = 0.97 * SIGHT
_RINGS = np.radians([-90, -30, 0, 4, 10, 20, 40, 90])
_CLOUDS, _PUFFS, _STARS, _PEAKS = 22, 4, 500, 72
_PUFF = meshes.turned_solid([(0, -0.2), (1, -0.12), (0.7, 0.32), (0, 0.5)], 6)
_HILLS_FOOT = 90.0  # m under the camera, so that from the air too they reach down to the land
_SUN, _MOON = (255, 246, 214), (226, 232, 244)


def add_sky(parent: NodePath, light: Daylight) -> None:
    """It writes no depth, so its parts cover each other in the order in which they are listed."""
    parts = [_dome(light), *[_stars()] * light.has_moon, _orb(light), _clouds(light), _hills(light)]
    sky = attach(parent, "sky", meshes.joined(parts))
    sky.set_depth_write(False)
    sky.set_light_off()
    sky.set_fog_off()


def _dome(light: Daylight) -> Mesh:
    profile = np.column_stack([np.cos(_RINGS).round(9), np.sin(_RINGS)])
    ways = meshes.turned_solid(profile, 24)[:, ::-1]
    mesh = meshes.triangles(_RADIUS * ways, (0, 0, 0))
    height = 1 - np.exp(-4.5 * np.maximum(ways[..., 2:], 0))
    mesh["colour"][..., :3] = 255 * (light.horizon + height * (light.zenith - light.horizon))
    return mesh


def _orb(light: Daylight) -> Mesh:
    across = np.cross(light.orb, (0, 0, 1.0))
    across /= np.linalg.norm(across)
    disc = 0.035 * meshes.fan(across, np.cross(across, light.orb), 16) + light.orb
    disc[..., 2] = np.maximum(disc[..., 2], 0.0)
    return meshes.triangles(_RADIUS * disc, _MOON if light.has_moon else _SUN)


def _stars() -> Mesh:
    rng = np.random.default_rng(0)
    heights, sizes = rng.uniform(0.1, 0.95, _STARS), rng.uniform(0.7, 1.5, (_STARS, 1, 1))
    middles = _RADIUS * np.column_stack([np.sqrt(1 - heights**2), 0 * heights, heights])
    corners = middles[:, None] + sizes * np.array([(0, 1, -0.6), (0, -1, -0.6), (0, 0, 1)])
    corners = meshes.placed(corners, np.zeros(3), rng.uniform(0, 2 * np.pi, _STARS))
    return meshes.triangles(corners, rng.uniform(0.5, 1, (_STARS, 1)) * _MOON)


def _clouds(light: Daylight) -> Mesh:
    rng = np.random.default_rng(1)
    heights = np.sort(rng.uniform(0.12, 0.55, _CLOUDS))
    middles = 0.88 * _RADIUS * np.column_stack([np.sqrt(1 - heights**2), 0 * heights, heights])
    along = np.linspace(-36, 36, _PUFFS)[:, None] * (0, 1, 0) + rng.normal(
        0, 3, (_CLOUDS, _PUFFS, 3)
    )
    sizes = rng.uniform(16, 34, (_CLOUDS, _PUFFS, 1, 1, 1))
    corners = (middles[:, None] + along)[:, :, None, None] + sizes * _PUFF
    bearings = rng.permutation(_CLOUDS)[:, None, None] * 2 * np.pi / _CLOUDS
    mesh = meshes.triangles(meshes.placed(corners, np.zeros(3), bearings), (0, 0, 0))
    sunlit = 0.6 + 0.4 * (mesh["normal"] @ light.to_light)[..., None]
    colours = 0.45 * light.horizon + 0.55 * light.ambient + 0.6 * sunlit * light.direct
    mesh["colour"][..., :3] = 255 * np.minimum(colours * (0.7 if light.has_moon else 1.0), 1.0)
    return mesh


def _hills(light: Daylight) -> Mesh:
    """Two ranges that rise out of the haze."""
    angles, ranges = np.linspace(0, 2 * np.pi, _PEAKS + 1), []
    rim = _RADIUS * np.column_stack([np.cos(angles), np.sin(angles), 0 * angles])
    feet = rim - (0, 0, _HILLS_FOOT)
    for waves, height, shade in (((3, 7, 17), 48.0, 0.2), ((4, 9, 23), 26.0, 0.32)):
        crest: Floats = rim.copy()
        crest[:, 2] = height * (0.6 + np.sin(np.outer(angles + height, waves)) @ (0.25, 0.2, 0.1))
        mesh = meshes.quads(np.stack([feet[1:], feet[:-1], crest[:-1], crest[1:]], 1), (0, 0, 0))
        share = shade * (mesh["position"][..., 2:] > 0)
        slopes = light.ambient * (0.4, 0.62, 0.66)
        mesh["colour"][..., :3] = 255 * (light.horizon + share * (slopes - light.horizon))
        ranges.append(mesh)
    return meshes.joined(ranges)
