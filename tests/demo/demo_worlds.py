"""Worlds for the demo's tests."""

import os
from contextlib import closing
from functools import cache
from pathlib import Path

import pytest

from drivengine import RoadEditor
from drivengine_demo.level.districts import generated_town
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


def run(world, seconds, dt=DT, **keys):
    for _ in range(round(seconds / dt)):
        world.step(Intent(**keys), dt)
