"""Speed limits that the host lays over an area."""

import pytest

from drivengine import Area
from tests.driving import scenes
from tests.driving.rig import SEEDS


@pytest.mark.parametrize("seed", SEEDS)
def test_a_car_is_down_to_the_limit_inside_a_zone_and_nowhere_else(rig, seed):
    game = rig(scenes.straight_road(1, 0), seed)
    game.sim.add_speed_zone(Area((150, 0, 0), 30), 5.0)
    game.sim.add_speed_zone(Area((280, 25, 0), 20), 2.0)  # beside the road
    game.sim.add_speed_zone(Area((280, 0, 8), 20, height=6), 2.0)  # above it
    game.sim.remove_speed_zone(game.sim.add_speed_zone(Area((320, 0, 0), 20), 2.0))
    car = game.spawn((20, 0), speed=12)
    game.run(60, until=lambda: game.state(car).position[0] > 350)
    track = game.track(car)
    inside = track["speed"][abs(track["x"] - 150) < 30]
    assert 4 < inside.min() < inside.max() < 5.2
    assert track["speed"][track["x"] > 260].min() > 11
    assert game.accelerations(car).min() > -3.2
