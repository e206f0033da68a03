"""The physics' ground: PyBullet's limits, and laying it anew under moving vehicles."""

import os
import sys
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from drivengine import RoadEditor, Simulation, Transform, VehicleClass
from drivengine_demo.physics.bullet import pybullet
from drivengine_demo.physics.host import BulletHost

LEVEL = (0.0, 0.0, 0.0, 1.0)


@pytest.fixture(scope="module")
def town():
    return RoadEditor.grid_town(3).bake()


def placed(host, town, kind, y, speed=0.0):
    """On the flat land west of the town, heading east."""
    body = host.create_body(Simulation(town).standard_spec(kind))
    x = town.surface()["corners"][..., 0].min() - 200
    host.place_body(body, Transform((x, y, 0.0), LEVEL, (speed, 0.0, 0.0)))
    if kind == VehicleClass.ARTICULATED:
        host.place_trailer(body, Transform((x - 6, y, 0.0), LEVEL, (speed, 0.0, 0.0)))
    return body


def test_rays_keep_under_the_limit_of_this_pybullet(town, monkeypatch):
    cast, sizes = pybullet.rayTestBatch, []

    def counting(starts, ends, **options):
        sizes.append(len(starts))
        return cast(starts, ends, **options)

    monkeypatch.setattr(pybullet, "rayTestBatch", counting)
    monkeypatch.setattr(pybullet, "MAX_RAY_INTERSECTION_BATCH_SIZE", 6)
    with closing(BulletHost(town)) as host:
        cars = [placed(host, town, VehicleClass.CAR, y) for y in (0, 10, 20)]
        host.step(1 / 60)
        assert host.vehicles["has_ground"][cars].all()
    assert sizes == [5, 5, 2]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_laying_the_ground_again_takes_no_more_memory(town):
    def megabytes_after(times):
        for _ in range(times):
            host.lay_ground(host.terrain)
        return (
            int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") / 1e6
        )

    with closing(BulletHost(town)) as host:
        settled = megabytes_after(3)
        assert megabytes_after(10) - settled < 15


def test_vehicles_carry_on_over_new_ground_as_over_the_old(town):
    def drive(*, is_laid_again):
        with closing(BulletHost(town)) as host:
            parked = placed(host, town, VehicleClass.CAR, 0)
            host.park_body(parked)
            car = placed(host, town, VehicleClass.CAR, 0, speed=8.0)
            lorry = placed(host, town, VehicleClass.ARTICULATED, 40, speed=8.0)
            host.vehicles["steering"][[car, lorry]] = 0.3
            host.vehicles["throttle"][[car, lorry]] = 0.5
            host.step(2.0)
            if is_laid_again:
                host.lay_ground(host.terrain)
            assert host.step(2.0) == []
            assert host.active.tolist() == [car, lorry, host.trailers[lorry]]
            ends = host.vehicles["centre"][host.active]
            host.park_body(lorry)
            assert pybullet.getNumConstraints(host.client) == 0
            return ends

    np.testing.assert_allclose(drive(is_laid_again=True), drive(is_laid_again=False), atol=0.02)
