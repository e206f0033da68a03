"""Worlds for the demo's tests."""

import os
from contextlib import closing
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from drivengine import RoadEditor
from drivengine_demo.land.terrain import Terrain
from drivengine_demo.level.atlas import Atlas
from drivengine_demo.level.districts import generated_town
from drivengine_demo.level.level import Level
from drivengine_demo.level.tile import key_at
from drivengine_demo.player.intent import Intent
from drivengine_demo.world.world import World

MAPS = Path(__file__).resolve().parents[2].parent / "shared" / "maps"
DT = 1 / 60


@cache
def network_of(name):
    if name == "generated":
        return generated_town(1, False).bake()
    if name.endswith("town"):
        return RoadEditor.grid_town(2, left_hand=name != "town").bake()
    path = MAPS / "xodr" / f"{name}.xodr"
    if not path.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs the map {path}")
    return RoadEditor.from_bytes(path.read_bytes()).bake()


def world_of(name, cars=None, seed=1, **options):
    network = network_of(name) if isinstance(name, str) else name
    return closing(World(network, cars=cars, seed=seed, **options))


def level_of(network, seed=1):
    return Level(Atlas(network, Terrain(network.surface()), seed))


def tiles_of(level):
    """All that have a road on them or near them."""
    points = level.network.lane_points()["position"][:, None, :2]
    around = (points + 25 * np.mgrid[-1:2, -1:2].reshape(2, -1).T).reshape(-1, 2)
    keys = {key_at(x, y) for x, y in np.unique(around // 20 * 20, axis=0).tolist()}
    return [*map(level.tile, sorted(keys))]


def all_of(level, part):
    return np.concatenate([getattr(it, part) for it in tiles_of(level)])


def run(world, seconds, dt=DT, **keys):
    for _ in range(round(seconds / dt)):
        world.step(Intent(**keys), dt)
