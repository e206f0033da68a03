"""The town's people, and the player's car among them."""

import math

from demo_worlds import run, world_of
from test_demo_dispatch import has_said

from drivengine import Activity, Pose
from drivengine_demo.town.pedestrians import everybody


def activity_of(world, person):
    people = everybody(world.simulation)
    return people["activity"][people["person"] == person][0]


def test_the_town_has_people_by_default():
    with world_of("generated", cars=10) as world:
        run(world, 1)
        people = everybody(world.simulation)
        assert len(people) > 150
        assert people["speed"].mean() > 1.0


def test_one_whom_the_player_hits_is_thrown_and_gets_up():
    with world_of("town", cars=0, people=0) as world:
        run(world, 1.5, forward=1.0)
        (x, y, z), yaw = world.player.position.tolist(), world.player.yaw
        person = world.simulation.add_person((x, y, z))
        ahead = x + 3 * math.cos(yaw), y + 3 * math.sin(yaw), z
        world.simulation.take_over_person(person, Pose(ahead, 0.0))
        run(world, 1)
        assert has_said(world, "You have hit a pedestrian")
        assert person in world.rules.pedestrians.falls
        run(world, 6, full_brake=True)
        assert activity_of(world, person) != Activity.TAKEN_OVER
